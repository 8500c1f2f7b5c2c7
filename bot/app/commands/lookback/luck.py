"""/luck."""

from collections import Counter
from dataclasses import replace

from bot.app.battle import current
from bot.app.commands import options
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.card import Card
from bot.present.luck import luck_card
from bot.store import battles as stored
from rules.luck import Luck, Throw
from rules.skirmish import SIDES


@command("luck", "Each side's dice against expectation, and whether that is unusual", heavy=True)
async def luck(request: Request, battle: options.BattleNumber = None) -> Card:
    shown = await current.shown(request, battle)
    undone = await stored.undone(request.db, shown.id)
    game = GAMES[shown.state.game]
    throws: Counter[Throw] = Counter()
    taken_back = entered = 0
    async for entry in current.each_entry(request, shown):
        its_throws = [throw for event in entry.events for throw in game.throws(entry.state, event)]
        throws.update(its_throws)
        counted = sum(throw.side is not None for throw in its_throws)
        taken_back += counted * (entry.number in undone)
        entered += counted * entry.entered
    sides = [Luck.of(throws.elements(), side, game.die) for side in SIDES]
    card = luck_card(shown.state.sides, sides)

    notes = [
        f"Battle {shown.id}",
        f"includes {taken_back} undone dice and {entered} entered by players",
    ]
    if sideless := throws.total() - sum(luck.thrown for luck in sides):
        notes.append(f"leaves out {sideless} thrown for fighters with no side")
    return replace(card, footer=" · ".join(notes))
