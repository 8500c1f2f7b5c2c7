"""Keeping a remote battle moving: standing orders, and what its clock allows."""

from dataclasses import replace
from typing import Annotated

from bot import limits
from bot.app.battle import clock, consent, current, replies
from bot.app.battle.run import Run
from bot.app.battle.seating import seating_of
from bot.app.commands import suggestions
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.reading.naming import side_named
from bot.present.card import Card
from bot.present.english import counted, day_and_time, listed, span
from bot.store import clocks
from bot.store.records import Battle, Clock, ids, timestamp
from rules.alliance import side_of
from rules.errors import Refusal
from rules.skirmish import Finish, Outcome, opponent


@command("battle standing", "Have the referee play your shooting phases as they come", acts=True)
async def standing(
    request: Request,
    fire: Annotated[bool, Help("Fire at will: every shooter at its nearest target")],
    side: Annotated[str | None, Help("Whose order; yours if left out", suggestions.sides)] = None,
) -> Card:
    battle = await current.running(request)
    if not GAMES[battle.state.game].has_board(battle.state):
        raise Refusal("Only a remote battle on a board has shooting phases to play.")
    seating_of(battle).check_seated(request)
    sides = [side_named(side, battle.state)] if side else battle.sides_of(request.user.id)
    if not sides:
        raise Refusal("Say whose order it is, with side.")
    for ordered in sides:
        seating_of(battle).check_side(request, ordered)

    own = seating_of(battle).own_bands(request)
    bands = [band for band in own if side_of(band) in sides] or sides
    if battle.state.alliance and not own and battle.sides_of(request.user.id):
        raise Refusal("You have conceded. Allies, on the last card, brings you back.")
    run = Run(request, battle)
    run.set_firing(sorted({*battle.firing, *bands} if fire else {*battle.firing} - {*bands}))
    run.fire_at_will()
    await run.commit()
    who = listed([battle.state.bands[band] for band in bands])
    order = f"{who} will fire at will" if fire else f"{who} will wait for orders to fire"
    if run.entries:
        return await replies.after_run(run, lead=[f"{order}."])
    how = ["Hold fire, on /status, ends that."] if fire else []
    card = Card(order, how, footer=replies.footer(battle.state))
    return await replies.in_play(request, run.battle, card)


@command("battle time", "Grant more time for this phase of a battle with a clock")
async def time(
    request: Request,
    hours: Annotated[
        int | None, Help("A whole phase's time if left out", between=(1, limits.CLOCK_HOURS))
    ] = None,
) -> Card:
    battle, ticking = await _timed(request)
    hours = hours or ticking.hours
    seating, more = seating_of(battle), f"{counted(hours, 'hour')} more"
    side = seating.must_agree(request)
    if side is not None and opponent(side) in battle.state.waiting_on:
        return await consent.ask(request, battle, side, [f"{more} for this phase."])
    ticking = clock.extended(ticking, hours, request.time)
    await request.db.write(clocks.set_clock(battle.id, ticking))
    return Card(
        f"{request.presser.name} grants {more}",
        [f"This phase now runs until {day_and_time(ticking.deadline)}."],
        ping=ids(seating.awaited(), but=request.presser.id),
        data={"deadline": timestamp(ticking.deadline)},
    )


@command("play-for-them", acts=True)
async def play_for_them(request: Request) -> Card:
    battle, ticking = await _timed(request)
    mine = battle.sides_of(request.user.id)
    awaited = seating_of(battle).awaited()
    # An ally who has finished may move their side on too.
    excused = mine if request.user.id in ids(awaited) else ()
    late = next((side for side in battle.state.waiting_on if side not in excused), None)
    if late is None:
        raise Refusal("The battle is waiting for you, and nobody else.")
    if request.time < ticking.deadline:
        raise Refusal(
            f"{battle.state.sides[late]} still have {span(ticking.deadline - request.time)}."
        )
    run = Run(request, battle)
    run.play_for(late)
    run.fire_at_will()
    await run.commit()
    why = f"Time ran out, so the referee played for {battle.state.sides[late]}."
    card = await replies.after_run(run, lead=[why])
    return replace(
        card, ping=list(dict.fromkeys([*card.ping, *ids(p for p in awaited if late in p.sides)]))
    )


@command("claim-win", acts=True)
async def claim_win(request: Request) -> Card:
    battle, _ = await _timed(request)
    mine = battle.sides_of(request.user.id)
    loser = next((side for side in clock.forfeited(battle) if opponent(side) in mine), None)
    if loser is None:
        raise Refusal(
            "The win can be claimed by a player whose opponent has missed two phases running."
        )
    run = Run(request, battle)
    run.play(Finish(Outcome(opponent(loser), "forfeit")))
    await run.commit()
    return await replies.after_run(run)


async def _timed(request: Request) -> tuple[Battle, Clock]:
    battle = await current.running(request)
    seating_of(battle).check_seated(request)
    if battle.clock is None:
        raise Refusal("This battle has no clock. One is agreed with /battle start clock.")
    return battle, battle.clock
