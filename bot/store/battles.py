"""Battles, their players and their logs.

Every row of a log holds the whole state. So opening a battle reads one row however long it is,
and no fix to the rules can change history.
"""

import json
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter

from bot.store.engine.database import Change, Database, Transaction
from bot.store.engine.glance import Row
from bot.store.hidden import HIDDEN
from bot.store.log import ACTION, DICE, EVENTS, STATE, Entry
from bot.store.packs import Unpacker
from bot.store.records import FORMAT_VERSION, Battle, Clock, Player
from rules.games import State

# An entry has a column of `actions` for each field. These are not stored as they are.
_FLAGS = ("entered", "automatic", "contested")
_JSON: dict[str, TypeAdapter[Any]] = {
    "dice": DICE,
    "action": ACTION,
    "events": EVENTS,
    "state": STATE,
}
_FIELDS = [field.name for field in fields(Entry)]
_COLUMNS = ", ".join(_FIELDS)
_APPEND = f"""
    INSERT INTO actions (battle, format_version, {_COLUMNS}) VALUES (?, ?{", ?" * len(_FIELDS)})
"""
_BATTLE = """
    SELECT b.id, b.seal, b.secret, b.closed, b.firing, b.clock, a.number, a.live, a.state,
           (SELECT json_group_array(json_array(number, user_id, name, json(sides), role, level))
            FROM players WHERE battle = b.id),
           EXISTS (SELECT 1 FROM stakes s JOIN campaigns c ON c.id = s.campaign
                   WHERE s.battle = b.id AND c.running AND NOT EXISTS (
                       SELECT 1 FROM results WHERE campaign = c.id AND NOT void
                       AND json_extract(summary, '$.fixture') = +s.fixture AND battle IS NOT b.id)),
           EXISTS (SELECT 1 FROM results WHERE battle = b.id AND campaign AND NOT void)
    FROM battles b JOIN actions a ON a.battle = b.id
     AND a.number = (SELECT max(number) FROM actions WHERE battle = b.id)
"""
_LAST_NUMBER = 2**62
# Of the actions committed together. An interaction may commit a player's run and the computer's.
LONGEST_RUN = 100

CLOCK = TypeAdapter(Clock)


async def latest(db: Database, channel: int) -> Battle | None:
    rows = await db.read(
        f"{_BATTLE} WHERE b.id = (SELECT max(id) FROM battles WHERE channel = ?)", channel
    )
    return _battle(rows[0]) if rows else None


async def find(db: Database, battle_id: int, scope: int, channel: int) -> Battle | None:
    """A battle of this channel, or of a campaign here. Any other may be a private channel's."""
    rows = await db.read(
        f"""{_BATTLE} WHERE b.id = ? AND (b.channel = ? OR b.scope = ? AND (
                EXISTS (SELECT 1 FROM results WHERE battle = b.id AND campaign)
                OR EXISTS (SELECT 1 FROM claims WHERE battle = b.id)))""",
        battle_id,
        channel,
        scope,
    )
    return _battle(rows[0]) if rows else None


async def played_by(
    db: Database, user: int, scope: int, channel: int, most: int
) -> list[tuple[Battle, int, str]]:
    """A person's newest open battles here, each with its channel and its last action's time."""
    rows = await db.read(
        f"""{_BATTLE.replace("SELECT", "SELECT b.channel, a.at,", 1)}
            WHERE NOT b.closed AND (b.scope = ? OR b.channel = ?)
              AND b.id IN (SELECT battle FROM players WHERE user_id = ? AND sides != '[]')
            ORDER BY b.id DESC LIMIT ?""",
        scope,
        channel,
        user,
        most,
    )
    return [(_battle(row), channel, at) for channel, at, *row in rows]


async def scenes_of(db: Database, scope: int, user: int) -> dict[int, int]:
    """A person's number in each closed scene here. A group DM's are in its game master's scope."""
    rows = await db.read(
        """SELECT p.battle, p.number FROM players p JOIN battles b ON b.id = p.battle
           WHERE p.user_id = ? AND b.closed AND ? IN (b.scope, p.user_id) AND b.scope > ?
             AND EXISTS (SELECT 1 FROM players WHERE battle = b.id AND role = 'game master')""",
        user,
        scope,
        HIDDEN,
    )
    return {row[0]: row[1] for row in rows}


async def first_of_run(db: Database, battle_id: int, number: int) -> int:
    """The first of the actions that the same interaction made as this one."""
    [(first,)] = await db.read(
        """SELECT min(a.number) FROM actions a JOIN actions b USING (battle, interaction_id)
           WHERE battle = ? AND b.number = ? AND a.number BETWEEN b.number - ? AND b.number""",
        battle_id,
        number,
        2 * LONGEST_RUN,
    )
    return int(first)


async def before(db: Database, channel: int, battle_id: int, most: int) -> list[int]:
    """The ids of the channel's battles just before this one, oldest first."""
    sql = "SELECT id FROM battles WHERE channel = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return [earlier for (earlier,) in await db.read(sql, channel, battle_id, most)][::-1]


async def first_to_undo(db: Database, battle: Battle) -> int:
    """Where the last run that a person began starts. The computer's answers go with it."""
    first = await first_of_run(db, battle.id, battle.live)
    while battle.computer and (
        answered := await db.read(
            """SELECT before.live FROM actions a
               JOIN actions before ON before.battle = a.battle AND before.number = a.number - 1
               WHERE a.battle = ? AND a.number = ? AND a.player = ?""",
            battle.id,
            first,
            battle.computer.number,
        )
    ):
        first = await first_of_run(db, battle.id, answered[0][0])
    return first


async def entries(
    db: Database, battle_id: int, first: int = 1, last: int = _LAST_NUMBER
) -> list[Entry]:
    return [entry async for entry in _entries(db, Unpacker(db, battle_id), battle_id, first, last)]


async def each_entry(db: Database, battle_id: int, first: int, last: int) -> AsyncIterator[Entry]:
    """These entries, read one at a time, for a log that may not fit in memory."""
    unpacker = Unpacker(db, battle_id)
    for number in range(first, last + 1):
        async for entry in _entries(db, unpacker, battle_id, number, number):
            yield entry


async def entry_bytes(db: Database, battle_id: int, first: int, last: int) -> int:
    """About the size of these entries' JSON, which is what decoding them costs."""
    [(size,)] = await db.read(
        """WITH wanted (id, low, high) AS (VALUES (?, ?, ?))
           SELECT (SELECT total(length(CAST(events AS BLOB)) + length(CAST(state AS BLOB)))
                   FROM actions WHERE battle = id AND number BETWEEN low AND high)
                + (SELECT total(bytes * (min(last, high) - max(first, low) + 1)
                                / (last - first + 1))
                   FROM packs WHERE battle = id AND last >= low AND first <= high)
           FROM wanted""",
        battle_id,
        first,
        last,
    )
    return int(size)


async def standing(db: Database, battle_id: int) -> list[int]:
    """The numbers of the actions that stand: neither an undo nor undone."""
    gone = await undone(db, battle_id)
    rows = await db.read(
        "SELECT number FROM actions WHERE battle = ? AND live = number ORDER BY number", battle_id
    )
    return [number for (number,) in rows if number not in gone]


async def states(db: Database, battle_id: int, numbers: Sequence[int]) -> list[State]:
    """The state after each of these actions, in the log's order."""
    rows = await db.read(
        """SELECT number, state FROM actions
           WHERE battle = ? AND number IN (SELECT value FROM json_each(?)) ORDER BY number""",
        battle_id,
        json.dumps(numbers),
    )
    unpacker = Unpacker(db, battle_id)
    texts = [state or (await unpacker.json(number)).get("state") for number, state in rows]
    return [STATE.validate_json(text) for text in texts if text]


async def last_states(db: Database, battle_ids: Iterable[int]) -> Iterator[tuple[int, State]]:
    """The final state of each battle, decoded only as it is read."""
    rows = await db.read(
        """SELECT value,
                  (SELECT state FROM actions WHERE battle = value ORDER BY number DESC LIMIT 1)
           FROM json_each(?)""",
        json.dumps(list(battle_ids)),
    )
    return ((battle_id, STATE.validate_json(state)) for battle_id, state in rows if state)


async def seals(db: Database, battle_ids: Iterable[int]) -> dict[int, str]:
    sql = "SELECT id, seal FROM battles WHERE id IN (SELECT value FROM json_each(?))"
    return {row[0]: row[1] for row in await db.read(sql, json.dumps(list(battle_ids)))}


async def any_sealed(db: Database, scope: int, with_seals: Iterable[str]) -> bool:
    """Whether any of these battles is already here."""
    sql = "SELECT 1 FROM battles WHERE scope = ? AND seal IN (SELECT value FROM json_each(?))"
    return bool(await db.read(f"{sql} LIMIT 1", scope, json.dumps(list(with_seals))))


async def undone(db: Database, battle_id: int) -> set[int]:
    """The numbers of the actions that were taken back."""
    rows = await db.read(
        """SELECT json_extract(u.action, '$.number'), before.live
           FROM actions u
           JOIN actions before ON before.battle = u.battle AND before.number = u.number - 1
           WHERE u.battle = ? AND u.live < u.number""",
        battle_id,
    )
    return {number for first, last in rows for number in range(first, last + 1)}


async def undos(db: Database, battle_id: int) -> int:
    sql = "SELECT count(*) FROM actions WHERE battle = ? AND live < number"
    [(number,)] = await db.read(sql, battle_id)
    return int(number)


async def is_open(db: Database, battle_id: int | None) -> bool:
    return bool(await db.read("SELECT 1 FROM battles WHERE id = ? AND NOT closed", battle_id))


async def last_act(db: Database, battle_id: int, players: Sequence[Player]) -> int:
    """The number of the latest action by any of these players, or 0."""
    rows = await db.read(
        """SELECT number FROM actions
           WHERE battle = ? AND player IN (SELECT value FROM json_each(?))
           ORDER BY number DESC LIMIT 1""",
        battle_id,
        json.dumps([player.number for player in players]),
    )
    return int(rows[0][0]) if rows else 0


async def create(
    transaction: Transaction, scope: int, channel: int, battle: Battle, log: Sequence[Entry]
) -> Battle:
    """Store a new battle, and return it with its id."""
    sql = "INSERT INTO battles (scope, channel, seal, secret, closed) VALUES (?, ?, ?, ?, 0)"
    battle_id = await transaction.insert(Change(sql, (scope, channel, battle.seal, battle.secret)))
    await transaction.write(
        *(seat(battle_id, player) for player in battle.players),
        *(append(battle_id, entry) for entry in log),
    )
    return replace(battle, id=battle_id)


async def next_id(transaction: Transaction) -> int:
    """The first of the ids that no battle has ever had."""
    [(last,)] = await transaction.read(
        "SELECT max(seq) FROM sqlite_sequence WHERE name = 'battles'"
    )
    return int(last or 0) + 1


def restore(battle_id: int, scope: int, seal: str, secret: str) -> Change:
    """An imported battle, which is closed and has no channel."""
    return Change(
        "INSERT INTO battles (id, scope, seal, secret, closed) VALUES (?, ?, ?, ?, 1)",
        (battle_id, scope, seal, secret),
    )


def append(battle_id: int, entry: Entry) -> Change:
    row = {name: getattr(entry, name) for name in _FIELDS}
    row |= {name: kind.dump_json(row[name]).decode() for name, kind in _JSON.items()}
    return Change(_APPEND, (battle_id, FORMAT_VERSION, *row.values()))


def seat(battle_id: int, player: Player) -> Change:
    return Change(
        "INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            battle_id,
            player.number,
            player.user_id,
            player.name,
            json.dumps(player.sides),
            player.role,
            player.level,
        ),
    )


def set_firing(battle_id: int, sides: Sequence[int]) -> Change:
    return Change("UPDATE battles SET firing = ? WHERE id = ?", (json.dumps(sides), battle_id))


def close(battle_id: int) -> Change:
    return Change("UPDATE battles SET closed = 1, remind_at = NULL WHERE id = ?", (battle_id,))


def _battle(row: Row) -> Battle:
    battle_id, seal, secret, closed, firing, clock, revision, live, state, people, *stakes = row
    players = tuple(
        Player(number, user_id, name, tuple(sides), role, level)
        for number, user_id, name, sides, role, level in sorted(json.loads(people))
    )
    return Battle(
        battle_id,
        seal,
        secret,
        bool(closed),
        players,
        revision,
        live,
        STATE.validate_json(state),
        tuple(json.loads(firing)),
        clock and CLOCK.validate_json(clock),
        *map(bool, stakes),
    )


async def _entries(
    db: Database, unpacker: Unpacker, battle_id: int, first: int, last: int
) -> AsyncIterator[Entry]:
    sql = f"SELECT {_COLUMNS} FROM actions WHERE battle = ? AND number BETWEEN ? AND ?"
    for values in await db.read(f"{sql} ORDER BY number", battle_id, first, last):
        row = dict(zip(_FIELDS, values, strict=True))
        if not row["state"]:
            row |= await unpacker.json(row["number"])
        if row["state"]:
            yield _entry(row)


def _entry(row: dict[str, Any]) -> Entry:
    row |= {name: kind.validate_json(row[name]) for name, kind in _JSON.items()}
    row |= {name: bool(row[name]) for name in _FLAGS}
    return Entry(**row)
