"""Exported JSON. docs/formats.md describes it, and every later release must read it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.store.records import FORMAT_VERSION, Battle, Entry, Player
from rules.errors import Unreadable
from rules.fair import seal

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class BattleExport:
    format: Literal["skirmish-referee battle"] = "skirmish-referee battle"
    version: int = FORMAT_VERSION
    seal: str
    # None until the battle is closed.
    secret: str | None
    players: tuple[Player, ...]
    actions: tuple[Entry, ...]

    @classmethod
    def of(cls, battle: Battle, log: Sequence[Entry]) -> "BattleExport":
        """Names its players, and leaves out their Discord ids."""
        return cls(
            seal=seal(battle.secret),
            secret=battle.secret if battle.closed else None,
            players=tuple(replace(player, user_id=None) for player in battle.players),
            actions=tuple(log),
        )


def to_json(export: object) -> bytes:
    return TypeAdapter(type(export)).dump_json(export)


def from_json(kind: type[T], data: bytes, format_name: str) -> T:
    """`format_name` is what the file's `format` must say."""
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"That file is not JSON: {error}.") from error
    if not isinstance(parsed, dict) or parsed.get("format") != format_name:
        raise Unreadable(f"That file is not a {format_name} export.")
    if not isinstance(version := parsed.get("version"), int) or version < 1:
        raise Unreadable("That export has no format version.")
    if version > FORMAT_VERSION:
        raise Unreadable(
            f"That export is format {version}, from a newer release. Upgrade to read it."
        )
    try:
        return TypeAdapter(kind).validate_python(parsed)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(step)[:40] for step in first["loc"])
        raise Unreadable(f"That export is damaged at {where}: {first['msg'][:200]}.") from error
