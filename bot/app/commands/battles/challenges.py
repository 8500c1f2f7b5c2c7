"""A challenge from /battle start, and the Accept and Decline buttons of any challenge."""

from dataclasses import replace

from bot import limits
from bot.app import warbands
from bot.app.battle import costs, current
from bot.app.battle.run import throw
from bot.app.battle.seating.duel import Duel
from bot.app.campaign import lookup
from bot.app.core.proposals import lapsed
from bot.app.core.questions import Question
from bot.app.core.registry import command
from bot.app.core.request import Person, Request
from bot.app.editor.draft import BUILD
from bot.app.games import GAMES
from bot.app.opening import challenge as challenging
from bot.app.opening import fixture, joining, starting
from bot.app.opening.channel import refuse_if_running
from bot.present.battle import story
from bot.present.card import Button, Call, Card, Choice, Menu
from bot.present.english import counted
from bot.present.house import written
from bot.store import challenges
from bot.store import warbands as stored_warbands
from bot.store.challenges import Challenge, Terms
from rules.errors import Refusal
from rules.games import Start, apply
from rules.skirmish import SIDES

_GONE = "That challenge has already been answered or replaced."


async def issue(request: Request, terms: Terms, opponent: Person) -> Card:
    if terms.dice and terms.mode == "remote":
        raise Refusal(Duel.no_dice, "entered-dice")
    # Anything wrong with the terms is the challenger's to mend, so it is found now.
    state, _, notes, _ = await starting.muster(request, terms, [request.user, opponent])
    costs.check_budget(state, SIDES if terms.enemy else [0])
    throw(lambda dice: apply(state, Start(state), dice), terms.dice or None, request.dice)

    earlier, size = await _pending(request, None), len(state.roster(0))
    challenge = Challenge(
        request.interaction_id, request.user.member, opponent.member, terms, int(request.time)
    )
    await request.db.write(challenges.issue(request.scope, request.place.channel, challenge))

    narrator, strength = (
        GAMES[terms.game].narrator,
        counted(size, "figure") if size else "no roster",
    )
    house = written(GAMES[terms.game].for_its_size(state))
    ground = f", on the {terms.field} field" if terms.field else ""
    timed = (
        f"Each phase has {counted(terms.clock, 'hour')}. After that the other player may play it "
        "for you, and after two such phases running claim the win."
    )
    lines = [
        f"A {terms.mode} battle of {narrator.TITLE}{ground}.",
        f"{request.user.name} brings {state.sides[0]}: {strength}.",
        "Pick a warband within the budget, below or with /battle join."
        if costs.over_budget(state, 1)
        else f"Accept to play {state.sides[1]}, or pick a warband below or with /battle join.",
        *costs.lines(state),
        *([f"For so many figures, we suggest house:{house}."] if house else []),
        *story.terms(narrator, state),
        *([timed] if terms.clock else []),
        *notes,
        *([f"This replaces the challenge of {earlier.challenger.name}."] if earlier else []),
    ]
    offered = await warbands.offered_to(request, opponent, terms.game)
    pick = Call("accept", {"challenge": challenge.id}, fills="warband")
    menu = Menu("Accept with a warband", [Choice(name, name) for name in offered], pick)
    card = replace(challenging.card(request, challenge, state, lines), menus=[menu])
    theirs = request.with_scope_of(opponent)
    if await stored_warbands.owned(request.db, theirs.scope, opponent.id, terms.game, 1):
        own = Button("Bring my own", Call("accept", {"challenge": challenge.id, "own": True}))
        return (
            card if theirs.scope == request.scope else replace(card, buttons=[*card.buttons, own])
        )
    build = BUILD.call.but(game=terms.game, budget=terms.budget or 0, challenge=challenge.id)
    return replace(card, buttons=[*card.buttons, replace(BUILD, call=build)])


@command("accept")
async def accept(
    request: Request,
    challenge: int | None = None,
    warband: str | None = None,
    as_typed: str = "",
    own: bool = False,
) -> Card:
    """`own` asks privately which warband, where the challenge can't show them to everyone."""
    if (pending := await _pending(request, challenge)) is None:
        return lapsed("challenge", _GONE, agreed=True)
    proposal, terms = challenging.proposal(request, pending), pending.terms
    proposal.check(agreed=True)
    if own:
        mine = await warbands.names(request, request.user.id, terms.game)
        pick = Call("accept", {"challenge": pending.id})
        ways = (Button(name, pick.but(warband=name)) for name in mine[: limits.MENU_CHOICES])
        raise Question("Which warband do you bring?", *ways)
    previous = await current.latest(request)
    refuse_if_running(previous)

    people = [Person(pending.challenger.id, pending.challenger.name), request.user]
    if terms.fixture:
        people = await fixture.players(request, terms, warband)
    elif warband:
        terms = replace(terms, enemy=await warbands.side_name(request, warband, "A name"))
        if terms.mode == "table" and not await warbands.find(request, warband, request.user.id):
            call = Call("accept", {"challenge": pending.id, "warband": warband})
            await warbands.ask_if_near_miss(
                replace(request, call=call), "warband", warband, as_typed
            )
    elif not (as_typed or await _grows(request, terms)):
        await joining.offer_own_to_accept(request, pending)
    verdict = Card(f"{request.user.name} accepted the challenge of {pending.challenger.name}")
    return proposal.settle(verdict, await starting.begin(request, terms, people, previous))


@command("decline")
async def decline(request: Request, challenge: int) -> Card:
    if (pending := await _pending(request, challenge)) is None:
        return lapsed("challenge", _GONE, agreed=False)
    proposal = challenging.proposal(request, pending)
    proposal.check(agreed=False)
    await request.db.write(challenges.withdraw(request.place.channel))
    return proposal.settle(Card(f"{request.user.name} called off the challenge"))


async def _pending(request: Request, challenge_id: int | None) -> Challenge | None:
    pending = await challenges.pending(request.db, request.place.channel)
    return pending if pending and challenge_id in (None, pending.id) else None


async def _grows(request: Request, terms: Terms) -> bool:
    campaign = await lookup.by_id(request, terms.campaign)
    return bool(campaign and campaign.charter.growth and not campaign.charter.league)
