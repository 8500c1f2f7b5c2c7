"""The registry of games, and the one transition that serves them all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, Literal, cast

from rules import allies
from rules.allies import AllyStep
from rules.deadwars.ruleset import DeadwarsRules
from rules.dice import Dice
from rules.errors import Refusal
from rules.muster import UNLESS_EMPTY, Combatant, GameName
from rules.persia.ruleset import PersiaRules
from rules.ruleset import Ruleset
from rules.scenarios.scenario import Scenario
from rules.skirmish import Action, AnyBattle, B, Bout, Event, Finish
from rules.table import older
from rules.table import play as at_a_table
from rules.table.actions import TableAction, TableEvent
from rules.umpire import Decided

# Raise this whenever the same action and dice could give a different state or events.
RULES_VERSION = 1

_LISTED: tuple[Ruleset[Any, Any], ...] = (DeadwarsRules(), PersiaRules())

RULESETS: dict[GameName, Ruleset[AnyBattle, Combatant]] = {game.name: game for game in _LISTED}
DEFAULT_GAME = _LISTED[0].name
SCENARIO_NAMES = tuple(dict.fromkeys(name for game in _LISTED for name in game.contests))

# Code sees only what all games share, but reading a stored log takes each game's own classes.
if TYPE_CHECKING:
    State = AnyBattle
    AnyEvent = Event
else:
    State = reduce(or_, (game.battle for game in _LISTED))
    AnyEvent = reduce(or_, (game.events for game in _LISTED), TableEvent | AllyStep)


@dataclass(frozen=True, slots=True)
class Start(Action[AnyBattle]):
    """Carries the sides as mustered, so that a log can be replayed from nothing."""

    battle: State
    kind: Literal["start"] = "start"
    # It begins at a position from another battle, so nothing is thrown or set up.
    resumed: bool = field(default=False, metadata=UNLESS_EMPTY)


@dataclass(frozen=True, slots=True)
class Undo:
    """Returns to the state before action `number`. Whoever keeps the log carries it out."""

    number: int
    kind: Literal["undo"] = "undo"


if TYPE_CHECKING:
    AnyAction = Action[AnyBattle]
else:
    AnyAction = reduce(
        or_, (game.actions for game in _LISTED), Start | Finish | TableAction | AllyStep
    )


def ruleset_of(battle: B) -> Ruleset[B, Combatant]:
    return cast("Ruleset[B, Combatant]", RULESETS[battle.game])


def scenario_of(battle: B) -> Scenario[B]:
    return ruleset_of(battle).scenarios[battle.scenario]


def apply(battle: B, action: Action[B], dice: Dice) -> tuple[B, Sequence[Event]]:
    """The new state and what happened, or a Refusal."""
    if battle.outcome:
        raise Refusal("This battle is over. /undo reopens it, and /battle start begins another.")
    if isinstance(action, Finish):
        return replace(battle, outcome=action.outcome), [Decided(action.outcome)]
    game = ruleset_of(battle)
    if isinstance(action, Start):
        return (battle, []) if action.resumed else game.begin(battle, dice)
    if isinstance(action, AllyStep):
        after, events = allies.apply(battle, action)
    else:
        after, events = _played(game, battle, action, dice)
    if not battle.alliance:
        return after, events
    after, more = allies.moved_on(game, battle, after, dice)
    return after, [*events, *more]


def _played(
    game: Ruleset[B, Combatant], battle: B, action: Action[B], dice: Dice
) -> tuple[B, Sequence[Event]]:
    if battle.notepad:
        return at_a_table.apply(game, battle, action, dice)
    battle, events = game.apply(battle, action, dice)
    return older.remember(battle, action, events) if isinstance(action, Bout) else battle, events
