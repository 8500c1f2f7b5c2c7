"""The scenes that a game master has prepared. They have one adventure in each server."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.store.engine.database import Change, Database


@dataclass(frozen=True, slots=True)
class Prepared:
    """Its foes and each wave are lists as they would be typed, in built-in words."""

    title: str
    read: tuple[str, ...] = ()
    foes: str = ""
    waves: tuple[str, ...] = ()
    # By which a running scene knows it, whatever is added or deleted meanwhile.
    key: int = 0


_SCENES = TypeAdapter(tuple[Prepared, ...])


async def of(db: Database, scope: int, owner: int) -> tuple[Prepared, ...]:
    rows = await db.read(
        "SELECT scenes FROM adventures WHERE scope = ? AND owner = ?", scope, owner
    )
    return _SCENES.validate_json(rows[0][0]) if rows else ()


def keep(scope: int, owner: int, scenes: Sequence[Prepared]) -> Change:
    if not scenes:
        return Change("DELETE FROM adventures WHERE scope = ? AND owner = ?", (scope, owner))
    values = scope, owner, _SCENES.dump_json(tuple(scenes)).decode()
    return Change("INSERT OR REPLACE INTO adventures VALUES (?, ?, ?)", values)
