"""A campaign's chronicle, made from its export, so that a file gives the same one."""

from collections.abc import Iterator, Sequence

from bot.app.campaign.standings import standings
from bot.app.league.season import Season
from bot.app.league.table import league_table
from bot.present import growth
from bot.present.campaign import Standing, standings_chart
from bot.present.english import counted, grouped, listed, long_date
from bot.present.lookback.page import Block, Entries, Heading, Page, Picture, Table
from bot.present.lookback.voice import Voice, spelled
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Result, Showing, Summary
from bot.store.transfer.exports import CampaignExport
from rules.growth.company import Company, Veteran

# A busier day or round runs on in another paragraph.
GAMES_A_PARAGRAPH = 4


def page(export: CampaignExport, played: Sequence[Result]) -> Page:
    charter, counting = export.charter, [result for result in played if not result.void]
    rows = _table(export, counting)
    leaders = listed([row.name for row in rows if row.place == 1 and row.played])
    kind = "league" if charter.league else "campaign"
    top = f"{leaders} {'led' if export.running else 'finished on top'}"
    told = (
        f"After {counted(len(counting), 'result')}, {top}." if leaders else "Nobody has yet played."
    )
    return Page(
        charter.name,
        f"A {kind}, begun on {long_date(charter.started)}. {told}",
        [*_standings(rows, export), *_games(export, counting), *_companies(export)],
        "Told by Skirmish Referee from the results that count.",
    )


def _table(export: CampaignExport, played: Sequence[Result]) -> list[Standing]:
    charter = export.charter
    if charter.league is None:
        return standings(charter, played, "warband")
    campaign = Campaign(0, None, export.running, charter)
    entrants = {one.entrant.number: one.entrant for one in export.entrants}
    season = Season(
        campaign, charter.league, entrants, export.rounds, export.fixtures, {}, {}, {}, ()
    )
    return league_table(season, played, "warband")


def _standings(rows: Sequence[Standing], export: CampaignExport) -> Iterator[Block]:
    if not rows:
        return
    yield Heading("The standings")
    lines = [[f"{r.place}. {r.name}", *map(str, (r.won, r.drawn, r.lost, r.points))] for r in rows]
    yield Table([["Warband", "Won", "Drew", "Lost", "Points"], *lines])
    for chart in standings_chart("Points", rows, "Round" if export.charter.league else "Result"):
        yield Picture("standings.png", chart.make(), chart.alt)


def _games(export: CampaignExport, played: Sequence[Result]) -> Iterator[Block]:
    voice, rounds = Voice(export.charter.name), {one.number: one.round for one in export.fixtures}
    deaths = _deaths(export)

    def occasion(game: Summary) -> str:
        return f"Round {rounds[game.fixture]}" if game.fixture in rounds else long_date(game.at)

    games = [result.summary for result in played]
    games.sort(key=lambda game: rounds.get(game.fixture or 0, 0))
    names = {one.entrant.number: one.entrant.player.name for one in export.entrants}
    byes = grouped((names[f.first], f"Round {f.round}") for f in export.fixtures if not f.second)
    fought = grouped((game, occasion(game)) for game in games)
    numbered = [f"Round {number}" for number in sorted({*rounds.values()})]
    for heading in (one for one in dict.fromkeys([*numbered, *fought]) if one in {*byes, *fought}):
        yield Heading(heading)
        of_it = fought.get(heading, ())
        told = [" ".join([_game(voice, game), *deaths.get(game.aftermath, ())]) for game in of_it]
        told += [f"{name} had a bye." for name in byes.get(heading, ())]
        for start in range(0, len(told), GAMES_A_PARAGRAPH):
            yield " ".join(told[start : start + GAMES_A_PARAGRAPH])


def _game(voice: Voice, game: Summary) -> str:
    first, second = game.whole_sides[:: -1 if game.winner else 1]
    parts = {"a": _led(first), "b": _led(second)}
    if game.forfeit:
        both = game.winner is None
        return voice.say(
            "{a} and {b} both forfeited." if both else "{b} forfeited to {a}.", **parts
        )
    parts |= {"lost": spelled(first.losses), "felled": spelled(second.losses)}
    if game.winner is None:
        ways = "{a} drew with {b}, losing {lost} and felling {felled}.", "{a} and {b} drew."
        return voice.say(*ways, **parts)
    return voice.say(
        "{a} beat {b}, felling {felled} and losing {lost}.",
        "{b} went down to {a}, who lost {lost} and felled {felled}.",
        "{a} got the better of {b}, at a cost of {lost} to the enemy's {felled}.",
        **parts,
    )


def _led(side: Showing) -> str:
    players = listed([player.name for player in side.players])
    return f"{side.banner.name} ({players})" if players else side.banner.name


def _deaths(export: CampaignExport) -> dict[str, list[str]]:
    """A sentence for each warband that buried anyone, by the game's aftermath."""
    buried = []
    for ledger in (company.ledger for company in export.companies):
        names = growth.names_in(ledger)
        for aftermath in ledger.aftermaths().values():
            if dead := [names[deed.figure] for deed in aftermath.deeds if deed.fate == "dead"]:
                buried.append((f"{ledger.name} buried {listed(dead)}.", aftermath.game))
    return grouped(buried)


def _companies(export: CampaignExport) -> Iterator[Block]:
    if export.companies:
        yield Heading("The warbands")
    for kept in export.companies:
        company = Company.of(kept.ledger)
        yield Heading(f"{company.name}, of {kept.owner.name}", 3)
        figures = sorted(company.figures, key=lambda one: (one.dead, -one.kills, -one.games))
        careers = grouped((one.name, _career(one)) for one in figures)
        yield Entries([(listed(names), career) for career, names in careers.items()])


def _career(figure: Veteran) -> str:
    deeds = [f"fought in {spelled(figure.games, 'game')}" if figure.games else "never fought"]
    deeds += [f"felled {spelled(figure.kills)}"] * bool(figure.kills)
    deeds += [f"earned {spelled(len(figure.advances), 'advance')}"] * bool(figure.advances)
    return f"{listed(deeds + ['died'] * figure.dead)}."
