"""What players can do in a Deadwars battle. A figure is a roster label, or an extra in full."""

from dataclasses import dataclass, field
from typing import Literal

from rules.deadwars.battle import DeadwarsBattle
from rules.deadwars.board.squares import Square
from rules.deadwars.figures import Condition, Figure
from rules.deadwars.moves.orders import Order
from rules.skirmish import Action, Bout, Correction, Forceable


@dataclass(frozen=True, slots=True)
class Melee(Bout[DeadwarsBattle]):
    """An empty list means all. `declared` pairs a label with its target's."""

    attackers: tuple[str | Figure, ...]
    defenders: tuple[str | Figure, ...]
    declared: tuple[tuple[str, str], ...] = ()
    kind: Literal["melee"] = "melee"

    hand_to_hand = True

    @property
    def actors(self) -> tuple[str | Figure, ...]:
        return self.attackers

    @property
    def listed(self) -> tuple[str | Figure, ...]:
        return *self.attackers, *self.defenders


@dataclass(frozen=True, slots=True)
class Mark:
    """A target, with the range and cover that the players judged. A board ignores both."""

    who: str | Figure
    inches: float | None = None
    cover: bool = False


@dataclass(frozen=True, slots=True)
class Shoot(Bout[DeadwarsBattle]):
    """No shooters means all that can. No targets means each one's nearest, on a board."""

    shooters: tuple[str | Figure, ...]
    targets: tuple[Mark, ...]
    declared: tuple[tuple[str, str], ...] = ()
    kind: Literal["shoot"] = "shoot"

    @property
    def actors(self) -> tuple[str | Figure, ...]:
        return self.shooters

    @property
    def listed(self) -> tuple[str | Figure, ...]:
        return *self.shooters, *(mark.who for mark in self.targets)


@dataclass(frozen=True, slots=True)
class Move(Forceable[DeadwarsBattle]):
    orders: tuple[Order, ...]
    kind: Literal["move"] = "move"

    @property
    def actors(self) -> tuple[str, ...]:
        return tuple(label for order in self.orders for label in order.figures)


@dataclass(frozen=True, slots=True)
class EndPhase(Action[DeadwarsBattle]):
    kind: Literal["end phase"] = "end phase"


@dataclass(frozen=True, slots=True)
class Deploy(Action[DeadwarsBattle]):
    """Rearranges a side before play. With `ready`, it also gives up rearranging."""

    side: int
    places: tuple[tuple[str, Square], ...] = ()
    ready: bool = False
    kind: Literal["deploy"] = "deploy"

    @property
    def ordered(self) -> list[str]:
        return [label for label, _ in self.places]

    def owner(self, battle: DeadwarsBattle) -> int:
        return self.side


@dataclass(frozen=True, slots=True)
class AdjustMorale(Correction[DeadwarsBattle]):
    side: int
    change: int
    reason: str = ""
    kind: Literal["adjust morale"] = "adjust morale"


@dataclass(frozen=True, slots=True)
class AddFigures(Correction[DeadwarsBattle]):
    figures: tuple[Figure, ...]
    kind: Literal["add figures"] = "add figures"


@dataclass(frozen=True, slots=True)
class SetFigure(Correction[DeadwarsBattle]):
    label: str
    state: Condition | None = None
    square: Square | None = None
    kind: Literal["set figure"] = "set figure"
    # The labels of others that get the same state.
    also: tuple[str, ...] = ()
    # What is left, in place of a state.
    health: int | None = field(default=None, metadata={"exclude_if": lambda left: left is None})


@dataclass(frozen=True, slots=True)
class MarkHarm(Correction[DeadwarsBattle]):
    """The effect of a strike that the players threw themselves, on each of these figures."""

    labels: tuple[str, ...]
    # Whether the effect die was one that kills outright.
    kills: bool
    kind: Literal["mark harm"] = "mark harm"


@dataclass(frozen=True, slots=True)
class MarkAim(Correction[DeadwarsBattle]):
    """At a table: who is on the markers, has the relic or has got through; or that it is `home`."""

    labels: tuple[str, ...]
    home: bool = False
    kind: Literal["mark aim"] = "mark aim"


DeadwarsAction = (
    Melee | Shoot | Move | EndPhase | Deploy | AdjustMorale | AddFigures | SetFigure
    | MarkHarm | MarkAim
)  # fmt: skip
