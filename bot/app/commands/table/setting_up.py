"""Starting a table battle by taps."""

from bot import limits
from bot.app import warbands
from bot.app.core.menus import choosing
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.battle.scenarios import WORDS
from bot.present.card import Button, Call, Card
from bot.store import defaults
from rules.skirmish import PLAIN

# In place of a warband's name, which is never so long.
NO_ROSTER = "-" * (limits.NAME_LENGTH + 1)


@command("set-up-table", private=True, repeatable=True)
async def set_up(
    request: Request, game: str = "", warband: str = "", enemy: str = "", scenario: str = ""
) -> Card:
    rules = GAMES[game or (await defaults.of(request.db, request.scope)).game]
    known = (await warbands.names(request, request.user.id, rules.name))[: limits.MENU_CHOICES - 1]
    usual = list(dict.fromkeys([*known[:1], *rules.starters]))
    contests = [PLAIN] if NO_ROSTER in (warband, enemy) else rules.contests  # the rest need rosters
    chosen = {
        "game": rules.name,
        "warband": warband if warband in (*known, NO_ROSTER) else usual[0],
        "enemy": enemy if enemy in (*known, NO_ROSTER) else usual[-1],
        "scenario": scenario if scenario in contests else PLAIN,
    }
    bands = {**{name: name for name in known}, NO_ROSTER: "no roster"}
    offered = {
        "game": ("Game", {name: one.narrator.TITLE for name, one in GAMES.items()}),
        "warband": ("You", bands),
        "enemy": ("Enemy", bands),
        "scenario": ("Scenario", {name: WORDS[name].title for name in contests}),
    }
    lines, menus = choosing("set-up-table", chosen, offered)
    start = Call("battle start", {name: one for name, one in chosen.items() if one != NO_ROSTER})
    alone = Button("Start against the referee", start.but(mode="table", computer="normal"))
    return Card(
        "A battle at your table",
        lines,
        footer="A friend can press Join, or one phone can run both sides.",
        menus=menus,
        buttons=[Button("Start", start, "primary"), *[alone] * (NO_ROSTER not in chosen.values())],
        replaces=bool(game),
    )
