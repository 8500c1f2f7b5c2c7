"""Forgetting a person, or a whole server. Each says whether that is gone from the disk yet."""

import asyncio
import json
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from bot.store import hidden
from bot.store.engine import tombstones, wal
from bot.store.engine.database import Change, Database
from bot.store.engine.glance import Row
from bot.store.records import FIRST_ALIAS

FORMER_PLAYER = "Former player"
# Long enough for our own reads to end, while the player waits for a reply.
FLUSH_SECONDS = 1
# Far more than can be made while one request is in hand.
TOMBSTONES = 10_000

_SCOPED = (
    "results",
    "companies",
    "campaigns",
    "warbands",
    "challenges",
    "buttons",
    "drafts",
    "adventures",
    "settings",
    "fields",
    "installs",
)


class Here(NamedTuple):
    """One place. The channel is needed in a group DM, whose battles have no one scope."""

    scope: int
    channel: int


async def erase_server(db: Database, scope: int) -> bool:
    """Erase a server. A large one's battles are hidden, and left for housekeeping to delete."""
    deletions = (Change(f"DELETE FROM {table} WHERE scope = ?", (scope,)) for table in _SCOPED)
    return await _erase(db, scope, *deletions, *hidden.hide(scope, "scope = ?", scope))


async def erase_person(db: Database, user: int, here: Here | None) -> bool:
    """Erase a person from one place, or all. Logs are untouched, so battles still verify."""
    # One alias throughout, so that their old results still add up as one player's.
    alias = FIRST_ALIAS - secrets.randbits(50)
    scoped = f"scope = {here.scope:d}" if here else "true"
    placed = f"({scoped} OR channel = {here.channel:d})" if here else "true"
    # A hidden battle may have been one of this place's.
    fought = f"battle IN (SELECT id FROM battles WHERE {placed} OR scope <= {hidden.HIDDEN})"
    entered = f"campaign IN (SELECT id FROM campaigns WHERE {scoped})"
    # In a group DM, a button that names them is kept in the scope of whoever made it.
    posted = "scope = user_id" if here and here.scope == user else scoped

    unnamed = []
    for table, column, where in (
        ("stakes", "banners", fought),
        ("entrants", "rosters", entered),
        ("claims", "claim", entered),
        ("results", "summary", f"({scoped} OR {fought})"),
    ):
        query = f"SELECT rowid, {column} FROM {table} WHERE {where} AND instr({column}, ?)"
        rows = await db.read(query, f'"{user}"')
        unnamed += await asyncio.to_thread(_unnamed, table, column, rows, user, alias)
    return await _erase(
        db,
        user,
        *unnamed,
        # Their DM battles go, unless someone else played too.
        *hidden.hide(
            user,
            f"""scope = ? AND {scoped}
                AND NOT EXISTS (SELECT 1 FROM players WHERE battle = id AND user_id != scope)""",
            user,
        ),
        Change(
            f"UPDATE players SET user_id = NULL, name = ? WHERE user_id = ? AND {fought}",
            (FORMER_PLAYER, user),
        ),
        Change(
            f"DELETE FROM requests WHERE (asker = ? OR instr(call, ?)) AND {fought}",
            (user, f"={user}/"),
        ),
        Change(f"UPDATE stakes SET terms = NULL WHERE {fought} AND instr(terms, ?)", (str(user),)),
        Change(
            f"""DELETE FROM entrants WHERE user_id = ? AND {entered} AND NOT EXISTS (
                SELECT 1 FROM fixtures f
                WHERE f.campaign = entrants.campaign AND entrants.number IN (first, second))""",
            (user,),
        ),
        # As when they leave, they keep no bye for the latest round.
        Change(
            f"""DELETE FROM fixtures WHERE second IS NULL
                AND round = (SELECT max(number) FROM rounds WHERE campaign = fixtures.campaign)
                AND (campaign, first) IN (
                    SELECT campaign, number FROM entrants JOIN campaigns c ON c.id = campaign
                    WHERE user_id = ? AND playing AND c.running AND {scoped})""",
            (user,),
        ),
        Change(
            f"""UPDATE entrants SET user_id = ?, name = ?, playing = 0, rosters = NULL
                WHERE user_id = ? AND {entered}""",
            (alias, FORMER_PLAYER, user),
        ),
        Change("DELETE FROM quiet WHERE user_id = ?", (user,)),
        Change(f"UPDATE campaigns SET organiser = NULL WHERE organiser = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM warbands WHERE owner = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM companies WHERE owner = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM drafts WHERE owner = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM adventures WHERE owner = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM fields WHERE owner = ? AND {scoped}", (user,)),
        Change(f"DELETE FROM challenges WHERE instr(terms, ?) AND {placed}", (str(user),)),
        Change(
            f"DELETE FROM buttons WHERE (user_id = ? OR instr(call, ?)) AND {posted}",
            (user, str(user)),
        ),
        Change(f"DELETE FROM settings WHERE scope = ? AND {scoped}", (user,)),
        Change(f"UPDATE results SET scope = ? WHERE scope = ? AND {scoped}", (alias, user)),
        Change(f"UPDATE battles SET scope = ? WHERE scope = ? AND {scoped}", (alias, user)),
    )


async def _erase(db: Database, erased: int, *changes: Change) -> bool:
    deleted = await hidden.commit(db, erased, *changes, *_tombstone(erased))
    return await wal.empty(db.path, FLUSH_SECONDS) and deleted


def _tombstone(erased: int) -> list[Change]:
    return [
        Change("INSERT INTO erasures (mark) VALUES (?)", (tombstones.mark(erased),)),
        Change(f"DELETE FROM erasures WHERE number <= last_insert_rowid() - {TOMBSTONES}"),
    ]


def _unnamed(table: str, column: str, rows: Iterable[Row], user: int, alias: int) -> list[Change]:
    """Changes that swap the user for the alias in a JSON column, under any name they had."""

    def unname(part: dict[str, object]) -> dict[str, object]:
        return {"id": str(alias), "name": FORMER_PLAYER} if part.get("id") == str(user) else part

    return [
        Change(
            f"UPDATE {table} SET {column} = ? WHERE rowid = ? AND {column} = ?",
            (json.dumps(json.loads(text, object_hook=unname)), row, text),
        )
        for row, text in rows
    ]
