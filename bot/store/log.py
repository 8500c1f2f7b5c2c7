"""One entry of a battle's log, and its JSON."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot.store.records import Id
from rules import games
from rules.dice import Die
from rules.muster import Combatant

_State = Annotated[games.State, Field(discriminator="game")]
_Action = Annotated[games.AnyAction | games.Undo, Field(discriminator="kind")]
_Event = Annotated[games.AnyEvent, Field(discriminator="kind")]

DICE = TypeAdapter(tuple[Die, ...])
STATE: TypeAdapter[_State] = TypeAdapter(_State)
ACTION: TypeAdapter[_Action] = TypeAdapter(_Action)
EVENTS: TypeAdapter[tuple[_Event, ...]] = TypeAdapter(tuple[_Event, ...])


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    number: int
    # The action whose result `state` is: this one, unless it is an undo.
    live: int
    # Who acted and who consented, by their numbers among the battle's players.
    player: int
    approved_by: int | None
    interaction_id: Id
    at: str
    rules_version: int
    entered: bool
    dice: tuple[Die, ...]
    action: _Action
    events: tuple[_Event, ...]
    state: _State
    # The referee made it, on a standing order or for a late player.
    automatic: bool = False
    # Two people were playing remotely, so no player could enter dice.
    contested: bool = False


def lean(state: games.State) -> games.State:
    """The state with one copy of each figure, for all the entries that leave it unchanged."""
    return replace(state, figures=tuple(map(_shared, state.figures)))


@lru_cache(maxsize=256)
def _shared(figure: Combatant) -> Combatant:
    return figure
