"""The stored format's version, its people, and a battle as it stands."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from rules import games
from rules.alliance import side_of
from rules.skirmish import SIDES
from rules.table.older import with_notepad

# Raise this, with a migration, when a change to the store's or the rules' dataclasses stops old
# JSON from reading. A new field with a default needs neither.
FORMAT_VERSION = 1

# One of Discord's ids: text in JSON, since JavaScript would round it.
Id = Annotated[int, Field(ge=-(2**63), lt=2**63), PlainSerializer(str, when_used="json")]
Ordinal = Annotated[int, Field(ge=1, le=10**9)]

# An erased person's id gives way to a number at or below this one.
FIRST_ALIAS = -(2**52)
Role = Literal["player", "game master", "computer"]


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


@dataclass(frozen=True, slots=True)
class Member:
    """An owner or player in a server's records, with the name that they had then."""

    id: Id
    name: str

    @property
    def erased(self) -> bool:
        return self.id <= FIRST_ALIAS


@dataclass(frozen=True, slots=True)
class Player:
    """Someone who has sat at a battle or acted in it. `user_id` is None once they are erased."""

    number: int
    user_id: Id | None
    name: str
    sides: tuple[int, ...] = ()
    role: Role = "player"
    # The computer's, which has no `user_id` either.
    level: str | None = None


@dataclass(frozen=True, slots=True)
class Clock:
    """The time allowed for each phase of a remote battle. Times are seconds since 1970."""

    hours: int
    deadline: int
    # When the next reminder is due: half time, then the deadline, then never.
    remind_at: int | None
    # How many of each side's phases in a row have been played for it.
    missed: tuple[int, int] = (0, 0)


def ids(players: Iterable[Player], but: int | None = None) -> list[int]:
    """The user ids of those who can be mentioned, less any one who is `but`."""
    return [player.user_id for player in players if player.user_id and player.user_id != but]


@dataclass(frozen=True, slots=True, repr=False)
class Battle:
    """A battle as it stands. It has no repr, so that its secret can't reach a log by accident."""

    id: int
    seal: str
    secret: str
    closed: bool
    players: tuple[Player, ...]
    revision: int
    live: int
    state: games.State
    # The bands that fire at will.
    firing: tuple[int, ...] = ()
    clock: Clock | None = None
    # A running campaign would count it, if two people finished it; and its result does count.
    at_stake: bool = False
    counted: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "state", with_notepad(self.state))

    def player(self, user_id: int) -> Player | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    def sides_of(self, user_id: int) -> tuple[int, ...]:
        player = self.player(user_id)
        return player.sides if player else ()

    def as_player(self, person: Member) -> Player:
        """The person's entry among the players, or a new entry with no seat."""
        return self.player(person.id) or Player(len(self.players) + 1, person.id, person.name)

    def with_players(self, changed: Iterable[Player]) -> "Battle":
        players = {player.number: player for player in (*self.players, *changed)}
        return replace(self, players=tuple(players.values()))

    def seated(self, side: int) -> list[Player]:
        return [player for player in self.players if side in player.sides]

    def brought(self, band: int) -> list[Player]:
        """Those whose warband this is: an ally, or everyone else on the side."""
        allies = self.state.alliance.allies if self.state.alliance else ()
        own = {ally.player: ally.band for ally in allies if side_of(ally.band) == side_of(band)}
        return [p for p in self.seated(side_of(band)) if own.get(p.number, side_of(band)) == band]

    @property
    def computer(self) -> Player | None:
        return next((player for player in self.players if player.role == "computer"), None)

    @property
    def vacant(self) -> list[int]:
        """Sides whose players have all been erased."""
        held = {side for p in self.players if p.user_id or p.level for side in p.sides}
        return [side for side in SIDES if side not in held]

    @property
    def running(self) -> bool:
        return self.state.outcome is None

    @property
    def practice(self) -> bool:
        """One person holds both sides."""
        return any(len(player.sides) > 1 for player in self.players)
