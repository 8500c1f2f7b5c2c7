"""What a battle is in either game: two sides, their figures, a turn and perhaps an outcome."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, islice
from typing import Generic, Literal, Protocol, Self, TypeVar

from rules.alliance import Alliance, side_of
from rules.errors import Refusal
from rules.house import HouseRules
from rules.muster import UNLESS_EMPTY, Combatant, GameName, side_letters
from rules.table.notepad import Notepad

F = TypeVar("F", bound=Combatant)
F_co = TypeVar("F_co", bound=Combatant, covariant=True)

# A quick roll is a battle that nobody keeps.
Mode = Literal["quick", "table", "remote"]
SIDES = (0, 1)
# The scenario that adds nothing to the authors' rules.
PLAIN = "rout"
# The one that has a game master.
SCENE = "scene"
# Of our own additions, such as the scenarios. A battle keeps the one that it began with, so that
# its log replays. docs/maintainers/formats.md lists the differences.
EDITION = 1
# Labels go round to 1 after this, so that they can always be typed.
_LAST_NUMBER = 999
_BLANK = Notepad()


def opponent(side: int) -> int:
    return 1 - side


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    how: Literal[
        "rout", "wipe-out", "concession", "agreement", "abandoned", "forfeit",
        # A scenario's aim was reached; or at its end, one side was ahead or neither was.
        "aim", "score", "tie-break",
        # Its game master closed it.
        "scene",
    ]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Scrap(Generic[F_co]):
    """A melee from before the notepad. A figure is a roster label, or an extra as it was left."""

    attackers: tuple[str | F_co, ...]
    defenders: tuple[str | F_co, ...]
    turn: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Skirmish(ABC, Generic[F_co]):
    game: GameName = ""
    sides: tuple[str, str]
    mode: Mode
    house: HouseRules
    figures: tuple[F_co, ...] = ()
    turn: int = 1
    phase: int = 0
    outcome: Outcome | None = None
    # The deaths of figures that the battle doesn't keep.
    extras_lost: tuple[int, int] = (0, 0)
    # What a table battle remembered before it had a notepad.
    named: tuple[F_co, ...] = ()
    scraps: tuple[Scrap[F_co], ...] = ()
    scenario: str = PLAIN
    last_turn: int | None = None
    # The most points that either side was allowed to bring.
    budget: int | None = None
    edition: int = field(default=0, metadata=UNLESS_EMPTY)
    # A table battle's.
    notepad: Notepad | None = field(default=None, metadata=UNLESS_EMPTY)
    alliance: Alliance | None = field(default=None, metadata=UNLESS_EMPTY)

    @property
    @abstractmethod
    def active(self) -> int:
        """The side whose phase it is."""

    @abstractmethod
    def setback(self, side: int) -> Fraction:
        """How badly a side has fared, which breaks a tie at a turn limit."""

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The sides that a remote battle is waiting for."""
        return (self.active,) if self.mode == "remote" and not self.outcome else ()

    @property
    def notes(self) -> Notepad:
        """Its notepad, or a blank one."""
        return self.notepad or _BLANK

    @property
    def phase_key(self) -> tuple[int, ...]:
        """What tells this phase from every other of the battle."""
        return self.turn, self.phase

    @property
    def in_play(self) -> bool:
        """Whether the sides have finished deploying."""
        return self.phase_key == (self.turn, self.phase)

    def figure(self, who: "str | F_co") -> F_co:
        """The figure with this label, or the extra itself."""
        if not isinstance(who, str):
            return who
        for figure in self.figures:
            if figure.label == who:
                return figure
        raise Refusal(f"There is no figure {who} in this battle.")

    def roster(self, side: int) -> list[F_co]:
        return [figure for figure in self.figures if figure.side == side and not figure.unlisted]

    @property
    def bands(self) -> dict[int, str]:
        """The name of each warband, by its band."""
        allies = self.alliance.allies if self.alliance else ()
        return dict(enumerate(self.sides)) | {ally.band: ally.name for ally in allies}

    def band(self, band: int) -> list[F_co]:
        """One warband's part of its side's roster."""
        return [figure for figure in self.roster(side_of(band)) if figure.band == band]

    def everyone(self, side: int) -> list[F_co]:
        """Its roster, and any others of its figures that the battle keeps."""
        return [figure for figure in (*self.figures, *self.named) if figure.side == side]

    def by_name(self) -> list[F_co]:
        """The figures on no roster that the players have named."""
        return [*self.named, *(f for f in self.figures if f.unlisted and not f.nameless)]

    def living(self, side: int) -> list[F_co]:
        return [figure for figure in self.figures if figure.side == side and not figure.out]

    def enemies(self, side: int) -> list[F_co]:
        """The living figures of this side's opponent."""
        return self.living(opponent(side))

    def enemies_of(self, figures: Sequence[F_co]) -> list[F_co]:
        """What `all` means opposite these figures."""
        if not figures or not (enemies := self.enemies(figures[0].side)):
            raise Refusal("“all” needs a side with a roster, and named figures in the other list.")
        return enemies

    def opposed(
        self, left: Iterable["str | F_co"], right: Iterable["str | F_co"]
    ) -> tuple[list[F_co], list[F_co]]:
        """Two lists of figures, if they are standing, listed once and on opposite sides."""
        ours, theirs = [self.figure(who) for who in left], [self.figure(who) for who in right]
        refuse_repeats(ours + theirs)
        refuse_the_fallen(ours + theirs)
        for group in (ours, theirs):
            if stray := next((f for f in group if f.side != group[0].side), None):
                raise Refusal(f"{group[0].title} and {stray.title} are enemies in one list.")
        if ours and theirs and ours[0].side == theirs[0].side:
            raise Refusal(f"{ours[0].title} and {theirs[0].title} are on the same side.")
        return ours, theirs

    def band_losses(self, band: int) -> int:
        """A side's first band bears those of any figures on no roster."""
        allies = [f for f in self.roster(side_of(band)) if f.ally and f.fallen]
        return (
            sum(f.ally == band for f in allies)
            if band not in SIDES
            else self.losses(band) - len(allies)
        )

    def losses(self, side: int) -> int:
        fallen = (f for f in self.figures if f.side == side and f.fallen and not f.side_unknown)
        return len(list(fallen)) + self.extras_lost[side]

    def wiped_out(self, side: int) -> bool:
        ours = (f for f in self.figures if f.side == side and not f.side_unknown)
        return bool(self.roster(side)) and all(figure.fallen for figure in ours)

    def need_rosters(self, why: str) -> None:
        if bare := [self.sides[side] for side in SIDES if not self.roster(side)]:
            raise Refusal(f"{why}, and {bare[0]} has no roster. Give both a warband and an enemy.")

    def next_labels(self, side: int | None, count: int) -> list[str]:
        """Labels for newcomers to a side, or to one that is not yet known.

        A forgotten figure's is not used again for as long as can be.
        """
        letter = side_letters((*self.sides, "XYZ"))[-1 if side is None else side]
        latest = 0 if side is None else max(len(self.roster(side)), self.notes.labelled[side])
        numbers = chain(range(latest + 1, _LAST_NUMBER + 1), range(1, latest + 1))
        taken = {figure.label for figure in self.figures}
        return list(islice((f"{letter}{n}" for n in numbers if f"{letter}{n}" not in taken), count))

    def with_figures(self, changed: Iterable[F_co]) -> Self:
        by_label = {figure.label: figure for figure in changed}
        lost = list(self.extras_lost)
        for figure in by_label.values():
            lost[figure.side] += figure.extra and figure.out
        return replace(
            self,
            figures=tuple(by_label.get(figure.label, figure) for figure in self.figures),
            extras_lost=(lost[0], lost[1]),
        )


AnyBattle = Skirmish[Combatant]
B = TypeVar("B", bound=AnyBattle)
B_contra = TypeVar("B_contra", bound=AnyBattle, contravariant=True)


class Event(Protocol):
    """An event of any game. `kind` tags it in the log."""

    @property
    def kind(self) -> str: ...


class Fight:
    """An event in which figures fought. They are as it left them."""

    __slots__ = ()

    kind: str
    attackers: tuple[Combatant, ...]
    defenders: tuple[Combatant, ...]


class Action(Generic[B_contra]):
    """An action. Its type says which game's battles take it, and `kind` tags it in the log."""

    __slots__ = ()

    kind: str
    # Whether it leaves the next step of play as it was, so that its buttons still hold.
    aside = False

    @property
    def needs_consent(self) -> bool:
        return False

    @property
    def ordered(self) -> Sequence[str]:
        """The labels of the figures that it gives an order to."""
        return ()

    def owner(self, battle: B_contra) -> int | None:
        """The side whose player may do this; None if either may."""
        return None if self.needs_consent else battle.active


@dataclass(frozen=True, slots=True, kw_only=True)
class Forceable(Action[B_contra]):
    """An action that players may agree to allow although the rules forbid it."""

    force: bool = False
    # Among allies, the bands that `all` stands for.
    among: tuple[int, ...] = field(default=(), metadata=UNLESS_EMPTY)

    def takes_in(self, figure: Combatant) -> bool:
        """Whether `all` could mean this figure."""
        return not self.among or figure.band in self.among

    @property
    def needs_consent(self) -> bool:
        return self.force

    @property
    def actors(self) -> Sequence[str | Combatant]:
        """The figures that it names to act. With none, it is for the side whose phase it is."""
        return ()

    @property
    def ordered(self) -> Sequence[str]:
        return [who for who in self.actors if isinstance(who, str)]

    @property
    def listed(self) -> Sequence[str | Combatant]:
        """Every figure that it names."""
        return self.actors


@dataclass(frozen=True, slots=True, kw_only=True)
class Bout(Forceable[B_contra]):
    """An action in which figures fight."""

    # Only in logs from before the notepad: the labels of the extras that had names.
    named: tuple[str, ...] | None = None

    @property
    def hand_to_hand(self) -> bool:
        return False

    def by_any_of(self, labels: Collection[str]) -> Self:
        """One of the usual actions, without any other figures that it names to act."""
        return self


class Correction(Action[B_contra]):
    """An action that changes a battle by hand rather than by the rules."""

    __slots__ = ()

    needs_consent = True


@dataclass(frozen=True, slots=True)
class Finish(Action[AnyBattle]):
    """A concession, an agreed result, or abandoning the battle."""

    outcome: Outcome
    kind: Literal["finish"] = "finish"

    @property
    def needs_consent(self) -> bool:
        return self.outcome.how != "concession"

    def owner(self, battle: AnyBattle) -> int | None:
        winner = self.outcome.winner
        return None if self.needs_consent or winner is None else opponent(winner)


def refuse_the_fallen(figures: Iterable[Combatant]) -> None:
    for figure in figures:
        if figure.out:
            raise Refusal(f"{figure.title} is already out of the fight.")


def refuse_repeats(figures: Iterable[Combatant]) -> None:
    seen: set[str] = set()
    for figure in figures:
        if figure.label in seen:
            raise Refusal(f"{figure.title} is listed twice.")
        seen.add(figure.label)


def paired(
    left: Sequence[F], right: Sequence[F], declared: Iterable[tuple[str, str]]
) -> dict[str, str]:
    """Each left-hand figure's target: the one declared, else by position, wrapping round."""
    chosen = dict(declared)
    return {
        figure.label: chosen.get(figure.label, right[place % len(right)].label)
        for place, figure in enumerate(left)
    }
