"""What one fighter can expect to do to another, as plain numbers taken from the rules."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import threat_of
from rules.persia.fights.defence import D12, Threat, bands
from rules.persia.house import House


class Chances(NamedTuple):
    """Of one attack."""

    hit: float
    # That it is countered, and the strike back lands.
    backfire: float


def as_any(fighter: Fighter) -> Fighter:
    """Only what counts in a defence, so that like fighters share their chances."""
    return replace(
        fighter, label="", name="", side=0, ally=0, kills=0, wounds_dealt=0, may_choose=False
    )


@lru_cache(maxsize=2048)
def chances(attacker: Fighter, target: Fighter, house: House) -> Chances:
    if target.aloof and not attacker.can_shoot:
        return Chances(0, 0)
    hit, countered = _defence(target, threat_of(attacker.manner, attacker, fire=False))
    if countered and house.counter == "attack":
        countered *= _defence(attacker, threat_of("counter", target, fire=False))[0]
    return Chances(hit, countered)


def stamina(fighter: Fighter, house: House) -> int:
    """The damage that puts it out, which a house rule can make less than its Health."""
    return 1 if fighter.harmed(1, house).out else fighter.health


def _defence(defender: Fighter, threat: Threat) -> tuple[float, float]:
    faces = bands(defender, threat).faces
    return len(faces.get("hit", ())) / D12, len(faces.get("countered", ())) / D12
