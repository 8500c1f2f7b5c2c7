"""The buttons of a result that waits: Confirm, Dispute and Strike it out."""

from dataclasses import replace
from typing import Literal

from bot.app.campaign import casualties, claims, lookup, reports, scoring
from bot.app.campaign.standings import result_line
from bot.app.core.proposals import lapsed
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.growth import aftermaths
from bot.app.league import season as seasons
from bot.app.league import settling
from bot.present.card import Card
from bot.store.campaign import claims as stored
from bot.store.campaign import results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.claims import Claim
from rules.errors import Refusal

_GONE = "That result no longer waits: it was answered, undone or replaced."


@command("show-claim", repeatable=True)
async def show(request: Request, claim: str) -> Card:
    if (found := await stored.named(request.db, request.scope, claim)) is None:
        raise Refusal(_GONE, "out-of-date")
    campaign = lookup.still_running(await lookup.still_there(request, found.campaign))
    card = claims.card(f"A result from {found.by.name}", campaign, found)
    return replace(card, ping=(), private=True)


@command("answer-claim", repeatable=True)
async def answer(
    request: Request,
    claim: str,
    answer: Literal["confirm", "dispute", "strike"],
    aside: bool = False,
    besides: int = 0,
) -> Card:
    """Answer a claim. It is an `aside` on a card that says more, such as a battle's last."""
    if (found := await stored.named(request.db, request.scope, claim)) is None:
        late = lapsed("result", _GONE, agreed=True)
        return replace(late, settles=None) if aside else late
    campaign = lookup.still_running(await lookup.still_there(request, found.campaign))
    if answer == "confirm":
        card = await _confirm(request, campaign, found, max(besides, found.besides))
    else:
        card = await _object(request, campaign, found, strikes=answer == "strike")
    card = claims.proposal(request, campaign, found).settle(Card(card.title), card)
    return replace(card, settles=None) if aside else card


async def _confirm(request: Request, campaign: Campaign, claim: Claim, besides: int) -> Card:
    proposal, db, name = claims.proposal(request, campaign, claim), request.db, request.user.name
    proposal.check(agreed=True)
    own = claim.summary.band_of(request.user.id)
    sides = claim.summary.bands if own is None else [own]
    claim = replace(claim, confirmed=tuple(sorted({*claim.confirmed, *sides})))
    game, agreed = claim.summary, [d for d in claim.at_table if d.side in claim.confirmed]
    waits = bool(claims.awaited(claim)) and not proposal.deputy
    changes = [stored.amend(claim) if waits else stored.drop(claim.id)]
    if claim.counted:
        changes.append(results.amend(campaign.id, casualties.with_dead(game, agreed)))
        claim = replace(claim, dead=tuple(agreed))
    if waits or claim.counted:
        await db.write(*changes)
        title = f"{name} confirmed {'the deaths' if claim.counted else 'it'}"
        return (
            claims.card(title, campaign, claim) if waits else Card(title, claims.described(claim))
        )

    card = Card(f"{name} confirmed it: it counts in {campaign.name}")
    if not claim.battle:
        await reports.check_unreported(request, campaign, game, besides)
    game, grown = await aftermaths.thrown(request, campaign, game, claim.entering)
    if game.fixture and not claim.battle:
        season = await seasons.of(db, request.scope, campaign)
        so_far = await settling.unfinished(request, season, season.still_open(game.fixture))
        await reports.check_deaths(request, campaign, game, claim.dead, so_far.battle)
        settled = settling.settle(request, season, game, so_far, named=claim.dead, agreed=agreed)
        await db.write(*settled.changes, *grown)
        card = settling.announced(card, season, [settled._replace(dead=[]) if grown else settled])
        return await aftermaths.added_to(db, card, campaign.id, game)
    if not claim.battle:
        await reports.check_deaths(request, campaign, game, claim.dead, None)
    await db.write(*changes, *scoring.counted(request.scope, campaign, game, claim.battle), *grown)
    card = replace(card, lines=[result_line(game)] if grown else claims.described(claim))
    return await aftermaths.added_to(db, card, campaign.id, game)


async def _object(request: Request, campaign: Campaign, claim: Claim, *, strikes: bool) -> Card:
    """Call in the organiser, unless the requester may strike it out or both sides now would."""
    user, side = request.user, claim.summary.band_of(request.user.id)
    own_report = user.id == claim.by.id and not (claim.battle or claim.counted)
    striking = {*claim.striking, *([side] if strikes and side is not None else [])}
    neutral = claims.neutral(request, campaign, claim)
    if own_report or (neutral and claim.disputed) or striking == {*claim.summary.bands}:
        await request.db.write(stored.drop(claim.id))
        what = "took it back" if own_report else "struck it out"
        why = "these deaths don't stand" if claim.counted else "it doesn't count"
        return Card(f"{user.name} {what}: {why}", claims.described(claim))
    if side is None and not neutral:
        raise Refusal(claims.proposal(request, campaign, claim).only, "not-asked")
    if claim.disputed and striking == {*claim.striking}:
        raise Refusal("It is already disputed, and waits for the organiser.", "repeated")
    claim = replace(claim, disputed=True, striking=tuple(sorted(striking)))
    await request.db.write(stored.amend(claim), stored.stop_reminding(claim.id))
    title = f"{user.name} would strike it out, if the other side agrees"
    return claims.escalated(title if strikes else f"{user.name} disputed it", campaign, claim)
