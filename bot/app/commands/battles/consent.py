"""The Allow and Refuse buttons of a request for consent."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.app.battle import consent
from bot.app.core import calls
from bot.app.core.proposals import lapsed
from bot.app.core.refusals import forward
from bot.app.core.registry import command
from bot.app.core.request import Person, Request
from bot.present.card import Card, Moment
from bot.store import battles, requests
from bot.store.engine.database import NotSaved
from bot.store.requests import BOTH
from rules.skirmish import SIDES


async def answer(
    agreed: bool,
    request: Request,
    asker: Person,
    side: int,
    call: str = "",
    asked: str = "",
    only: int = 0,
) -> Card:
    """Run the asker's call again, or turn it down. Some posted buttons hold less."""
    battle, lines = await battles.latest(request.db, request.place.channel), [asked] * bool(asked)
    now = battle and not battle.closed and Moment(battle.id, battle.revision)
    if not (battle and now and request.call.at in (None, now)):
        why = "The battle has moved on since this was asked."
        return lapsed("request", why, agreed=agreed, lines=lines)
    proposal = consent.proposal(request, battle, asker.id, side, only)
    proposal.check(agreed=agreed)
    answered, outcome = requests.answer(battle.id, asker.id, call), None
    if agreed:
        on_behalf = replace(
            request, user=asker, moderator=False, manager=False, approver=request.user
        )
        mine = battle.sides_of(request.user.id)
        others = [s for s in SIDES if s not in (*mine, *battle.vacant)]
        if side == BOTH and mine and others:
            again = replace(on_behalf, call=calls.decode(call))
            outcome = await consent.ask(again, battle, others[0], lines)
        else:
            outcome = await forward(on_behalf, calls.decode(call))
            with suppress(NotSaved):  # what was allowed is committed, so its card must be posted
                await request.attempt().write(answered)
    else:
        await request.db.write(answered)
    if request.user.id == asker.id:
        return Card(f"{asker.name} withdrew the request", lines, replaces=True)
    verdict = (
        f"{request.user.name} {'allowed' if agreed else 'refused'} the request of {asker.name}"
    )
    return proposal.settle(Card(verdict, lines), outcome)


command("allow", sealed=True)(partial(answer, True))
command("refuse", sealed=True)(partial(answer, False))
