"""/battle start, and the challenge that it can issue."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.app import battles, campaigns, options, starting, suggestions, warbands
from bot.app.acting import throw
from bot.app.games import GAMES
from bot.app.registry import Help, command
from bot.app.request import Person, Request
from bot.present.card import Button, Call, Card, Choice, Menu
from bot.rosters.names import clean_name
from bot.store import challenges, defaults
from bot.store.challenges import Challenge, Terms
from rules.errors import Refusal
from rules.games import Start, apply

MENU_CHOICES = 25


@command("battle start", "Start a battle in this channel")
async def start(
    request: Request,
    game: options.Game = None,
    mode: Annotated[
        Literal["table", "remote"],
        Help("table: you have figures on a table. remote: the referee is the table"),
    ] = "table",
    warband: Annotated[
        str | None, Help("Your side: a warband, or at a table any name", suggestions.warband)
    ] = None,
    enemy: Annotated[str | None, Help("The other side", suggestions.warband)] = None,
    opponent: Annotated[
        Person | None, Help("Challenge someone, who picks their own warband")
    ] = None,
    field: Annotated[
        str | None, Help("The battlefield of a remote battle", suggestions.field)
    ] = None,
    dice: options.Faces = None,
    campaign: Annotated[
        str | None, Help("The campaign that it counts toward, or none", campaigns.suggest)
    ] = None,
    as_typed: str = "",
) -> Card:
    previous = await battles.latest(request)
    starting.refuse_if_running(previous)
    names = {
        option: clean_name(name, "A side's name")
        for option, name in (("warband", warband), ("enemy", enemy))
        if name is not None
    }
    for option, name in names.items():
        owner = opponent if opponent and option == "enemy" else request.user
        if band := await warbands.find(request, name, owner.id):
            game = game or band.game
        elif mode == "table":
            await warbands.ask_if_near_miss(request, option, name, as_typed)
    game = game or (await defaults.of(request.db, request.scope)).game
    at_stake = await campaigns.for_new_battle(request, campaign)
    sides = names.get("warband", ""), names.get("enemy", "")
    terms = Terms(game, mode, *sides, field or "", dice or "", at_stake.id if at_stake else None)
    if opponent is None or opponent.id == request.user.id:
        return await starting.begin(request, terms, [request.user], previous)
    return await _challenge(request, terms, opponent)


@command("accept")
async def accept(
    request: Request, challenge: int | None = None, warband: str | None = None
) -> Card:
    pending = await _pending(request, challenge)
    if request.user.id != pending.opponent:
        raise Refusal("This challenge is for someone else.")
    previous = await battles.latest(request)
    starting.refuse_if_running(previous)
    terms = replace(pending.terms, enemy=clean_name(warband)) if warband else pending.terms
    challenger = Person(pending.challenger, pending.challenger_name)
    return await starting.begin(request, terms, [challenger, request.user], previous)


@command("decline")
async def decline(request: Request, challenge: int) -> Card:
    pending = await _pending(request, challenge)
    if request.user.id not in (pending.challenger, pending.opponent) and not request.moderator:
        raise Refusal("This challenge is for someone else.")
    await request.db.write(challenges.withdraw(request.place.channel))
    return Card(f"{request.user.name} called off the challenge", replaces=True)


async def _pending(request: Request, challenge_id: int | None) -> Challenge:
    pending = await challenges.pending(request.db, request.place.channel)
    if pending is None or challenge_id not in (None, pending.id):
        raise Refusal("That challenge has already been answered or replaced.")
    return pending


async def _challenge(request: Request, terms: Terms, opponent: Person) -> Card:
    if terms.dice and terms.mode == "remote":
        raise Refusal("In a remote battle between two people the referee throws all the dice.")
    # Anything wrong with the terms is the challenger's to mend, so it is found now.
    state = (await starting.muster(request, terms, [request.user, opponent])).state
    throw(lambda dice: apply(state, Start(state), dice), terms.dice or None)

    challenge = Challenge(
        request.interaction_id, request.user.id, request.user.name, opponent.id, terms
    )
    await request.db.write(challenges.issue(request.scope, request.place.channel, challenge))
    answer = Call("accept", {"challenge": challenge.id})
    offered = (await warbands.names(request, opponent.id, terms.game))[:MENU_CHOICES]
    return Card(
        f"{request.user.name} challenges {opponent.name}",
        [
            f"A {terms.mode} battle of {GAMES[terms.game].narrator.TITLE}"
            f"{f', on the {terms.field} field' if terms.field else ''}.",
            f"{request.user.name} brings {state.sides[0]}.",
            f"Accept to play {state.sides[1]}, or pick a warband below or with /battle join.",
        ],
        buttons=[
            Button("Accept", answer, "primary"),
            Button("Decline", replace(answer, command="decline")),
        ],
        menus=[
            Menu(
                "Accept with a warband",
                [Choice(n, n) for n in offered],
                replace(answer, fills="warband"),
            )
        ],
        ping=[opponent.id],
        data={"pending": True},
    )
