"""/move and /battle deploy, and the Edit button of their refusals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from bot import limits
from bot.app.battle import current
from bot.app.battle.acting import act
from bot.app.battle.seating import seating_of
from bot.app.commands import options, suggestions
from bot.app.core.forms import fits_a_form
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games.deadwars import completions
from bot.app.games.deadwars.adapter import DEADWARS
from bot.app.games.deadwars.orders import doubts, read_deployment, read_move, read_movers
from bot.present.card import Button, Call, Card, Choice, File, Form
from bot.present.deadwars import movement
from bot.store import battles
from bot.store.records import Battle
from rules.deadwars.actions import Deploy
from rules.deadwars.battle import DeadwarsBattle
from rules.errors import Refusal
from rules.skirmish import SIDES


async def _suggest(request: Request, typed: str) -> Sequence[Choice]:
    """The next word of an order, or with no board the figures and gear that /move can list."""
    battle = await battles.latest(request.db, request.place.channel)
    moving = request.call.command == "move"
    listing = suggestions.fighters(first=True, game="deadwars")
    if battle is None or not battle.running or battle.state.mode != "remote":
        return await listing(request, typed) if moving else []
    if not isinstance(battle.state, DeadwarsBattle):
        return []
    mine = battle.sides_of(request.user.id)
    complete = completions.orders if moving else completions.deployment
    lines = complete(battle.state, (*mine, *battle.vacant) if mine else SIDES, typed)
    return [Choice(line, line) for line in lines]


def _with_edit(request: Request, card: Card) -> Card:
    text = str(request.call.options.get("orders", ""))
    if request.call.at or not text.strip():  # a button's orders were never typed
        return card
    if fits_a_form(text):
        return replace(card, buttons=[_edit_button(request.call.command, text), *card.buttons])
    file = File.of("orders.txt", text.encode(errors="replace"))
    footer = f"Your orders are too long for a form, so they are in {file.name}."
    return replace(card, files=[file], footer=footer)


def _edit_button(of: str, orders: str) -> Button:
    return Button("Edit", Call("edit-orders", {"of": of, "orders": orders}), "primary")


@command("edit-orders", private=True, repeatable=True)
async def edit(request: Request, of: Literal["move", "battle deploy"], orders: str) -> Card:
    call = Call(of, fills="orders")
    form = Form("Edit orders", "Part orders with commas or new lines", call, long=True, text=orders)
    # The button is shown only where the form can't open.
    return Card(form.title, buttons=[_edit_button(of, orders)], form=form, private=True)


@command(
    "move",
    "On a board, give move orders. Elsewhere, see how far figures may move",
    acts=True,
    gives_back=_with_edit,
)
async def move(
    request: Request,
    orders: Annotated[
        str,
        Help(
            "“P1 to F8, P2 charge M2, P3 cover, all hold”; with no board, figures or gear",
            _suggest,
            longest=limits.LIST_LENGTH,
        ),
    ],
    force: options.Force = False,
) -> Card:
    battle = await current.latest(request)
    if battle is None or battle.closed:
        return movement.allowances(read_movers(orders, ()))
    if not isinstance(state := battle.state, DeadwarsBattle):
        raise Refusal("Persia has no movement. /close brings a fighter within reach of an archer.")
    if state.field is None:
        return movement.allowances(read_movers(orders, state.figures))
    seating_of(battle).refuse_if_over()
    if state.deploying:
        return await act(request, battle, _deployment(request, battle, orders, state))
    action = read_move(orders, state, force=force)
    return await act(request, battle, action, notes=doubts(orders, action.orders, state))


@command(
    "battle deploy",
    "Rearrange your side on the board before play begins",
    acts=True,
    gives_back=_with_edit,
)
async def deploy(
    request: Request,
    orders: Annotated[
        str,
        Help("Squares in your zone: “P1 to F2, P2 to G3”", _suggest, longest=limits.LIST_LENGTH),
    ],
) -> Card:
    battle = await current.running(request)
    if not (isinstance(battle.state, DeadwarsBattle) and battle.state.field):
        raise Refusal("Only a remote Deadwars battle has a board to deploy on.")
    return await act(request, battle, _deployment(request, battle, orders, battle.state))


@command("ready", repeatable=True)
async def ready(request: Request) -> Card:
    battle = await current.running(request)
    if not (isinstance(state := battle.state, DeadwarsBattle) and state.deploying):
        raise Refusal("The battle has moved on: both sides are deployed.", "out-of-date")
    return await act(request, battle, DEADWARS.next(state, battle.sides_of(request.user.id)))


def _deployment(request: Request, battle: Battle, orders: str, state: DeadwarsBattle) -> Deploy:
    return read_deployment(orders, state, seating_of(battle).acting_bands(request))
