"""Preparing scenes in private, and then opening them and revealing their waves."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.app import warbands
from bot.app.battle.acting import act
from bot.app.battle.seating.persia import Scene
from bot.app.commands.persia import scenes
from bot.app.commands.persia.current import directed
from bot.app.commands.persia.heroes import in_built_in_words
from bot.app.core.questions import Question, ask_first, edited_by
from bot.app.core.registry import command
from bot.app.core.request import Request, Upload
from bot.app.games.persia.adapter import PERSIA
from bot.app.games.persia.scene import adventure, preparation
from bot.app.reading.arrivals import arriving, read_arrivals
from bot.present.card import Button, Call, Card, File, Form
from bot.present.english import counted
from bot.rosters.fighters.typed import write_fighter
from bot.rosters.reader import decode
from bot.store import adventures, battles
from bot.store.adventures import Prepared
from rules.errors import OverLimit, Refusal, Unreadable
from rules.muster import Typed
from rules.persia.actions import AddFighters
from rules.persia.battle import PersiaBattle
from rules.persia.scene import FOES


@command("prepared", private=True, repeatable=True)
async def prepared(request: Request, key: int = 0) -> Card:
    kept, at = await _kept(request), request.call.at
    card = preparation.scene_card(_one(kept, key), at) if key else preparation.overview(kept, at)
    return replace(card, replaces=True)


@command("scene-form", private=True, repeatable=True)
async def scene_form(request: Request, key: int = 0, text: str = "") -> Card:
    text = text or (
        adventure.written([_one(await _kept(request), key)]) if key else adventure.BLANK
    )
    call = Call("keep-scenes", {"key": key}, request.call.at, fills="text")
    form = Form("A prepared scene", "Each Wave line is one wave", call, long=True, text=text)
    return Card(form.title, [form.prompt], buttons=[Button("Type it", call)], form=form)


@command("keep-scenes", private=True, repeatable=True)
async def keep_scenes(request: Request, text: str = "", key: int = 0, ours: bool = False) -> Card:
    """Add the scenes of a form, or put them in place of the one with this key."""
    if len(text) > limits.FORM_LENGTH:
        raise OverLimit(f"The limit is {limits.FORM_LENGTH:,} characters. A file can hold more.")
    with edited_by(Call("scene-form", {"key": key, "text": text}, request.call.at)):
        kept = await _with(request, adventure.ours() if ours else text, key)
    return replace(await _keep(request, kept), replaces=True)


async def load(request: Request, file: Upload) -> Card:
    request.leave_the_loop()
    text, _ = decode(await file.fetch(limits.ADVENTURE_BYTES))
    return await _keep(request, await _with(request, text))


@command("drop-scene", private=True, repeatable=True)
async def drop_scene(request: Request, key: int = 0, sure: str = "") -> Card:
    """Delete one prepared scene, or with no key all of them."""
    kept = await _kept(request)
    going = [_one(kept, key)] if key else kept
    what = going[0].title if key else counted(len(going), "prepared scene")
    playing = await playing_here(request)
    place = ["The adventure then loses its place, since that scene is being played."]
    lines = [f"Delete {what}? Save as a file keeps a copy first."]
    lines += place if playing and playing.prepared in (one.key for one in going) else []
    ask_first(lines, request.call, sure, "Delete")
    return replace(await _keep(request, [one for one in kept if one not in going]), replaces=True)


@command("adventure-file", private=True, repeatable=True)
async def adventure_file(request: Request) -> Card:
    if not (kept := await _kept(request)):
        raise Refusal("You have no prepared scenes here.")
    file = File.of("adventure.txt", f"{adventure.written(kept)}\n".encode())
    return Card("Your adventure", ["/scene panel loads this file in any server."], files=[file])


@command("run-adventure")
async def run_adventure(request: Request, anyway: bool = False) -> Card:
    """Start our adventure, which joins any scenes that are already prepared."""
    ours, kept = adventure.ours(), await _kept(request)
    title = adventure.read(ours)[0].title
    if title not in (scene.title for scene in kept):
        kept = await _with(request, ours)
    first = next(scene for scene in kept if scene.title == title)
    keeping = adventures.keep(request.scope, request.user.id, kept)
    return await scenes.first(request, first, anyway=anyway, also=[keeping])


@command("open-scene")
async def open_scene(request: Request, key: int, rest: bool = False, anyway: bool = False) -> Card:
    scene = _one(await _kept(request), key)
    if await playing_here(request):
        return await scenes.following(request, scene, rest=rest, anyway=anyway)
    return await scenes.first(request, scene, anyway=anyway)


@command("reveal", acts=True)
async def reveal(request: Request, wave: int) -> Card:
    scene = await directed(request)
    left = adventure.waves_left(await _kept(request), scene.state)
    if not left or wave != scene.state.waves:
        raise Refusal("That wave has already come.", "out-of-date")
    foes = arriving(PERSIA, scene.state, FOES, read_arrivals(left[0], PERSIA.name, PERSIA.bestiary))
    return await act(request, scene.battle, AddFighters(foes, spears_catch_up=True, wave=True))


async def _kept(request: Request) -> Sequence[Prepared]:
    return await adventures.of(request.db, request.scope, request.user.id)


async def playing_here(request: Request) -> PersiaBattle | None:
    """The scene that is running here, if one is."""
    battle = await battles.latest(request.db, request.place.channel)
    return Scene(battle).state if battle and battle.running and Scene.fits(battle) else None


async def _check_waves_kept(request: Request, old: Prepared, new: Prepared) -> None:
    """A running scene counts the waves that have come, so losing one would skip the next."""
    playing = await playing_here(request)
    here = playing and (playing.prepared, playing.title) == (old.key, old.title)
    come = old.waves[: playing.waves] if playing and here else ()
    if new.waves[: len(come)] != come:
        raise Refusal(f"Keep the Wave lines that have already come, unchanged: {'; '.join(come)}.")


async def _keep(request: Request, kept: Sequence[Prepared]) -> Card:
    await request.db.write(adventures.keep(request.scope, request.user.id, kept))
    return preparation.overview(kept, request.call.at)


def _one(kept: Sequence[Prepared], key: int) -> Prepared:
    if found := next((scene for scene in kept if scene.key == key), None):
        return found
    raise Question("You have no such prepared scene.", Button("Prepare", Call("prepared")))


async def _with(request: Request, text: str, key: int = 0) -> list[Prepared]:
    """The prepared scenes, and those of this text after them or in place of one."""
    kept, new = list(await _kept(request)), list[Prepared]()
    place = next((n for n, scene in enumerate(kept) if scene.key == key), len(kept))
    for scene in adventure.read(text):
        foes, *waves = [await _foes(request, scene, one) for one in (scene.foes, *scene.waves)]
        coming = (read_arrivals(one, PERSIA.name, PERSIA.bestiary) for one in (foes, *waves) if one)
        if sum(map(len, coming)) > limits.FIGURES_A_SIDE:
            raise OverLimit(f"{scene.title} has over {limits.FIGURES_A_SIDE} foes, with its waves.")
        scene = adventure.checked(replace(scene, foes=foes, waves=tuple(waves)))
        if place < len(kept) and not new:
            new.append(replace(scene, key=key))
            await _check_waves_kept(request, kept[place], scene)
        elif scene not in (replace(one, key=0) for one in kept):  # as when a file is loaded twice
            new.append(adventure.keyed(scene, [*kept, *new]))
    kept[place : place + 1] = new
    if kept[limits.PREPARED_SCENES :]:
        raise OverLimit(
            f"The limit is {limits.PREPARED_SCENES} prepared scenes. Delete some first."
        )
    return kept


async def _foes(request: Request, scene: Prepared, text: str) -> str:
    """A list that needs no saved warband or taught word, so that it can be loaded anywhere."""
    if band := text and await warbands.find(request, text, request.user.id):
        warbands.check_game(band, PERSIA.name, "and a scene is Persia")
        typed = (Typed(r.name, r.gear, health=r.health, stats=r.stats) for r in band.recruits)
        return ", ".join(map(write_fighter, typed))
    try:
        if text:
            read_arrivals(
                text := await in_built_in_words(request, text, PERSIA.bestiary),
                PERSIA.name,
                PERSIA.bestiary,
            )
    except Refusal as refusal:
        raise Unreadable(f"In {scene.title}: {refusal}") from None
    return text
