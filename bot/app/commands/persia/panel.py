"""/scene panel, and what its buttons and menus do."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated

from bot.app.battle import computer, current, replies
from bot.app.battle.acting import act
from bot.app.battle.seating.persia import Scene
from bot.app.commands.persia import preparing
from bot.app.commands.persia.current import directed
from bot.app.commands.persia.heroes import in_built_in_words
from bot.app.core.menus import refreshed
from bot.app.core.questions import edited_by
from bot.app.core.refusals import forward
from bot.app.core.registry import Help, command
from bot.app.core.request import Request, Upload
from bot.app.games.persia.adapter import PERSIA
from bot.app.games.persia.bestiary import BESTIARY
from bot.app.games.persia.scene.panel import Panel, Picks
from bot.present.card import Button, Call, Card, Form, Moment
from bot.rosters.fighters.typed import read_fighters, write_fighter
from bot.store import adventures, battles
from rules.errors import Refusal
from rules.muster import Typed
from rules.persia.actions import Rearm
from rules.persia.scene import FOES, PARTY

FOES_LEVEL = "normal"


@command("scene panel", "The game master's private panel", private=True, repeatable=True)
async def open_panel(
    request: Request,
    file: Annotated[Upload | None, Help("An adventure to add to your prepared scenes")] = None,
) -> Card:
    if file:
        return await preparing.load(request, file)
    if not await preparing.playing_here(request):
        return replace(await forward(request, Call("prepared")), replaces=False)
    return await _panel(request, await directed(request, light=True))


@command("gm-tap", private=True, repeatable=True)
async def tap_panel(
    request: Request,
    view: str = "",
    who: str = "",
    by: str = "",
    damage: int = 0,
    fire: bool = False,
    tap: str = "",
    n: int = 0,
) -> Card:
    """Change the panel by one tap. `n` only tells a card's menus apart."""
    picks = Picks(view, who, by, damage, fire).tapped(tap)
    return replace(await _panel(request, await directed(request, light=True), picks), replaces=True)


@command("monster-form", private=True, repeatable=True)
async def monster_form(request: Request, text: str = "") -> Card:
    scene = await directed(request, light=True)
    call = Call("gm-do", {"do": "add"}, Moment(scene.battle.id), fills="what")
    form = Form("Monsters", "Such as: 3 ghuls, Ogre (block 4 9hp)", call, text=text)
    return Card(form.title, [form.prompt], buttons=[Button("Type them", call)], form=form)


@command("gear-form", private=True, repeatable=True)
async def gear_form(request: Request, who: str) -> Card:
    scene = await directed(request, light=True)
    fighter = scene.state.figure(who)
    call = Call("gm-do", {"do": "rearm", "who": who}, Moment(scene.battle.id), fills="what")
    gear = write_fighter(
        Typed(gear=fighter.gear, health=fighter.stated_health, stats=fighter.stats)
    )
    form = Form(f"The gear of {fighter.title}", "Such as: heavy shield 7hp", call, text=gear)
    return Card(form.title, [form.prompt], buttons=[Button("Type it", call)], form=form)


@command("rearm", acts=True)
async def rearm(request: Request, who: str, gear: str) -> Card:
    scene = await directed(request)
    typed, *others = read_fighters(await in_built_in_words(request, gear), PERSIA.name)
    if others or typed.name or typed.states or typed.left:
        raise Refusal("Give only one fighter's gear, Health and stats, such as: heavy shield 7hp.")
    armed = PERSIA.figure(who, PARTY, typed)
    return await act(request, scene.battle, Rearm(who, armed.gear, typed.health, typed.stats))


@command("gm-do", repeatable=True)
async def use_panel(
    request: Request,
    do: str,
    what: str = "",
    who: str = "",
    by: str = "",
    damage: int = 0,
    fire: bool = False,
    seen: int = 0,
) -> Card:
    """Hand on to the command that the game master would have typed.

    `seen` is the scene's revision when a button was drawn. A menu can't be tapped twice.
    """
    scene = await directed(request, light=True)
    if seen and await _overtaken(request, scene, do, seen):
        why = "Nothing was done: the scene had moved on since that panel. This one is fresh."
        return refreshed(await _panel(request, scene), why)
    typed = what
    if do == "add":
        what = await in_built_in_words(request, typed, BESTIARY)
    call = _typed(scene, do, what, Picks("", who, by, damage, fire))
    with edited_by(Call("monster-form", {"text": typed})) if do == "add" else nullcontext():
        card = await forward(request, call)
    now = await battles.latest(request.db, request.place.channel)
    panel = await _panel(request, Scene(now)) if now and now.running else None
    return replace(card, settles=Card(card.title), then=panel)


@command("play-foes", repeatable=True, acts=True)
async def play_foes(request: Request, turn: int, phase: int) -> Card:
    """Play one phase alone, so that the game master can step in even if the party can't act."""
    scene = await directed(request)
    if FOES not in scene.state.waiting_on or (turn, phase) != scene.state.phase_key:
        raise current.moved_on("The scene has moved on since this card.")
    run, _ = await computer.play(request, scene.battle, FOES, FOES_LEVEL, most_phases=1)
    card = await replies.after_run(run)
    return replace(card, footer=f"Played by the computer · {card.footer}")


async def _overtaken(request: Request, scene: Scene, do: str, seen: int) -> bool:
    """Whether a button is stale. What players do matters only to ending a phase or undoing."""
    if do in ("pass", "undo"):
        return scene.battle.revision != seen
    player = scene.battle.player(request.user.id)
    return bool(player and await battles.last_act(request.db, scene.battle.id, [player]) > seen)


def _typed(scene: Scene, do: str, what: str, picks: Picks) -> Call:
    option, _, value = what.partition(" ")
    blast = {"targets": picks.who, **({"damage": picks.damage} if picks.damage else {})}
    calls = {
        "add": Call("figure add", {"figures": what, "side": scene.state.sides[1]}),
        "set": Call("figure set", {"figure": picks.who, option: value}),
        "trap": Call("trap", blast),
        "area": Call("area", {"attacker": picks.by, **blast, "flaming": picks.fire}),
        "remove": Call("scene remove", {"hero": what}),
        "play": Call("play-foes", {"turn": scene.state.turn, "phase": scene.state.phase}),
        "pass": Call("next"),
        "undo": Call("undo"),
        "next": Call("scene next"),
        "rest": Call("scene next", {"rest": True}),
        "open": Call("open-scene", {"key": what}),
        "open-rested": Call("open-scene", {"key": what, "rest": True}),
        "reveal": Call("reveal", {"wave": scene.state.waves}),
        "rearm": Call("rearm", {"who": picks.who, "gear": what}),
        "end": Call("scene end"),
    }
    if do not in calls:
        raise Refusal("This panel is from another version of the referee. Open /scene panel.")
    return replace(calls[do], at=Moment(scene.battle.id))


async def _panel(request: Request, scene: Scene, picks: Picks | None = None) -> Card:
    prepared = await adventures.of(request.db, request.scope, request.user.id)
    return Panel(scene, picks or Picks(), prepared).card()
