"""Issuing a challenge by taps."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.app import warbands
from bot.app.core.menus import choosing
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.battle.scenarios import WORDS
from bot.present.card import Button, Call, Card, Menu
from bot.store import defaults
from rules.skirmish import PLAIN

CLOCKS = ("", "24", "72")


@command("set-up-challenge", private=True, repeatable=True)
async def set_up(
    request: Request,
    game: str = "",
    warband: str = "",
    scenario: str = "",
    field: str = "",
    clock: str = "",
    mode: str = "remote",
) -> Card:
    rules = GAMES[game or (await defaults.of(request.db, request.scope)).game]
    listed = [b for b in await warbands.listings(request, request.user.id) if b.game == rules.name]
    own = [band.name for band in listed if band.owner and band.owner.id == request.user.id]
    known = list(dict.fromkeys([*own, *rules.balanced, *(b.name for b in listed)]))[
        : limits.MENU_CHOICES
    ]
    remote, fields = mode == "remote", [*rules.fields, "random"] if rules.fields[0] else []
    chosen = {
        "game": rules.name,
        "warband": warband if warband in known else known[0],
        "scenario": scenario if scenario in rules.contests else PLAIN,
        "mode": mode,
        "field": (field if field in fields else rules.fields[0]) * remote,
        "clock": clock * remote,
    }
    offered = {
        "game": ("Game", {name: one.narrator.TITLE for name, one in GAMES.items()}),
        "warband": ("You", {name: name for name in known}),
        "scenario": ("Scenario", {name: WORDS[name].title for name in rules.contests}),
    }
    _, menus = choosing("set-up-challenge", chosen, offered)

    def turning(option: str, values: Sequence[str], label: str) -> Button:
        following = values[(values.index(chosen[option]) + 1) % len(values)]
        return Button(label, Call("set-up-challenge", {**chosen, option: following}))

    buttons = [turning("mode", ("remote", "table"), "Played here" if remote else "At a table")]
    if remote and fields:
        buttons.append(turning("field", fields, f"Field: {chosen['field']}"))
    if remote:
        buttons.append(turning("clock", CLOCKS, f"{clock} hours a phase" if clock else "No clock"))
    terms = {option: value for option, value in chosen.items() if value}
    start = replace(Call("battle start", terms), fills="opponent")
    return Card(
        "Challenge a friend",
        ["Change anything below, and then pick your opponent. They choose their own warband."],
        menus=[*menus, Menu("Pick your opponent", (), start, people=True)],
        buttons=buttons,
        replaces=bool(game),
    )
