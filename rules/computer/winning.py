"""Each side's chance of winning, from the signs of a position and weights fitted to self-play."""

from collections.abc import Callable, Mapping
from math import tanh
from typing import Any

from rules.computer.deadwars import signs as deadwars
from rules.computer.persia import signs as persia
from rules.computer.signs import Signs
from rules.computer.weights import WEIGHTS
from rules.errors import Refusal
from rules.muster import GameName
from rules.skirmish import PLAIN, SIDES, AnyBattle

_SIGNS: Mapping[GameName, Callable[[Any], tuple[Signs, Signs]]] = {
    "deadwars": deadwars.signs,
    "persia": persia.signs,
}


def chance(battle: AnyBattle, side: int) -> float:
    """The side's expected score in a remote battle, from 0 to 1, with a draw counting half."""
    if battle.mode != "remote":
        raise Refusal("The chance of winning is known only in a remote battle.")
    if battle.outcome:
        return 0.5 if battle.outcome.winner is None else float(battle.outcome.winner == side)
    standing = [bool(battle.living(one)) for one in SIDES]
    if not all(standing):  # a lull in a scene
        return float(standing[side]) if any(standing) else 0.5
    return (1 + tanh(sum(weighed(battle, side).values()) / 2)) / 2


def weighed(battle: AnyBattle, side: int) -> dict[str, float]:
    """What each sign adds to the side's log odds."""
    weights = WEIGHTS[battle.game].get(battle.scenario, WEIGHTS[battle.game][PLAIN])
    favour = -1 if side else 1
    return {name: favour * weights.get(name, 0) * lead for name, lead in leads(battle).items()}


def leads(battle: AnyBattle) -> dict[str, float]:
    """How far the first side is ahead in each sign. Both sides must have someone standing."""
    first, second = _SIGNS[battle.game](battle)
    return {name: first.get(name, 0) - second.get(name, 0) for name in {**first, **second}}
