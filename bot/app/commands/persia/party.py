"""/scene join and /scene remove, and the buttons by which a player's own hero acts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated
from zlib import crc32

from bot import limits
from bot.app.battle import consent, current, replies
from bot.app.battle.acting import act
from bot.app.battle.run import Run
from bot.app.battle.seating.persia import Scene
from bot.app.campaign.identities import origin
from bot.app.commands import suggestions
from bot.app.commands.persia import heroes
from bot.app.commands.persia.current import current_scene, directed
from bot.app.commands.persia.heroes import Saved
from bot.app.core.menus import paged
from bot.app.core.proposals import Proposal
from bot.app.core.questions import edited_by
from bot.app.core.refusals import forward
from bot.app.core.registry import Help, command
from bot.app.core.request import Person, Request
from bot.app.games.persia.adapter import PERSIA
from bot.app.planner.plan import Plan
from bot.app.reading.naming import figure_named
from bot.names import fold, number_duplicates
from bot.present.card import Button, Call, Card, Choice, Form, Moment
from bot.present.persia import fights
from bot.present.warband import recruit_line
from bot.store import battles
from bot.store.records import ids
from rules.errors import OverLimit, Refusal
from rules.muster import Typed
from rules.options import HOLD
from rules.persia.actions import RemoveFighter
from rules.persia.fighters import Fighter
from rules.persia.scene import FOES, PARTY, party


async def _suggest_hero(request: Request, typed: str) -> Sequence[Choice]:
    saved = (str(one) for one in await heroes.on_offer(request))
    return [Choice(name, name) for name in saved if fold(typed) in fold(name)]


@command("scene join", "Bring your hero into this channel's scene")
async def join(
    request: Request,
    hero: Annotated[
        str | None,
        Help("A figure of a saved warband, or such as “Rostam (heavy shield 7hp)”", _suggest_hero),
    ] = None,
    seen: str = "",
) -> Card:
    """`seen` sums up the hero that was asked for, since a saved one can be changed meanwhile."""
    if not hero:
        return await forward(request, Call("hero-menu", at=request.call.at))
    scene = _with_room(request, await current_scene(request))
    with edited_by(Call("hero-form", {"text": hero})):
        found = await heroes.find(request, hero)
    run = Run(request, scene.battle)
    fighter = _fielded(request, scene, found, run.player)
    removed = any(f.removed and f.owner == run.player for f in scene.state.figures)
    mighty, kit = heroes.too_mighty(fighter), f"{fights.gear(fighter)}, {fighter.full_health}hp"
    summed_up = f"{crc32(kit.encode()):x}"
    if request.approver and seen not in ("", summed_up):
        raise Refusal("That hero has changed since it was asked for.", "out-of-date")
    if (
        (removed or mighty)
        and not request.approver
        and scene.game_master.user_id != request.user.id
    ):
        asked = f"Join the scene{' again' * removed}, with {fighter.name} ({kit})."
        asking = replace(request, call=request.call.but(seen=summed_up))
        return await consent.ask(asking, scene.battle, FOES, [asked, *filter(None, [mighty])])
    run.play(scene.game.reinforce((fighter,)))
    await run.commit()
    title = f"{request.user.name} joins with {fighter.title}"
    card = await replies.after_run(run, opening=(title, ()))
    return replace(card, settles=Card(f"You play {fighter.title}"))


@command("hero-menu", private=True, repeatable=True)
async def hero_menu(request: Request) -> Card:
    """Offer the heroes that the presser of Join could bring."""
    scene = _with_room(request, await current_scene(request, light=True))
    taken = {fold(hero.name) for hero in party(scene.state)}
    choices = [
        Choice(recruit_line(replace(one.recruit, notes="")), str(one))
        for one in await heroes.on_offer(request)
        if one.warband.owner or fold(one.recruit.name) not in taken
    ]
    at = Moment(scene.battle.id)
    menus = paged("Pick a hero", choices, lambda n: Call("hero-pick", {"n": n}, at), "hero")
    return Card(
        "Your hero",
        ["Pick one, or type your own. Your saved Persia warbands come first."],
        footer="/warband import saves heroes, and keeps their stories.",
        menus=menus,
        buttons=[Button("Type a hero", Call("hero-form", at=at))],
        private=True,
    )


@command("hero-pick")
async def hero_pick(request: Request, hero: str, n: int) -> Card:
    """Join with a hero from the menu. `n` only tells a card's menus apart."""
    return await forward(request, Call("scene join", {"hero": hero}, request.call.at))


@command("hero-form", private=True, repeatable=True)
async def hero_form(request: Request, text: str = "") -> Card:
    call = Call("scene join", at=request.call.at, fills="hero")
    form = Form("Your hero", "Such as: Rostam (heavy shield 7hp)", call, text=text)
    return Card(
        form.title, [form.prompt], buttons=[Button("Type it", call)], form=form, private=True
    )


@command("scene remove", "Game master: take a hero out of the scene", acts=True)
async def remove(
    request: Request, hero: Annotated[str, Help("A label or name", suggestions.any_figure)]
) -> Card:
    scene = await directed(request)
    if not (present := party(scene.state)):
        raise Refusal("There is nobody in the party.")
    players = [f for f in present if (p := scene.owner(f)) and fold(p.name) == fold(hero)]
    leaving = players[-1] if players else figure_named(hero, scene.state.figures, PARTY)
    return await act(request, scene.battle, RemoveFighter(leaving.label))


@command("take-scene", repeatable=True)
async def take_scene(request: Request) -> Card:
    """Become game master of a scene whose own has been erased."""
    scene = await current_scene(request)
    if (master := scene.game_master).user_id:
        raise Refusal(f"This scene has a game master, {master.name}.")
    return await _take_over(request, scene)


@command("offer-scene", repeatable=True)
async def offer_scene(request: Request, to: Person) -> Card:
    scene = await directed(request, light=True)
    if to.id == scene.game_master.user_id:
        raise Refusal(f"{to.name} is already the game master.")
    terms = {"to": to, "master": scene.game_master.number}
    answers = {"Be game master": Call("accept-scene", terms, Moment(scene.battle.id))}
    return _offer(request, to, scene).post(
        Card(f"{request.user.name} offers the scene to {to.name}"), answers
    )


@command("accept-scene", sealed=True)
async def accept_scene(request: Request, to: Person, master: int) -> Card:
    scene = await current_scene(request)
    (offer := _offer(request, to, scene)).check(agreed=True)
    if scene.game_master.number != master:
        raise Refusal("The scene has changed hands since it was offered.", "out-of-date")
    return offer.settle(Card(f"{to.name} took the scene"), await _take_over(request, scene))


def _offer(request: Request, to: Person, scene: Scene) -> Proposal:
    only = f"The scene is offered to {to.name}."
    return Proposal(request, request.user.id, [to.id], only, concerned=ids([scene.game_master]))


async def _take_over(request: Request, scene: Scene) -> Card:
    """Each of the two keeps any hero of their own."""
    master, heir = scene.game_master, scene.battle.as_player(request.user.member)
    seats = [
        replace(master, sides=(), role="player"),
        replace(heir, sides=(FOES,), role=master.role),
    ]
    seats += Scene(scene.battle.with_players(seats)).reseated()
    battle = scene.battle.with_players(seats)
    await request.db.write(*(battles.seat(battle.id, player) for player in seats))
    card = Card(
        f"{heir.name} takes over", Scene(battle).seats(), footer=replies.footer(scene.state)
    )
    return await replies.in_play(request, battle, card)


@command("hero-act", repeatable=True, acts=True)
async def hero_act(request: Request, turn: int, order: str) -> Card:
    """Act for the presser's own heroes. `order` is attack, hold or a foe's label."""
    scene = await current_scene(request)
    own = scene.due(request)
    if turn != scene.state.turn:
        raise current.moved_on(f"That card is from round {turn}.")
    plan = Plan(scene.state, PARTY, {}, own=frozenset(hero.label for hero in own))
    if order == "hold":
        plan = replace(plan, chosen=dict.fromkeys((hero.label for hero in own), HOLD))
    elif order == "attack":
        plan = plan.each_its_best("everyone", ("shoot", "attack", "close"))
    else:
        chosen = {h.label: o for h in own for o in plan.options(h) if o.target == order}
        plan = replace(plan, chosen=chosen)
    if plan.action is None:
        raise Refusal(_out_of_reach(scene, own[0], order))
    return await act(request, scene.battle, plan.action)


def _with_room(request: Request, scene: Scene) -> Scene:
    """The scene, if the requester can bring a hero into it."""
    player, playing = scene.battle.player(request.user.id), scene.players()
    for hero in scene.state.living(PARTY):
        if player and hero.owner == player.number:
            raise Refusal(f"You already play {hero.title}.")
    new = player not in (*playing, scene.game_master)
    if new and len(playing) >= limits.PLAYERS_A_SCENE:
        raise OverLimit(f"The limit is {limits.PLAYERS_A_SCENE} players in a scene.")
    if len(scene.state.roster(PARTY)) >= limits.FIGURES_A_SIDE:
        raise OverLimit(
            f"The limit is {limits.FIGURES_A_SIDE} figures a side, the fallen included."
        )
    return scene


def _fielded(request: Request, scene: Scene, hero: Saved | Typed, owner: int) -> Fighter:
    [label] = scene.state.next_labels(PARTY, 1)
    if isinstance(hero, Saved):
        fighter = PERSIA.fielded(label, PARTY, hero.recruit)
        if hero.warband.owner and hero.warband.owner.id == request.user.id:
            fighter = replace(fighter, origin=origin(hero.warband, hero.recruit))
    else:
        fighter = PERSIA.figure(label, PARTY, hero)
    names = [*(other.name for other in party(scene.state)), fighter.name or "Hero"]
    return replace(fighter, name=number_duplicates(names)[-1], owner=owner)


def _out_of_reach(scene: Scene, hero: Fighter, order: str) -> str:
    if order == "attack":
        return f"{hero.title} can reach no foe. Hold gives up the round's action."
    foe = scene.state.figure(order)
    return f"{foe.title} is already out." if foe.out else f"{hero.title} can't reach {foe.title}."
