"""Every path from /help, in the demo's own channel, which is all that its page shows."""

import pytest

from bot.app.commands.general.guides import guides
from bot.limits import ESTIMATE_SECONDS
from bot.slash.demo import set_up
from tests.support import accepted, labels, text

FIRST_SUCCESS = {
    "Fight a war": "A war to fight alone",
    "Play the referee": "Waiting for Player One",
    "Try a melee": "Deadwars quick roll",
    "Rules": "Type /rules with a topic",
    "Challenge a friend": "pick your opponent",
    "Set up a campaign": "A new campaign",
    "Organise": "Organising Spring",
    "Run our adventure": "The village of Sarab",
    "Prepare your own": "Your prepared scenes",
    "My games": "Your games",
    "Roll by tapping": "Deadwars",
    "Start a table battle": "A battle at your table",
    "Build a warband": "Press Add",
    "Save a warband": "Winter",
    "See the warbands": "Pirates",
    "Start a league": "The campaign Winter begins",
    "Start a scene": "Div",
    "Show the settings": "Deadwars",
    "Privacy": "What the referee stores",
}


@pytest.fixture
async def demo(club):
    club.channel, (club.ann, club.bob, *_) = await set_up(club.env)
    yield club
    assert not club.channel.threads


async def follow(demo, guide, label):
    """Press a guide's button, and type a name if it asks for one."""
    page = accepted(await demo.ann.select(await demo.ok(demo.ann, "help"), [guide]))
    result = await demo.ann.click(page, label=label)
    if result.modal:
        result = await demo.ann.submit_modal(result, {"name": "Winter"})
    return accepted(result)


@pytest.mark.parametrize(
    ("guide", "label"),
    [(name, button.label) for name, page in guides().items() for button in page.buttons],
)
async def test_each_button_of_help_leads_to_a_card_in_the_channel(demo, guide, label):
    if label == "Organise":
        await demo.ok(demo.ann, "campaign start", name="Spring")
    assert FIRST_SUCCESS[label] in text(await follow(demo, guide, label))


async def test_the_referee_can_be_played(demo):
    card = await follow(demo, "start", "Play the referee")
    assert "Turn 1" in text(await demo.press(demo.ann, card, "Ready"))


async def test_the_page_waits_for_a_slow_command(demo):
    assert demo.env.settle_timeout > 2 * ESTIMATE_SECONDS


async def test_a_friend_can_be_challenged(demo):
    asked = await demo.ok(demo.ann, "battle start", mode="remote", opponent=demo.bob, clock=24)
    assert "no reminders" not in text(asked)
    assert "played by Player Two" in text(await demo.press(demo.bob, asked, "Accept"))


@pytest.mark.parametrize("how", ["Remote", "At a table"])
async def test_a_league_s_game_is_played_in_the_channel(demo, how):
    league = await follow(demo, "league", "Start a league")
    for player, warband in ((demo.ann, "Pirates"), (demo.bob, "Mummies")):
        asked = (await player.click(league, label="Join")).response
        await demo.press(player, asked, warband)
    round_ = await demo.ok(demo.ann, "campaign round")
    asked = (await demo.ann.click(round_, label="Play")).response
    challenge = await demo.press(demo.ann, asked, how)
    assert "Accept" in labels(challenge)
    assert "played by Player Two" in text(await demo.press(demo.bob, challenge, "Accept"))
