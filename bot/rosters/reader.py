"""Rosters as people write them: typed, pasted, or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import PurePath

from bot import limits
from bot.names import quoted
from bot.rosters.exports import army_forge, battlescribe
from bot.rosters.fighters.glossary import Glossary
from bot.rosters.fighters.scanning import marking, scan
from bot.rosters.lists.outline import read_outline
from bot.rosters.muster import Muster
from bot.rosters.roster import Answer, Roster
from bot.rosters.tables.delimited import MOST_ROWS, table_rows
from bot.rosters.tables.table import find_header, read_table
from bot.rosters.tables.workbook import read_sheets
from rules.errors import OverLimit, Unreadable
from rules.muster import GameName

_SUFFIXES = ("", ".txt", ".md", ".csv", ".tsv", ".xlsx")
_FORMATS = "Save it as .txt, .md, .csv, .tsv or .xlsx."
# Left free to choose, chardet takes a short Western roster for some other code page.
_AN_EXPORT = re.compile(rb'\s*\{\s*"format":\s*"skirmish-referee ')
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
)
# Nothing in a file proves one of these.
_GUESSES = {"cp1252": "Windows-1252", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}
_LINE_END = re.compile(r"\r\n|[\r\n\u2028\u2029]")
# A code fence, or the line that tells Excel the separator.
_WRAPPING = re.compile(r'\s*+(?:```\w*+|"?sep=.?"?[,;]*+)\s*+', re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CELL_END = re.compile(r"\t|(?<!\\)\|")


def read_text(
    text: str, game: GameName, answer: Answer | None = None, *, taught: Glossary | None = None
) -> Roster:
    """Read a list or a table, or refuse with the line and the cause.

    The refusal is `Doubtful` if anything was guessed that `answer` doesn't settle.
    `taught` has a server's own words.
    """
    _check_size(len(text[: limits.ROSTER_BYTES + 1].encode(errors="replace")))
    muster = Muster(game, answer=answer)
    with _knowing(taught, game):
        _read(text, muster)
    return muster.finish()


def read_file(
    filename: str,
    data: bytes,
    game: GameName,
    answer: Answer | None = None,
    *,
    taught: Glossary | None = None,
) -> Roster:
    """Read an attached roster. Its contents decide how, since files are often misnamed."""
    _check_size(len(data))
    suffix = PurePath(filename).suffix.lower()
    if suffix not in _SUFFIXES:
        raise Unreadable(f"A {quoted(suffix)} file can't be read. {_FORMATS}")
    muster = Muster(game, answer=answer)
    if data.startswith(b"PK\x03\x04"):
        with _knowing(taught, game):
            return _read_workbook(data, muster)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"This workbook has a password or is in the old Excel format. {_FORMATS}")
    text, encoding = decode(data)
    if encoding is None:
        raise Unreadable(f"This file is not text. {_FORMATS}")
    if encoding in _GUESSES and not text.isascii():
        muster.remarks.append(
            f"The file was read as {_GUESSES[encoding]}. If a name looks wrong, save it as UTF-8."
        )
    with _knowing(taught, game):
        _read(text, muster)
    return muster.finish()


def decode(data: bytes) -> tuple[str, str | None]:
    """A file's text and encoding. One that isn't text has neither."""
    import chardet  # slow to import

    if _AN_EXPORT.match(data):  # read as a list, its players' names would be kept in an editor
        raise Unreadable(
            "This is the export of a battle or a campaign. /campaign import reads a campaign's."
        )
    data = re.sub(_COLOUR.pattern.encode(), b"", data)
    encoding = chardet.detect(
        data, max_bytes=limits.ROSTER_BYTES, compat_names=False, include_encodings=_ENCODINGS
    )["encoding"]
    return (data.decode(encoding, errors="replace") if encoding else ""), encoding


def _knowing(taught: Glossary | None, game: GameName) -> AbstractContextManager[None]:
    return marking(partial(taught.marked, game=game) if taught and taught.meanings else None)


def _check_size(size: int) -> None:
    if size > limits.ROSTER_BYTES:
        raise OverLimit(f"A roster can be at most {limits.ROSTER_BYTES // 10**6} MB.")


def _read(text: str, muster: Muster) -> None:
    lines = _LINE_END.split(_COLOUR.sub("", text).removeprefix("\ufeff").rstrip())
    # Emptied rather than removed, so that line numbers stay true.
    lines = [
        line if line.strip(",;\t ") and not _WRAPPING.fullmatch(line) else "" for line in lines
    ]
    if sum(map(bool, lines)) > MOST_ROWS:
        raise OverLimit(
            f"A roster can have at most {limits.FIGURES_A_SIDE} figures, on {MOST_ROWS:,} lines."
        )
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line]
    if army_forge.is_export(lines):
        army_forge.read(numbered, muster)
    elif battlescribe.is_export(lines):
        battlescribe.read(numbered, muster)
    elif (header := find_header(rows := table_rows(lines) or [])) is not None:
        read_table(rows, header, muster)
    else:
        read_outline(((number, _untabbed(line)) for number, line in numbered), muster)


def _read_workbook(data: bytes, muster: Muster) -> Roster:
    sheets = {title: rows for title, rows in read_sheets(data).items() if rows}
    headed = [title for title, rows in sheets.items() if find_header(rows) is not None]
    chosen = next(iter(headed or sheets), None)
    for title, rows in sheets.items():
        if title != chosen:
            muster.skip(f"Sheet {quoted(title)}")
        elif (header := find_header(rows)) is not None:
            read_table(rows, header, muster)
        else:
            read_outline(((row.line, _as_line(row.cells)) for row in rows), muster)
    return muster.finish()


def _untabbed(line: str) -> str:
    cells = _CELL_END.split(line)
    return _as_line(cells) if sum(bool(cell.strip()) for cell in cells) > 1 else line


def _as_line(cells: Sequence[str]) -> str:
    """A row with no header above it, written as a list would have it."""
    first, *rest = [cell.strip() for cell in cells if cell.strip()]
    if not rest:
        return first
    if not any(character.isalpha() for character in first):  # a bullet, list number or count
        return f"{first} {rest[0]}: {', '.join(rest[1:])}".removesuffix(": ")
    if "," in first and any(word.entry and word.entry.kind != "trade" for word in scan(first)):
        return ", ".join([first, *rest])
    name = f'"{first}"' if "," in first and '"' not in first else first.removesuffix(":")
    return f"{name}: {', '.join(rest)}"
