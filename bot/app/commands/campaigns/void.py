"""/campaign void."""

from dataclasses import replace
from typing import Annotated

from bot.app.campaign import casualties, claims, lookup, oversight, scoring
from bot.app.campaign.standings import result_line
from bot.app.core.questions import ask_first
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.growth import aftermaths
from bot.app.league import season as seasons
from bot.app.league import settling
from bot.present.card import Button, Call, Card, Notice
from bot.store import battles
from bot.store.campaign import claims as stored_claims
from bot.store.campaign import results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Result, Summary
from bot.store.engine.database import Change
from rules.alliance import side_of
from rules.errors import Refusal
from rules.skirmish import opponent


@command("campaign void", "Strike a result from a campaign's standings")
async def void(
    request: Request,
    result: Annotated[int, Help("Its number in /campaign history", between=(1, 10**9))],
    campaign: lookup.Name = None,
    restore: Annotated[bool, Help("Make a void result count again")] = False,
    seen: str = "",
    sure: str = "",
) -> Card:
    voiding = await lookup.chosen(request, campaign)
    lookup.check_organiser(request, voiding)
    found = await results.numbered(request.db, voiding.id, result)
    if found is None:
        raise Refusal(f"{voiding.name} has no result {result}. /campaign history lists them.")
    if found.void != restore:
        raise Refusal(f"Result {result} {'already counts' if restore else 'is already void'}.")
    game, call = found.summary, request.call.but(campaign=voiding.name)
    changes, notices = await (_restoring if restore else _voiding)(request, voiding, found)
    verb = "Restore" if restore else "Void"
    lines = [f"{verb} result {result} of {voiding.name}: {result_line(game)}.", f"From {game.at}."]
    grown, cost = await aftermaths.taking_back(request.db, found)
    if restore:
        grown = await aftermaths.restoring(request.db, voiding, game)
    ask_first([f"{lines[0]} That changes its warbands:", *cost] if cost else [], call, sure, verb)
    lines += cost
    if sides := _must_agree(request, voiding, game, restore=restore):
        people = claims.players(game, sides), oversight.parties(game)
        if asking := oversight.ask(request, voiding, call, lines, *people, seen, or_a_deputy=True):
            return asking
    await request.db.write(
        results.set_void(voiding.id, result, void=not restore),
        stored_claims.drop_for_fixture(voiding.id, game.fixture),
        *changes,
        *grown,
    )
    undo = Call("campaign void", {"result": result, "campaign": voiding.name, "restore": True})
    return Card(
        f"Result {result} {'counts again' if restore else 'is void'} in {voiding.name}",
        [
            result_line(game),
            *cost,
            *(["Its fixture is open again."] if game.fixture and not restore else []),
        ],
        buttons=[] if restore else [Button("Restore", undo)],
        ping=oversight.told(request, game),
        elsewhere=notices,
    )


def _must_agree(request: Request, campaign: Campaign, game: Summary, *, restore: bool) -> list[int]:
    """The bands that oppose an organiser who could gain by this, even if only their dead."""
    if request.user.id not in oversight.parties(game):
        return []
    if (side := game.side_of(request.user.id)) is None:  # someone borrowed their warband
        return list(game.bands)
    gives_up_a_win = game.winner == (opponent(side) if restore else side)
    if gives_up_a_win and not campaign.charter.mortal:
        # It is their allies' win too.
        own = game.band_of(request.user.id)
        return [band for band in game.bands if side_of(band) == side and band != own]
    return [band for band in game.bands if side_of(band) != side]


async def _voiding(
    request: Request, campaign: Campaign, result: Result
) -> tuple[list[Change], list[Notice]]:
    """What follows for any battle that the result cut short, which would now count again."""
    fights = await results.under_way(request.db, campaign.id, result.number)
    cut_short = [one for one in fights if one.fixture and one.fixture == result.summary.fixture]
    return await scoring.resumed(request, campaign, cut_short, result)


async def _restoring(
    request: Request, campaign: Campaign, result: Result
) -> tuple[list[Change], list[Notice]]:
    """What follows from a result counting again, if it still can."""
    game, db = result.summary, request.db
    if game.superseded:
        raise Refusal(f"The game of result {result.number} has been played or paired again.")
    if result.battle:
        battle = await battles.find(db, result.battle, request.scope, request.place.channel)
        outcome = battle.state.outcome if battle and not battle.practice else None
        if outcome is None or outcome.how == "abandoned" or outcome.winner != game.winner:
            raise Refusal(
                f"The battle of result {result.number} was reopened, and no longer counts."
            )
    season = await seasons.of(db, request.scope, campaign) if game.fixture else None
    if season and (since := season.settled.get(game.fixture or 0)):
        raise Refusal(f"Result {since} has since settled that fixture. Void it first.")
    if season and any(claim.summary.fixture == game.fixture for claim in season.claims):
        raise Refusal("Another result of that fixture waits to be confirmed. Settle it first.")
    # A warband that is away may be fielding its dead, or have some in a battle that this ends.
    for side in (side for side in game.bands.values() if season or side.losses or game.aftermath):
        players = [player.id for player in side.players]
        owner = side.banner.owner or (side.players[0] if season else None)
        await casualties.check_at_home(
            request, campaign, replace(side.banner, owner=owner), players
        )
    return (
        (settling.unchallenged(season, game), settling.notices(season, game))
        if season
        else ([], [])
    )
