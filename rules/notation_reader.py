"""Typed dice notation as an expression. Nothing is skipped: whatever is left over is refused."""

import re
from dataclasses import replace

from rules.errors import Ambiguous, OverLimit, Unreadable
from rules.notation import (
    DICE_LIMIT,
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_SIDES,
    Expression,
    Handful,
    Keep,
    Product,
    Reroll,
    Sum,
)

_EXAMPLES = "Write dice like 2d6+1, d66, 4d6kh3, 3d6!, 6d6r1 or 10d6 4+."

# Not NFKC, which would turn d6² into d62.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–—‐‑", "-"), **dict.fromkeys("×✕✖x", "*"), "≥": ">=", "≤": "<="}
    | {"\N{VARIATION SELECTOR-16}": ""}
)

_COMPARISON = r"(>=|<=|>|<|=)"
# The 4+ of 10d6 4+, which ends the roll, unlike that of 4d6kh 4+1.
_OR_MORE = r"([0-9]+) ?([+-])$"


def read_notation(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise OverLimit(f"The limit is {MOST_CHARACTERS} characters in one roll.")
    return _Reader(" ".join(text.translate(_FULL_WIDTH).lower().translate(_SIGNS).split())).whole()


class _Reader:
    def __init__(self, text: str) -> None:
        self._rest = text
        self._handfuls: list[Handful] = []

    def whole(self) -> Expression:
        expression = self._sum()
        target = self._target()
        if self._rest:
            raise self._stuck()
        if not self._handfuls:
            raise Unreadable(f"That has no dice to throw. {_EXAMPLES}")
        if sum(handful.least_dice for handful in self._handfuls) > MOST_DICE:
            raise OverLimit(f"{DICE_LIMIT}.")
        return expression if target is None else _counting(expression, target)

    def _sum(self) -> Expression:
        first = self._take(r"[+-]")
        terms = [(-1 if first and first[0] == "-" else 1, self._product())]
        while sign := self._take(r"[+-](?!$)"):
            terms.append((-1 if sign[0] == "-" else 1, self._product()))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def _product(self) -> Expression:
        factors = [self._factor()]
        while self._take(r"\*"):
            factors.append(self._factor())
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def _factor(self) -> Expression:
        if self._take(r"\("):
            inner = self._sum()
            if not self._take(r"\)"):
                raise self._stuck()
            return inner
        if dice := self._take(r"([0-9]*) ?d ?([0-9]+|%)"):
            handful = Handful(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
            self._handfuls.append(_possible(self._modified(handful)))
            return self._handfuls[-1]
        if number := self._take(r"[0-9]+(?![0-9]| ?d)"):
            return int(number[0])
        raise self._stuck()

    def _modified(self, handful: Handful) -> Handful:
        """Each modifier is taken once, in any order."""
        while True:
            if not handful.explodes and self._take("!"):
                handful = replace(handful, explodes=True)
            elif not handful.reroll and (
                found := self._take(rf"(rr|ro|r) ?{_COMPARISON}? ?([0-9]+)")
            ):
                values = _values(found[2] or "=", int(found[3]))
                handful = replace(handful, reroll=Reroll(values, found[1] == "rr"))
            elif not handful.keep and (
                found := self._take(rf"(kh|kl|k|dh|dl)(?: ?(?!{_OR_MORE})(?P<few>[0-9]+))?")
            ):
                keep = Keep(int(found["few"] or 1), "l" not in found[1], "d" in found[1])
                handful = replace(handful, keep=keep)
            else:
                return handful

    def _target(self) -> range | None:
        if found := self._take(_OR_MORE):
            return _values(">=" if found[2] == "+" else "<=", int(found[1]))
        if found := self._take(rf"{_COMPARISON} ?([0-9]+)"):
            return _values(found[1], int(found[2]))
        return None

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest):
            self._rest = self._rest[found.end() :].lstrip()
        return found

    def _stuck(self) -> Unreadable:
        if not self._rest:
            return Unreadable(f"That roll stops short. {_EXAMPLES}")
        shown = "".join(filter(str.isprintable, self._rest)) or "an invisible character"
        return Unreadable(f"“{shown}” is left over. {_EXAMPLES}\nWords go in the label option.")


def _values(comparison: str, number: int) -> range:
    low = {">=": number, ">": number + 1, "=": number}.get(comparison, 1)
    high = {"<=": number, "<": number - 1, "=": number}.get(comparison, MOST_SIDES)
    return range(low, high + 1)


def _possible(handful: Handful) -> Handful:
    if handful.count < 1 or handful.sides < 1:
        raise Unreadable("A roll needs at least one die, with at least one side.")
    if handful.sides > MOST_SIDES:
        raise OverLimit(f"The limit is {MOST_SIDES:,} sides on a die.")
    final = handful.values
    if reroll := handful.reroll:
        standing = [value for value in final if value not in reroll.values]
        if standing == final:
            raise Unreadable(f"No face of a d{handful.sides} would be rerolled.")
        final = standing if reroll.repeatedly else final
    if not final or (handful.explodes and final == [handful.sides]):
        raise OverLimit(f"{DICE_LIMIT}, and this one would never stop.")
    if (keep := handful.keep) and not 1 <= keep.few <= handful.count - keep.dropping:
        verb = "drop" if keep.dropping else "keep"
        raise Unreadable(f"A roll can't {verb} {keep.few} of {handful.count}.")
    return handful


def _counting(expression: Expression, target: range) -> Handful:
    if not isinstance(expression, Handful):
        raise Ambiguous(
            "Successes are counted die by die, for one handful with nothing added. "
            "Put any modifier into the target: 10d6 3+ rather than 10d6+1 4+."
        )
    if not any(value in target for value in expression.values):
        raise Unreadable(
            f"Successes are counted die by die, and no face of a d{expression.sides} would be one."
        )
    return replace(expression, target=target)
