"""The pages of /help. Each leads one kind of player to a first success, and stops there."""

from dataclasses import replace
from functools import cache

from bot.app.battle.seating.solo import FIGHT_A_WAR, PLAY
from bot.app.core.registry import COMMANDS
from bot.app.editor.draft import BUILD
from bot.present.card import Button, Call, Card, Section

EXAMPLE = {"attackers": "dual armour, spear", "defenders": "sword shield"}

CHALLENGE = Button("Challenge a friend", Call("set-up-challenge"))
TABLE = Button("Start a table battle", Call("set-up-table"))

_PAGES = {
    "start": Card(
        "Skirmish Referee",
        ["I referee two skirmish games, Deadwars and Persia."],
        [
            Section(
                "Play the referee", ["One tap starts a fair first game, and I play the other side."]
            ),
            Section("Or just roll", [str(Call("melee", EXAMPLE))]),
        ],
        footer="For a league or a game master, use the menu.",
        buttons=[
            PLAY,
            Button("Try a melee", Call("try-melee")),
            CHALLENGE,
            TABLE,
            BUILD,
            FIGHT_A_WAR,
            Button("Rules", Call("rules")),
        ],
    ),
    "friend": Card(
        "Play with friends",
        [
            "I am the table, and mention whoever is next. Press Orders to play by tapping.",
            "",
            "For two against two, or friends against me, the others press Join as an ally on the "
            "battle's first card.",
        ],
        buttons=[replace(CHALLENGE, style="primary"), Button("My games", Call("games"))],
    ),
    "table": Card(
        "Roll beside a real table",
        [
            str(Call("melee", EXAMPLE)),
            "/shoot shooters:3x bow targets:shield range:5",
            "Add dice:6 2 4 for dice that you threw, or game:persia. /odds gives the chances.",
            "",
            "In a table battle I also keep morale, turns, wounds and melees, and you only tap. "
            "I can play the other side too.",
        ],
        buttons=[
            replace(TABLE, style="primary"),
            Button("Roll by tapping", Call("panel")),
        ],
    ),
    "warband": Card(
        "Bring your own figures",
        [
            "Build one by tapping, or paste a list such as:",
            "Jones: two swords, armour",
            "3 archers",
            "",
            "/warband import also takes a file. For a list in the chat, hold its message and pick "
            "Apps, Import as warband.",
            "/field import saves a battlefield of your own.",
        ],
        buttons=[
            replace(BUILD, style="primary"),
            Button("Save a warband", Call("warband import", fills="name")),
            Button("See the warbands", Call("warband list")),
        ],
    ),
    "league": Card(
        "Run a league or a campaign",
        [
            "In a league, players press Join. You pair each round, and they press Play.",
            "An open campaign counts whatever is played here.",
            "In either, warbands can grow: with experience, injuries and income.",
        ],
        buttons=[
            Button(
                "Start a league",
                Call("campaign start", {"format": "swiss"}, fills="name"),
                "primary",
            ),
            Button("Set up a campaign", Call("set-up-campaign")),
            Button("Organise", Call("organise")),
        ],
    ),
    "scene": Card(
        "Be a game master",
        [
            "You open a Persia scene, and up to eight players press Join and pick a hero.",
            "Your private panel brings monsters and traps, and holds the scenes that you prepare. "
            "I can play the foes.",
        ],
        buttons=[
            Button("Run our adventure", Call("run-adventure"), "primary"),
            Button("Start a scene", Call("scene start", {"enemy": "Div, 2 ghuls"})),
            Button("Prepare your own", Call("scene panel")),
        ],
    ),
    "server": Card(
        "Look after this server",
        [
            "With Manage Server, you can choose:",
            "/settings game: the usual game",
            "/settings houserule: house rules",
            "/settings word word:lasgun means:missile, for gear of your own",
            "",
            "/privacy says what I store, and erases it.",
        ],
        buttons=[
            Button("Show the settings", Call("settings show")),
            Button("Privacy", Call("privacy")),
        ],
    ),
}


@cache
def guides() -> dict[str, Card]:
    names = sorted({name.split()[0] for name, known in COMMANDS.items() if known.summary})
    return {**_PAGES, "commands": Card("All commands", [" ".join(f"/{name}" for name in names)])}
