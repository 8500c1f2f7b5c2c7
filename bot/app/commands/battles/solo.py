"""The buttons of play against the computer: Play the referee, Next level, Rematch and Continue."""

from dataclasses import replace
from functools import partial
from typing import Final

from bot import limits
from bot.app import warbands
from bot.app.battle import current, replies
from bot.app.battle.seating import seating_of
from bot.app.battle.seating.solo import PLAY
from bot.app.core.questions import Question
from bot.app.core.refusals import forward
from bot.app.core.registry import command
from bot.app.core.request import NewThread, Request
from bot.app.games import GAMES
from bot.app.house import read_house
from bot.app.opening import allying, starting
from bot.app.opening.channel import check_nobody_waits, refuse_if_running
from bot.present.card import Button, Call, Card
from bot.store import battles, defaults
from bot.store.campaign import results
from bot.store.campaign.results import Banner
from bot.store.challenges import Terms
from bot.store.records import timestamp
from bot.store.warbands import Warband
from rules.alliance import Alliance, side_of
from rules.computer import LEVELS
from rules.errors import Refusal
from rules.games import Start
from rules.muster import GameName
from rules.skirmish import EDITION

LOOKED_AT = 60
DAY_SECONDS = 24 * 3600


@command("play-the-referee")
async def play_the_referee(request: Request) -> NewThread:
    """Start the first battle of the ladder."""
    game = (await defaults.of(request.db, request.scope)).game
    call = Call("play-rung", {"game": game, "rung": 0})
    return NewThread(
        f"{request.user.name} v the referee",
        partial(forward, call=call),
        subject=("solo", request.user.id),
        unless=check_room if request.place.threads else None,
    )


@command("play-rung")
async def play_rung(
    request: Request, game: GameName, rung: int, house: str = "", anyway: bool = False
) -> Card:
    previous = await current.latest(request)
    refuse_if_running(previous)
    await check_nobody_waits(request, previous, anyway=anyway)
    if game not in GAMES or not 0 <= rung < len(GAMES[game].ladder):
        raise Question("That level is no longer there.", PLAY, key="out-of-date")
    level, scenario, sides, field = GAMES[game].ladder[rung]
    ours, theirs = ({band.name: band for band in warbands.balanced()}[name] for name in sides)
    rules = {**(await defaults.of(request.db, request.scope)).house, **read_house(house, game)}
    terms = Terms(game, "remote", rules, ours, theirs.name, field, "", None)
    terms = replace(terms, scenario=scenario, rival=theirs, computer=level)
    return await starting.begin(request, terms, [request.user], previous)


@command("play-again")
async def play_again(request: Request, battle: int, level: str, anyway: bool = False) -> Card:
    """Start from the sides as that battle drew them up, whatever has changed since."""
    played = await current.shown(request, battle)
    if not played.sides_of(request.user.id):
        raise Question("That was someone else's battle. You can start your own.", PLAY)
    previous = await current.latest(request)
    refuse_if_running(previous)
    await check_nobody_waits(request, previous, anyway=anyway)
    [first] = await battles.entries(request.db, played.id, 1, 1)
    if not isinstance(first.action, Start) or level not in LEVELS:
        raise Refusal("That battle can't be played again. /battle start begins another.")
    if first.action.resumed:
        return await starting.resume(request, first.action.battle, level, previous)
    ready = replace(first.action.battle, edition=EDITION)
    stakes = await results.stakes(request.db, played.id)
    if stakes and stakes.allies:
        players = [
            replace(p, name=f"Referee ({level})", level=level) if p.level else p
            for p in played.players
        ]
        # The others weren't asked, so the battle must not have to wait for them.
        me, friends = played.player(request.user.id), played.sides_of(request.user.id)
        away = [b for b in ready.bands if side_of(b) in friends and me not in played.brought(b)]
        ready = replace(ready, alliance=replace(ready.alliance or Alliance(), trusting=tuple(away)))
        fresh = allying.Fresh(ready, [*stakes.banners, *stakes.allies], players, None)
        why = f"The same allies fight again, and {request.user.name} may act for any who are away."
        return await allying.start_afresh(request, fresh, previous, why)
    ours, theirs = stakes.banners if stakes else map(Banner, ready.sides)
    band = Warband(ours.name, ready.game, ())
    mode: Final = "table" if ready.mode == "table" else "remote"
    terms = Terms(ready.game, mode, {}, band, theirs.name, "", "", None, computer=level)
    mustered = starting.Muster(ready, (ours, theirs), ())
    return await starting.begin(request, terms, [request.user], previous, mustered)


@command("continue", repeatable=True)
async def resume(request: Request) -> Card:
    battle = await current.running(request)
    seating_of(battle).check_seated(request)
    if not seating_of(battle).computer_due:
        raise current.moved_on("The referee has already played its turn.")
    if battle.revision == 1:
        card = await replies.status(request, battle, first=True)
        return replace(card, unanswered=Card("", seating_of(battle).seats()))
    card = Card("The referee's turn", footer=replies.footer(battle.state))
    return replace(await replies.in_play(request, battle, card), unanswered=Card(""))


async def check_room(request: Request) -> None:
    """Refuse someone who would fill the channel with threads, one for each of these games."""
    played = await battles.played_by(
        request.db, request.user.id, request.scope, request.place.channel, LOOKED_AT
    )
    # Only recent ones, since a battle whose thread was deleted can never be ended.
    since = timestamp(request.time - DAY_SECONDS)
    recent = [battle for battle, _, at in played if at > since and battle.running]
    if sum(battle.computer is not None for battle in recent) >= limits.SOLO_THREADS:
        raise Question(
            f"You have {limits.SOLO_THREADS} battles against the referee running here. "
            "Finish one, abandon it with /battle end, or try again tomorrow.",
            Button("Your games", Call("games")),
        )
