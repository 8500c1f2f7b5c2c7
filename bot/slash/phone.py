"""Keeping a card to one screen of a phone. Sizes are in pixels, as the demo paints at 390 wide."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from bot import limits
from bot.present.card import Card
from bot.slash.fit import ROW

SCREEN = 720
_AROUND, _LINE, _SECTION, _PICTURE, _MENU, _BUTTONS = 100, 18, 28, 270, 48, 42
_LETTERS_A_LINE, _ROW_WIDTH, _A_BUTTON, _A_LETTER = 40, 310, 33, 7


def fitted(card: Card) -> Card:
    """The card with as few of its spare parts left out as it takes, if that is enough."""
    while len(card.buttons) > limits.BUTTONS and (most := max(b.spare for b in card.buttons)):
        card = replace(card, buttons=[one for one in card.buttons if one.spare < most])
    shrinking = [section for section in card.sections if section.brief is not None]
    if not (shrinking or any(file.spare for file in card.files)):
        return card
    # Sections that are alike, such as the two rosters, must shrink together.
    brief = [one if one.brief is None else replace(one, lines=one.brief) for one in card.sections]
    needed = [file for file in card.files if not file.spare]
    ways = [
        replace(card, sections=sections, files=files)
        for files in (card.files, needed)
        for sections in (card.sections, brief)
    ]
    return next((way for way in ways if height(way) <= SCREEN), ways[-1])


def rows(labels: Sequence[str], most: int) -> list[slice]:
    """The buttons of each row. Given enough rows, none is so wide that a phone must wrap it."""
    starts, used = list[int](), _ROW_WIDTH
    for place, label in enumerate(labels):
        width = _A_BUTTON + _A_LETTER * len(label)
        if used + width > _ROW_WIDTH or place - starts[-1] == ROW:
            starts.append(place)
            used = 0
        used += width
    if starts[most:]:
        starts = list(range(0, len(labels), ROW))
    return [slice(*ends) for ends in pairwise([*starts, len(labels)])]


def height(card: Card) -> int:
    """An estimate, since each client wraps text in its own way."""
    sections = [section for section in card.sections if section.lines]
    lines = [*card.lines, card.footer, *(line for one in sections for line in one.lines)]
    labels = [button.label for button in card.buttons[: limits.BUTTONS]]
    return (
        _AROUND
        + _LINE * _wrapped(lines)
        + _SECTION * len(sections)
        + _PICTURE * any(file.alt for file in card.files)
        + _MENU * len(card.menus)
        + _BUTTONS * len(rows(labels, len(labels)))
    )


def _wrapped(lines: Iterable[str]) -> int:
    return sum(1 + len(part) // _LETTERS_A_LINE for line in lines for part in line.split("\n"))
