"""General dice: what a piece of notation means, and rolling it. docs/roll.md describes it."""

from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import OverLimit

MOST_DICE = 1_000
MOST_SIDES = 1_000
MOST_CHARACTERS = 200
DICE_LIMIT = f"The limit is {MOST_DICE:,} dice in one roll, rerolls and explosions included"

# Not a die of 66 sides, but two d6 read as tens and units.
D66 = 66


class Reroll(NamedTuple):
    values: range
    repeatedly: bool


class Keep(NamedTuple):
    """The highest or lowest few, which are the only ones kept or else the ones dropped."""

    few: int
    highest: bool
    dropping: bool


@dataclass(frozen=True, slots=True)
class Handful:
    """Like dice thrown together. With a `target`, it is worth the number of them that reach it."""

    count: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    keep: Keep | None = None
    target: range | None = None

    @property
    def values(self) -> list[int]:
        if self.sides == D66:
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return list(range(1, self.sides + 1))

    @property
    def least_dice(self) -> int:
        return self.count * (2 if self.sides == D66 else 1)


@dataclass(frozen=True, slots=True)
class Sum:
    """Each term has its sign, +1 or −1."""

    terms: tuple[tuple[int, "Expression"], ...]


@dataclass(frozen=True, slots=True)
class Product:
    factors: tuple["Expression", ...]


Expression = int | Handful | Sum | Product


@dataclass(frozen=True, slots=True)
class Result:
    """One die as it ended. `rerolled` is what it showed before."""

    value: int
    rerolled: tuple[int, ...]
    exploded: bool
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class Thrown:
    handful: Handful
    results: tuple[Result, ...]

    @property
    def kept(self) -> list[int]:
        return [result.value for result in self.results if not result.dropped]

    @property
    def total(self) -> int:
        target = self.handful.target
        return sum(self.kept if target is None else (value in target for value in self.kept))


class Rolled(NamedTuple):
    total: int
    handfuls: tuple[Thrown, ...]


def roll(expression: Expression, dice: Dice) -> Rolled:
    roller = _Roller(dice)
    total = roller.total(expression)
    return Rolled(total, tuple(roller.handfuls))


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = 0
        self.handfuls: list[Thrown] = []

    def total(self, expression: Expression) -> int:
        match expression:
            case Sum(terms):
                return sum(sign * self.total(term) for sign, term in terms)
            case Product(factors):
                return prod(self.total(factor) for factor in factors)
            case Handful():
                self.handfuls.append(self._handful(expression))
                return self.handfuls[-1].total
        return expression

    def _handful(self, handful: Handful) -> Thrown:
        results = []
        for _ in range(handful.count):
            results.append(self._result(handful))
            while results[-1].exploded:
                results.append(self._result(handful))
        if keep := handful.keep:
            places = range(len(results))
            ranked = sorted(places, key=lambda place: results[place].value, reverse=keep.highest)
            for place in ranked[: keep.few] if keep.dropping else ranked[keep.few :]:
                results[place] = replace(results[place], dropped=True)
        return Thrown(handful, tuple(results))

    def _result(self, handful: Handful) -> Result:
        reroll, rerolled = handful.reroll, list[int]()
        value = self._value(handful.sides)
        while reroll and value in reroll.values and (reroll.repeatedly or not rerolled):
            rerolled.append(value)
            value = self._value(handful.sides)
        return Result(value, tuple(rerolled), handful.explodes and value == handful.sides)

    def _value(self, sides: int) -> int:
        if sides == D66:
            return 10 * self._value(6) + self._value(6)
        self._thrown += 1
        if self._thrown > MOST_DICE:
            raise OverLimit(f"{DICE_LIMIT}, and this one went past it.")
        return self._dice.throw(sides, "the roll")
