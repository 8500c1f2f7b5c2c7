"""What each battle was fought for, and how it came out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from bot.store import packs
from bot.store.engine.database import Change, Database
from bot.store.engine.glance import Row
from bot.store.records import Member, Ordinal
from rules.alliance import side_of
from rules.muster import UNLESS_EMPTY
from rules.skirmish import SIDES

MOST_CASUALTIES = 1_000_000

Casualties = Annotated[int, Field(ge=0, le=MOST_CASUALTIES)]


@dataclass(frozen=True, slots=True)
class Banner:
    """The warband that a side fights as. Built-in ones, and bare names, have no owner."""

    name: str
    owner: Member | None = None
    # The ids of its figures, in the order of their labels. With None, their names stand for them.
    figures: tuple[str, ...] | None = None
    # The interaction that has since deleted the warband, which tells it from a later namesake.
    disbanded: str = field(default="", compare=False)
    # Its band, if it came as an ally.
    band: int = field(default=0, metadata=UNLESS_EMPTY)


@dataclass(frozen=True, slots=True)
class Showing:
    """One warband's part in a result."""

    banner: Banner
    players: tuple[Member, ...]
    losses: Casualties
    # The ids of the dead, unless the result has a battle, whose log has them.
    # Where warbands grow, it has all who were put out in any game.
    dead: tuple[str, ...] = ()
    # Only there: who put out an enemy, once for each, and whether it won by the scenario's aim.
    killers: tuple[str, ...] = field(default=(), metadata=UNLESS_EMPTY)
    by_the_aim: bool = field(default=False, metadata=UNLESS_EMPTY)
    # Only among allies, where the enemy's losses are not all its own doing.
    kills: Casualties | None = field(default=None, metadata={"exclude_if": lambda n: n is None})

    @property
    def led(self) -> bool:
        """Whether the warband's owner played it. Only then do its deaths last."""
        owner = self.banner.owner
        return any(owner and player.id == owner.id for player in self.players)


@dataclass(frozen=True, slots=True)
class Summary:
    at: str
    sides: tuple[Showing, Showing]
    winner: Literal[0, 1] | None
    # The number of the league fixture that it settles.
    fixture: Ordinal | None = None
    # No game was played. With no winner, both lose.
    forfeit: bool = False
    # It is void for good: its battle has since ended otherwise, or its round was paired again.
    superseded: bool = False
    # Where warbands grow, what its aftermath is called in their ledgers.
    aftermath: str = field(default="", metadata=UNLESS_EMPTY)

    allies: tuple[Showing, ...] = field(default=(), metadata=UNLESS_EMPTY)

    @property
    def bands(self) -> dict[int, Showing]:
        return dict(enumerate(self.sides)) | {ally.banner.band: ally for ally in self.allies}

    @property
    def whole_sides(self) -> tuple[Showing, Showing]:
        """Each side with its allies as one, for telling of it."""
        return (self._whole(0), self._whole(1)) if self.allies else self.sides

    def band_of(self, user: int) -> int | None:
        playing = (b for b, one in self.bands.items() if any(p.id == user for p in one.players))
        return next(playing, None)

    def side_of(self, user: int) -> int | None:
        return None if (band := self.band_of(user)) is None else side_of(band)

    def _whole(self, side: int) -> Showing:
        own = [one for band, one in self.bands.items() if side_of(band) == side]
        banner = replace(own[0].banner, name=" & ".join(one.banner.name for one in own))
        players = tuple(player for one in own for player in one.players)
        return Showing(banner, players, sum(one.losses for one in own))


class Result(NamedTuple):
    """A stored result. `battle` is None for a game that was reported."""

    campaign: int | None
    number: int
    battle: int | None
    void: bool
    summary: Summary


class Ledger:
    """Results, each decoded only as it is read."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Result]:
        return map(_result, self._rows)

    @property
    def counting(self) -> int:
        return sum(not void for *_, void, _ in self._rows)


class Stakes(NamedTuple):
    """What a battle is fought for. `campaign` is None if there is none, or it has ended."""

    scope: int
    campaign: int | None
    banners: tuple[Banner, Banner]
    # The name of its campaign, if that has ended.
    ended: str | None = None
    fixture: int | None = None
    allies: tuple[Banner, ...] = ()

    @property
    def bands(self) -> dict[int, Banner]:
        return _by_band((*self.banners, *self.allies))


class UnderWay(NamedTuple):
    """A campaign's battle that is not yet decided, with the user ids of each side's players."""

    battle: int
    channel: int
    banners: tuple[Banner, Banner]
    players: tuple[list[int], ...]
    fixture: int | None
    allies: tuple[Banner, ...] = ()

    @property
    def fielded(self) -> list[tuple[Banner, list[int]]]:
        """Each warband, with the players of its side."""
        bands = _by_band((*self.banners, *self.allies))
        return [(banner, self.players[side_of(band)]) for band, banner in bands.items()]

    @property
    def title(self) -> str:
        return " v ".join(banner.name for banner in self.banners)


SUMMARY = TypeAdapter(Summary)
BANNERS = TypeAdapter(tuple[Banner, ...])

_RESULTS = "SELECT campaign, number, battle, void, summary FROM results"
_OF_A_FIXTURE = "campaign = ? AND json_extract(summary, '$.fixture') = ?"
_SUPERSEDE = "summary = json_set(summary, '$.superseded', json('true'))"


def stake(
    battle_id: int, campaign_id: int | None, banners: Sequence[Banner], fixture: int | None
) -> Change:
    """The sides' first warbands come first, and then any allies."""
    values = battle_id, campaign_id, BANNERS.dump_json(tuple(banners)).decode(), fixture
    return Change(
        # The campaign may have been deleted while a challenge waited.
        """INSERT INTO stakes (battle, campaign, banners, fixture)
           VALUES (?, (SELECT id FROM campaigns WHERE id = ?), ?, ?)""",
        values,
    )


async def stakes(db: Database, battle_id: int) -> Stakes | None:
    rows = await db.read(
        """SELECT b.scope, iif(c.running, c.id, NULL), s.banners,
                  iif(c.running, NULL, json_extract(c.charter, '$.name')), s.fixture
           FROM stakes s JOIN battles b ON b.id = s.battle
           LEFT JOIN campaigns c ON c.id = s.campaign WHERE s.battle = ?""",
        battle_id,
    )
    for scope, campaign, banners, ended, fixture in rows:
        first, second, *allies = BANNERS.validate_json(banners)
        return Stakes(scope, campaign, (first, second), ended, fixture, tuple(allies))
    return None


async def under_way(db: Database, campaign_id: int, but: int | None = None) -> list[UnderWay]:
    """The battles that would count if they were decided now, and result `but` were void."""
    rows = await db.read(
        """SELECT b.id, b.channel, s.banners, s.fixture,
                  (SELECT json_group_array(json_array(user_id, json(sides)))
                   FROM players WHERE battle = b.id AND user_id)
           FROM stakes s JOIN battles b ON b.id = s.battle
           JOIN actions a ON a.battle = b.id
            AND a.number = (SELECT max(number) FROM actions WHERE battle = b.id)
           WHERE s.campaign = ? AND NOT b.closed
             AND NOT EXISTS (SELECT 1 FROM results WHERE campaign = s.campaign AND NOT void
                             AND json_extract(summary, '$.fixture') = +s.fixture
                             AND number IS NOT ?)
             AND json_extract(a.state, '$.outcome') IS NULL""",
        campaign_id,
        but,
    )
    return [
        UnderWay(
            battle,
            channel,
            (first, second),
            tuple([user for user, held in json.loads(seats) if side in held] for side in SIDES),
            fixture,
            tuple(allies),
        )
        for battle, channel, banners, fixture, seats in rows
        for first, second, *allies in [BANNERS.validate_json(banners)]
    ]


def record(
    scope: int, campaign_id: int | None, summary: Summary, battle: int | None = None
) -> list[Change]:
    """Store a result under its campaign's next number.

    A voided battle that ends the same way again stays void. If it ends otherwise, this is new.
    """
    text = SUMMARY.dump_json(summary).decode()
    return [
        Change(
            f"""UPDATE results SET battle = NULL, {_SUPERSEDE}
                WHERE battle = ? AND json_extract(summary, '$.winner') IS NOT ?""",
            (battle, summary.winner),
        ),
        Change(
            """INSERT INTO results (scope, campaign, number, battle, summary)
               SELECT ?, ?, coalesce(max(number), 0) + 1, ?, ? FROM results WHERE campaign = ?
               ON CONFLICT (battle) DO UPDATE SET summary = excluded.summary""",
            (scope, campaign_id, battle, text, campaign_id),
        ),
    ]


def amend(campaign_id: int, summary: Summary) -> Change:
    """Rewrite the result that settles the summary's fixture."""
    values = SUMMARY.dump_json(summary).decode(), campaign_id, summary.fixture
    return Change(f"UPDATE results SET summary = ? WHERE {_OF_A_FIXTURE} AND NOT void", values)


def forget_fixture(campaign_id: int, fixture: int) -> list[Change]:
    """Void for good the results of a fixture that is unpaired, and stop its battles counting."""
    statements = (
        f"UPDATE results SET void = 1, {_SUPERSEDE} WHERE {_OF_A_FIXTURE}",
        "UPDATE stakes SET campaign = NULL WHERE campaign = ? AND fixture = ?",
    )
    return [Change(sql, (campaign_id, fixture)) for sql in statements]


def unstake(battle_id: int) -> Change:
    """Make a battle a friendly."""
    return Change("UPDATE stakes SET campaign = NULL WHERE battle = ?", (battle_id,))


def restore(scope: int, result: Result) -> Change:
    """A result from an export, under its own number."""
    return Change(
        """INSERT INTO results (scope, campaign, number, battle, void, summary)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (scope, *result[:-1], SUMMARY.dump_json(result.summary).decode()),
    )


def withdraw(battle_id: int) -> Change:
    return Change("DELETE FROM results WHERE battle = ? AND NOT void", (battle_id,))


def set_void(campaign_id: int, number: int, *, void: bool) -> Change:
    values = void, campaign_id, number
    return Change("UPDATE results SET void = ? WHERE campaign = ? AND number = ?", values)


async def of_campaign(db: Database, campaign_id: int) -> Ledger:
    return Ledger(await db.read(f"{_RESULTS} WHERE campaign = ? ORDER BY number", campaign_id))


async def count(db: Database, campaign_id: int) -> int:
    [(number,)] = await db.read("SELECT count(*) FROM results WHERE campaign = ?", campaign_id)
    return int(number)


async def newest(db: Database, campaign_id: int, skip: int, most: int) -> list[Result]:
    sql = f"{_RESULTS} WHERE campaign = ? ORDER BY number DESC LIMIT ? OFFSET ?"
    return [_result(row) for row in await db.read(sql, campaign_id, most, skip)]


async def numbered(db: Database, campaign_id: int, number: int) -> Result | None:
    rows = await db.read(f"{_RESULTS} WHERE campaign = ? AND number = ?", campaign_id, number)
    return _result(rows[0]) if rows else None


async def of_battle(db: Database, battle_id: int) -> Result | None:
    rows = await db.read(f"{_RESULTS} WHERE battle = ?", battle_id)
    return _result(rows[0]) if rows else None


async def log_bytes(db: Database, campaign_id: int) -> dict[int, int]:
    """The size of each result's battle log unpacked, by the result's number."""
    rows = await db.read(
        f"""SELECT r.number, sum({packs.BYTES} + 200)
                  + (SELECT coalesce(sum(bytes), 0) FROM packs WHERE battle = r.battle)
           FROM results r JOIN actions a ON a.battle = r.battle
           WHERE r.campaign = ? GROUP BY r.number""",
        campaign_id,
    )
    return {row[0]: row[1] for row in rows}


async def fought_by(db: Database, scope: int, owner: int | None, campaign_id: int | None) -> Ledger:
    """An owner's warbands' battles, and reports that name the dead, in one campaign or any."""
    rows = await db.read(
        f"""{_RESULTS} WHERE scope = ? AND NOT void
            AND (battle IS NOT NULL OR json_array_length(summary, '$.sides[0].dead')
                 OR json_array_length(summary, '$.sides[1].dead'))
            AND campaign IS coalesce(?, campaign) AND (
                json_extract(summary, '$.sides[0].banner.owner.id') IS ?
                OR json_extract(summary, '$.sides[1].banner.owner.id') IS ?
                OR EXISTS (SELECT 1 FROM json_each(summary, '$.allies')
                           WHERE json_extract(value, '$.banner.owner.id') IS ?))
            ORDER BY id""",
        scope,
        campaign_id,
        *[None if owner is None else str(owner)] * 3,
    )
    return Ledger(rows)


async def between(db: Database, campaign_id: int, one: int, other: int) -> Ledger:
    """The newest results that stand and that mention both of these people."""
    rows = await db.read(
        f"""{_RESULTS} WHERE campaign = ? AND NOT void AND instr(summary, ?) AND instr(summary, ?)
            ORDER BY number DESC LIMIT 50""",
        campaign_id,
        f'"{one}"',
        f'"{other}"',
    )
    return Ledger(rows)


async def by_fixture(db: Database, campaign_id: int) -> dict[int, int]:
    """The number of the result that settles each fixture."""
    rows = await db.read(
        """SELECT json_extract(summary, '$.fixture'), number FROM results
           WHERE campaign = ? AND NOT void AND json_extract(summary, '$.fixture') NOT NULL""",
        campaign_id,
    )
    return {row[0]: row[1] for row in rows}


def _result(row: Row) -> Result:
    campaign, number, battle, void, summary = row
    return Result(campaign, number, battle, bool(void), SUMMARY.validate_json(summary))


def _by_band(banners: Sequence[Banner]) -> dict[int, Banner]:
    return {banner.band or place: banner for place, banner in enumerate(banners)}
