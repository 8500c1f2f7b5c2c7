"""Starting a campaign by taps, and the organiser's panel that runs one."""

from dataclasses import replace

from bot import limits
from bot.app.campaign import claims, lookup
from bot.app.campaign.standings import result_line
from bot.app.core.menus import choosing
from bot.app.core.refusals import forward
from bot.app.core.registry import command
from bot.app.core.request import Person, Request
from bot.app.games import GAMES
from bot.app.league import season as seasons
from bot.app.league.season import Season
from bot.present.card import Button, Call, Card, Choice, Menu
from bot.present.english import counted
from bot.store import defaults
from bot.store.campaign import claims as stored_claims
from bot.store.campaign import results
from bot.store.campaign.campaigns import ROTATE
from rules.errors import Refusal
from rules.skirmish import PLAIN

_FORMATS = {
    "swiss": "a Swiss league",
    "round-robin": "a league of all against all",
    "open": "anyone plays anyone",
}
_WARBANDS = {"fresh": "fresh each game", "lasting": "the dead stay dead", "growth": "they grow"}
_SCENARIOS = {PLAIN: "always a rout", ROTATE: "another each round"}


@command("set-up-campaign", private=True, repeatable=True)
async def set_up(
    request: Request,
    game: str = "",
    format_: str = "swiss",
    bands: str = "fresh",
    scenario: str = PLAIN,
) -> Card:
    lookup.check_server(request)
    first = not game
    game = game or (await defaults.of(request.db, request.scope)).game
    chosen = {"format": format_, "bands": bands, "game": game, "scenario": scenario}
    offered = {"format": ("Format", _FORMATS), "bands": ("Warbands", _WARBANDS)}
    if format_ != "open" or bands == "growth":
        offered["game"] = "Game", {name: one.narrator.TITLE for name, one in GAMES.items()}
    if format_ != "open":
        offered["scenario"] = "Scenario", _SCENARIOS
    lines, menus = choosing("set-up-campaign", chosen, offered)
    terms: dict[str, object] = {option: chosen[option] for option in offered if option != "bands"}
    terms |= {} if bands == "fresh" else {bands: True}
    start = Button("Name it and start", Call("campaign start", terms, fills="name"), "primary")
    return Card("A new campaign", lines, menus=menus, buttons=[start], replaces=not first)


@command("organise", private=True, repeatable=True)
async def organise(request: Request, campaign: str | None = None, again: bool = False) -> Card:
    shown, db = await lookup.chosen(request, campaign), request.db
    lookup.check_organiser(request, shown)
    this = {"campaign": shown.name}
    newest = await results.newest(db, shown.id, 0, limits.MENU_CHOICES)
    lines = [f"{counted(await results.count(db, shown.id), 'result')}."]
    voids = [
        Choice(
            f"{'Restore' if r.void else 'Void'} {r.number}: {result_line(r.summary, 'player')}",
            f"{'restore' if r.void else 'void'} {r.number}",
        )
        for r in newest
        if not r.summary.superseded
    ]
    pick = Call("organise-pick", this, fills="pick")
    menus, buttons = [Menu("Void or restore a result", voids, pick)], []
    if shown.charter.league:
        season = await seasons.of(db, request.scope, shown)
        lines.insert(0, _progress(season))
        menus += _league_menus(season, pick) if shown.running else []
        pairing = (
            f"Pair round {len(season.rounds) + 1}",
            Call("campaign round", {**this, "seen": len(season.rounds)}),
        )
        buttons += [Button(*pairing, "primary")] * shown.running
        buttons.append(Button("Fixtures", Call("campaign fixtures", this)))
    for label in ("Standings", "History", "Export"):
        buttons.append(Button(label, Call(f"campaign {label.lower()}", this)))
    if shown.running:
        buttons.append(Button("End it", Call("campaign end", this), "danger"))
    else:
        buttons.append(Button("Reopen", Call("reopen-campaign", {"campaign": shown.id})))
        buttons.append(Button("Delete", Call("campaign delete", this), "danger"))
    buttons.append(Button("Refresh", Call("organise", {**this, "again": True})))
    card = Card(
        f"Organising {shown.name}", lines, menus=[m for m in menus if m.choices], buttons=buttons
    )
    waiting = await stored_claims.of_campaign(db, shown.id) if shown.running else []
    # Discord has five rows, and the buttons need two.
    card = replace(card, menus=card.menus[: 3 - bool(waiting)])
    return replace(claims.with_list(card, waiting), replaces=again)


@command("organise-pick", repeatable=True)
async def organise_pick(request: Request, campaign: str, pick: str) -> Card:
    """Hand on to the command that the organiser would have typed."""
    what, number = pick.split()[0], int(pick.split()[1])
    if what in ("void", "restore"):
        options = {"campaign": campaign, "result": number, "restore": what == "restore"}
        return await forward(request, Call("campaign void", options))
    season = await seasons.chosen(request, campaign)
    fixture = season.still_open(number) if what == "forfeit" else None
    entrant = season.entrants.get(number)
    if fixture:
        entrant = min(season.sides(fixture), key=lambda side: side.player.erased)
    if entrant is None:
        raise Refusal("They have already left.", "out-of-date")
    options = {"campaign": campaign, "player": Person(entrant.player.id, entrant.player.name)}
    if fixture:
        return await forward(request, Call("campaign forfeit", {**options, "round": fixture.round}))
    return await forward(request, Call("campaign leave", options))


def _progress(season: Season) -> str:
    players = counted(len(season.playing), "player")
    if not season.rounds:
        return f"Sign-up is open, with {players}."
    return (
        f"Round {len(season.rounds)}: {players}, {counted(len(season.unplayed), 'game')} unplayed."
    )


def _league_menus(season: Season, pick: Call) -> list[Menu]:
    games = [
        Choice(f"Round {f.round}: {season.title(f)}", f"forfeit {f.number}")
        for f in season.unplayed
    ]
    players = [Choice(f"Drop {one.player.name}", f"drop {one.number}") for one in season.playing]
    return [
        Menu("Award an unplayed game", games[-limits.MENU_CHOICES :], pick),
        Menu("Drop a player", players[: limits.MENU_CHOICES], pick),
    ]
