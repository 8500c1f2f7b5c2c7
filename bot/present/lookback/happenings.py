"""What each game's narrator makes of its events, for a replay and a story to tell."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from rules.games import State
from rules.muster import Combatant
from rules.skirmish import Event


class Blow(NamedTuple):
    """One attack. Nobody is behind a trap, or a harm that the players marked."""

    by: Combatant | None
    on: Combatant
    manner: Literal["melee", "shot", "counter", "blast", "trap", "marked"]
    result: Literal["foiled", "hurt", "out"]
    # Ways to tell it with its dice. Each may say {by} and {on}.
    told: Sequence[str] = ()
    # Of its dice falling as they did.
    chance: float = 1


class Manoeuvre(NamedTuple):
    who: Combatant
    what: Literal["advance", "retreat", "shift", "charge", "close", "arrive", "leave", "rise"]
    # The enemy that it reached.
    whom: Combatant | None = None


Happening = Blow | Manoeuvre


class Frame(NamedTuple):
    """A position, the events that led to it, and the words that go with its picture."""

    state: State
    events: Sequence[Event]
    heading: str = ""
    caption: str = ""


class Film(Protocol):
    """Frames of a board, all on one view. The first three methods take their places."""

    def still(self, place: int) -> bytes:
        """A PNG, with its caption and the morale."""

    def map(self, place: int) -> bytes:
        """A PNG of the board alone."""

    def animated(self, places: Sequence[int]) -> bytes:
        """A GIF."""

    def side_by_side(self) -> bytes:
        """A PNG of them all, each under its heading."""
