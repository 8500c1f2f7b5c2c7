"""Settling a fixture without a battle: by a report, or by a forfeit."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.app.campaign import casualties, claims, lookup, scoring
from bot.app.campaign.standings import result_line
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.app.growth import aftermaths, books
from bot.app.league.season import Season
from bot.present.card import Button, Call, Card, Notice
from bot.store import battles, challenges
from bot.store.campaign import companies, leagues
from bot.store.campaign.claims import Claim, Death
from bot.store.campaign.leagues import Entrant, Fixture
from bot.store.campaign.results import Banner, Showing, Summary
from bot.store.engine.database import Change
from bot.store.records import Member, timestamp
from bot.store.warbands import Warband
from rules.errors import Refusal

Winner = Literal[0, 1] | None


class Unfinished(NamedTuple):
    """A fixture's battle that is running or has a waiting result, with its lasting deaths."""

    battle: int | None = None
    sides: Sequence[Showing] = ()
    # The referee saw a remote battle's, so they stand.
    remote: tuple[Death, ...] = ()
    at_table: tuple[Death, ...] = ()

    def dead_of(self, player: Member) -> list[str]:
        """The ids of a player's dead that stand."""
        return [d.figure for d in self.remote if self.sides[d.side].players[0].id == player.id]


class Settled(NamedTuple):
    game: Summary
    changes: list[Change]
    dead: list[Death]
    # For any deaths at a table, which wait for their owners.
    claim: Claim | None


def between(season: Season, one: Member, other: Member, number: int | None) -> Fixture:
    """Their oldest unplayed fixture, unless a button has named one."""
    lookup.still_running(season.campaign)
    theirs = [
        fixture
        for fixture in season.fixtures
        if season.plays_in(fixture, one.id) and season.plays_in(fixture, other.id)
        if number in (None, fixture.number)
    ]
    if not theirs:
        raise Refusal(
            f"Only fixtures score in {season.name}, and {one.name} and {other.name} have none. "
            "/campaign fixtures lists them."
        )
    unplayed = (fixture for fixture in theirs if fixture.number not in season.settled)
    return season.still_open(next(unplayed, theirs[-1]).number)


async def registered(
    request: Request, season: Season, fixture: Fixture, entrant: Entrant
) -> Warband:
    if band := await _fielded(request, season, entrant):
        return band
    raise Question("That opponent has been erased.", walkover(season, fixture, "Take the win"))


async def _fielded(request: Request, season: Season, entrant: Entrant) -> Warband | None:
    if season.campaign.charter.growth:
        own = await companies.owned(request.db, season.campaign.id, entrant.player.id)
        return books.as_warband(own[0]) if own else None
    rosters = await leagues.rosters(request.db, season.campaign.id, entrant.number)
    return rosters.fielded if rosters else None


async def unable(request: Request, season: Season, fixture: Fixture) -> list[Entrant]:
    """Those of a fixture who have been erased, or have nobody left to field."""
    found = []
    for entrant in season.sides(fixture):
        band = await _fielded(request, season, entrant)
        alive = band and await casualties.living(request, season.campaign, band)
        found += [] if alive and alive[0].recruits else [entrant]
    return found


def walkover(season: Season, fixture: Fixture, label: str) -> Button:
    """The button that settles a fixture which one side can't play."""
    options = {"campaign": season.campaign.id, "fixture": fixture.number}
    return Button(label, Call("walkover", options))


def in_order(season: Season, fixture: Fixture, game: Summary) -> Summary:
    """A reported game as the fixture's result, with its sides the same way round."""
    game = replace(game, fixture=fixture.number)
    if game.sides[0].players[0].id == season.entrants[fixture.first].player.id:
        return game
    winner: Winner = None if game.winner is None else 0 if game.winner else 1
    return replace(game, sides=(game.sides[1], game.sides[0]), winner=winner)


def forfeit(request: Request, season: Season, fixture: Fixture, winner: int | None) -> Summary:
    """A forfeit's result. `winner` is an entrant's number, or None for a double loss."""
    first, second = (
        Showing(Banner(one.warband), (one.player,), 0) for one in season.sides(fixture)
    )
    side: Winner = None if winner is None else 0 if winner == fixture.first else 1
    return Summary(timestamp(request.time), (first, second), side, fixture.number, forfeit=True)


async def unfinished(request: Request, season: Season, fixture: Fixture) -> Unfinished:
    if season.campaign.charter.growth:  # the result that counts has its own aftermath
        cut_short = season.played_out(fixture) or season.fighting.get(fixture.number)
        return Unfinished(cut_short.battle if cut_short else None)
    if claim := season.played_out(fixture):
        return Unfinished(claim.battle, claim.summary.sides, at_table=claim.dead)
    if (fight := season.fighting.get(fixture.number)) is None:
        return Unfinished()
    entered = zip(fight.banners, season.sides(fixture), strict=True)
    sides = [Showing(banner, (entrant.player,), 0) for banner, entrant in entered]
    [(_, state)] = await battles.last_states(request.db, [fight.battle])
    dead = casualties.fallen_in(season.campaign, Summary("", (sides[0], sides[1]), None), state)
    if state.mode == "remote":
        return Unfinished(fight.battle, sides, remote=dead)
    return Unfinished(fight.battle, sides, at_table=dead)


def settle(
    request: Request,
    season: Season,
    game: Summary,
    so_far: Unfinished,
    *,
    named: Sequence[Death] = (),
    agreed: Collection[Death] = (),
) -> Settled:
    """What makes this the fixture's result, with the deaths of any battle that it cuts short."""
    bereaved = {death.side for death in (*so_far.remote, *so_far.at_table)}
    first, second = (
        replace(ours, banner=so_far.sides[side].banner) if side in bereaved else ours
        for side, ours in enumerate(game.sides)
    )
    dead = [*named, *so_far.remote, *(death for death in so_far.at_table if death in agreed)]
    game = casualties.with_dead(replace(game, sides=(first, second)), dead)
    changes = [
        *scoring.counted(request.scope, season.campaign, game, None),
        *unchallenged(season, game),
    ]
    doubtful = tuple(
        death
        for death in so_far.at_table
        if death.figure not in game.sides[death.side].dead and claims.players(game, [death.side])
    )
    claim = None
    if needs := tuple(sorted({death.side for death in doubtful})):
        claim = claims.new(
            request, season.campaign, game, needs=needs, at_table=doubtful, counted=True
        )
        changes.append(claims.filed(claim))
    return Settled(game, changes, list(dict.fromkeys(dead)), claim)


async def forfeited(
    request: Request, season: Season, fixture: Fixture, winner: int | None
) -> Settled:
    game, grown = await _with_its_casualties(
        request, season, forfeit(request, season, fixture, winner)
    )
    settled = settle(request, season, game, await unfinished(request, season, fixture))
    return settled._replace(changes=[*settled.changes, *grown])


async def _with_its_casualties(
    request: Request, season: Season, game: Summary
) -> tuple[Summary, list[Change]]:
    """Where warbands grow, a forfeit spares nobody who fell in a battle that it cuts short.

    At a table, where either player can mark them, that holds only for whoever gives it up.
    """
    fight = season.fighting.get(game.fixture or 0)
    if not (fight and season.campaign.charter.growth):
        return game, []
    [(_, state)] = await battles.last_states(request.db, [fight.battle])

    def bereaved(side: int) -> Showing:
        ours = replace(game.sides[side], banner=fight.banners[side])
        seen = state.mode == "remote" or game.side_of(request.user.id) == side
        return replace(ours, dead=aftermaths.with_deeds(ours, state, side).dead if seen else ())

    cut_short = replace(game, sides=(bereaved(0), bereaved(1)))
    if not any(side.dead for side in cut_short.sides):
        return game, []
    return await aftermaths.thrown(request, season.campaign, cut_short)


def unchallenged(season: Season, game: Summary) -> list[Change]:
    """What ends any challenge that waits for a result's fixture."""
    waiting = season.challenged.get(game.fixture or 0)
    return [challenges.withdraw(waiting[0])] if waiting else []


def notices(season: Season, game: Summary) -> list[Notice]:
    """The notice for any battle that was being fought for the fixture."""
    if (battle := season.fighting.get(game.fixture or 0)) is None:
        return []
    return [scoring.uncounted(f"This fixture of {season.name} has been settled", battle)]


def announced(card: Card, season: Season, games: Sequence[Settled]) -> Card:
    """The card with these results and their deaths, and the question of any that wait."""
    for game, _, dead, claim in games:
        line = result_line(game, by="player" if game.forfeit else "warband")
        lines = [*([line] if line != card.title else []), *claims.dead_lines(game, dead)]
        if game.forfeit and game.aftermath:
            lines.append("Those who had fallen have thrown for their fates: see each Ledger.")
        elsewhere = [*card.elsewhere, *notices(season, game)]
        card = replace(card, lines=[*card.lines, *lines], elsewhere=elsewhere)
        card = claims.added_to(card, season.campaign, claim, claims.WAITING) if claim else card
    return card
