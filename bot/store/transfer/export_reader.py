"""Reading an export that anyone may have made: bounded first, then one small piece at a time."""

import json
import zlib
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Raw
from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from bot import limits
from bot.store.log import Entry, lean
from bot.store.records import FORMAT_VERSION
from bot.store.transfer.exports import (
    BattleExport,
    CampaignExport,
    CompanyExport,
    EntrantExport,
    ResultExport,
)
from bot.store.warbands import Warband
from rules.errors import OverLimit, Unreadable

T = TypeVar("T")

# An object's fields, each with its value still unparsed.
Piece = dict[str, Raw]

# The fields that hold nearly all of an export, and the kind of thing in each.
_LISTS: dict[type, dict[str, type]] = {
    CampaignExport: {
        "warbands": Warband,
        "results": ResultExport,
        "entrants": EntrantExport,
        "companies": CompanyExport,
    },
    BattleExport: {"actions": Entry},
}
_OPTIONAL: dict[type, dict[str, type]] = {ResultExport: {"battle": BattleExport}}


def from_json(kind: type[T], data: bytes, format_name: str) -> T:
    """Read an export, plain or gzipped, whose `format` must be `format_name`."""
    try:
        top = _fields(msgspec.json.decode(_unpacked(data), type=_shell(cast(type, kind))))
    except msgspec.ValidationError:
        top = {}
    except (ValueError, RecursionError, msgspec.DecodeError, zlib.error) as error:
        raise Unreadable(f"That file is not JSON: {error}.") from error
    if _scalar(top, "format", str) != format_name:
        raise Unreadable(f"That file is not a {format_name} export.", "other-format")
    if (version := _scalar(top, "version", int) or 0) < 1:
        raise Unreadable("That export has no format version.")
    if version > FORMAT_VERSION:
        raise Unreadable(
            f"That export is format {version}, from a newer release. Upgrade to read it."
        )
    return _built(kind, top, ())


@cache
def _shell(kind: type) -> type[msgspec.Struct]:
    """A class with the fields of this one, whose values stay unparsed. Other keys cost nothing."""
    return msgspec.defstruct(kind.__name__, [(field.name, Raw, Raw()) for field in fields(kind)])


def _fields(shell: msgspec.Struct) -> Piece:
    return {name: raw for name, raw in msgspec.structs.asdict(shell).items() if len(raw)}


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(wbits=31).decompress(data, limits.IMPORT_BYTES + 1)
    if len(data) > limits.IMPORT_BYTES:
        raise OverLimit(f"An import can be at most {limits.IMPORT_BYTES // 10**6} MB, unpacked.")
    if data.count(b"{") > limits.IMPORT_OBJECTS:
        raise OverLimit(f"An import can hold at most {limits.IMPORT_OBJECTS:,} JSON objects.")
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()


def _scalar(piece: Piece, key: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(piece[key], type=kind)
    except (KeyError, ValueError, msgspec.DecodeError):
        return None


def _built(kind: type[T], piece: Piece, where: tuple[object, ...]) -> T:
    """A piece as its class. It is checked without its large fields, which are then put back."""
    lists = {key: item for key, item in _LISTS.get(kind, {}).items() if key in piece}
    optional = {key: item for key, item in _OPTIONAL.get(kind, {}).items() if key in piece}
    shell = piece | dict.fromkeys(lists, Raw(b"[]")) | dict.fromkeys(optional, Raw(b"null"))
    built = _validated(kind, msgspec.json.encode(shell), where)

    large: dict[str, object] = {}
    if isinstance(built, Entry):
        large["state"] = lean(built.state)
    for key, item in lists.items():
        inner = _split(piece[key], GenericAlias(list, _shell(item)), (*where, key))
        large[key] = tuple(
            _built(item, _fields(one), (*where, key, n)) for n, one in enumerate(inner)
        )
    for key, item in optional.items():
        if (one := _split(piece[key], _shell(item) | None, (*where, key))) is not None:
            large[key] = _built(item, _fields(one), (*where, key))
    return cast(T, replace(built, **large) if large else built)


def _split(raw: Raw, shape: Any, where: tuple[object, ...]) -> Any:
    try:
        return msgspec.json.decode(raw, type=shape)
    except (ValueError, msgspec.DecodeError) as error:
        raise _damaged(where, str(error)) from error


def _validated(kind: type, text: bytes, where: tuple[object, ...]) -> Any:
    if text.count(b",") + text.count(b"[") > limits.ENTRY_VALUES:
        raise _damaged(where, f"it holds more than {limits.ENTRY_VALUES:,} values")
    try:
        return _validator(kind).validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise _damaged((*where, *first["loc"]), first["msg"]) from error


def _damaged(where: tuple[object, ...], why: str) -> Unreadable:
    place = ".".join(str(step)[:40] for step in where) or "its top"
    return Unreadable(f"That export is damaged at {place}: {why[:200]}.")


def _failing_fast(schema: Any) -> Any:
    """Pydantic otherwise goes on through a list after a fault, and keeps every error."""
    if isinstance(schema, list):
        return [_failing_fast(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    parts = {key: _failing_fast(part) for key, part in schema.items()}
    return parts | {"fail_fast": True} if schema.get("type") in ("list", "tuple") else parts


_validator: Callable[[type], SchemaValidator] = cache(
    lambda kind: SchemaValidator(_failing_fast(TypeAdapter(kind).core_schema))
)
