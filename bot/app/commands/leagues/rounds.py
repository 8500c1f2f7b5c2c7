"""/campaign round and fixtures, and Pair again: pairing a round, and chasing its games."""

from dataclasses import replace
from typing import Annotated

from bot import limits
from bot.app.campaign import lookup, oversight
from bot.app.core.questions import Question
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import grounds
from bot.app.league import cards, entries, rounds
from bot.app.league import season as seasons
from bot.pairings.history import Pairing
from bot.present.card import Button, Call, Card
from bot.present.english import counted, some_of
from rules.errors import Refusal

_ROUNDS = (1, limits.LEAGUE_ROUNDS)


@command("campaign round", "Close a league's sign-up, and post the next round's pairings")
async def next_round(
    request: Request,
    campaign: lookup.Name = None,
    after: int | None = None,
    seen: int | None = None,
) -> Card:
    """Pair a round. `after` is the one whose unplayed games the organiser has agreed to leave.

    `seen` is the latest round when a button was drawn.
    """
    season = await seasons.chosen(request, campaign)
    lookup.check_organiser(request, lookup.still_running(season.campaign))
    latest = len(season.rounds)
    if {after, seen} - {None, latest}:
        raise Refusal(f"That has already been done: round {latest} is paired.")
    if len(season.playing) < 2:
        raise Refusal(
            f"A round needs two players, and {season.name} has {len(season.playing)}. "
            "/campaign join enters one."
        )
    new = rounds.following(request, season)
    if not (new and (pairs := await rounds.pairings(request, season, new))):
        raise Question(
            f"{season.name} has had its last round.",
            Button("End the league", Call("campaign end", {"campaign": season.name})),
        )
    unplayed = [season.title(f) for f in season.unplayed if f.round == latest]
    if unplayed and after is None:
        raise Question(
            f"Round {latest} has {counted(len(unplayed), 'unplayed game')}: {some_of(unplayed)}.\n"
            "If you go on, they score nothing until they are played or forfeited.",
            Button(
                f"Pair round {latest + 1} anyway",
                request.call.but(campaign=season.name, after=latest),
            ),
            *await cards.pair_again(request, season, latest),
        )
    await request.db.write(
        *await entries.mortal(request, season), *rounds.opening(request, season, new, pairs)
    )
    season = await seasons.by_id(request, season.campaign.id)
    card = await cards.round_card(request, season, season.round(latest + 1))
    paired = (side for fixture in season.of_round(latest + 1) for side in season.sides(fixture))
    return replace(
        card,
        ping=[side.player.id for side in paired],
        reminds=True,
        files=grounds.preview(season.league.ground),
    )


@command("pair-again", repeatable=True)
async def pair_again(request: Request, campaign: int, round_: int, seen: str = "") -> Card:
    """Pair a round from the present table and entrants, by the lot that it first had."""
    season = await seasons.by_id(request, campaign)
    lookup.check_organiser(request, lookup.still_running(season.campaign))
    again = season.round(round_)
    if not await rounds.untouched(request, season, round_):
        raise Refusal(f"Round {round_} can't be paired again: play has begun in it.", "out-of-date")
    if len(season.playing) < 2 or not (pairs := await rounds.pairings(request, season, again)):
        raise Refusal(f"{season.name} has nobody left to pair in round {round_}.")
    changes, moved = rounds.repairing(season, round_, pairs)
    if not changes:
        raise Refusal(f"The pairings of round {round_} come out the same, so they stand.", "same")
    own = season.entrant(request.user.id)
    if own and own.number in moved and Pairing(own.number) in pairs:
        others = [season.entrants[n].player for n in moved if n != own.number]
        lines = [f"Pair round {round_} of {season.name} again, with a bye for {own.player.name}."]
        involved = [request.user.id]
        if asking := oversight.ask(
            request, season.campaign, request.call, lines, others, involved, seen
        ):
            return asking
    await request.db.write(*changes)
    season = await seasons.by_id(request, campaign)
    card = await cards.round_card(request, season, again)
    players = (season.entrants[number].player for number in moved if number in season.entrants)
    return replace(
        card,
        lines=[f"{request.user.name} has paired this round again.", *card.lines],
        ping=[player.id for player in players if not player.erased],
        settles=Card(f"Round {round_} has been paired again"),
    )


@command("campaign fixtures", "A league round's games: played, running and overdue")
async def fixtures(
    request: Request,
    round_: Annotated[int | None, Help("The latest if left out", between=_ROUNDS)] = None,
    campaign: lookup.Name = None,
) -> Card:
    season = await seasons.chosen(request, campaign)
    if season.rounds or round_:
        return await cards.round_card(request, season, season.round(round_))
    return Card(
        f"{season.name}: sign-up",
        [f"{one.player.name}: {one.warband}" for one in season.playing] or ["Nobody has joined."],
        footer="The organiser's /campaign round pairs round 1",
        buttons=cards.sign_up(season.campaign) if season.campaign.running else [],
        data={"round": 0, "fixtures": []},
    )
