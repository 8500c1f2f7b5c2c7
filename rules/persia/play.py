"""The one transition of a Persia battle."""

from collections.abc import Iterable
from dataclasses import replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.persia import actions
from rules.persia.battle import PHASES, PersiaBattle
from rules.persia.events import (
    Closed,
    FightersAdded,
    FighterSet,
    PersiaEvent,
    RoundBegun,
    Transition,
)
from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import clash
from rules.persia.fights.defence import D12
from rules.persia.fights.reach import aloof_reason, assault, check_turn, refuse_in_a_lull
from rules.persia.scenarios import SCENARIOS
from rules.persia.scene import party
from rules.skirmish import SIDES, Outcome, opponent, refuse_repeats, refuse_the_fallen
from rules.umpire import Decided, Umpire, roll_off


def begin(battle: PersiaBattle, dice: Dice) -> Transition:
    battle = SCENARIOS[battle.scenario].set_up(battle)
    if battle.last_turn:
        battle.need_rosters("At a turn limit Persia is judged by Health")
    rolled = roll_off(battle.sides, D12, dice)
    battle, later = _skip_idle_phases(replace(battle, first=rolled.winner))
    return battle.in_first_open_phase() if battle.notepad else battle, [
        rolled,
        RoundBegun(1),
        *later,
    ]


def apply(battle: PersiaBattle, action: actions.PersiaAction, dice: Dice) -> Transition:
    umpire = Umpire(battle, action)
    battle, events = _resolve(battle, action, umpire, dice)
    battle, feats = SCENARIOS[battle.scenario].follow(battle)
    return moved_on(battle, [*events, *feats, *umpire.remarks])


def moved_on(battle: PersiaBattle, events: list[PersiaEvent]) -> Transition:
    """After an action, the battle is decided or else goes on to someone who can act."""
    if not (outcome := _verdict(battle)):
        battle, begun = _skip_idle_phases(battle)
        events, outcome = events + begun, battle.outcome
    if outcome:
        return replace(battle, outcome=outcome), [*events, Decided(outcome)]
    return battle, events


def _end_phase(battle: PersiaBattle) -> Transition:
    """End the phase or, at a table, where the players keep their own order, the whole round."""
    if battle.mode == "remote" and battle.phase + 1 < PHASES:
        return replace(battle, phase=battle.phase + 1), []
    battle, feats = SCENARIOS[battle.scenario].end_turn(battle)
    if battle.outcome:
        return battle, [*feats]
    turn = battle.turn + 1
    return replace(battle, turn=turn, phase=0, acted=()), [*feats, RoundBegun(turn)]


def _skip_idle_phases(battle: PersiaBattle) -> Transition:
    """Move a remote battle on to someone who can act. In a stalemate, anyone due will do."""
    events: list[PersiaEvent] = []
    while battle.mode == "remote" and not (battle.outcome or battle.lull):
        if any(battle.stalemate or battle.can_act(fighter) for fighter in battle.due()):
            break
        battle, begun = _end_phase(battle)
        events += begun
    return battle, events


def _verdict(battle: PersiaBattle) -> Outcome | None:
    scenario = SCENARIOS[battle.scenario]
    if not scenario.open_ended and (losers := [side for side in SIDES if battle.wiped_out(side)]):
        return Outcome(None if len(losers) == len(SIDES) else opponent(losers[0]), "wipe-out")
    return battle.outcome or scenario.verdict(battle)


def _resolve(
    battle: PersiaBattle, action: actions.PersiaAction, umpire: Umpire, dice: Dice
) -> Transition:
    match action:
        case actions.Attack():
            return _attack(battle, action, umpire, dice)
        case actions.Close():
            return _close(battle, action, umpire)
        case actions.Pass():
            refuse_in_a_lull(battle)
            return _end_phase(battle)
        case actions.ChoosePenalty(label, stat):
            fighter = battle.figure(label)
            if fighter.out or not fighter.may_choose:
                raise Refusal(f"{fighter.title} has no damage penalty left to choose.")
            return _set(battle, fighter, fighter.with_penalty_on(stat))
        case actions.AddFighters():
            return _add(battle, action)
        case actions.RemoveFighter(label):
            if (fighter := battle.figure(label)) not in party(battle):
                raise Refusal(f"{fighter.title} is not in the party.")
            return _set(battle, fighter, replace(fighter, removed=True))
        case actions.Rearm(label):
            return _set(battle, battle.figure(label), _rearmed(battle.figure(label), action))
        case actions.MarkDamage(labels, damage):
            refuse_the_fallen(fighters := [battle.figure(label) for label in labels])
            changes = [FighterSet(f, f.harmed(damage, battle.house)) for f in fighters]
            return battle.with_figures(change.after for change in changes), [*changes]
        case actions.SetFighter() if action.also:
            return _set_each(battle, action)
        case actions.SetFighter(label):
            return _set(battle, battle.figure(label), _corrected(battle.figure(label), action))


def _attack(battle: PersiaBattle, action: actions.Attack, umpire: Umpire, dice: Dice) -> Transition:
    fought = clash(assault(battle, action, umpire), battle.house, dice)
    fighters = {f.label: f for f in (*fought.attackers, *fought.defenders)}
    # Nobody is asked which side the extras in a blast are on, so they count as nobody's losses.
    blast = action.manner in ("area", "trap")
    battle = battle.with_figures(f for f in fighters.values() if not (blast and f.extra))
    acting = []
    for blow in fought.blows:
        if blow.attacker and blow.manner != "counter" and blow.result != "not made":
            acting.append(fighters[blow.attacker])
            if blow.manner == "melee":
                battle = battle.closed(fighters[blow.attacker], fighters[blow.defender])
    return _acted(battle, acting), [fought]


def _close(battle: PersiaBattle, action: actions.Close, umpire: Umpire) -> Transition:
    [fighter], [target] = battle.opposed([action.fighter], [action.target])
    check_turn(battle, fighter, umpire)
    if target.aloof:
        umpire.forbid(f"{target.title} {aloof_reason(target)}.")
    untracked = target.can_shoot and (fighter.extra or target.extra)
    if not untracked and not battle.must_close(fighter, target):
        raise Refusal(f"{fighter.title} can already reach {target.title}. Attack with /melee.")
    fighter = replace(fighter, surprised=False)
    battle = battle.with_figures([fighter]).closed(fighter, target)
    return _acted(battle, [fighter]), [Closed(fighter, target)]


def _add(battle: PersiaBattle, action: actions.AddFighters) -> Transition:
    figures = (*battle.figures, *action.fighters)
    refuse_repeats(figures)
    if action.spears_catch_up and battle.mode == "remote" and battle.turn == 1:
        spears = (fighter for fighter in action.fighters if "spear" in fighter.gear)
        late = (f.label for f in spears if battle.phase > int(f.side != battle.first))
        battle = replace(battle, late=(*battle.late, *late))
    return replace(battle, figures=figures, waves=battle.waves + action.wave), [
        FightersAdded(action.fighters)
    ]


def _acted(battle: PersiaBattle, fighters: Iterable[Fighter]) -> PersiaBattle:
    labels = (fighter.label for fighter in fighters if not fighter.extra)
    return replace(battle, acted=tuple(dict.fromkeys((*battle.acted, *labels))))


def _corrected(fighter: Fighter, action: actions.SetFighter) -> Fighter:
    if fighter.removed:
        raise Refusal(f"{fighter.title} has left the scene.")
    if action.health is not None and action.in_full:
        fighter = _with_health(fighter, action.health)
    elif action.health is not None:
        if action.health > fighter.full_health:
            fighter = replace(fighter, stated_health=action.health)
        fighter = replace(fighter, damage=fighter.full_health - action.health)
    if action.penalty == "none":
        fighter = replace(fighter, penalties=(), may_choose=False)
    elif action.penalty:
        fighter = fighter.with_penalty_on(action.penalty)
    if action.hidden is not None:
        fighter = replace(fighter, hidden=action.hidden)
    if action.surprised is not None:
        fighter = replace(fighter, surprised=action.surprised)
    return fighter


def _rearmed(fighter: Fighter, action: actions.Rearm) -> Fighter:
    refuse_the_fallen([fighter])
    health, stats = action.health or fighter.stated_health, action.stats or fighter.stats
    fighter = replace(fighter, gear=action.gear, stated_health=health, stats=stats)
    # Taking off its armour is no way to die.
    return replace(fighter, damage=min(fighter.damage, fighter.full_health - 1))


def _with_health(fighter: Fighter, health: int) -> Fighter:
    own = fighter.full_health - fighter.added_health
    # Once a raised fighter has been damaged, a Health between the two is damage and no slip.
    if not (fighter.damage and own < health <= fighter.full_health):
        fighter = replace(fighter, added_health=max(0, health - own))
    fighter = replace(fighter, damage=fighter.full_health - health)
    if not fighter.damage:
        return replace(fighter, penalties=(), may_choose=False)
    return fighter if fighter.penalties or fighter.out else fighter.penalised()


def _set_each(battle: PersiaBattle, action: actions.SetFighter) -> Transition:
    fighters = map(battle.figure, (action.label, *action.also))
    changes = [FighterSet(f, after) for f in fighters if (after := _corrected(f, action)) != f]
    if not changes:
        raise Refusal("That changes nothing about any of them.")
    return battle.with_figures(change.after for change in changes), [*changes]


def _set(battle: PersiaBattle, before: Fighter, after: Fighter) -> Transition:
    if after == before:
        raise Refusal(f"That changes nothing about {before.title}.")
    return battle.with_figures([after]), [FighterSet(before, after)]
