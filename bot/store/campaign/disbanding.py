"""Marking a deleted warband in campaigns' records, so that its name can be used afresh.

A name is then all that a warband needs, in a report or in another server.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.engine.database import Change, Database
from rules.alliance import BANDS
from rules.skirmish import SIDES


class _Place(NamedTuple):
    """Where one side's banner is stored. `rows` takes a scope and a person's id."""

    table: str
    column: str
    banner: str
    rows: str


def _places(side: int) -> tuple[_Place, ...]:
    """After the two sides come the allies, in the order that they joined."""
    within = f"sides[{side}]" if side in SIDES else f"allies[{side - len(SIDES)}]"
    showing = f"$.{within}"
    # A bare name shares its row with the warband that its player saved later.
    results = f"""scope = ? AND campaign NOT NULL AND ? = coalesce(
        json_extract(summary, '{showing}.banner.owner.id'),
        json_extract(summary, '{showing}.players[0].id'))"""
    # An open battle's result is yet to be written, or may be written again.
    stakes = f"""battle IN (SELECT id FROM battles WHERE scope = ? AND NOT closed)
        AND ? = json_extract(banners, '$[{side}].owner.id')"""
    claimed = f"$.summary.{within}.banner"
    claims = f"""campaign IN (SELECT id FROM campaigns WHERE scope = ?)
        AND ? = json_extract(claim, '{claimed}.owner.id')"""
    return (
        _Place("results", "summary", f"{showing}.banner", results),
        _Place("claims", "claim", claimed, claims),
        _Place("stakes", "banners", f"$[{side}]", stakes),
    )


_PLACES = [place for side in BANDS for place in _places(side)]


async def names(db: Database, scope: int, owner: int) -> set[str]:
    """The names under which someone has records, as they were spelt."""
    found: set[str] = set()
    for table, column, banner, rows in _PLACES:
        sql = f"SELECT DISTINCT json_extract({column}, '{banner}.name') FROM {table} WHERE {rows}"
        found |= {name for (name,) in await db.read(sql, scope, str(owner))}
    return found


def mark(scope: int, owner: int, spellings: Sequence[str], interaction_id: int) -> list[Change]:
    return [
        Change(
            f"""UPDATE {table} SET {column} = json_set({column}, '{banner}.disbanded', ?)
                WHERE {rows} AND coalesce(json_extract({column}, '{banner}.disbanded'), '') = ''
                AND json_extract({column}, '{banner}.name') IN (SELECT value FROM json_each(?))""",
            (str(interaction_id), scope, str(owner), json.dumps(spellings)),
        )
        for table, column, banner, rows in _PLACES
    ]
