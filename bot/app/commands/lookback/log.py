"""/battle log."""

from collections.abc import Set
from dataclasses import replace
from typing import Annotated

from bot.app.battle import current, replies
from bot.app.battle.seating import seating_of
from bot.app.commands import options
from bot.app.core.paging import Page, PageNumber
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.present.battle import report, story
from bot.present.card import Card, Section, Strong
from bot.store import battles as stored
from bot.store.log import Entry
from bot.store.records import Battle
from rules.errors import Refusal
from rules.games import State, Undo
from rules.skirmish import Forceable

ENTRIES_A_PAGE = 20
DICE_SHOWN = 30
_SEAL_EXPLAINED = (
    "Every die of this battle comes from a secret, and this seal is its hash. Once the battle is "
    "closed the secret is shown, and anyone can check the dice with /battle export."
)


@command("battle log", "Every action of the battle, undone ones included", repeatable=True)
async def log(
    request: Request,
    page: PageNumber = None,
    action: Annotated[int | None, Help("Show this action in full", between=(1, 10**9))] = None,
    battle: options.BattleNumber = None,
    turning: bool = False,
) -> Card:
    shown = await current.shown(request, battle)
    undone = await stored.undone(request.db, shown.id)
    if action is not None:
        return await _in_full(request, shown, action, undone)
    leaf = Page.of(page, shown.revision, ENTRIES_A_PAGE, last_first=True)
    lines: list[str] = []
    actions = []
    before = None
    async for entry in current.each_entry(request, shown, max(leaf.start, 1), leaf.stop):
        if entry.number > leaf.start:
            lines += _lines(shown, entry, before or entry.state, undone)
            actions.append(_data(entry, undone))
        before = entry.state
    card = Card(
        f"Log of {' v '.join(shown.state.sides)}",
        lines,
        footer=f"Battle {shown.id} · {leaf} · /battle log action:N shows one in full",
        buttons=leaf.buttons(request.call.but(battle=shown.id)),
        replaces=turning,
        data={"actions": actions},
    )
    return replies.revealed(shown, card) if shown.closed else card


async def _in_full(request: Request, battle: Battle, number: int, undone: Set[int]) -> Card:
    if number > battle.revision:
        raise Refusal(f"This battle's actions run from 1 to {battle.revision}.")
    entries = [e async for e in current.each_entry(request, battle, max(number - 1, 1), number)]
    card = replies.report_of(entries[-1]).full()
    lines = [*_lines(battle, entries[-1], entries[0].state, undone), "", *card.lines]
    return replace(card, title=f"From the log: action {number}", lines=lines)


@command("details", private=True, repeatable=True)
async def details(request: Request, battle: int, first: int = 0, last: int = 0) -> Card:
    """What a short card left out: these actions in full, or with none how the battle began."""
    shown = await current.shown(request, battle)
    if not first:
        seating, [start] = seating_of(shown), await stored.entries(request.db, shown.id, 1, 1)
        sections = [
            *(
                replace(one, brief=None)
                for one in story.rosters(seating.game.narrator, shown.state)
            ),
            Section("Opening rolls", replies.report_of(start).lines),
            Section("Dice seal", [shown.seal, _SEAL_EXPLAINED]),
        ]
        title, footer = " v ".join(shown.state.sides), replies.footer(shown.state)
        return Card(title, seating.seats(), sections, footer)
    narrator, reports, words = seating_of(shown).game.narrator, [], []
    async for entry in current.each_entry(request, shown, first, last):
        reports.append(replies.report_of(entry))
        words += [line for event in entry.events for line in narrator.in_words(event)]
    card = report.details(reports)
    return replace(card, sections=[Section("In words", words), *card.sections]) if words else card


def _data(entry: Entry, undone: Set[int]) -> dict[str, object]:
    return {
        "number": entry.number,
        "action": entry.action.kind,
        "dice": [die.face for die in entry.dice],
        "undone": entry.number in undone,
        "automatic": entry.automatic,
    }


def _lines(battle: Battle, entry: Entry, before: State, undone: Set[int]) -> list[str]:
    what = replies.log_line(entry)
    parts = [battle.players[entry.player - 1].name]
    if reason := getattr(entry.action, "reason", ""):
        parts.append(reason)
    if entry.dice:
        faces = " ".join(str(die.face) for die in entry.dice[:DICE_SHOWN])
        more = f" and {len(entry.dice) - DICE_SHOWN} more" if entry.dice[DICE_SHOWN:] else ""
        parts.append(f"dice {'entered ' if entry.entered else ''}{faces}{more}")
    if isinstance(entry.action, Forceable) and entry.action.force:
        parts.append("forced")
    if entry.automatic and not isinstance(entry.action, Undo):
        side = entry.action.owner(before)
        parts.append(f"automatic, for {before.sides[before.active if side is None else side]}")
    if entry.approved_by:
        parts.append(f"allowed by {battle.players[entry.approved_by - 1].name}")
    heading = f"#{entry.number} {what}{' · undone' if entry.number in undone else ''}"
    return [Strong(heading), " · ".join(parts)]
