"""Challenges that wait for an answer, one to a channel."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from bot.store.database import Change, Database
from bot.store.records import Member
from bot.store.warbands import Warband
from rules.muster import GameName


@dataclass(frozen=True, slots=True)
class Terms:
    """A battle as /battle start asked for it."""

    game: GameName
    mode: Literal["table", "remote"]
    house: dict[str, str]
    # A copy, so that what is accepted is what was announced.
    warband: Warband
    enemy: str
    field: str
    dice: str
    campaign: int | None


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    challenger: Member
    opponent: Member
    terms: Terms


_CHALLENGE = TypeAdapter(Challenge)


async def pending(db: Database, channel: int) -> Challenge | None:
    rows = await db.read("SELECT terms FROM challenges WHERE channel = ?", channel)
    return _CHALLENGE.validate_json(rows[0][0]) if rows else None


def issue(scope: int, channel: int, challenge: Challenge) -> Change:
    terms = _CHALLENGE.dump_json(challenge).decode()
    return Change("INSERT OR REPLACE INTO challenges VALUES (?, ?, ?)", (channel, scope, terms))


def withdraw(channel: int) -> Change:
    return Change("DELETE FROM challenges WHERE channel = ?", (channel,))
