"""Forgetting a person, or a whole server."""

import json
import secrets
from collections.abc import Callable

from bot.store.database import Change, Database

FORMER_PLAYER = "Former player"

_SCOPED = ("results", "battles", "campaigns", "warbands", "challenges", "buttons", "settings")
# Each takes the scope, which is NULL for everywhere.
_HERE = "coalesce(?, scope) = scope"
_BATTLE_HERE = f"EXISTS (SELECT 1 FROM battles WHERE id = battle AND {_HERE})"


async def erase_server(db: Database, scope: int) -> None:
    await db.write(*(Change(f"DELETE FROM {table} WHERE scope = ?", (scope,)) for table in _SCOPED))


async def erase_person(db: Database, user: int, scope: int | None) -> None:
    """In one scope or all. Logs are untouched, so battles can still be verified."""
    # One alias throughout, so that their old results still add up as one player's.
    alias = -(2**52) - secrets.randbits(50)

    def unname(part: dict[str, object]) -> dict[str, object]:
        return {"id": str(alias), "name": FORMER_PLAYER} if part.get("id") == str(user) else part

    def here(sql: str, *values: object, where: str = _HERE) -> Change:
        return Change(f"{sql} AND {where}", (*values, scope))

    await db.write(
        *await _rewritten(db, "stakes", "banners", _BATTLE_HERE, user, scope, unname),
        *await _rewritten(db, "results", "summary", _HERE, user, scope, unname),
        # Their DM battles go, unless someone else played too.
        here(
            """DELETE FROM battles WHERE scope = ?
               AND NOT EXISTS (SELECT 1 FROM players WHERE battle = id AND user_id != scope)""",
            user,
        ),
        here(
            "UPDATE players SET user_id = NULL, name = ? WHERE user_id = ?",
            FORMER_PLAYER,
            user,
            where=_BATTLE_HERE,
        ),
        here("UPDATE campaigns SET organiser = NULL WHERE organiser = ?", user),
        here("DELETE FROM warbands WHERE owner = ?", user),
        here("DELETE FROM challenges WHERE ? IN (challenger, opponent)", user),
        here("DELETE FROM buttons WHERE (user_id = ? OR instr(call, ?))", user, str(user)),
        here("DELETE FROM settings WHERE scope = ?", user),
        here("UPDATE results SET scope = ? WHERE scope = ?", alias, user),
        here("UPDATE battles SET scope = ? WHERE scope = ?", alias, user),
    )


async def _rewritten(
    db: Database,
    table: str,
    column: str,
    where: str,
    user: int,
    scope: int | None,
    rewrite: Callable[[dict[str, object]], object],
) -> list[Change]:
    """Changes that rewrite each object in the JSON of the rows that mention a user."""
    rows = await db.read(
        f"SELECT rowid, {column} FROM {table} WHERE instr({column}, ?) AND {where}",
        f'"{user}"',
        scope,
    )
    return [
        Change(
            f"UPDATE {table} SET {column} = ? WHERE rowid = ? AND {column} = ?",
            (json.dumps(json.loads(text, object_hook=rewrite)), row, text),
        )
        for row, text in rows
    ]
