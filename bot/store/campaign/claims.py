"""Claims: results that wait for someone's agreement."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.campaign.results import Summary
from bot.store.engine.database import Change, Database
from bot.store.records import Member
from rules.growth.ledger import Ledger


class Death(NamedTuple):
    # Its band, which without allies is its side.
    side: int
    figure: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    id: str
    campaign: int
    channel: int
    # When it was made, in seconds since 1970.
    at: int
    by: Member
    summary: Summary
    # The bands that must agree, those that have, and those that would have it struck out.
    needs: tuple[int, ...]
    confirmed: tuple[int, ...] = ()
    striking: tuple[int, ...] = ()
    disputed: bool = False
    # The lasting deaths that count with the result.
    dead: tuple[Death, ...] = ()
    # Those of an unfinished table battle for the same fixture. Each needs its owner's word.
    at_table: tuple[Death, ...] = ()
    # The result already counts, and only those deaths wait.
    counted: bool = False
    # The table battle that it decides. Otherwise it is a report.
    battle: int | None = None
    # Of a report: the newest result that is known to be another game.
    besides: int = 0
    # Where warbands grow, lines that name a report's killers.
    credits: tuple[str, ...] = ()
    # And by side, the ledger of any warband that enters if this counts.
    entering: dict[int, Ledger] = field(default_factory=dict)

    @property
    def awaited(self) -> list[int]:
        return [side for side in self.needs if side not in self.confirmed]


_CLAIM = TypeAdapter(Claim)
_RUNNING = "SELECT claim FROM claims JOIN campaigns c ON c.id = campaign WHERE c.running"


async def of_campaign(db: Database, campaign_id: int) -> list[Claim]:
    """A campaign's claims, oldest first."""
    return await _read(db, "SELECT claim FROM claims WHERE campaign = ?", campaign_id)


async def of_server(db: Database, scope: int) -> list[Claim]:
    return await _read(db, f"{_RUNNING} AND c.scope = ?", scope)


async def of_battle(db: Database, battle_id: int) -> Claim | None:
    return next(iter(await _read(db, f"{_RUNNING} AND battle = ?", battle_id)), None)


async def named(db: Database, scope: int, claim_id: str) -> Claim | None:
    sql = """SELECT claim FROM claims JOIN campaigns c ON c.id = campaign
             WHERE claims.id = ? AND c.scope = ?"""
    return next(iter(await _read(db, sql, claim_id, scope)), None)


async def due(db: Database, now: float, most: int) -> list[tuple[int, str]]:
    """The scope and id of each claim whose reminder is due."""
    rows = await db.read(
        """SELECT c.scope, claims.id FROM claims JOIN campaigns c ON c.id = campaign
           WHERE remind_at <= ? AND c.running ORDER BY remind_at LIMIT ?""",
        now,
        most,
    )
    return [(scope, claim_id) for scope, claim_id in rows]


def file(claim: Claim, remind_at: int) -> Change:
    values = claim.id, claim.campaign, claim.battle, remind_at, _CLAIM.dump_json(claim).decode()
    return Change("INSERT INTO claims VALUES (?, ?, ?, ?, ?)", values)


def amend(claim: Claim) -> Change:
    values = _CLAIM.dump_json(claim).decode(), claim.id
    return Change("UPDATE claims SET claim = ? WHERE id = ?", values)


def stop_reminding(claim_id: str) -> Change:
    return Change("UPDATE claims SET remind_at = NULL WHERE id = ?", (claim_id,))


def drop(claim_id: str) -> Change:
    return Change("DELETE FROM claims WHERE id = ?", (claim_id,))


def drop_for_battle(battle_id: int) -> Change:
    return Change("DELETE FROM claims WHERE battle = ?", (battle_id,))


def drop_for_fixture(campaign_id: int, fixture: int | None) -> Change:
    sql = "DELETE FROM claims WHERE campaign = ? AND json_extract(claim, '$.summary.fixture') = ?"
    return Change(sql, (campaign_id, fixture))


async def _read(db: Database, sql: str, *values: object) -> list[Claim]:
    rows = await db.read(f"{sql} ORDER BY claims.rowid", *values)
    return [_CLAIM.validate_json(claim) for (claim,) in rows]
