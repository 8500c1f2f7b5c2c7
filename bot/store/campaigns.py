"""Campaigns."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot.store.database import Change, Database

MOST_POINTS = 100

Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]


@dataclass(frozen=True, slots=True)
class Charter:
    """What the organiser chose at the start."""

    name: str
    started: str
    win: Points = 3
    draw: Points = 1
    loss: Points = 0
    lasting: bool = False


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    organiser: int | None
    running: bool
    charter: Charter

    @property
    def name(self) -> str:
        return self.charter.name


_CHARTER = TypeAdapter(Charter)


async def of(db: Database, scope: int) -> list[Campaign]:
    """Oldest first."""
    rows = await db.read(
        "SELECT id, organiser, running, charter FROM campaigns WHERE scope = ? ORDER BY id", scope
    )
    return [
        Campaign(campaign_id, organiser, bool(running), _CHARTER.validate_json(charter))
        for campaign_id, organiser, running, charter in rows
    ]


def create(scope: int, key: str, organiser: int, charter: Charter) -> Change:
    return Change(
        "INSERT INTO campaigns (scope, key, organiser, running, charter) VALUES (?, ?, ?, 1, ?)",
        (scope, key, organiser, _CHARTER.dump_json(charter).decode()),
    )


def set_running(campaign_id: int, *, running: bool) -> Change:
    return Change("UPDATE campaigns SET running = ? WHERE id = ?", (running, campaign_id))
