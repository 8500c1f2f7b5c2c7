"""/campaign standings and /campaign history."""

from typing import Annotated

from bot.app.campaign import claims, lookup
from bot.app.campaign.standings import By, result_line
from bot.app.core.paging import Page, PageNumber
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.growth import tables as growth_tables
from bot.app.league.table import tables
from bot.present.campaign import Standing, standing_lines, standings_chart
from bot.present.card import Button, Call, Card, Choice, Menu, Strong
from bot.present.english import counted
from bot.store.campaign import claims as stored_claims
from bot.store.campaign import companies, results
from bot.store.campaign.results import Result

ROWS_A_PAGE = 15
RESULTS_A_PAGE = 10
NO_RESULTS = "No results yet. Finish a battle between two people, or use /campaign report."
NO_PLAYERS = "Nobody has joined yet. /campaign join enters a warband."


@command("campaign standings", "The league table, with a chart", heavy=True, repeatable=True)
async def show_standings(
    request: Request,
    campaign: lookup.Name = None,
    by: Annotated[By, Help("By warband unless you say player")] = "warband",
    page: PageNumber = None,
    turning: bool = False,
) -> Card:
    shown = await lookup.chosen(request, campaign)
    played = await results.of_campaign(request.db, shown.id)
    [rows] = await tables(request, shown, played, by)
    kept = await companies.of_campaign(request.db, shown.id)
    if shown.charter.growth:
        growth_tables.fill_in(rows, kept)
    leaf = Page.of(page, len(rows), ROWS_A_PAGE)
    placed = rows[leaf.start : leaf.stop]
    here = Call("campaign standings", {"campaign": shown.name, "by": by})
    other = "player" if by == "warband" else "warband"
    charter = shown.charter
    step, empty = ("Round", NO_PLAYERS) if charter.league else ("Result", NO_RESULTS)
    card = Card(
        f"{shown.name}: {'' if shown.running else 'final '}standings by {by}",
        [line for row in placed for line in standing_lines(row.place, row)] or [empty],
        footer=f"Points {charter.win}/{charter.draw}/{charter.loss} · "
        f"{counted(played.counting, 'result')} · {leaf}",
        buttons=[
            *leaf.buttons(here),
            Button(f"By {other}", here.but(by=other, turning=True)),
            *[lookup.organise(shown)] * lookup.runs(request, shown),
        ],
        files=standings_chart(shown.name, rows, step) if leaf.number == 1 else [],
        replaces=turning,
        data={"rows": [{by: row.name, **_row_data(row)} for row in rows]},
    )
    return growth_tables.added_to(card, kept)


@command("campaign history", "Every result of a campaign, newest first", repeatable=True)
async def history(
    request: Request,
    campaign: lookup.Name = None,
    page: PageNumber = None,
    turning: bool = False,
) -> Card:
    shown = await lookup.chosen(request, campaign)
    played = await results.count(request.db, shown.id)
    leaf = Page.of(page, played, RESULTS_A_PAGE)
    on_page = await results.newest(request.db, shown.id, leaf.start, leaf.size)
    logs = [Choice(f"Log of result {r.number}", str(r.battle)) for r in on_page if r.battle]
    card = Card(
        f"{shown.name}: history",
        [line for result in on_page for line in _history_lines(result)] or [NO_RESULTS],
        footer=f"{counted(played, 'result')} · {leaf}",
        buttons=leaf.buttons(Call("campaign history", {"campaign": shown.name})),
        menus=[Menu("Open a battle's log", logs, Call("battle log", fills="battle"))]
        if logs
        else [],
        replaces=turning,
        data={
            "results": [{"number": r.number, "battle": r.battle, "void": r.void} for r in on_page]
        },
    )
    waiting = await stored_claims.of_campaign(request.db, shown.id) if shown.running else []
    return claims.with_list(card, waiting)


def _row_data(row: Standing) -> dict[str, object]:
    tie_break = {"tie_break": row.tie_break[0]} if row.tie_break else {}
    means = dict(zip(("treasury", "cost"), row.means or (), strict=False))
    return {**row.numbers, "place": row.place, **tie_break, **means}


def _history_lines(result: Result) -> list[str]:
    unfought = "awarded" if result.summary.forfeit else "reported"
    source = f"battle {result.battle}" if result.battle else unfought
    source = "replaced" if result.summary.superseded else source
    heading = f"Result {result.number} · {result.summary.at[:10]} · {source}"
    return [Strong(f"{heading} · void" if result.void else heading), result_line(result.summary)]
