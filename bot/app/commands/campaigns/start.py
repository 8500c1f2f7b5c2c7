"""/campaign start."""

from typing import Annotated, Literal

from bot import limits
from bot.app.campaign import lookup
from bot.app.commands import options
from bot.app.core.refusals import forward
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import GAMES, grounds
from bot.app.growth import books
from bot.app.house import read_house
from bot.app.league import cards
from bot.app.league.rounds import check_field
from bot.names import fold
from bot.present.card import Button, Call, Card, Section
from bot.present.english import listed
from bot.present.house import house_lines
from bot.store import defaults
from bot.store.campaign import campaigns as stored
from bot.store.campaign.campaigns import MOST_POINTS, ROTATE, Campaign, Charter, Growth, League
from bot.store.records import timestamp
from rules.errors import Refusal
from rules.games import SCENARIO_NAMES
from rules.muster import GameName
from rules.skirmish import PLAIN

DAYS = 7
RECRUITS = 3
_POINTS = (-MOST_POINTS, MOST_POINTS)


@command("campaign start", "Start a campaign or a league, with yourself as its organiser")
async def start(
    request: Request,
    name: Annotated[str, Help("What the campaign is called")],
    lasting: Annotated[bool, Help("Lasting casualties: the dead stay dead")] = False,
    win: Annotated[int, Help("Points for a win; 3 if left out", between=_POINTS)] = 3,
    draw: Annotated[int, Help("Points for a draw; 1 if left out", between=_POINTS)] = 1,
    loss: Annotated[int, Help("Points for a loss; 0 if left out", between=_POINTS)] = 0,
    format_: Annotated[
        Literal["open", "round-robin", "swiss", "solo"],
        Help("open: anyone plays anyone. round-robin, swiss: a league. solo: a war to fight alone"),
    ] = "open",
    rounds: Annotated[
        int | None, Help("A league's last round", between=(1, limits.LEAGUE_ROUNDS))
    ] = None,
    days: Annotated[
        int | None, Help(f"Days for each round; {DAYS} if left out", between=(1, limits.ROUND_DAYS))
    ] = None,
    budget: Annotated[
        int | None,
        Help("The most that a league's or a growing warband may cost", between=(1, limits.BUDGET)),
    ] = None,
    scenario: Annotated[
        str | None,
        Help(
            "A league's scenario; rotate varies it, and the field unless you give one",
            choices=(*SCENARIO_NAMES, ROTATE),
        ),
    ] = None,
    game: Annotated[
        GameName | None,
        Help(
            "The game of a league, or with growth; this server's if left out", choices=tuple(GAMES)
        ),
    ] = None,
    recruits: Annotated[
        int | None,
        Help(
            f"A lasting league's new figures each round; {RECRUITS} if left out",
            between=(0, limits.FIGURES_A_SIDE),
        ),
    ] = None,
    field: Annotated[
        str | None, Help("A league's field: built in, saved, or random", grounds.suggest)
    ] = None,
    house: options.House = None,
    growth: Annotated[
        bool, Help("Ours: warbands gain experience, injuries and income after each game")
    ] = False,
) -> Card:
    if format_ == "solo":
        if others := sorted(request.call.options.keys() - {"name", "format", "game", "growth"}):
            raise Refusal(f"A war has its own terms, so leave out {listed(others)}.")
        return await forward(request, Call("pick-war", {"name": name, "game": game or ""}))
    name = lookup.free_name(name, await lookup.of_server(request), running=True)
    extras = {
        "rounds": rounds,
        "days": days,
        "budget": budget,
        "scenario": scenario,
        "game": game,
        "recruits": recruits,
        "field": field,
    }
    league, grows = None, None
    if growth:
        if recruits is not None:
            raise Refusal("Where warbands grow, recruits are paid for. Leave out recruits.")
        game = game or (await defaults.of(request.db, request.scope)).game
        grows = Growth(game, budget or books.usual_budget(game))
        extras |= {"budget": None, "game": None}
        lasting, budget = False, None
    if format_ != "open":
        if recruits is not None and not lasting:
            raise Refusal("Recruits are limited only where the dead stay dead. Add lasting:True.")
        game, scenario = (
            game or (await defaults.of(request.db, request.scope)).game,
            scenario or PLAIN,
        )
        if scenario not in (known := [*GAMES[game].scenarios, ROTATE]):
            raise Refusal(f"{game.title()} has no {scenario} scenario. Try {listed(known, 'or')}.")
        allowance = RECRUITS if recruits is None else recruits
        ground = await grounds.named(request, field) if field else ("", ())
        league = League(format_, game, scenario, rounds, days or DAYS, allowance, budget, *ground)
        check_field(request, league)
    elif given := [option for option, value in extras.items() if value is not None]:
        raise Refusal(f"Only a league has {listed(given)}. Add format:swiss or round-robin.")

    own = read_house(house, game)
    charter = Charter(name, timestamp(request.time), win, draw, loss, lasting, league, own, grows)
    async with request.db.transaction() as transaction:
        creation = stored.create(request.scope, fold(name), request.user.id, charter)
        campaign = Campaign(await transaction.insert(creation), request.user.id, True, charter)
    scoring = [
        f"Points: {win} for a win, {draw} for a draw, {loss} for a loss.",
        *_between_battles(charter),
        *house_lines(own),
    ]
    title, footer = f"The campaign {name} begins", f"Organised by {request.user.name}"
    if league is None:
        counting = [
            "Battles started from now on count, if "
            + ("you name your opponent." if grows else "two people play them."),
            "/campaign report adds a game played away from the bot.",
        ]
        challenge = Button("Challenge a friend", Call("set-up-challenge"), "primary")
        buttons = [challenge, lookup.organise(campaign)]
        return Card(title, [*scoring, *counting], footer=footer, buttons=buttons)
    terms = Section("Terms", [*cards.terms(league, lasting=lasting), *scoring])
    return Card(
        title,
        cards.invitation(league),
        [terms],
        footer,
        buttons=cards.sign_up(campaign),
        files=grounds.preview(league.ground),
    )


def _between_battles(charter: Charter) -> list[str]:
    if growth := charter.growth:
        return [
            f"Warbands of {growth.game.title()} enter at up to {growth.budget:,} points.",
            "Each game brings experience, injuries, deaths and income: see /rules growth.",
        ]
    if charter.lasting:
        return ["The dead stay dead; /warband recruit replaces them."]
    return ["Figures return fresh for each battle."]
