"""A league's cards: its terms and its rounds, with the buttons that its players need."""

from bot.app.campaign import claims, lookup
from bot.app.campaign.standings import result_line
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.league import rounds, settling
from bot.app.league.season import Season
from bot.present.battle.scenarios import WORDS
from bot.present.card import Button, Call, Card, Section
from bot.present.english import counted
from bot.present.league import HEADINGS, round_lines
from bot.present.points import points
from bot.store.campaign import results
from bot.store.campaign.campaigns import ROTATE, Campaign, League
from bot.store.campaign.leagues import Fixture, Round

# Buttons for games against someone who has been erased.
WALKOVERS = 5


def sign_up(campaign: Campaign) -> list[Button]:
    return [
        Button("Join", Call("join-league", {"campaign": campaign.id}), "primary"),
        Button("Leave", Call("campaign leave", {"campaign": campaign.name})),
        lookup.organise(campaign),
    ]


def buttons(season: Season, number: int) -> list[Button]:
    mine = {"campaign": season.campaign.id, "round": number}
    return [
        Button("Play", Call("play-fixture", mine), "primary"),
        Button("Report", Call("report-fixture", mine)),
    ]


async def pair_again(request: Request, season: Season, number: int) -> list[Button]:
    """Pair again, for an organiser, while nothing has been played in the round."""
    runs = season.campaign.running and lookup.runs(request, season.campaign)
    if not (runs and await rounds.untouched(request, season, number)):
        return []
    options = {"campaign": season.campaign.id, "round": number}
    return [Button("Pair again", Call("pair-again", options))]


def invitation(league: League) -> list[str]:
    kind = "A Swiss league" if league.format == "swiss" else "A round robin"
    return [
        f"{kind} of {GAMES[league.game].narrator.TITLE}. Press Join to enter.",
        "The organiser pairs each round, under Organise.",
    ]


def terms(league: League, *, lasting: bool) -> list[str]:
    length = counted(league.rounds, "round") if league.rounds else "Rounds"
    aim = "another each round" if league.scenario == ROTATE else WORDS[league.scenario].title
    return [
        f"{length} of {counted(league.days, 'day')}.",
        f"Scenario: {aim}.",
        *([f"Field: {league.field}."] if league.field else []),
        *([f"Budget: {points(league.budget)}."] if league.budget else []),
        *([f"Recruits: {league.recruits} each round."] if lasting else []),
    ]


async def round_card(request: Request, season: Season, shown: Round) -> Card:
    """A round's card, with its fixtures by state. The latest also has any left from earlier."""
    fixtures = season.of_round(shown.number)
    states = {fixture: season.state(fixture, request.time) for fixture in fixtures}
    lines = {fixture: await _line(request, season, fixture) for fixture in fixtures}
    sections = [
        Section(heading, [lines[fixture] for fixture in fixtures if states[fixture] == state])
        for state, heading in HEADINGS.items()
    ]
    earlier = [f for f in season.unplayed if f.round < shown.number == len(season.rounds)]
    sections.append(Section("Left over", [f"Round {f.round}: {season.title(f)}" for f in earlier]))
    to_play = season.campaign.running and any(
        f in fixtures and not season.played_out(f) for f in season.unplayed
    )
    of = f" of {season.league.rounds}" if season.league.rounds else ""
    deserted = [
        settling.walkover(season, fixture, f"Award {season.title(fixture)}")
        for fixture in season.unplayed
        if fixture in fixtures and any(side.player.erased for side in season.sides(fixture))
        if not season.claims_to(fixture)
    ]
    playing = [*buttons(season, shown.number), *deserted[:WALKOVERS]] if to_play else []
    card = Card(
        f"{season.name}: round {shown.number}{of}",
        round_lines(shown.scenario, shown.field, shown.deadline),
        [section for section in sections if section.lines],
        buttons=[
            *playing,
            *await pair_again(request, season, shown.number),
            lookup.organise(season.campaign),
        ],
        data={
            "round": shown.number,
            "fixtures": [fixture_data(season, fixture, request.time) for fixture in fixtures],
            "scenario": shown.scenario,
            "field": shown.field or None,
            "deadline": shown.deadline,
        },
    )
    told = [c for f in fixtures if states[f] == "waiting" for c in season.claims_to(f)[:1]]
    return claims.with_list(card, season.claims if season.campaign.running else [], told)


def fixture_data(season: Season, fixture: Fixture, now: float) -> dict[str, object]:
    players = [side.player.name for side in season.sides(fixture)]
    rematch = {"rematch": True} if season.is_rematch(fixture) else {}
    return {"players": players, "state": season.state(fixture, now), **rematch}


async def _line(request: Request, season: Season, fixture: Fixture) -> str:
    number = season.settled.get(fixture.number)
    if number and (result := await results.numbered(request.db, season.campaign.id, number)):
        return f"{result_line(result.summary, by='player')} · result {number}"
    if waiting := season.claims_to(fixture):
        return claims.with_awaited(waiting[0])
    waits = " · challenged" if fixture.number in season.challenged else ""
    return f"{season.title(fixture)}{' · rematch' * season.is_rematch(fixture)}{waits}"
