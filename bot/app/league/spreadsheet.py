"""The sheets of a campaign's export. A league's has its fixtures too."""

from collections.abc import Sequence

from bot.app.campaign.standings import By
from bot.app.core.request import Request
from bot.app.league import season as seasons
from bot.app.league.season import Season
from bot.app.league.table import tables
from bot.present.campaign import COLUMNS, Standing
from bot.present.english import listed
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Result
from bot.store.records import timestamp

Sheet = list[Sequence[str | int]]


async def sheets(
    request: Request, campaign: Campaign, played: Sequence[Result]
) -> dict[str, Sheet]:
    by_warband, by_player = await tables(request, campaign, played, "warband", "player")
    book = {
        "Warbands": _standings("warband", by_warband),
        "Players": _standings("player", by_player),
        "Results": _results(played),
    }
    if campaign.charter.league:
        season = await seasons.of(request.db, request.scope, campaign)
        book["Fixtures"] = _fixtures(season, request.time)
    return book


def _standings(by: By, rows: Sequence[Standing]) -> Sheet:
    headings = [column.capitalize() for column in (by, *COLUMNS, "place")]
    lines: Sheet = [[row.name, *row.numbers.values(), row.place] for row in rows]
    return [headings, *lines]


def _results(played: Sequence[Result]) -> Sheet:
    sides = [f"{heading} {side}" for side in (1, 2) for heading in ("Warband", "Players", "Losses")]
    awarded = "Winning player", "Forfeit"
    lines: Sheet = [["Result", "Date", *sides, "Winner", "Counts", "Kills 1", "Kills 2", *awarded]]
    for result in played:
        summary = result.summary
        row: list[str | int] = [result.number, summary.at[:10]]
        for side in summary.whole_sides:
            row += [side.banner.name, listed([player.name for player in side.players]), side.losses]
        nobody = "Neither" if summary.forfeit else "Draw"
        winner = (
            nobody if summary.winner is None else summary.whole_sides[summary.winner].banner.name
        )
        kills = [side.losses for side in reversed(summary.whole_sides)]
        victors = () if summary.winner is None else summary.whole_sides[summary.winner].players
        row += [winner, "void" if result.void else "yes", *kills]
        lines.append([*row, listed([p.name for p in victors]), "yes" if summary.forfeit else "no"])
    return lines


def _fixtures(season: Season, now: float) -> Sheet:
    lines: Sheet = [
        ["Round", "Deadline", "Scenario", "Field", "Player 1", "Player 2", "State", "Result"]
    ]
    for fixture in season.fixtures:
        of = season.round(fixture.round)
        names = [*(side.player.name for side in season.sides(fixture)), ""][:2]
        setting = timestamp(of.deadline), of.scenario, of.field
        result = season.settled.get(fixture.number, "")
        lines.append([of.number, *setting, *names, season.state(fixture, now), result])
    return lines
