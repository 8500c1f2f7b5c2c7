"""A page to publish, as one HTML file and as Markdown. All of its text is plain, as in a card."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from zipfile import ZipFile

from bot.names import tidy

# The page can run nothing and fetch nothing, even if something were to slip past the escaping.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MARKUP = re.compile(
    r"""[\\`*_\[\]<>\#|~&$@{}]                 # anywhere
    | ^[-+=] | (?:(?<=^\d)|(?<=^\d\d))[.)]     # lists and rules
    | :(?=\S) | (?<=\w)\.(?=[^\W\d])           # what a forum would make a link or an emoji
    """,
    re.VERBOSE,
)


class Heading(NamedTuple):
    text: str
    level: int = 2


class Picture(NamedTuple):
    name: str
    png: bytes
    alt: str


class Entries(NamedTuple):
    """A list, each of whose entries opens with a name in bold."""

    entries: Sequence[tuple[str, str]]


class Table(NamedTuple):
    """The first row is its headings."""

    rows: Sequence[Sequence[str]]


# A string is a paragraph.
Block = str | Heading | Picture | Entries | Table


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    standfirst: str
    blocks: Sequence[Block]
    footer: str

    def html(self) -> bytes:
        style = Path(__file__).with_suffix(".css").read_text("utf-8")
        parts = [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"{_tag('title', self.title)}\n<style>\n{style}</style>\n</head>\n<body>",
            f"<header>{_tag('h1', self.title)}{_tag('p', self.standfirst)}</header>",
            *map(_html, self.blocks),
            f"{_tag('footer', self.footer)}\n</body>\n</html>\n",
        ]
        return "\n".join(parts).encode()

    def markdown(self, stem: str) -> dict[str, bytes]:
        """The text and its pictures, by the names of their files."""
        blocks = (Heading(self.title, 1), self.standfirst, *self.blocks, self.footer)
        text = "\n\n".join("\n".join(_markdown(block, stem)) for block in blocks)
        pictures = {f"{stem}-{b.name}": b.png for b in self.blocks if isinstance(b, Picture)}
        return {f"{stem}.md": f"{text}\n".encode(), **pictures}

    def zipped(self, stem: str) -> bytes:
        with ZipFile(file := BytesIO(), "w") as archive:
            for name, data in self.markdown(stem).items():
                archive.writestr(name, data)
        return file.getvalue()


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(tidy(text))}</{name}>"


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return _tag(f"h{level}", text)
        case Picture(_, png, alt):
            source = f"data:image/png;base64,{b64encode(png).decode()}"
            return f'<img src="{source}" alt="{escape(tidy(alt))}">'
        case Entries(entries):
            items = (f"<li>{_tag('b', name)} {_tag('span', text)}</li>" for name, text in entries)
            return f"<ul>{''.join(items)}</ul>"
        case Table(rows):
            cells = (
                [_tag("td" if n else "th", cell) for cell in row] for n, row in enumerate(rows)
            )
            body = "".join(f"<tr>{''.join(row)}</tr>" for row in cells)
            return f"<table>{body}</table>"
    return _tag("p", block)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", tidy(text))


def _markdown(block: Block, stem: str) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * level} {_plain(text)}"
        case Picture(name, _, alt):
            yield f"![{_plain(alt)}]({quote(stem)}-{name})"
        case Entries(entries):
            yield from (f"- **{_plain(name)}** {_plain(text)}" for name, text in entries)
        case Table([headings, *rows]):
            yield f"| {' | '.join(map(_plain, headings))} |\n{'|---' * len(headings)}|"
            yield from (f"| {' | '.join(map(_plain, row))} |" for row in rows)
        case str():
            yield _plain(block)
