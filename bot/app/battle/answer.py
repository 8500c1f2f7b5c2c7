"""The computer's answer to a player's action, told with that action in one card."""

from dataclasses import replace

from bot.app.battle import computer, replies
from bot.app.battle.seating import seating_of
from bot.app.core.request import Request
from bot.present.battle import exchange, story
from bot.present.battle.story import Played
from bot.present.card import Card, Strong
from bot.store import battles
from bot.store.engine.database import Database
from bot.store.log import Entry
from bot.store.records import Battle, ids


async def answered(request: Request, card: Card) -> Card:
    """Play the computer's turn. `card` tells what the player did, which is already committed."""
    before, kept = await battles.latest(request.db, request.place.channel), card.unanswered
    if not (kept and before and (seat := before.computer) and seating_of(before).computer_due):
        return replace(card, unanswered=None)
    own = await _unanswered(request.db, before)
    run, decisions = await computer.play(request, before, seat.sides[0], str(seat.level))
    after, entries, seating = run.battle, [*own, *run.entries], seating_of(run.battle)
    game, events = seating.game, [event for entry in entries for event in entry.events]
    names = {player.number: player.name for player in after.players}
    acts = [
        Played(e.action, e.events, e.state, by=names[e.player], decision=decisions.get(e.number))
        for e in entries
        if e.number > 1
    ]
    told = exchange.card(game.narrator, acts, beside_a_map=game.has_board(after.state))
    footer = replies.report_of(entries[-1]).footer
    told = replace(told, lines=[*kept.lines, *told.lines], footer=footer)
    if not after.running:
        told = await replies.ending(request, after, told)
        told = replies.with_seal(after, told) if before.revision == 1 else told
    elif before.revision == 1:
        told = replace(await replies.status(request, after, first=True), lines=told.lines)
    else:
        told = await replies.in_play(request, after, told)

    again = ["It is still the referee's turn: press Continue."] if seating.computer_due else []
    fought = any(entry.dice for entry in entries if entry.number > 1)
    people = ids(seating.awaited() if after.running else (p for p in after.players if p.sides))
    chosen = [
        {"number": number, "action": d.action.kind, "reason": d.reason.value, "figure": d.label}
        for number, d in decisions.items()
    ]
    told = replace(
        told,
        lines=[*told.lines, *again],
        sections=[*told.sections, *kept.sections],
        buttons=[*told.buttons, *kept.buttons, *[replies.details_button(after, entries)] * fought],
        data={**card.data, **story.battle_data(game.narrator, after.state), "computer": chosen},
        settles=card.settles,
        ping=[user for user in people if user != request.presser.id],
    )
    told = seating.with_roles(told)
    if not after.running:
        return told
    files, diagram = game.narrator.picture(game.retraced(after.state, events), close_up=True)
    return seating.with_choices(replace(told, files=files, diagram=diagram), events)


def cut_short(card: Card, why: str) -> Card:
    """The player's own card, which has Continue, when the answer didn't come."""
    notice = Strong("The referee's turn was cut short. Nothing is lost: Continue resumes it.")
    return replace(card, lines=[*card.lines, notice, why])


async def _unanswered(db: Database, battle: Battle) -> list[Entry]:
    """The player's last actions, if they are the last of the log. A crash may have hidden them."""
    if battle.revision != battle.live:
        return []
    first = await battles.first_of_run(db, battle.id, battle.live)
    run = await battles.entries(db, battle.id, first)
    return run if all(battle.players[e.player - 1] != battle.computer for e in run) else []
