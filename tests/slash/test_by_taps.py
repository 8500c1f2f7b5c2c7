"""Starting and running things with no typed command, as Discord shows them."""

import re

from bot.present.card import Button, Call, Card
from bot.slash import fit
from bot.slash.embeds import paint
from tests.support import accepted, labels, refused, text


def selects(message):
    return [row["components"][0] for row in message.components if row["components"][0]["type"] != 2]


async def pick(member, message, prompt, value):
    [menu] = [one for one in selects(message) if one["placeholder"].startswith(prompt)]
    if isinstance(value, str):
        [value] = [one["value"] for one in menu["options"] if value in one["label"]]
    return await member.select(message, [value], custom_id=menu["custom_id"])


async def test_a_challenge_is_issued_by_taps(club):
    card = await club.press(club.ann, await club.ok(club.ann, "help"), "Challenge a friend")
    card = accepted(await pick(club.ann, card, "Scenario", "relic"))
    card = await club.press(club.ann, card, "No clock")
    asked = accepted(await pick(club.ann, card, "Pick your opponent", club.bob))
    assert "Ann challenges Bob" in text(asked)
    assert "Each phase has 24 hours" in text(asked)
    assert "Carry the relic" in text(await club.press(club.bob, asked, "Accept"))


async def test_a_growth_league_is_started_and_run_from_one_panel(club):
    page = accepted(await pick(club.ann, await club.ok(club.ann, "help"), "Something", "league"))
    card = await club.press(club.ann, page, "Set up a campaign")
    card = accepted(await pick(club.ann, card, "Warbands", "they grow"))
    form = await club.ann.click(card, label="Name it and start")
    league = accepted(await club.ann.submit_modal(form, {"name": "Winter"}))
    assert "experience" in text(league)
    for player in (club.bob, club.cat):
        await club.press(player, refused(await player.click(league, label="Join")), "Tombguard")
    refused(await club.bob.click(league, label="Organise"), "for the organiser")
    panel = await club.press(club.ann, league, "Organise")
    await club.press(club.ann, panel, "Pair round 1")
    panel = await club.press(club.ann, panel, "Refresh")
    await club.press(club.ann, refused(await pick(club.ann, panel, "Award", "Round 1")), "Bob wins")
    panel = await club.press(club.ann, panel, "Refresh")
    assert "is void" in text(accepted(await pick(club.ann, panel, "Void", "Void 1")))


async def test_the_game_masters_panel_follows_each_result(club):
    await club.ok(club.ann, "scene start")
    panel = await club.ok(club.ann, "scene panel")
    result, fresh = (await pick(club.ann, panel, "Add a monster", "Ghul")).followups
    assert (result.ephemeral, fresh.ephemeral) == (False, True)
    assert "F1 Ghul" in text(fresh)


async def test_a_ninth_button_goes_into_a_menu_and_works_there(club):
    for number in range(10):
        await club.ok(club.mod, "campaign start", name=f"Cup {number}")
    asked = await club.refused(club.ann, "campaign standings")
    assert len(labels(asked)) == 8
    assert "Cup 9: standings" in text(
        accepted(await pick(club.ann, asked, "Other buttons", "Cup 9"))
    )


def test_a_primary_button_is_never_the_one_to_go():
    buttons = [
        Button(str(n), Call("help"), "primary" if n == 11 else "secondary") for n in range(12)
    ]
    controls = fit.controls(Card("", buttons=buttons))
    assert [b.label for b in controls.buttons] == [*"0123456", "11"]
    assert [b.label for b in controls.more] == ["7", "8", "9", "10"]


async def test_a_card_names_commands_as_mentions(club):
    [embed] = (await club.refused(club.ann, "status")).embeds
    assert re.search(r"</battle start:\d+> begins one", embed.description)


def test_only_a_whole_command_without_options_is_a_mention():
    line = "/undo it, or /battle end. Not a/undo, /battle, /undone or /melee attackers:spear"
    ids = {"undo": 1, "battle": 2, "melee": 3}
    assert paint(Card("", [line]), ids)[0].description.replace("\\", "") == (
        "</undo:1> it, or </battle end:2>. Not a/undo, /battle, /undone or /melee attackers:spear"
    )
