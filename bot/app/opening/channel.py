"""Giving a channel to a new battle or scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app.battle import replies
from bot.app.battle.run import Run
from bot.app.battle.seating import seating_of
from bot.app.core.questions import Question
from bot.app.core.request import Person, Request
from bot.present.card import Button, Card
from bot.present.english import span
from bot.store import battles, challenges, requests
from bot.store.engine.database import Change
from bot.store.records import Battle, Clock, Player
from rules.errors import Refusal
from rules.fair import seal
from rules.games import Start, State
from rules.skirmish import Finish, Outcome

# After this long, anyone may take a channel from those who have left it waiting.
STALE_SECONDS = 24 * 3600


class Opened(NamedTuple):
    battle: Battle
    # Its first card, and apart from that the lines of the opening rolls.
    card: Card
    rolls: Sequence[str]


def refuse_if_running(battle: Battle | None) -> None:
    if battle and battle.running:
        raise Refusal(seating_of(battle).in_the_way, "running")


async def check_nobody_waits(request: Request, previous: Battle | None, *, anyway: bool) -> None:
    """Ask before cancelling a challenge, or closing a battle in which an undo is asked for."""
    challenge = await challenges.pending(request.db, request.place.channel)
    asked = await requests.waiting(request.db, previous) if previous and not previous.closed else []
    if challenge and challenge.challenger.id != request.user.id:
        what = f"The challenge of {challenge.challenger.name} to {challenge.opponent.name}"
        since, party = challenge.at, request.user.id == challenge.opponent.id
    elif previous and any(one.asker != request.user.id for one in asked):
        what = f"A request to undo the end of {' v '.join(previous.state.sides)}"
        since, party = asked[-1].at, bool(previous.sides_of(request.user.id))
    else:
        return
    if not (party or request.moderator or request.time - since >= STALE_SECONDS):
        raise Refusal(
            f"{what} waits for an answer here. Start your battle in a thread, "
            f"or try again in {span(since + STALE_SECONDS - request.time)}."
        )
    if not anyway:
        start_anyway = Button("Start anyway", request.call.but(anyway=True), "danger")
        raise Question(f"{what} waits for an answer here, and a new battle ends it.", start_anyway)


async def open_battle(
    request: Request,
    ready: State,
    players: Sequence[Player],
    previous: Battle | None,
    *,
    by: Person | None = None,
    dice: str | None = None,
    clock: Clock | None = None,
    resumed: bool = False,
    records: Callable[[int], Sequence[Change]] = lambda battle_id: (),
) -> Opened:
    """Start a battle, and close the previous one in the same transaction, even if it is running.

    The log says that the requester started it, or else `by`. `records` gives what else to store.
    """
    db, channel, secret = request.db, request.place.channel, request.new_secret()
    battle = Battle(0, seal(secret), secret, False, tuple(players), 0, 0, ready, clock=clock)
    run = Run(request, battle, by)
    run.play(Start(ready, resumed=resumed), dice)
    run.brief()

    closing = previous if previous and not previous.closed else None
    changes = [battles.close(closing.id)] if closing else []
    if closing and closing.running:
        last = Run(request, closing)
        last.play(Finish(Outcome(None, seating_of(closing).left_as)))
        changes = await last.changes(closes=True)
    async with db.transaction() as transaction:
        await transaction.write(*changes, challenges.withdraw(channel))
        battle = await battles.create(transaction, request.scope, channel, run.battle, run.entries)
        await transaction.write(*records(battle.id))

    rolls, card = (
        replies.report_of(run.entries[0]),
        await replies.status(request, battle, first=True),
    )
    card = replace(card, data={**rolls.data, **card.data}, seating=True)
    return Opened(battle, replies.revealed(closing, card), rolls.lines)
