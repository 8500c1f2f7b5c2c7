"""Figures before a battle, and the labels they take into it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import not_
from string import ascii_uppercase
from unicodedata import normalize

# A key of `rules.games.RULESETS`.
GameName = str

# Starts the label of an extra: a figure that is typed into one roll, and that no battle keeps.
EXTRA = "#"
# Keeps a field out of stored JSON unless it is set.
UNLESS_EMPTY = {"exclude_if": not_}

# The numbers that a figure states in place of its game's usual ones, such as ("dodge", 1).
Stats = tuple[tuple[str, int], ...]
# A lasting change to one of those or to "health", such as ("hit", 1).
Step = tuple[str, int]
# The stats that are added to something, and so are written with a sign.
SIGNED = ("hit", "aim", "save", "order", "move")


def write_stats(stats: Stats) -> list[str]:
    return [f"{stat} {value:{'+' * (stat in SIGNED)}}" for stat, value in stats]


@dataclass(frozen=True, slots=True)
class Recruit:
    """One line of a roster, in either game."""

    name: str
    gear: tuple[str, ...] = ()
    health: int | None = None
    notes: str = ""
    stats: Stats = ()
    # Tells a saved figure from any other that has had its name. The rules ignore it.
    id: str = field(default="", kw_only=True)


@dataclass(frozen=True, slots=True)
class Typed:
    """One fighter as a player typed it, in any game. `left` is the 2 of 2/5hp."""

    name: str = ""
    gear: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    health: int | None = None
    left: int | None = None
    stats: Stats = ()


@dataclass(frozen=True, slots=True)
class Combatant(ABC):
    """What the referee knows of any figure, whichever game it is in."""

    label: str
    name: str
    side: int
    gear: tuple[str, ...] = ()
    kills: int = field(default=0, kw_only=True)
    wounds_dealt: int = field(default=0, kw_only=True)
    # At a table: it came in by a roll, and is on no roster; and the players gave it no name.
    unlisted: bool = field(default=False, kw_only=True, metadata=UNLESS_EMPTY)
    nameless: bool = field(default=False, kw_only=True, metadata=UNLESS_EMPTY)
    # Only a blast has met it, which doesn't say whose it is. Its next roll settles `side`.
    side_unknown: bool = field(default=False, kw_only=True, metadata=UNLESS_EMPTY)
    # Its band, if that is an ally's.
    ally: int = field(default=0, kw_only=True, metadata=UNLESS_EMPTY)

    @property
    def band(self) -> int:
        """Which warband of the battle it belongs to. rules/alliance.py numbers them."""
        return self.ally or self.side

    @property
    @abstractmethod
    def hurt(self) -> bool:
        """Harmed, and still fighting."""

    @property
    @abstractmethod
    def out(self) -> bool:
        """No longer fighting."""

    @property
    def fallen(self) -> bool:
        """Out as a casualty."""
        return self.out

    @property
    def can_shoot(self) -> bool:
        return False

    @property
    def scathed(self) -> bool:
        """Whether it stands, with any harm that must be remembered."""
        return self.hurt

    @property
    def extra(self) -> bool:
        return self.label.startswith(EXTRA)

    @property
    def title(self) -> str:
        return self.name if self.extra else f"{self.label} {self.name}"


def side_letters(sides: Iterable[str]) -> list[str]:
    """A different letter for each side: its initial, or else the next letter of its name."""
    letters: list[str] = []
    for side in sides:
        candidates = normalize("NFKD", side).upper() + ascii_uppercase
        letters.append(next(c for c in candidates if c in ascii_uppercase and c not in letters))
    return letters
