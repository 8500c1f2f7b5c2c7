"""A change to a number, with the reason that the card shows for it."""

from typing import NamedTuple


class Modifier(NamedTuple):
    reason: str
    value: int


def applying(*candidates: tuple[str, int, bool]) -> tuple[Modifier, ...]:
    """The modifiers that apply, from rows of (reason, value, when)."""
    return tuple([Modifier(reason, value) for reason, value, when in candidates if when])


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum([modifier.value for modifier in modifiers])
