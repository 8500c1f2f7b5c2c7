"""The state of a Persia battle."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rules.muster import UNLESS_EMPTY
from rules.persia.fighters import Fighter
from rules.persia.house import House
from rules.skirmish import SCENE, SIDES, Scrap, Skirmish, opponent

# Each side's spears, and each side's other fighters.
PHASES = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class PersiaBattle(Skirmish[Fighter]):
    game: Literal["persia"] = "persia"
    house: House
    figures: tuple[Fighter, ...] = ()
    named: tuple[Fighter, ...] = ()
    scraps: tuple[Scrap[Fighter], ...] = ()
    first: int = 0
    acted: tuple[str, ...] = ()
    in_reach: tuple[tuple[str, str], ...] = ()
    # Spears that arrived after their phase of round 1.
    late: tuple[str, ...] = ()
    # Of a scene: what it is called, and the heroes that were already out when it began.
    title: str = ""
    came_fallen: tuple[str, ...] = ()
    # How many scenes of its adventure came before it.
    earlier: int = field(default=0, metadata=UNLESS_EMPTY)
    # The key of the latest prepared scene to be opened, and how many of its waves have come.
    prepared: int = field(default=0, metadata=UNLESS_EMPTY)
    waves: int = field(default=0, metadata=UNLESS_EMPTY)

    @property
    def lull(self) -> bool:
        """In a scene, a side has nobody standing, and the round waits until it has."""
        return self.scenario == SCENE and not all(map(self.living, SIDES))

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return (self.active,) if self.mode == "remote" and not (self.outcome or self.lull) else ()

    @property
    def active(self) -> int:
        return self.first if self.phase % 2 == 0 else opponent(self.first)

    @property
    def spears_phase(self) -> bool:
        """Spears act before everyone in round 1, and after everyone later."""
        return (self.phase < PHASES // 2) == (self.turn == 1)

    @property
    def stalemate(self) -> bool:
        """Neither side can hurt the other."""
        everyone = [fighter for side in SIDES for fighter in self.living(side)]
        known = all(self.living(side) and self.roster(side) for side in SIDES)
        return known and all(f.aloof and not f.can_shoot for f in everyone)

    def setback(self, side: int) -> Fraction:
        """The share of its Health that it has lost."""
        roster = self.roster(side)
        full = sum(fighter.full_health for fighter in roster)
        return Fraction(full - sum(fighter.health for fighter in roster), full)

    def due(self) -> list[Fighter]:
        """The fighters of this phase that have yet to act."""
        return [
            fighter
            for fighter in self.living(self.active)
            if self.is_phase_of(fighter) and fighter.label not in self.acted
        ]

    def ready(self) -> list[Fighter]:
        """Those of them that have anyone to attack."""
        return [fighter for fighter in self.due() if self.can_act(fighter)]

    def in_first_open_phase(self) -> "PersiaBattle":
        """At a table, where fighters may act in any order: the first phase with anyone ready."""
        phases = (replace(self, phase=phase) for phase in range(PHASES))
        return next((battle for battle in phases if battle.ready()), self)

    def is_phase_of(self, fighter: Fighter) -> bool:
        """Whether this is the kind of phase in which the fighter acts, whichever side's it is."""
        late = self.turn == 1 and fighter.label in self.late
        return ("spear" in fighter.gear and not late) == self.spears_phase

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.can_shoot or any(not f.aloof for f in self.enemies(fighter.side))

    def must_close(self, fighter: Fighter, target: Fighter) -> bool:
        if not target.can_shoot or "army" in fighter.gear or fighter.extra or target.extra:
            return False
        return _pair(fighter, target) not in self.in_reach

    def closed(self, fighter: Fighter, target: Fighter) -> "PersiaBattle":
        """The battle with these two in reach. Only pairs with a shooter need to be stored."""
        pair = _pair(fighter, target)
        if pair in self.in_reach or fighter.extra or target.extra:
            return self
        if not (fighter.can_shoot or target.can_shoot):
            return self
        return replace(self, in_reach=(*self.in_reach, pair))


def _pair(fighter: Fighter, other: Fighter) -> tuple[str, str]:
    return min(fighter.label, other.label), max(fighter.label, other.label)
