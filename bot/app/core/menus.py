"""What the panels and the planner share: menus that run to pages, and cards that go stale."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.present.card import Call, Card, Choice, Menu

# Discord allows five rows, and one is for buttons.
MOST_MENUS = 4


def pages(choices: Sequence[Choice], size: int = limits.MENU_CHOICES) -> list[Sequence[Choice]]:
    return [choices[start : start + size] for start in range(0, len(choices), size)]


def paged(
    prompt: str,
    choices: Sequence[Choice],
    call: Callable[[int], Call],
    fills: str,
    most: int = MOST_MENUS,
) -> list[Menu]:
    """A menu for each page. `call` takes its number, from 1, since Discord wants ids to differ."""
    shown = pages(choices)[:most]
    of = f" of {len(shown)})"
    return [
        Menu(f"{prompt} ({n}{of}" if shown[1:] else prompt, page, replace(call(n), fills=fills))
        for n, page in enumerate(shown, 1)
    ]


def refreshed(card: Card, why: str) -> Card:
    """A fresh card that takes the place of a stale one, and says why."""
    return replace(card, lines=[why, *card.lines], replaces=True)


def choosing(
    command: str, chosen: Mapping[str, str], offered: Mapping[str, tuple[str, Mapping[str, str]]]
) -> tuple[list[str], list[Menu]]:
    """A line and a menu for each option of a card that sets something up.

    `offered` has each option's prompt, and the words for its values. A pick calls `command` again.
    """
    lines = [f"{prompt}: {words[chosen[option]]}" for option, (prompt, words) in offered.items()]
    return lines, [
        Menu(
            prompt,
            [Choice(f"{prompt}: {said}", value) for value, said in words.items()],
            Call(command, {**chosen, option: ""}, fills=option),
            picked=[chosen[option]],
        )
        for option, (prompt, words) in offered.items()
    ]
