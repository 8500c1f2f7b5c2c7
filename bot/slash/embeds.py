"""A card as an embed: escaped, and saying where the rest is if it had to be cut."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

import discord

from bot.app.core.registry import COMMANDS
from bot.present.card import Card, Dated, Strong
from bot.slash import fit

COLOURS = {"plain": 0x5B7C99, "harm": 0xC0392B, "victory": 0xE0A526, "refusal": 0x95A5A6}

_MARKUP = re.compile(
    r"""[\\*_~`|\[\]<@]           # anywhere
      | ^[>\#+-]                  # quotes, headings and lists
      | :(?=//|\w+:)              # links and :emoji:
      | \.(?=\w+/)                # invites, which need no scheme
    """,
    re.VERBOSE | re.MULTILINE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)] )", re.MULTILINE)
# Most lines have none of these, and are spared the two searches above.
_SUSPECT = re.compile(r"[\\*_~`|\[\]<@/\n]|:\w")
_COMMAND = re.compile(r"(?<!\S)/([a-z]+)\b( [a-z]+\b)?")
_OPTION = re.compile(r" [a-z]+\\?:")


def escape(text: str) -> str:
    if text[:1] not in ">#+-0123456789" and not _SUSPECT.search(text):
        return text
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def paint(card: Card, commands: Mapping[str, int] = {}) -> tuple[discord.Embed, bool]:
    """The embed, and whether any of the card was left out of it. `commands` has their ids."""
    sections = [
        (escape(one.heading), _lines(one.lines, commands)) for one in card.sections if one.lines
    ]
    parts = fit.embed(escape(card.title), _lines(card.lines, commands), sections, card.footer)
    embed = discord.Embed(
        title=parts.title, description=parts.description, colour=COLOURS[card.tone]
    )
    for name, value in parts.fields:
        embed.add_field(name=name, value=value, inline=False)
    if parts.footer:
        embed.set_footer(text=parts.footer)
    if picture := next((file for file in card.files if file.alt), None):
        embed.set_image(url=f"attachment://{fit.file(picture).name}")
    return embed, parts.cut


def _lines(lines: Sequence[str], commands: Mapping[str, int]) -> list[str]:
    escaped = (escape(line) if type(line) is str else _marked(line) for line in lines)
    return [_COMMAND.sub(partial(_mention, commands), x) if "/" in x else x for x in escaped]


def _mention(commands: Mapping[str, int], found: re.Match[str]) -> str:
    """A command that can be clicked. One with options is an example to copy, and stays text."""
    name = next((one for one in (found[1] + (found[2] or ""), found[1]) if one in COMMANDS), "")
    after = found.string[found.start(1) + len(name) :]
    if not (name and found[1] in commands and COMMANDS[name].summary) or _OPTION.match(after):
        return found[0]
    return f"</{name}:{commands[found[1]]}>{found[0][len(name) + 1 :]}"


def _marked(line: str) -> str:
    if isinstance(line, Dated):
        return f"{escape(line.label)}: <t:{line.at:d}:f>, <t:{line.at:d}:R>"
    return f"**{escape(line)}**" if isinstance(line, Strong) else escape(line)
