"""Where the bot is a guest, and the kinds of reply that only the stand-in holds to their limits."""

import pytest

from tests.process.battles import EIGHT_A_SIDE, QUICK, duel
from tests.process.standin.launcher import until
from tests.process.standin.payloads import BOB, in_group_dm, in_strange_server


@pytest.mark.parametrize("place", [in_strange_server, in_group_dm])
async def test_a_user_installed_app_rolls_and_keeps_a_battle(discord, bot, place):
    assert "quick roll" in (await discord.ok("melee", place(), **QUICK)).text
    started = await discord.ok("battle start", place(), **EIGHT_A_SIDE)
    joined = await (await discord.press(started, "Join", place(BOB))).ok()
    assert "Bob plays Mummies" in joined.text
    assert "action 2" in (await discord.ok("melee", place(BOB), **duel(1))).text


async def test_autocomplete_in_a_large_battle_offers_25_choices(discord, bot):
    await discord.ok("battle start", **EIGHT_A_SIDE)
    await discord.ok("figure add", figures="50x sword", side="Pirates")
    typing = await discord.autocomplete("melee", attackers="")
    await until(lambda: typing.statuses)
    assert len(typing.callback["data"]["choices"]) == 25


async def test_a_button_opens_its_form(discord, bot):
    ask = await (await discord.slash("melee", dice="3", **QUICK)).card()
    press = await discord.press(ask, "Add dice")
    await until(lambda: press.statuses)
    assert press.callback["data"]["title"] == "Add dice"
