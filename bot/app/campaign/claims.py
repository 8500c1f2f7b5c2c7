"""Results that wait: whose agreement each needs, who may give it, and how it is shown."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace
from typing import Any

from bot.app.campaign import lookup, oversight
from bot.app.campaign.standings import result_line
from bot.app.core.proposals import Proposal
from bot.app.core.request import Request
from bot.app.growth import books
from bot.present.card import Button, Call, Card, Choice, Menu, Section, Strong
from bot.present.english import listed
from bot.store import clocks
from bot.store.campaign import campaigns
from bot.store.campaign import claims as stored
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.claims import Claim, Death
from bot.store.campaign.results import Summary
from bot.store.engine.database import Change, Database
from bot.store.records import Member
from rules.alliance import side_of
from rules.skirmish import opponent

# After this long with no answer, the organiser is told.
PATIENCE_SECONDS = 2 * 24 * 3600
LISTED = 10
WAITING = "Waiting to be confirmed"
_LABELS = {"confirm": "Confirm", "dispute": "Dispute", "strike": "Strike it out"}


def costs(game: Summary, dead: Collection[Death]) -> list[int]:
    """The bands that a result costs: any that didn't win, and any with lasting deaths."""
    return [b for b in game.bands if side_of(b) != game.winner or any(d.side == b for d in dead)]


def players(game: Summary, bands: Collection[int]) -> list[Member]:
    return [player for band in bands for player in game.bands[band].players if not player.erased]


def new(request: Request, campaign: Campaign, game: Summary, **terms: Any) -> Claim:
    return Claim(
        id=f"{request.interaction_id}.{game.fixture or 0}",
        campaign=campaign.id,
        channel=request.place.channel,
        at=int(request.time),
        by=request.user.member,
        summary=game,
        **terms,
    )


def filed(claim: Claim) -> Change:
    return stored.file(claim, claim.at + PATIENCE_SECONDS)


def speakers(game: Summary, dead: Collection[Death], side: int) -> list[Member]:
    """Those who can agree for a side: any of its players, or for lasting deaths their owner."""
    everyone, owner = players(game, [side]), game.bands[side].banner.owner
    bereaved = owner if any(death.side == side for death in dead) else None
    return [one for one in everyone if bereaved and one.id == bereaved.id] or everyone


def awaited(claim: Claim) -> list[Member]:
    return [one for side in claim.awaited for one in speakers(claim.summary, claim.dead, side)]


def neutral(request: Request, campaign: Campaign, claim: Claim) -> bool:
    return oversight.neutral(request, campaign, oversight.parties(claim.summary))


def needs_the_organiser(claim: Claim, now: float) -> bool:
    return claim.disputed or now >= claim.at + PATIENCE_SECONDS


def proposal(request: Request, campaign: Campaign, claim: Claim) -> Proposal:
    """A claim asks the sides that it waits for.

    A player may answer for them once they are erased, as may an organiser whom alone it costs.
    """
    asked, game = awaited(claim), claim.summary
    side = game.side_of(request.user.id)
    concedes = (
        side is not None
        and claim.by.id == request.user.id
        and not (claim.battle or claim.counted or game.sides[opponent(side)].losses)
        and game.winner == opponent(side)
        and lookup.runs(request, campaign)
    )
    names = listed([player.name for player in asked], "or") or "one of its players"
    return Proposal(
        request,
        claim.by.id,
        [player.id for player in asked],
        f"Only {names} can confirm this: nobody settles their own game, not even an organiser."
        if side is not None and lookup.runs(request, campaign)
        else f"Only {names} or the organiser can answer this.",
        deputy=concedes or (side is not None and not asked) or neutral(request, campaign, claim),
        concerned=oversight.parties(game),
    )


def buttons(claim: Claim, **options: object) -> list[Button]:
    answers = "confirm", "strike" if claim.disputed else "dispute"
    call = Call("answer-claim", {"claim": claim.id, **options})
    yes, no = (Button(_LABELS[answer], call.but(answer=answer)) for answer in answers)
    return [replace(yes, style="primary"), no]


def dead_lines(game: Summary, deaths: Collection[Death], label: str = "Dead of") -> list[str]:
    names = ([death.name for death in deaths if death.side == band] for band in game.bands)
    named = zip(game.bands.values(), names, strict=True)
    return [f"{label} {side.banner.name}: {listed(dead)}." for side, dead in named if dead]


def described(claim: Claim) -> list[str]:
    """The result and its deaths."""
    game = claim.summary
    waiting = [d for d in claim.at_table if d.side not in claim.confirmed or not claim.counted]
    at_table = dead_lines(game, waiting, "Fallen at the table, of")
    growing = any(books.numbers(side.banner.figures) for side in game.sides)
    dead = dead_lines(game, claim.dead, "Put out, of" if growing else "Dead of")
    return [result_line(game), *dead, *claim.credits, *at_table]


def waits_for(campaign: Campaign, claim: Claim) -> str:
    names = [
        listed([p.name for p in speakers(claim.summary, claim.dead, s)], "or")
        for s in claim.awaited
    ]
    who = listed([name for name in names if name]) or "a player"
    what = "These deaths stand" if claim.counted else "It counts"
    judge = "the organiser" if _has_a_judge(campaign, claim) else "a server manager who didn't play"
    disputed = "It is disputed. " * claim.disputed
    return f"{disputed}{what} in {campaign.name} once confirmed by {who}, or by {judge}."


def _has_a_judge(campaign: Campaign, claim: Claim) -> bool:
    return campaign.organiser not in (None, *oversight.parties(claim.summary))


def card(title: str, campaign: Campaign, claim: Claim, notes: Sequence[str] = ()) -> Card:
    """A claim's own card, which mentions those who must answer."""
    lines = [*described(claim), *notes, waits_for(campaign, claim)]
    log = [Button("Log", Call("battle log", {"battle": claim.battle}))] if claim.battle else []
    return _asking(Card(title, lines), claim, [*buttons(claim), *log])


def escalated(title: str, campaign: Campaign, claim: Claim) -> Card:
    """The card that calls in the organiser."""
    organiser = campaign.organiser
    return replace(card(title, campaign, claim), ping=[organiser] if organiser else [])


def added_to(whole: Card, campaign: Campaign, claim: Claim, heading: str = "") -> Card:
    """Another card with a claim, whose answer will leave that card as it is.

    With no heading, the card tells the result itself, and the question comes first.
    """
    result, *deaths = described(claim)
    if heading:
        asked = Section(heading, [result, *deaths, waits_for(campaign, claim)])
        whole = replace(whole, sections=[*whole.sections, asked])
    else:
        whole = replace(whole, lines=[*whole.lines, Strong(waits_for(campaign, claim)), *deaths])
    return _asking(whole, claim, [*buttons(claim, aside=True), *whole.buttons])


def with_list(whole: Card, waiting: Sequence[Claim], told: Collection[Claim] = ()) -> Card:
    """A card with a menu that opens each claim, and a list of those that it hasn't `told`."""
    if not waiting:
        return whole
    lines = [with_awaited(claim) for claim in waiting if claim not in told]
    more = [f"and {len(lines) - LISTED} more"] if lines[LISTED:] else []
    listing = [Section(WAITING, [*lines[:LISTED], *more])] if lines else []
    choices = [Choice(headline(claim), claim.id) for claim in waiting]
    menu = Menu("Open a waiting result", choices, Call("show-claim", fills="claim"))
    data = [
        {"result": headline(c), "awaited": [p.name for p in awaited(c)], "disputed": c.disputed}
        for c in waiting
    ]
    return replace(
        whole,
        sections=[*whole.sections, *listing],
        menus=[*whole.menus, menu],
        data={**whole.data, "waiting": data},
    )


def with_awaited(claim: Claim) -> str:
    names = listed([player.name for player in awaited(claim)]) or "the organiser"
    return f"{headline(claim)} · waits for {names}"


def headline(claim: Claim) -> str:
    line = result_line(claim.summary, by="player")
    return f"{'The deaths of: ' * claim.counted}{line}{' · disputed' * claim.disputed}"


async def take_due(db: Database, now: float, most: int) -> AsyncIterator[tuple[int, int, Card]]:
    """Yield a card for each claim that has had no answer, with its scope and channel, once."""
    for scope, claim_id in await stored.due(db, now, most):
        await db.write(stored.stop_reminding(claim_id))
        claim = await stored.named(db, scope, claim_id)
        for campaign in await campaigns.of(db, scope):
            if claim and claim.campaign == campaign.id:
                call = escalated("A result has waited two days", campaign, claim)
                users = dict.fromkeys([*call.ping, *(player.id for player in awaited(claim))])
                yield scope, claim.channel, replace(call, ping=await clocks.listening(db, users))


def _asking(whole: Card, claim: Claim, answers: Sequence[Button]) -> Card:
    ping = list(dict.fromkeys([*whole.ping, *(player.id for player in awaited(claim))]))
    data = {**whole.data, "pending": True}
    return replace(whole, buttons=answers, ping=ping, pending=True, data=data)
