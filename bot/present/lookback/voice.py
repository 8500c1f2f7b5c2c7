"""The storyteller's habits: varying a phrase, naming a figure, and spelling a number."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from random import Random

from bot.present.english import counted, listed
from rules.muster import Combatant

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"


class Voice:
    """The same seed gives the same words, so a story reads alike in Discord and from its export."""

    def __init__(self, seed: str, figures: Iterable[Combatant] = ()) -> None:
        self._random, self._clock = Random(seed), count(1)
        self._said: dict[str, int] = {}
        self._namesakes = Counter(figure.name for figure in figures)

    def say(self, *ways: str, **parts: object) -> str:
        """The way that has gone longest unsaid, with its parts filled in."""
        way = min(ways, key=lambda way: (self._said.get(way, 0), self._random.random()))
        self._said[way] = next(self._clock)
        return way.format(**parts)

    def name(self, figure: Combatant) -> str:
        """With its label only if the name is not enough."""
        if figure.extra or self._namesakes[figure.name] <= 1:
            return figure.name
        return f"{figure.name} ({figure.label})"

    def names(self, figures: Iterable[Combatant], most: int = 4) -> str:
        names = list(dict.fromkeys(map(self.name, figures)))
        if names[most:]:
            names[most - 1 :] = [f"{spelled(len(names) - most + 1)} others"]
        return listed(names)


def spelled(number: int, noun: str = "") -> str:
    """A number in words, if it is small, with any noun that it counts."""
    words = _NUMBERS.split()
    said = words[number] if 0 <= number < len(words) else f"{number:,}"
    if not noun:
        return said if number else "none"
    return f"{said} {counted(number, noun).partition(' ')[2]}"


def opening(text: str) -> str:
    """With a capital, and the rest as it is."""
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    """An estimate, which never reads as a certainty."""
    return f"{min(max(share, 0.01), 0.99):.0%}"
