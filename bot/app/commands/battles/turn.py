"""/next and /undo, and the buttons that take a whole side's step."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.battle import consent, current, replies
from bot.app.battle.acting import act
from bot.app.battle.run import Run
from bot.app.battle.seating import seating_of
from bot.app.campaign import scoring
from bot.app.commands import options
from bot.app.core.questions import ask_first
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.battle.story import Played
from bot.present.card import Button, Card, Moment
from bot.store import battles as stored
from bot.store.log import Entry
from bot.store.records import Battle
from rules.errors import Refusal
from rules.skirmish import Bout


@command("next", "End the phase. On a board, the melees are fought first", acts=True)
async def next_phase(request: Request, dice: options.Faces = None) -> Card:
    battle = await current.running(request)
    action = GAMES[battle.state.game].next(battle.state, battle.sides_of(request.user.id))

    def melees(played: Played) -> list[Button]:
        return seating_of(replace(battle, state=played.state)).between_rolls()

    return await act(request, battle, action, dice=dice, offer=melees)


@command("attack-with-all", acts=True)
async def attack_with_all(request: Request) -> Card:
    """Make a side's usual melee attacks. In /melee, `all` would take in the archers too."""
    battle = await current.running(request)
    usual = GAMES[battle.state.game].usual_actions(battle.state)
    melee = next((a for a in usual if isinstance(a, Bout) and a.hand_to_hand), None)
    if melee is None:
        raise Refusal("Nobody is left to make that attack now. /next moves on.")
    own, _ = seating_of(battle).own_figures(request, battle.state.active)
    return await act(request, battle, melee.by_any_of(own) if own else melee)


@command("undo", "Take back the last action. It stays in the log, and its dice are not reused")
async def undo(request: Request, sure: str = "") -> Card:
    battle = await current.unclosed(request)
    seating = seating_of(battle)
    seating.check_directs(request)
    if (number := await stored.first_to_undo(request.db, battle)) == 1:
        raise Refusal("There is nothing to undo. /battle end abandons the battle.")
    log = current.each_entry(request, battle, number - 1, battle.live, in_play=True)
    before, *undone = [entry async for entry in log]
    seating.check_can_undo(request, author := battle.players[undone[0].player - 1])
    what = list(map(replies.log_line, undone))
    if any(battle.players[entry.player - 1].level for entry in undone):
        what = [what[0], "The referee's answer is taken back with it."]
    run = Run(request, battle)
    run.undo(number, before)
    changes = await run.changes()  # which may refuse, so before anyone is asked
    if cost := await scoring.cost_of_reopening(request.db, battle):
        call = replace(request.call, at=Moment(battle.id, battle.revision))
        ask_first(["Undoing this takes back its aftermath:", *cost], call, sure, "Undo")
        what += cost
    side = seating.must_agree_to_undo(request)
    if side is not None and not _own_to_undo(request, battle, undone):
        asked = [f"Undo action {number}. {what[0]}", *what[1:]]
        only = seating.answers_for(author, side)
        return await consent.ask(request, battle, side, asked, only.number if only else 0)

    await request.db.write(*changes)
    if any(entry.dice for entry in undone):
        what.append("Its dice stay in the log, and are not used again.")
    title = f"Actions {number} to {battle.live} are" if undone[1:] else f"Action {number} is"
    return await replies.after_run(run, opening=(f"{title} undone", what))


def _own_to_undo(request: Request, battle: Battle, entries: Sequence[Entry]) -> bool:
    """Whether the requester's side made these alone, with no dice, and left the battle running."""
    first = entries[0]
    own = battle.players[first.player - 1].sides == battle.sides_of(request.user.id)
    alone = own and first.approved_by is None and not first.automatic
    return alone and battle.running and not any(entry.dice for entry in entries)
