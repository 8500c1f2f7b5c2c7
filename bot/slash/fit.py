"""Discord's limits on each part of a message, and the cutting that keeps a card within them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import limits
from bot.names import is_blank
from bot.present.card import Button, Card, Choice, File, Form, Link, Menu

CONTENT = 2000
# Discord allows 100, but more would not fit in the content.
MENTIONS = 80

TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
FIELDS = 25
FOOTER = 2048
WHOLE_EMBED = 6000

ROWS = 5
ROW = 5
CUSTOM_ID = 100
BUTTON_LABEL = 80
URL = 512
PLACEHOLDER = 150
CHOICE_TEXT = 100
FORM_LABEL = 45

FILES = 10
FILE_NAME = 1024
ALT_TEXT = 1024
THREAD_NAME = 100

OVERFLOW_FILE = "card.txt"
# Shows as nothing, where Discord refuses an empty text.
_BLANK = "\u200b"
# Discord would rename such a file, and an embed could then not find its picture.
_NOT_IN_A_FILE_NAME = re.compile(r"[^A-Za-z0-9_.-]")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16", "replace")) // 2 - 1


def clip(text: str, most: int) -> str:
    if 2 * len(text) <= most or length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def label(text: str, most: int) -> str:
    """Text for a part that can't be empty."""
    return "…" if is_blank(text) else clip(text, most)


# Buttons, menus and forms


class Controls(NamedTuple):
    menus: Sequence[Menu]
    buttons: Sequence[Button]
    links: Sequence[Link]
    # The buttons that are in a menu.
    more: Sequence[Button]


def controls(card: Card) -> Controls:
    """What a card's rows have room for, in its own order.

    Past eight buttons, the last that aren't primary go into a menu, or with no row for that are
    dropped. Links give way first. Menus leave buttons one row.
    """
    offered = (menu for menu in card.menus if menu.choices or menu.people)
    menus = list(map(_menu, offered))[: ROWS - bool(card.buttons)]
    rows, buttons = (
        ROWS - len(menus),
        [replace(b, label=label(b.label, BUTTON_LABEL)) for b in card.buttons],
    )
    folds = len(buttons) > min(ROW * rows, limits.BUTTONS) and rows > 1
    room = ROW * (rows - folds)
    ranked = sorted(range(len(buttons)), key=lambda n: buttons[n].style != "primary")
    most = min(room, limits.BUTTONS)
    shown, more = ([buttons[n] for n in sorted(part)] for part in (ranked[:most], ranked[most:]))
    links = [Link(label(text, BUTTON_LABEL), url) for text, url in card.links if length(url) <= URL]
    return Controls(menus, shown, links[: room - len(shown)], more[: limits.MENU_CHOICES * folds])


def _menu(menu: Menu) -> Menu:
    """A menu with one choice for each value. Values stay whole, since a cut one means another."""
    labels: dict[str, str] = {}
    for text, value in menu.choices:
        labels.setdefault(value, label(text, CHOICE_TEXT))
    choices = [Choice(text, value) for value, text in labels.items()]
    choices = choices[: limits.MENU_CHOICES]
    most = min(menu.most, len(choices) or 1)
    return replace(menu, prompt=clip(menu.prompt, PLACEHOLDER), choices=choices, most=most)


def form(whole: Form) -> Form:
    return replace(
        whole,
        title=label(whole.title, FORM_LABEL),
        prompt=label(whole.prompt, FORM_LABEL),
        text=clip(whole.text, limits.FORM_LENGTH),
    )


# Mentions and files


def mentions(users: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(users))[:MENTIONS]


def file(whole: File) -> File:
    """A file under a name that Discord keeps. A long one loses its start, not its extension."""
    name = _NOT_IN_A_FILE_NAME.sub("_", whole.name)[-FILE_NAME:]
    return replace(whole, name=name, alt=clip(whole.alt, ALT_TEXT))


# Embeds


class Embed(NamedTuple):
    title: str
    description: str
    # Each is a name and a value.
    fields: list[tuple[str, str]]
    footer: str
    cut: bool


def embed(
    title: str, lines: list[str], sections: Sequence[tuple[str, list[str]]], footer: str
) -> Embed:
    """An embed's parts from text that is already escaped. Each section is a heading and lines."""
    top, bottom = clip(title, TITLE), clip(footer, FOOTER // 4)
    shown = sections[: FIELDS // 2]
    headings = [clip(heading, TITLE) for heading, _ in shown]
    blocks = [lines, *(block for _, block in shown)]
    # A long section runs on in further fields, and any field's name or value may need a blank.
    room = WHOLE_EMBED - 2 * FIELDS - sum(map(length, (top, bottom, *headings)))
    fitted = _shared_out(blocks, room)
    fields = [
        (heading if heading.strip() and not part else _BLANK, value if value.strip() else _BLANK)
        for heading, block in zip(headings, fitted[1:], strict=True)
        for part, value in enumerate(_field_values(block))
    ]
    cut = (top, bottom, fitted, len(shown)) != (title, footer, blocks, len(sections))
    return Embed(top, "\n".join(fitted[0]), fields, bottom, cut)


def _shared_out(blocks: list[list[str]], room: int) -> list[list[str]]:
    """Short blocks stay whole, and the long ones share what room is left."""
    sizes = [length("\n".join(block)) for block in blocks]
    if sum(sizes) <= FIELD:
        return blocks
    fitted = list(blocks)
    by_size = sorted(range(len(blocks)), key=sizes.__getitem__)
    for done, index in enumerate(by_size):
        share = min(DESCRIPTION, room // (len(blocks) - done))
        lines = [clip(line, FIELD) for line in blocks[index]] if index else blocks[index]
        fitted[index] = lines if sizes[index] <= share else _cut(lines, share)
        room -= length("\n".join(fitted[index]))
    return fitted


def _cut(lines: list[str], room: int) -> list[str]:
    notice = f"… the rest is in {OVERFLOW_FILE}"
    room -= length(notice)
    kept = []
    for line in lines:
        # One very long line, such as a line-up, must not crowd out everything after it.
        short = clip(line, FIELD // 4)
        room -= length(short) + 1
        if room < 0:
            break
        kept.append(short)
    return [*kept, notice]


def _field_values(lines: Sequence[str]) -> list[str]:
    if length(whole := "\n".join(lines)) <= FIELD:
        return [whole]
    values = [lines[0]]
    for line in lines[1:]:
        if length(values[-1]) + 1 + length(line) <= FIELD:
            values[-1] += f"\n{line}"
        else:
            values.append(line)
    return values
