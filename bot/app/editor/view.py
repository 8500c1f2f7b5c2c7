"""The editor's card: every group on a line, and the controls for the whole or for one group.

No two choices share a label, because the terminal presses them by label.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.app import warbands
from bot.app.editor import spending
from bot.app.editor.draft import Draft
from bot.app.editor.groups import Group
from bot.app.editor.review import reading_data, reading_sections
from bot.app.games import GAMES
from bot.names import shorten
from bot.present.card import Button, Call, Card, Choice, Menu, Section, Strong
from bot.present.english import counted
from bot.present.points import points
from bot.present.warband import recruit_line

DOUBT, LEADER, DEAD, PICKED = "⚠", "★", "☠", "▶"
NO_GEAR = "none"
# A menu keeps one place for turning its page.
_A_PAGE = limits.MENU_CHOICES - 1
_NOTE_SHOWN = 60
_COUNTS = (*range(1, 21), 24, 25, 30, 40, 60)


def editor_card(draft: Draft, picked: int | None = None, page: int = 0) -> Card:
    group = next((group for group in draft.groups if group.key == picked), None)
    page = draft.groups.index(group) // _A_PAGE if group else page
    page = page if page * _A_PAGE < len(draft.groups) else 0
    shown = draft.groups[page * _A_PAGE :][:_A_PAGE]
    recruits, roster = draft.recruits, draft.roster
    doubts = [f"{DOUBT} {doubt}" for doubt in roster.doubts] if roster else []
    sections = [Section("To check", doubts)] if doubts else []
    menus, buttons = _for_one(draft, group) if group else _for_all(draft, shown)
    return Card(
        f"Recruits for {draft.name}" if draft.recruiting else draft.name or "A new warband",
        [*(_line(draft, one, one is group) for one in draft.groups), _total(draft)],
        [*sections, *(reading_sections(roster) if roster else ())],
        footer=f"{GAMES[draft.game].narrator.TITLE} · nothing changes until you save",
        menus=[*_picking(draft, shown, group, page), *menus],
        buttons=[*_saving(draft), _form(draft, "Add", "add"), *buttons],
        data={
            **(reading_data(roster) if roster else {}),
            "figures": warbands.figures_data(draft.game, recruits),
            "cost": _cost(draft),
            "draft": True,
        },
        private=True,
    )


def not_saved(draft: Draft, why: str) -> Card:
    """The editor as the answer to a list that was meant to be saved at once."""
    card, doubts = editor_card(draft), draft.roster.doubts if draft.roster else ()
    return replace(
        card,
        title="Not done yet",
        lines=[why, "", Strong(card.title), *card.lines],
        tone="refusal",
        refused="Doubtful" if doubts else "Question",
        data={**card.data, "doubts": [{"line": one.line, "why": one.why} for one in doubts]},
    )


def tap(draft: Draft, do: str, group: Group | None = None, fills: str = "") -> Call:
    """`new` is the key for any group that it makes, so that a second press makes none."""
    options = {"draft": draft.id, "do": do, "new": draft.next_key}
    return Call("edit-draft", options | ({"group": group.key} if group else {}), fills=fills)


def _line(draft: Draft, group: Group, picked: bool) -> str:
    leads = group is draft.groups[0] and not draft.recruiting
    marks = ((PICKED, picked), (DOUBT, group.doubted), (DEAD, group.dead), (LEADER, leads))
    model = replace(group.model, name=_called(group), notes=shorten(group.model.notes, _NOTE_SHOWN))
    cost = GAMES[draft.game].warband_cost(group.members)
    line = " ".join([*(mark for mark, on in marks if on), f"{recruit_line(model)} · {cost:,} pts"])
    return Strong(line) if picked else line


def _called(group: Group) -> str:
    return f"{len(group.members)}× {group.name}" if group.members[1:] else group.name


def _cost(draft: Draft) -> int:
    living = (one for group in draft.groups if not group.dead for one in group.members)
    return GAMES[draft.game].warband_cost(living)


def _total(draft: Draft) -> str:
    if not draft.groups:
        return "Press Add for a figure or a group. The first is the leader."
    size, cost = sum(len(group.members) for group in draft.groups if not group.dead), _cost(draft)
    budgets = [
        f"{abs(budget - cost):,} {'over' if cost > budget else 'left of'} {whose} {budget:,}"
        for whose, budget in draft.budgets.items()
    ]
    spent = [spending.bill(draft)] if draft.ledger else []
    return Strong(" · ".join([f"{counted(size, 'figure')}, {points(cost)}", *budgets, *spent]))


def _choices(draft: Draft, groups: Sequence[Group], verb: str) -> list[Choice]:
    places = {group.key: place for place, group in enumerate(draft.groups, 1)}
    return [Choice(f"{verb} {places[one.key]}. {_called(one)}", str(one.key)) for one in groups]


def _picking(draft: Draft, shown: Sequence[Group], group: Group | None, page: int) -> list[Menu]:
    more = [Choice("More figures", f"page {page + 1}")] if len(shown) < len(draft.groups) else []
    choices, picked = [*_choices(draft, shown, "Change"), *more], [str(group.key)] if group else []
    menu = Menu("Change a figure or group", choices, tap(draft, "pick", fills="value"), 1, picked)
    return [menu] if shown else []


def _saving(draft: Draft) -> list[Button]:
    label = "Save as shown" if draft.roster and draft.roster.doubts and not draft.edited else "Save"
    save = Button(label, Call("save-draft", {"draft": draft.id}), "primary")
    return [save] if draft.groups else []


def _for_all(draft: Draft, shown: Sequence[Group]) -> tuple[list[Menu], list[Button]]:
    reread = Call("reread-draft", {"draft": draft.id})
    buttons = [Button(label, reread.but(way=label)) for label in draft.others]
    if draft.text and not draft.edited:
        buttons.append(Button("Edit", Call("draft-text", {"draft": draft.id})))
    if not draft.groups:
        return ([], buttons) if buttons or draft.company else _from_nothing(draft)
    several, below = limits.MENU_CHOICES, [group for group in shown if group != draft.groups[0]]
    menus = [
        Menu(
            "Remove", _choices(draft, shown, "Remove"), tap(draft, "remove", fills="value"), several
        )
    ]
    if draft.roster and below:
        prompt, moving = "Not a figure: move its words up", tap(draft, "move up", fills="value")
        menus.append(Menu(prompt, _choices(draft, below, "Move up"), moving, several))
    if draft.name and draft.base is None and not (draft.recruiting or draft.company):
        buttons.append(_form(draft, "Rename the warband", "call"))
    return menus, buttons


def _from_nothing(draft: Draft) -> tuple[list[Menu], list[Button]]:
    bands = (*warbands.starters(), *warbands.balanced())
    choices = [Choice(f"Start from {b.name}", b.name) for b in bands if b.game == draft.game]
    fixed = draft.recruiting or draft.for_challenge or draft.for_league
    games = [name for name in GAMES if name != draft.game and not fixed]
    return [
        Menu("Or start from a built-in warband", choices, tap(draft, "start", fills="value"))
    ], [
        Button(f"For {GAMES[name].narrator.TITLE}", tap(draft, "game").but(value=name))
        for name in games
    ]


def _for_one(draft: Draft, group: Group) -> tuple[list[Menu], list[Button]]:
    gear = [Choice(words, tag) for tag, words in GAMES[draft.game].gear.items()]
    size, first = len(group.members), group is draft.groups[0]
    counts = [Choice(counted(n, "figure"), str(n)) for n in _COUNTS]
    menus = [
        Menu(
            "Gear: pick all that apply",
            [*gear, Choice("Only a hand weapon", NO_GEAR)],
            tap(draft, "equip", group, "value"),
            len(gear) + 1,
            group.model.gear,
        ),
        Menu("How many", counts, tap(draft, "count", group, "value"), picked=[str(size)]),
    ]
    offered = [
        (_form(draft, "Rename", "rename", group), True),
        (_form(draft, "Health and stats", "stats", group), not (draft.company and group.model.id)),
        (Button("Copy", tap(draft, "copy", group)), True),
        (Button("Split one off", tap(draft, "split", group)), size > 1),
        (Button("Make leader", tap(draft, "lead", group)), not (first or draft.recruiting)),
        (
            Button("Move its words up", tap(draft, "move up").but(value=group.key), spare=2),
            not (first or draft.company),
        ),
        (Button("Remove", tap(draft, "remove").but(value=group.key), "danger", spare=1), True),
        (Button("Back", tap(draft, "pick")), True),
    ]
    return menus, [button for button, wanted in offered if wanted]


def _form(draft: Draft, label: str, do: str, group: Group | None = None) -> Button:
    return Button(label, replace(tap(draft, do, group), command="draft-form"))
