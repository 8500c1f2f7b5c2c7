"""Who may attack whom."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.persia.actions import Attack
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import Assault, Pairing
from rules.skirmish import SIDES, paired, refuse_repeats, refuse_the_fallen
from rules.umpire import Umpire

NOBODY_TO_FIGHT = "There is nobody to fight. The round waits until both sides have someone."


def assault(battle: PersiaBattle, action: Attack, umpire: Umpire) -> Assault:
    for label in action.hidden:
        battle = battle.with_figures([replace(battle.figure(label), hidden=True)])
    for label in action.surprised:
        battle = battle.with_figures([replace(battle.figure(label), surprised=True)])
    if action.manner in ("area", "trap"):
        attackers, defenders, pairs = _blast(battle, action, umpire)
    else:
        attackers, defenders, pairs = _attacks(battle, action, umpire)
    if not pairs:
        raise umpire.nobody("Nobody can be attacked that way.")
    pairings = tuple(
        Pairing(attacker, defender.label, defender.label in action.in_cover)
        for attacker, defender in pairs
    )
    struck = [defender for _, defender in pairs]
    defenders = list(dict.fromkeys([*defenders, *struck]))
    return Assault(
        action.manner, tuple(attackers), tuple(defenders), pairings, action.fire, action.damage
    )


def refuse_in_a_lull(battle: PersiaBattle) -> None:
    if battle.lull:
        raise Refusal(NOBODY_TO_FIGHT)


def check_turn(battle: PersiaBattle, fighter: Fighter, umpire: Umpire) -> None:
    refuse_in_a_lull(battle)
    umpire.check_side(fighter)
    if fighter.label in battle.acted:
        umpire.limit(f"{fighter.title} has already acted this round.")
    elif battle.mode == "remote" and not battle.is_phase_of(fighter):
        umpire.forbid(
            f"{fighter.title} doesn't act in this phase. "
            "Spears act before everyone in round 1, and after everyone later."
        )


def out_of_reach(manner: str, attacker: Fighter | None, target: Fighter) -> bool:
    shoots = manner == "ranged" or (manner == "area" and attacker and attacker.can_shoot)
    return target.aloof and not shoots


def aloof_reason(target: Fighter) -> str:
    where = "flying" if "flying" in target.gear else "in a chariot"
    return f"is {where}, where only shots and Counters reach"


Planned = tuple[list[Fighter], list[Fighter], list[tuple[str | None, Fighter]]]


def _blast(battle: PersiaBattle, action: Attack, umpire: Umpire) -> Planned:
    """An area attack or a trap, either of which can catch fighters of both sides."""
    attackers = [battle.figure(who) for who in action.attackers] if action.manner == "area" else []
    named = [battle.figure(who) for who in action.defenders]
    refuse_repeats([*attackers, *named])
    refuse_the_fallen([*attackers, *named])
    if action.manner == "area":
        if len(attackers) != 1:
            raise Refusal("An area attack has one attacker.")
        check_turn(battle, attackers[0], umpire)
        targets = named or battle.enemies_of(attackers)
    else:
        targets = named or [fighter for side in SIDES for fighter in battle.living(side)]
    attacker = attackers[0] if attackers else None
    reached = []
    for target in targets:
        singled_out = bool(named) and target.label not in action.swept
        reached += _reached(action.manner, attacker, [target], umpire, named=singled_out)
    return attackers, reached, [(attacker.label if attacker else None, t) for t in reached]


def _attacks(battle: PersiaBattle, action: Attack, umpire: Umpire) -> Planned:
    refuse_in_a_lull(battle)
    named, named_targets = battle.opposed(action.attackers, action.defenders)
    attackers = named or _everyone_due(battle, action, named_targets)
    targets = named_targets or battle.enemies_of(attackers)
    chosen = paired(attackers, targets, action.declared)
    pairs: list[tuple[str | None, Fighter]] = []
    for place, attacker in enumerate(attackers):
        check_turn(battle, attacker, umpire)
        if action.manner == "ranged" and not attacker.can_shoot:
            umpire.forbid(f"{attacker.title} has no ranged weapon, such as a bow or sling.")
        if "army" in attacker.gear and attacker.label in action.only and named_targets:
            declared = dict(action.declared).get(attacker.label)
            picked = [target for target in named_targets if declared in (None, target.label)]
            reached = _reached(action.manner, attacker, picked, umpire, named=True)
        elif "army" in attacker.gear:
            others = [f for f in battle.enemies(attacker.side) if f not in named_targets]
            reached = _reached(action.manner, attacker, named_targets, umpire, named=action.force)
            reached += _reached(action.manner, attacker, others, umpire, named=False)
        elif named_targets:
            target = next(t for t in targets if t.label == chosen[attacker.label])
            reached = _within(battle, action, attacker, target, umpire, named=bool(named))
        else:
            options = [t for t in targets if not _obstacle(battle, action, attacker, t)] or targets
            target = options[place % len(options)]
            reached = _within(battle, action, attacker, target, umpire, named=False)
        pairs += [(attacker.label, target) for target in reached]
    acting = {label for label, _ in pairs}
    return named or [a for a in attackers if a.label in acting], named_targets, pairs


def _everyone_due(
    battle: PersiaBattle, action: Attack, targets: Sequence[Fighter]
) -> list[Fighter]:
    if battle.mode == "remote":
        due = list(filter(action.takes_in, battle.due()))
        if targets and targets[0].side == battle.active:
            raise Refusal(f"{targets[0].title} is on the side that is acting now.")
    else:
        due = [f for f in battle.enemies_of(targets) if f.label not in battle.acted]
    able = [fighter for fighter in due if action.manner == "melee" or fighter.can_shoot]
    if not able and battle.mode == "table":
        # The players mean them to act again, which at a table is only noted.
        able = [f for f in battle.enemies_of(targets) if action.manner == "melee" or f.can_shoot]
    if not able:
        raise Refusal("Nobody is left to make that attack now. /next moves on.")
    return able


def _obstacle(battle: PersiaBattle, action: Attack, attacker: Fighter, target: Fighter) -> str:
    if out_of_reach(action.manner, attacker, target):
        return f"{target.title} {aloof_reason(target)}"
    if action.manner == "melee" and battle.must_close(attacker, target):
        return f"{target.title} has a ranged weapon, so {attacker.title} must /close first"
    return ""


def _within(
    battle: PersiaBattle,
    action: Attack,
    attacker: Fighter,
    target: Fighter,
    umpire: Umpire,
    *,
    named: bool,
) -> list[Fighter]:
    if not (obstacle := _obstacle(battle, action, attacker, target)):
        return [target]
    if not named and (target.aloof or battle.mode == "remote"):
        umpire.pass_over(attacker, obstacle)
        return []
    (umpire.forbid if target.aloof else umpire.limit)(f"{obstacle}.")
    return [target]


def _reached(
    manner: str,
    attacker: Fighter | None,
    targets: Sequence[Fighter],
    umpire: Umpire,
    *,
    named: bool,
) -> list[Fighter]:
    reached = []
    for target in targets:
        if out_of_reach(manner, attacker, target):
            if not named:
                umpire.pass_over(target, aloof_reason(target))
                continue
            umpire.forbid(f"{target.title} {aloof_reason(target)}.")
        reached.append(target)
    return reached
