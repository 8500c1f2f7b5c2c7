"""/battle start."""

from dataclasses import replace
from typing import Annotated, Literal

from bot import limits
from bot.app import warbands
from bot.app.battle import current
from bot.app.campaign import house_rules, lookup
from bot.app.commands import options, suggestions
from bot.app.commands.battles.challenges import issue
from bot.app.core.registry import Help, command
from bot.app.core.request import Person, Request
from bot.app.games import GAMES, grounds
from bot.app.growth import books
from bot.app.house import read_house
from bot.app.opening import joining, solo_terms, starting
from bot.app.opening.channel import check_nobody_waits, refuse_if_running
from bot.present.card import Card
from bot.store import defaults
from bot.store.challenges import Terms
from rules.computer import LEVELS
from rules.errors import Refusal
from rules.skirmish import PLAIN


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
        str | None, Help("A remote battle's field: built in, saved, or random", grounds.suggest)
    ] = None,
    dice: options.Faces = None,
    campaign: Annotated[
        str | None, Help("The campaign that it counts toward, or none", lookup.suggest)
    ] = None,
    as_typed: str = "",
    clock: Annotated[
        int | None,
        Help(
            "Hours for each phase of a remote challenge, with reminders",
            between=(1, limits.CLOCK_HOURS),
        ),
    ] = None,
    anyway: bool = False,
    scenario: options.Scenario = PLAIN,
    turns: Annotated[
        int | None, Help("The last turn; the scenario's own if left out", between=(1, limits.TURNS))
    ] = None,
    budget: Annotated[
        int | None, Help("The most points that a warband may cost", between=(1, limits.BUDGET))
    ] = None,
    computer: Annotated[
        str | None,
        Help("Play the referee, for practice; remotely unless mode is table", choices=LEVELS),
    ] = None,
    house: options.House = None,
) -> Card:
    if computer:
        mode = mode if "mode" in request.call.options else "remote"
        solo_terms.check(request.call.options, mode)
        campaign = lookup.NONE
    previous = await current.latest(request)
    refuse_if_running(previous)
    if clock and (mode != "remote" or opponent is None or opponent.id == request.user.id):
        raise Refusal("A clock is agreed with a remote challenge. Add mode:remote and an opponent.")
    await check_nobody_waits(request, previous, anyway=anyway)
    names = {
        option: await warbands.side_name(request, name, "A side's name")
        for option, name in (("warband", warband), ("enemy", enemy))
        if name is not None
    }
    for option, name in names.items():
        owner = opponent if opponent and option == "enemy" else request.user
        owners = request.with_scope_of(owner)
        if band := await warbands.find(owners, name, owner.id):
            game = game or band.game
        elif mode == "table" and owners.scope == request.scope:
            await warbands.ask_if_near_miss(owners, option, name, as_typed)
    chosen = await defaults.of(request.db, request.scope)
    at_stake = await lookup.for_new_battle(request, campaign)
    challenged = opponent is not None and opponent.id != request.user.id
    growth = at_stake.charter.growth if at_stake and challenged else None
    growing = at_stake if at_stake and growth and not at_stake.charter.league else None
    game = game or (growth.game if growth and growing else chosen.game)
    ours, theirs = await joining.uncrossed(
        request, names.get("warband", ""), names.get("enemy", ""), opponent
    )
    if growing and not ours:
        ours = await books.usual_name(request, growing, request.user.id, 0)
    own = await starting.warband_for(request, game, mode, ours, request.user, theirs, 0, growing)
    if challenged and mode == "remote" and not (ours or theirs):
        own = warbands.built_in(GAMES[game].balanced[0]) or own
    terms = Terms(
        game=game,
        mode=mode,
        house={**chosen.house, **house_rules.for_battle(at_stake, read_house(house, game))},
        warband=own,
        enemy=theirs,
        field="",
        dice=dice or "",
        campaign=at_stake.id if at_stake else None,
        clock=clock or 0,
        computer=computer,
        scenario=scenario,
        turns=turns,
        budget=budget,
    )
    if field:  # a copy, so that what is accepted is what was shown
        name, grid = await grounds.named(request, field)
        terms = replace(terms, field=name, grid=grid)
    if computer:
        terms = await solo_terms.made_fair(request, terms, ours_named=bool(ours))
    if opponent is None or opponent.id == request.user.id:
        return await starting.begin(request, terms, [request.user], previous)
    return await issue(request, terms, opponent)
