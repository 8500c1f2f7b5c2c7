"""/scene start, /scene next and /scene end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot import limits
from bot.app import warbands
from bot.app.battle import current
from bot.app.battle.acting import act
from bot.app.battle.seating.persia import Scene
from bot.app.commands import suggestions
from bot.app.commands.persia.current import current_scene, directed
from bot.app.commands.persia.heroes import in_built_in_words
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.games.persia.adapter import PERSIA
from bot.app.opening.channel import check_nobody_waits, open_battle, refuse_if_running
from bot.app.reading.arrivals import namesakes, read_arrivals
from bot.names import clean_name, fold, number_duplicates
from bot.present.card import Card, Choice, Section
from bot.present.persia import scene as wording
from bot.present.persia.narrator import roll_call
from bot.store import battles, defaults
from bot.store.adventures import Prepared
from bot.store.engine.database import Change
from bot.store.records import Battle, Player, ids
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter
from rules.persia.scene import FOES, PARTY, SIDE_NAMES, going_on
from rules.skirmish import SCENE, Finish, Outcome

FEW_SCENES = 6


async def _suggest_enemy(request: Request, typed: str) -> Sequence[Choice]:
    bands = await warbands.names(request, request.user.id, PERSIA.name)
    saved = [Choice(name, name) for name in bands if fold(typed) in fold(name)]
    return [*suggestions.monsters(GAMES[PERSIA.name], typed), *saved]


Name = Annotated[str | None, Help("What the scene is called")]
Enemy = Annotated[
    str | None,
    Help(
        "The first foes: a Persia warband, or such as “Div, 3 ghuls”",
        _suggest_enemy,
        longest=limits.LIST_LENGTH,
    ),
]


@command("scene start", "Persia: open a scene for a party of heroes, with you as game master")
async def start(
    request: Request, name: Name = None, enemy: Enemy = None, anyway: bool = False
) -> Card:
    return await first(request, _improvised(name, enemy), anyway=anyway)


async def first(
    request: Request, plan: Prepared, *, anyway: bool, also: Sequence[Change] = ()
) -> Card:
    previous = await current.latest(request)
    refuse_if_running(previous)
    await check_nobody_waits(request, previous, anyway=anyway)
    master = Player(1, request.user.id, request.user.name, (FOES,), "game master")
    stage, warnings = await _set(request, plan)
    card = await _open(request, stage, [master], previous, also)
    return replace(card, lines=[*plan.read, *[""] * bool(plan.read), *card.lines, *warnings])


@command("scene next", "Game master: close the scene, and open another for the same party")
async def next_scene(
    request: Request,
    name: Name = None,
    enemy: Enemy = None,
    rest: Annotated[bool, Help("Restore the party's Health, and lift its penalties")] = False,
    anyway: bool = False,
) -> Card:
    return await following(request, _improvised(name, enemy), rest=rest, anyway=anyway)


async def following(request: Request, plan: Prepared, *, rest: bool, anyway: bool) -> Card:
    scene = await current_scene(request, over_too=True)
    scene.check_game_master(request)
    last, master = scene.battle, scene.game_master
    if last.closed:
        await check_nobody_waits(request, last, anyway=anyway)
    if master.user_id is None:
        master = replace(master, user_id=request.user.id, name=request.user.name)
    staying = list(enumerate([master, *scene.players()], 1))
    numbers = {p.number: number for number, p in staying if last.players[p.number - 1].user_id}
    stage, warnings = await _set(request, plan, going_on(scene.state, numbers, rest=rest))
    stage = replace(stage, earlier=scene.state.earlier + 1)
    if not plan.key and scene.state.prepared:  # it keeps the adventure's place, but has no waves
        stage = replace(stage, prepared=scene.state.prepared, waves=limits.WAVES_A_SCENE)
    card = await _open(request, stage, [replace(p, number=n) for n, p in staying], last)

    fought = last.running and scene.state.roster(FOES)
    deeds = [Section("Deeds in the last scene", scene.summary()[0].lines)] if fought else []
    # The deeds already say who plays whom, unless that has changed.
    lines = [line for line in card.lines if not deeds or line not in scene.seats()[1:]]
    how = "The party has rested." if rest else "Health and penalties are carried over."
    return replace(
        card,
        lines=[
            *plan.read,
            *[""] * bool(plan.read),
            *lines,
            *[how] * bool(stage.roster(PARTY)),
            *warnings,
        ],
        sections=[*deeds, *card.sections],
    )


@command("scene end", "Game master: close the scene, with a report of the whole adventure")
async def end(request: Request) -> Card:
    scene = await directed(request)
    most = min(scene.state.earlier, limits.SCENES_REPORTED - 1)
    if most > FEW_SCENES:
        request.leave_the_loop(in_play=True)
    earlier = await battles.before(request.db, request.place.channel, scene.battle.id, most)
    states = [state for _, state in await battles.last_states(request.db, earlier)]
    card = await act(request, scene.battle, Finish(Outcome(None, "scene")), closes=True)
    # One with neither title nor foes only gathered the party.
    scenes = (state for state in states if isinstance(state, PersiaBattle))
    if not (before := [state for state in scenes if state.title or state.roster(FOES)]):
        return card
    # Its two sections take the place of this scene's own.
    others = [section for section in card.sections if section not in scene.summary()]
    sections = [*wording.whole_adventure([*before, scene.state]), *others]
    return replace(card, title="The adventure is over", sections=sections, files=())


def _improvised(name: str | None, enemy: str | None) -> Prepared:
    return Prepared("" if name is None else clean_name(name, "A scene's name"), foes=enemy or "")


async def _set(
    request: Request, plan: Prepared, heroes: Sequence[Fighter] = ()
) -> tuple[PersiaBattle, list[str]]:
    """A scene before any die is thrown, and any warnings about how its foes were read."""
    house = (await defaults.of(request.db, request.scope)).house
    stage = replace(
        PERSIA.empty(SIDE_NAMES, "remote", house),
        scenario=SCENE,
        title=plan.title,
        prepared=plan.key,
    )
    foes, warnings = await _foes(request, stage, plan.foes) if plan.foes else ([], [])
    return replace(stage, figures=(*heroes, *foes)), warnings


async def _foes(
    request: Request, stage: PersiaBattle, enemy: str
) -> tuple[Sequence[Fighter], list[str]]:
    if band := await warbands.find(request, enemy, request.user.id):
        warbands.check_game(band, PERSIA.name, "and a scene is Persia")
        return PERSIA.muster(stage, [(), band.recruits]).figures, []
    bestiary = PERSIA.bestiary
    typed = read_arrivals(await in_built_in_words(request, enemy, bestiary), PERSIA.name, bestiary)
    names = number_duplicates([foe.name or "Foe" for foe in typed])
    foes = [
        PERSIA.figure(label, FOES, replace(foe, name=name))
        for label, name, foe in zip(stage.next_labels(FOES, len(typed)), names, typed, strict=True)
    ]
    return foes, namesakes(typed, bestiary)


async def _open(
    request: Request,
    stage: PersiaBattle,
    players: Sequence[Player],
    previous: Battle | None,
    also: Sequence[Change] = (),
) -> Card:
    scene, card, rolls = await open_battle(
        request, stage, players, previous, records=lambda _: also
    )
    foes = roll_call(stage.roster(FOES))
    lines = [*card.lines, *([f"Foes: {foes}."] if foes else []), *rolls]
    return replace(card, lines=lines, ping=ids(Scene(scene).awaited(), but=request.user.id))
