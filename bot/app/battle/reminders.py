"""The reminders that turn clocks, league rounds and waiting results have due."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.app.battle import replies
from bot.app.battle.seating import seating_of
from bot.app.battle.seating.base import pinned
from bot.app.campaign import claims
from bot.app.games import GAMES
from bot.app.games.planning import ORDERS
from bot.app.league import reminders as leagues
from bot.present.card import Button, Call, Card, Moment
from bot.present.english import listed, span
from bot.store import battles, clocks
from bot.store.engine.database import Database
from bot.store.records import Battle, Clock, ids

AT_A_TIME = 100


class Reminder(NamedTuple):
    scope: int
    channel: int
    card: Card


async def take_due(db: Database, now: float) -> AsyncIterator[Reminder]:
    """Yield the reminders that are due. Each is struck off first, so no crash repeats it."""
    for scope, channel in await clocks.due(db, now, AT_A_TIME):
        battle = await battles.latest(db, channel)
        clock = battle.clock if battle else None
        if battle is None or clock is None or clock.remind_at is None or clock.remind_at > now:
            continue  # played meanwhile
        expired = now >= clock.deadline
        await db.write(
            clocks.remind_next(battle.id, clock.remind_at, None if expired else clock.deadline)
        )
        # At expiry the other player is told too, since only they can move the battle on.
        waiting = seating_of(battle).awaited()
        players = (p for p in battle.players if p.sides and (expired or p in waiting))
        if told := await clocks.listening(db, ids(players)):
            yield Reminder(scope, channel, _card(battle, clock, now, told))
    async for due in leagues.take_due(db, now, AT_A_TIME):
        yield Reminder(*due)
    async for due in claims.take_due(db, now, AT_A_TIME):
        yield Reminder(*due)


def _card(battle: Battle, clock: Clock, now: float, told: list[int]) -> Card:
    state, expired = battle.state, now >= clock.deadline
    late = listed([player.name for player in seating_of(battle).awaited()])
    return Card(
        f"Time is up for {late}" if expired else f"{span(clock.deadline - now)} left for {late}",
        [
            f"{' v '.join(state.sides)}. {GAMES[state.game].narrator.phase(state)}.",
            *["They can still play, or their opponent can have it played for them."] * expired,
        ],
        buttons=[
            Button("Show the battle", Call("status"), "primary"),
            *pinned([ORDERS], Moment(battle.id)),
            *(replies.clock_buttons(battle, now) if expired else []),
            Button("Stop my reminders", Call("no-reminders")),
        ],
        ping=told,
    )
