"""Persia's house rules."""

from dataclasses import dataclass
from typing import Literal

from rules.house import HouseRules, house_rule


@dataclass(frozen=True, slots=True)
class House(HouseRules):
    counter: Literal["attack", "damage"] = house_rule(
        "attack", "a Counter deals its damage with no defence roll"
    )
    hurt: Literal["once", "each-hit"] = house_rule("once", "every damaging hit costs another −1")
    half_damage: Literal["down", "up"] = house_rule("down", "half damage rounds up")
    cover_miss: Literal["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"] = house_rule(
        "0", "a shot at a target in cover misses first on a d12 of that or less"
    )
    health: Literal["all", "heroes"] = house_rule(
        "all", "any damage puts out a fighter that is no hero and has no stated Health"
    )
