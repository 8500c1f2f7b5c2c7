"""Joining a battle as an ally, and what allies say to each other."""

from dataclasses import replace

from bot.app import warbands
from bot.app.battle import consent, costs, current, replies
from bot.app.battle.acting import act
from bot.app.battle.seating import seating_of
from bot.app.core.questions import which_side
from bot.app.core.refusals import forward
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.opening import allying
from bot.present.card import Button, Call, Card, Choice, Menu, Moment
from bot.present.english import counted
from bot.present.house import written
from bot.store.records import Battle
from bot.store.requests import BOTH
from rules.allies import AllyStep
from rules.errors import Refusal
from rules.skirmish import SIDES


async def join(request: Request, battle: Battle, side: int | None, warband: str) -> Card:
    """Bring a warband, once each side that has people on it agrees."""
    _check_unseated(request, battle)
    if battle.computer:
        side = seating_of(battle).seat_for(side)
    if side is None:
        await allying.as_it_began(request, battle)
        raise which_side(f"Which side do {warband} join?", request.call, battle.state.sides)
    name, sides = await warbands.side_name(request, warband, "A name"), battle.state.sides
    fresh = await allying.with_ally(request, battle, side, name)
    ally = fresh.banners[-1]
    brings = f"{ally.name}, {counted(len(fresh.ready.band(ally.band)), 'figure')}"
    if not request.approver:
        # As one line, which is all that is passed on to the second side.
        joins = f"Join {sides[side]} as an ally, with {brings}, and start the battle afresh."
        lines = ["\n".join([joins, *costs.lines(fresh.ready)])]
        asking = replace(request, call=request.call.but(side=sides[side]))
        return await consent.ask(asking, battle, side if battle.computer else BOTH, lines)
    why = f"{request.user.name} joins {sides[side]}."
    return await allying.start_afresh(request, fresh, battle, why)


@command("pick-ally", private=True, repeatable=True)
async def pick_ally(request: Request) -> Card:
    battle = await current.running(request)
    _check_unseated(request, battle)
    await allying.as_it_began(request, battle)
    state, computer = battle.state, battle.computer.sides if battle.computer else ()
    offered = await warbands.offered(request, request.user.id, state.game)
    pick = Call("battle join", at=Moment(battle.id))
    return Card(
        "Join as an ally",
        [
            "You order your own warband, and share your side's phases and its result.",
            *costs.lines(state),
        ],
        menus=[
            Menu(
                f"Join {state.sides[side]} with…",
                [Choice(name, name) for name in offered],
                replace(pick.but(side=state.sides[side]), fills="warband"),
            )
            for side in SIDES
            if side not in computer
        ],
    )


@command("suit-the-size")
async def suit_the_size(request: Request) -> Card:
    """Start afresh with the house rule that we suggest for a larger battle."""
    seating = seating_of(battle := await current.running(request))
    seating.check_seated(request)
    if not (house := seating.game.for_its_size(battle.state)):
        raise current.moved_on("This battle already has that.")
    fresh = await allying.with_house(request, battle, house)
    if (side := seating.must_agree_to_drop(request)) is not None:
        return await consent.ask(request, battle, side, [f"Start afresh, with {written(house)}."])
    return await allying.start_afresh(
        request, fresh, battle, f"It starts afresh, with {written(house)}."
    )


@command("allies", private=True, repeatable=True)
async def allies(request: Request) -> Card:
    battle = await _allied(request)
    alliance, bands, at = battle.state.alliance, _brought(request, battle), Moment(battle.id)
    away = alliance and {*bands} & {*alliance.trusting, *alliance.yielded}
    trust = Call("trust-allies", {"trusts": not away}, at)
    return Card(
        "You and your allies",
        [
            *seating_of(battle).seats(),
            "",
            "If you let them, your allies can order your figures once their own have finished.",
            "If you concede, they play on with your figures, and you share their result.",
        ],
        buttons=[
            Button("Only I act for me" if away else "Let my allies act for me", trust, "primary"),
            Button("Concede", Call("battle end", {"result": "concede"}, at), "danger"),
        ],
        footer=replies.footer(battle.state),
    )


@command("trust-allies")
async def trust_allies(request: Request, trusts: bool) -> Card:
    battle = await _allied(request)
    step = AllyStep("trusts" if trusts else "returns", _brought(request, battle))
    return await act(request, battle, step)


@command("agree", repeatable=True)
async def agree(request: Request, offer: str) -> Card:
    battle = await _allied(request)
    if not (battle.state.alliance and battle.state.alliance.offer == offer):
        raise current.moved_on("That proposal has lapsed.")
    ends = {f"win {side}": {"result": "win", "side": battle.state.sides[side]} for side in SIDES}
    ends |= {"agreement": {"result": "draw"}, "abandoned": {"result": "abandon"}}
    return await forward(request, Call("battle end", ends[offer], request.call.at))


async def _allied(request: Request) -> Battle:
    battle = await current.running(request)
    if not (battle.state.alliance and battle.sides_of(request.user.id)):
        raise Refusal("That is for the players of a battle with allies.", "not-seated")
    return battle


def _brought(request: Request, battle: Battle) -> tuple[int, ...]:
    player = battle.player(request.user.id)
    return tuple(band for band in battle.state.bands if player in battle.brought(band))


def _check_unseated(request: Request, battle: Battle) -> None:
    if mine := battle.sides_of(request.user.id):
        raise Refusal(f"You already play {' and '.join(battle.state.sides[s] for s in mine)}.")
