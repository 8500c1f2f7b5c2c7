"""What players can do in a Persia battle. A fighter is a roster label, or an extra in full."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.muster import UNLESS_EMPTY, Stats
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter, Stat, Tag
from rules.skirmish import Action, Bout, Correction, Forceable


@dataclass(frozen=True, slots=True)
class Attack(Bout[PersiaBattle]):
    """An empty list means all. `declared` pairs a label with its target's."""

    manner: Literal["melee", "ranged", "area", "trap"]
    attackers: tuple[str | Fighter, ...]
    defenders: tuple[str | Fighter, ...]
    declared: tuple[tuple[str, str], ...] = ()
    in_cover: tuple[str, ...] = ()
    fire: bool = False
    damage: int | None = None
    kind: Literal["attack"] = "attack"
    # Roster fighters that are so for this attack, whatever they were.
    hidden: tuple[str, ...] = ()
    surprised: tuple[str, ...] = ()
    # Defenders listed only as part of a whole side, whom a blast passes over if out of its reach.
    swept: tuple[str, ...] = ()
    # Armies that attack only their declared target, or else only the defenders named.
    only: tuple[str, ...] = ()

    @property
    def actors(self) -> tuple[str | Fighter, ...]:
        return self.attackers

    @property
    def listed(self) -> tuple[str | Fighter, ...]:
        return *self.attackers, *self.defenders

    @property
    def hand_to_hand(self) -> bool:
        return self.manner == "melee"

    def by_any_of(self, labels: Collection[str]) -> Self:
        # With nobody named it would be all, so it stays as it is, to be refused.
        named = tuple(who for who in self.attackers if who in labels)
        return replace(self, attackers=named or self.attackers)

    @property
    def needs_consent(self) -> bool:
        # No gear grants an area attack, a trap or an ambush, so the players must agree to one.
        return self.force or self.manner in ("area", "trap") or bool(self.hidden or self.surprised)


@dataclass(frozen=True, slots=True)
class Close(Forceable[PersiaBattle]):
    fighter: str | Fighter
    target: str | Fighter
    kind: Literal["close"] = "close"

    @property
    def actors(self) -> tuple[str | Fighter, ...]:
        return (self.fighter,)

    @property
    def listed(self) -> tuple[str | Fighter, ...]:
        return self.fighter, self.target


@dataclass(frozen=True, slots=True)
class Pass(Action[PersiaBattle]):
    """Ends the phase in a remote battle, and the round at a table."""

    kind: Literal["pass"] = "pass"


@dataclass(frozen=True, slots=True)
class ChoosePenalty(Action[PersiaBattle]):
    label: str
    stat: Stat
    kind: Literal["choose penalty"] = "choose penalty"

    aside = True

    @property
    def ordered(self) -> list[str]:
        return [self.label]

    def owner(self, battle: PersiaBattle) -> int:
        return battle.figure(self.label).side


@dataclass(frozen=True, slots=True)
class AddFighters(Correction[PersiaBattle]):
    fighters: tuple[Fighter, ...]
    kind: Literal["add fighters"] = "add fighters"
    # A spear that has missed its phase in round 1 acts with the rest of its side.
    spears_catch_up: bool = False
    # They are the next wave of a prepared scene.
    wave: bool = field(default=False, metadata=UNLESS_EMPTY)


@dataclass(frozen=True, slots=True)
class SetFighter(Correction[PersiaBattle]):
    label: str
    health: int | None = None
    penalty: Stat | Literal["none"] | None = None
    hidden: bool | None = None
    surprised: bool | None = None
    kind: Literal["set fighter"] = "set fighter"
    # Health brings the damage penalty with it, and raising it can be taken back.
    in_full: bool = False
    # The labels of others that get the same correction.
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RemoveFighter(Correction[PersiaBattle]):
    """Takes a hero out of a scene. It keeps its label, and is no casualty."""

    label: str
    kind: Literal["remove fighter"] = "remove fighter"


@dataclass(frozen=True, slots=True)
class Rearm(Correction[PersiaBattle]):
    """Gives a living fighter other gear. It keeps its harm, and any Health or stats not given."""

    label: str
    gear: tuple[Tag, ...]
    health: int | None = None
    stats: Stats = ()
    kind: Literal["rearm"] = "rearm"


@dataclass(frozen=True, slots=True)
class MarkDamage(Correction[PersiaBattle]):
    """The damage of a hit that the players threw themselves, to each of these fighters."""

    labels: tuple[str, ...]
    damage: int
    kind: Literal["mark damage"] = "mark damage"


PersiaAction = (
    Attack
    | Close
    | Pass
    | ChoosePenalty
    | AddFighters
    | SetFighter
    | RemoveFighter
    | MarkDamage
    | Rearm
)
