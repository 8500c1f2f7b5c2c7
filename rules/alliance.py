"""Ours: a side of up to three warbands, each with its own player.

Each warband in a battle is a band, known by a number. The sides' first are 0 and 1, and an
ally's is 2 or 4 higher, so that a band's number also tells its side.
"""

from dataclasses import dataclass

BANDS_A_SIDE = 3
BANDS = range(2 * BANDS_A_SIDE)


def side_of(band: int) -> int:
    return band % 2


@dataclass(frozen=True, slots=True)
class Ally:
    band: int
    name: str
    # Its player's number in the battle.
    player: int


@dataclass(frozen=True, slots=True)
class Alliance:
    """The allies of both sides. Every other tuple holds bands."""

    allies: tuple[Ally, ...] = ()
    # They have nothing more to do in this phase.
    finished: tuple[int, ...] = ()
    # Their allies may act for them.
    trusting: tuple[int, ...] = ()
    # Their players have conceded, and their allies play on with them.
    yielded: tuple[int, ...] = ()
    # An end to the battle that someone has proposed in this phase, and those who agree to it.
    offer: str = ""
    agreed: tuple[int, ...] = ()
