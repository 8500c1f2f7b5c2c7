"""Asking a side to allow something. Allow runs the asker's call again, so any command can ask."""

from collections.abc import Sequence

from bot.app.core import calls
from bot.app.core.proposals import Proposal
from bot.app.core.request import Request
from bot.present.card import Call, Card, Moment
from bot.present.english import listed
from bot.store import requests
from bot.store.records import Battle, Player, ids
from bot.store.requests import BOTH, Asked
from rules.errors import OverLimit, Refusal

MOST_WAITING = 10


def deciders(battle: Battle, side: int, only: int = 0) -> list[Player]:
    """The players who can answer for a side, or for BOTH. `only` is the number of one of them."""
    seated = (player for player in battle.players if player.sides and player.user_id)
    return [p for p in seated if side in (*p.sides, BOTH) and only in (0, p.number)]


def proposal(request: Request, battle: Battle, asker: int, side: int, only: int = 0) -> Proposal:
    user, whose = request.user.id, "this battle" if side == BOTH else battle.state.sides[side]
    who = battle.players[only - 1].name if only else f"a player of {whose}"
    own = "You can't allow your own request. " if user == asker else ""
    return Proposal(
        request,
        asker,
        ids(deciders(battle, side, only), but=asker),
        f"{own}Only {who}, or a moderator with no seat, can answer.",
        deputy=request.moderator and user != asker and not battle.sides_of(user),
    )


async def ask(
    request: Request, battle: Battle, side: int, lines: Sequence[str], only: int = 0
) -> Card:
    """Ask this side, or BOTH, to allow the request's call, which `lines` describe."""
    user, call = request.user, calls.encode(Call(request.call.command, request.call.options))
    mine = [one.call for one in await requests.waiting(request.db, battle) if one.asker == user.id]
    if request.message_id and call in mine and not request.approver:
        raise Refusal("You have already asked for that, and it waits for an answer.", "repeated")
    if len(mine) >= MOST_WAITING and not request.approver:
        raise OverLimit(f"You have {MOST_WAITING} requests waiting. Refuse withdraws one.")
    await request.db.write(*requests.ask(battle, Asked(user.id, side, int(request.time), call)))

    names = [player.name for player in deciders(battle, side, only)]
    who = f"{listed([*names, 'a moderator'], 'or')} can allow it."
    if side == BOTH and not (battle.practice or battle.vacant):
        who = "A player of each side must allow it, or else a moderator."
    card = Card(f"{user.name} asks for consent", [*lines, "", who])
    answer = {"asker": user, "side": side, "call": call, "asked": "".join(lines[:1])}
    answer |= {"only": only} if only else {}
    at = Moment(battle.id, battle.revision)
    answers = {"Allow": Call("allow", answer, at), "Refuse": Call("refuse", answer, at)}
    return proposal(request, battle, user.id, side, only).post(card, answers)
