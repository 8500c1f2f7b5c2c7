"""Small pieces of English that many cards use."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")

# Leaves room beside it, on a phone, for a name and its numbers.
SHORT_TRACK = 6


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some_of(items: Sequence[str], most: int = 10) -> str:
    return listed([*items[:most], f"{len(items) - most} more"] if items[most:] else items)


def at_most(items: Sequence[str], most: int) -> str:
    """Like `some_of`, but the count of the rest takes one of the places."""
    return some_of(items, most - 1) if items[most:] else listed(items)


def grouped(pairs: Iterable[tuple[T, K]]) -> dict[K, list[T]]:
    """Each thing under what is said of it, so that things that are alike can be told together."""
    groups: dict[K, list[T]] = {}
    for thing, said in pairs:
        groups.setdefault(said, []).append(thing)
    return groups


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def inches(distance: float) -> str:
    """A distance to a tenth, or a hundredth where rounding would land on a rule's limit."""
    rounded = round(distance, 1)
    return f"{round(distance, 2) if rounded in range(7) else rounded:g}″"


def changed(before: object, after: object) -> str:
    return str(after) if before == after else f"{before} → {after}"


def track(value: int, most: int, width: int = 10) -> str:
    """A bar of `most` cells, or `width` if fewer. It is full or empty only if the value is."""
    cells = min(most, width)
    full = min(-(-value * cells // most), cells - (value < most))
    return "▰" * full + "▱" * (cells - full)


def day_and_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%d %b %H:%M} UTC"


def long_date(timestamp: str) -> str:
    day = datetime.fromisoformat(timestamp)
    return f"{day.day} {day:%B %Y}"


def span(seconds: float) -> str:
    """A length of time, in the largest unit that it has two of."""
    minutes = max(0, int(seconds // 60))
    if minutes >= 2 * 24 * 60:
        return counted(minutes // (24 * 60), "day")
    return counted(minutes // 60, "hour") if minutes >= 120 else counted(minutes, "minute")


def evenly_spread(count: int, most: int) -> Sequence[int]:
    """Up to `most` of the places in a list of `count`, with the first and the last."""
    return range(count) if count <= most else [n * (count - 1) // (most - 1) for n in range(most)]
