"""Where the bot is a guest, and the kinds of reply that only the stand-in holds to their limits."""

import pytest

from tests.process.battles import EIGHT_A_SIDE, QUICK, duel
from tests.process.standin.launcher import until
from tests.process.standin.payloads import (
    ANN,
    APPLICATION,
    BOB,
    Someone,
    in_bot_dm,
    in_group_dm,
    in_server,
    in_strange_server,
)


@pytest.mark.parametrize("place", [in_strange_server, in_group_dm])
async def test_a_user_installed_app_rolls_and_keeps_a_battle(discord, bot, place):
    assert "quick roll" in (await discord.ok("melee", place(), **QUICK)).text
    started = await discord.ok("battle start", place(), **EIGHT_A_SIDE)
    joined = await (await discord.press(started, "Join", place(BOB))).ok()
    assert "Bob plays Mummies" in joined.text
    assert "action 2" in (await discord.ok("melee", place(BOB), **duel(1))).text


async def test_a_card_for_a_second_player_says_what_a_user_install_lacks(discord, bot):
    def said(card):
        found = [w for w in ("own apps", "Use External Apps", "this DM") if w in card.text]
        assert bool(found) == bool(card.links)
        for link in card.links.values():
            assert f"client_id={APPLICATION}&scope=bot" in link
            assert link.endswith("integration_type=0")
        return found

    hidden = in_strange_server(external_apps=False)
    for place, obstacles in [
        (in_server(), []),
        (in_group_dm(), ["own apps"]),
        (in_strange_server(), ["own apps"]),
        (hidden, ["own apps", "Use External Apps"]),
        (in_bot_dm(), ["this DM"]),
    ]:
        challenge = await discord.ok("battle start", place, opponent=Someone(BOB))
        assert said(challenge) == obstacles
        assert challenge.private == (place is hidden)
        assert said(await discord.ok("melee", place, **QUICK)) == []
    assert said(await discord.ok("battle start", in_bot_dm())) == []

    started = await discord.ok("battle start", in_strange_server(), mode="remote")
    joining = await discord.press(started, "Join", in_strange_server(BOB, installer=ANN))
    asking = await discord.ok("morale", in_strange_server(), side="Pirates", change=1)
    assert [said(card) for card in (started, await joining.ok(), asking)] == [["own apps"]] * 3

    # A turn's ping says so only if it can't arrive.
    for external_apps, obstacles in [(True, []), (False, ["Use External Apps"])]:
        pinging = []
        for who in (ANN, BOB) * 3:
            place = in_strange_server(who, external_apps=external_apps)
            card = await (await discord.slash("next", place)).card()
            pinging += [card] if card.notified and "consent" not in card.text else []
        assert pinging
        assert all(said(card) == obstacles for card in pinging)


async def test_in_a_group_dm_each_player_brings_their_own_warbands(discord, bot):
    for who, name in [(ANN, "Reavers"), (BOB, "Wardens")]:
        sheet = discord.upload("crew.csv", b"name,gear\nJones,sword\nSmith,bow")
        await discord.ok("warband import", in_group_dm(who), name=name, file=sheet)

    async def challenge(place, **terms):
        sent = await discord.slash("battle start", place, opponent=Someone(BOB), **terms)
        return await sent.card()

    assert (await challenge(in_group_dm(), mode="remote", enemy="Reavers")).refused
    named = await challenge(in_group_dm(), mode="remote", enemy="Wardens")
    assert "Accept to play Wardens" in named.text
    # Where Bob can't be, nothing of his is shown.
    assert "Wardens" not in (await challenge(in_bot_dm())).choices

    card = await challenge(in_group_dm(), mode="remote", warband="Reavers")
    assert not card.choices.keys() & {"Reavers", "Wardens"}
    card = await (await discord.press(card, "Bring my own", in_group_dm(BOB))).card()
    started = await (await discord.press(card, "Wardens", in_group_dm(BOB))).ok()
    assert "Reavers v Wardens" in started.text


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
    assert press.callback["data"]["title"].startswith("Die 2 is a d6")
