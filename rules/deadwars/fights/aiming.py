"""Who shoots at whom, and what it does to the battle."""

from collections.abc import Sequence
from dataclasses import replace

from rules.deadwars.actions import Mark, Shoot
from rules.deadwars.battle import DeadwarsBattle, distance, square_of
from rules.deadwars.board.sight import can_see, in_cover
from rules.deadwars.events import Transition
from rules.deadwars.fights.shooting import Aim, FiringLine, volley
from rules.deadwars.figures import Figure
from rules.deadwars.morale import lose_morale
from rules.dice import Dice
from rules.errors import Refusal
from rules.skirmish import paired
from rules.umpire import Faults, Umpire

# How many of the enemies that a shooter can see are listed, and how many with their names.
_SEEN_LISTED = 12
_SEEN_NAMED = 3


def firing_line(battle: DeadwarsBattle, action: Shoot, umpire: Umpire) -> FiringLine:
    named, targets = battle.opposed(action.shooters, [mark.who for mark in action.targets])
    if battle.field and not battle.shooting_phase:
        umpire.forbid("Shooting is over for this turn: this is a move phase.")
    if not targets and not battle.field:
        raise Refusal("Name the targets: only a board knows which enemy is nearest.")
    if named:
        umpire.check_side(named[0])
    shooters = named or _all_shooters(battle, action, targets, umpire)
    chosen = paired(shooters, targets, action.declared) if targets and shooters else {}
    marks = {target.label: mark for target, mark in zip(targets, action.targets, strict=True)}

    aims: dict[str, list[Aim]] = {}
    faults = Faults()
    for shooter in shooters:
        with faults.gathered():
            if named and not shooter.can_shoot:
                umpire.forbid(f"{shooter.title} has no missile weapon, such as a bow or musket.")
            if named and (reason := held_back(battle, shooter)):
                umpire.limit(f"{shooter.title} {reason}.")
        with faults.gathered():
            options = [battle.figure(marks[chosen[shooter.label]].who)] if targets else []
            options = options or legal_targets(battle, shooter)
            reason = _no_shot(battle, shooter, options[0]) if options else "has no target in sight"
            if reason and not named:
                umpire.pass_over(shooter, reason)
            elif not options:
                raise Refusal(f"{shooter.title} {reason}.")
            else:
                if reason:
                    umpire.limit(f"{shooter.title} {reason}.")
                aims[shooter.label] = [
                    aim_at(battle, shooter, t, marks.get(t.label)) for t in options
                ]
    faults.refuse()
    if not aims and not named and targets and (battle.mode == "table" or action.force):
        # With everyone passed over, the players mean them to shoot regardless.
        everyone = tuple(
            f.label for f in battle.enemies_of(targets) if f.can_shoot and action.takes_in(f)
        )
        if everyone:
            umpire.remarks.clear()
            return firing_line(battle, replace(action, shooters=everyone), umpire)
    if not aims:
        raise umpire.nobody("Nobody can take that shot.")

    shooters = [shooter for shooter in shooters if shooter.label in aims]
    return FiringLine(shooters, targets or battle.enemies_of(shooters), aims)


def fire(battle: DeadwarsBattle, action: Shoot, line: FiringLine, dice: Dice) -> Transition:
    fired = volley(line, battle.house, battle.morale, dice)
    if not action.targets:
        aimed_at = {shot.aim.target for shot in fired.shots}
        fired = replace(fired, defenders=tuple(f for f in fired.defenders if f.label in aimed_at))
    taken = {blow.attacker for blow in fired.strikes if blow.result != "target dead"}
    spent = [f.label for f in fired.attackers if f.label in taken and not f.extra]
    battle = battle.with_figures((*fired.attackers, *fired.defenders))
    battle = replace(battle, shot=tuple(dict.fromkeys((*battle.shot, *spent))))
    battle, morale = lose_morale(battle, fired.morale_lost)
    return battle, [fired, *morale]


def legal_targets(battle: DeadwarsBattle, shooter: Figure) -> list[Figure]:
    """The enemies that a figure may shoot at, nearest first."""
    enemies = sorted(battle.enemies(shooter.side), key=lambda enemy: distance(shooter, enemy))
    return [enemy for enemy in enemies if not _shielded(battle, shooter, enemy)]


def ready_to_shoot(battle: DeadwarsBattle, side: int) -> list[Figure]:
    return [
        figure
        for figure in battle.living(side)
        if figure.can_shoot
        and not held_back(battle, figure)
        and any(not _shielded(battle, figure, enemy) for enemy in battle.enemies(side))
    ]


def _all_shooters(
    battle: DeadwarsBattle, action: Shoot, targets: Sequence[Figure], umpire: Umpire
) -> list[Figure]:
    side = battle.enemies_of(targets) if targets else battle.living(battle.active)
    umpire.check_side(side[0])
    shooters = []
    for figure in filter(action.takes_in, side):
        if figure.can_shoot and (reason := held_back(battle, figure)):
            umpire.pass_over(figure, reason)
        elif figure.can_shoot:
            shooters.append(figure)
    return shooters


def held_back(battle: DeadwarsBattle, shooter: Figure) -> str | None:
    if shooter.label in battle.shot:
        return "has already shot this turn"
    return "is in a melee" if battle.engaged(shooter) else None


def _sees(battle: DeadwarsBattle, shooter: Figure, target: Figure) -> bool:
    return not battle.field or can_see(battle.field, square_of(shooter), square_of(target))


def _no_shot(battle: DeadwarsBattle, shooter: Figure, target: Figure) -> str | None:
    """Why it can't shoot at this target; if that is out of sight, with those that are in sight."""
    reason = _shielded(battle, shooter, target)
    if _sees(battle, shooter, target):
        return reason
    seen = [enemy for enemy in battle.enemies(shooter.side) if _sees(battle, shooter, enemy)]
    if not seen:
        return f"{reason}, or any other enemy"
    seen.sort(key=lambda enemy: distance(shooter, enemy))
    names = [
        (enemy.title if len(seen) <= _SEEN_NAMED else enemy.label)
        + (" (in a melee)" if _shielded(battle, shooter, enemy) else "")
        for enemy in seen[:_SEEN_LISTED]
    ]
    more = f" and {len(seen) - len(names)} more" if len(seen) > len(names) else ""
    return f"{reason}, but can see {', '.join(names)}{more}"


def _shielded(battle: DeadwarsBattle, shooter: Figure, target: Figure) -> str | None:
    if not _sees(battle, shooter, target):
        return f"can't see {target.title}"
    if battle.shielded(target):
        return f"can't shoot at {target.title}, who is in a melee"
    return None


def aim_at(
    battle: DeadwarsBattle, shooter: Figure, target: Figure, mark: Mark | None = None
) -> Aim:
    if battle.field:
        cover = in_cover(battle.field, square_of(shooter), square_of(target))
        return Aim(target.label, round(distance(shooter, target), 2), cover)
    return Aim(target.label, mark.inches, mark.cover) if mark else Aim(target.label)
