"""Organisers' acts. One who has a stake in a game needs their opponent, or someone neutral."""

import zlib
from collections.abc import Iterable, Sequence

from bot.app.campaign import lookup
from bot.app.core import calls
from bot.app.core.proposals import Proposal
from bot.app.core.request import Request
from bot.present.card import Call, Card
from bot.present.english import listed
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Summary
from bot.store.records import Member
from rules.errors import Refusal


def parties(*games: Summary) -> list[int]:
    """Those whose records these games are: their players, and their warbands' owners."""
    sides = [side for game in games for side in game.bands.values()]
    people = (person for side in sides for person in (*side.players, side.banner.owner))
    return list(dict.fromkeys(person.id for person in people if person and not person.erased))


def told(request: Request, *games: Summary) -> list[int]:
    """Whom to mention when the requester changes these games' results."""
    return [user for user in parties(*games) if user != request.presser.id]


def neutral(request: Request, campaign: Campaign, involved: Iterable[int]) -> bool:
    """Whether the requester may settle a game alone: they run the campaign, and didn't play."""
    return lookup.runs(request, campaign) and request.user.id not in involved


def proposal(
    request: Request, campaign: Campaign, asker: int, asked: Sequence[int], involved: Sequence[int]
) -> Proposal:
    only = "That is for the other player, or an organiser or server manager who isn't in the game."
    deputy = neutral(request, campaign, [asker, *involved])
    return Proposal(request, asker, asked, only, deputy, concerned=[asker, *asked])


def ask(
    request: Request,
    campaign: Campaign,
    call: Call,
    lines: Sequence[str],
    opponents: Sequence[Member],
    involved: Sequence[int],
    seen: str,
    *,
    or_a_deputy: bool = False,
) -> Card | None:
    """The card that asks these opponents to allow a call, unless they have, or there are none.

    With `or_a_deputy`, it is asked even if they have been erased, for someone neutral to answer.
    Allow makes the call with `seen`, which sums up the `lines` that described it. Those name only
    people who are `involved`, so that the erasure of any of them finds the stored button.
    """
    summed_up = f"{zlib.crc32(' '.join(lines).encode()):x}"
    if request.approver and seen != summed_up:
        raise Refusal("Things have changed since this was asked, so ask again.", "out-of-date")
    asked = [opponent for opponent in opponents if not opponent.erased]
    if request.approver or not (asked or or_a_deputy):
        return None
    answer = {
        "campaign": campaign.id,
        "asker": request.user,
        "runs": lookup.runs(request, campaign),
        "asked": " ".join(str(opponent.id) for opponent in asked),
        "involved": " ".join(map(str, involved)),
        "call": calls.encode(Call(call.command, {**call.options, "seen": summed_up})),
        "what": lines[0],
    }
    deciders = listed([*(one.name for one in asked), "a neutral organiser or server manager"], "or")
    card = Card(f"{request.user.name} asks for consent", [*lines, "", f"{deciders} can allow it."])
    answers = {
        label: Call("countersign", {**answer, "agreed": agreed})
        for label, agreed in (("Allow", True), ("Refuse", False))
    }
    asking = proposal(request, campaign, request.user.id, [one.id for one in asked], involved)
    return asking.post(card, answers)
