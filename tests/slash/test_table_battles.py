import discord
import pytest

from tests.support import accepted, labels, refused, text


@pytest.fixture
async def opening(club):
    return await club.ok(club.ann, "battle start", warband="Pirates", enemy="Mummies", dice="4 3")


async def choices(member, club, command, option, typed, **filled):
    found = await member.autocomplete(club.channel, command, option, typed, **filled)
    return [choice["value"] for choice in found]


@pytest.mark.slow
@pytest.mark.parametrize("sides", [("Pirates", "Mummies"), ("Heroes", "Satrap")])
async def test_a_whole_battle_across_a_restart(club, sides):
    card = await club.ok(club.ann, "battle start", warband=sides[0], enemy=sides[1])
    await club.press(club.bob, card, "Join")
    for number in range(200):
        # Force lets the two sides' last fighters meet even if one flies.
        side, player = sides[number % 2], (club.ann, club.bob)[number % 2]
        ours = await choices(
            player, club, "melee", "attackers", "", defenders=f"{sides[1 - number % 2][0]}1"
        )
        theirs = await choices(player, club, "melee", "defenders", "", attackers=ours[0])
        card = await club.ok(
            player, "melee", attackers=ours[0], defenders=theirs[0], side=side, force=True
        )
        if number == 0:
            before = text(await club.ok(club.cat, "status"))
            await club.restart()
            assert text(await club.ok(club.cat, "status")) == before
        if "Close battle" in labels(card):
            break
    assert "Casualties" in text(card)
    report = await club.ok(club.cat, "battle report")
    assert [file.filename for file in report.attachments] == ["report.png"]
    assert "Dice secret" in text(await club.press(club.bob, card, "Close battle"))


async def test_buttons_survive_a_restart_and_act_once(club, opening):
    card = await club.ok(club.ann, "melee", attackers="P7", defenders="M7", dice="2 1 1 1")
    await club.restart()
    assert "Action 2 is undone" in text(await club.press(club.ann, card, "Undo"))
    await club.restart()
    refused(await club.ann.click(card, label="Undo"), "moved on")
    await club.press(club.ann, card, "End phase")
    await club.restart()
    refused(await club.ann.click(card, label="End phase"), "already over")


async def test_only_players_and_moderators_change_a_battle(club, opening):
    attack = {"attackers": "P1", "defenders": "M1"}
    await club.refused(club.cat, "melee", "Manage Messages", **attack)
    for command in ("next", "undo", "battle end"):
        await club.refused(club.cat, command, "Manage Messages")
    refused(await club.cat.click(opening, label="End phase"), "Manage Messages")
    await club.ok(club.cat, "status")
    await club.ok(club.mod, "melee", **attack)
    assert "\nMod · dice" in text(await club.ok(club.cat, "battle log"))


async def test_one_of_two_joins_takes_the_seat(club, opening):
    assert "Bob plays Mummies" in text(await club.press(club.bob, opening, "Join"))
    refused(await club.cat.click(opening, label="Join"), "seat has been taken")
    await club.ok(club.bob, "melee", attackers="P1", defenders="M1")


async def test_settings_need_manage_server(club):
    await club.refused(club.ann, "settings game", "Manage Server", game="persia")
    await club.refused(
        club.ann, "settings houserule", "Manage Server", name="hurt", value="each-hit"
    )
    await club.ok(club.mod, "settings game", game="persia")
    assert "Default game: Persia" in text(await club.ok(club.ann, "settings show"))


async def test_autocomplete_offers_the_living_on_the_last_item(club, opening):
    await club.ok(club.ann, "figure set", figure="M2", state="killed")
    offered = await choices(club.ann, club, "melee", "defenders", "M1, ", attackers="jones")
    assert offered == [f"M1, M{n}" for n in range(3, 9)]
    assert await choices(club.ann, club, "melee", "attackers", "bos") == ["P2"]
    assert "dual armour" in await choices(
        club.ann, club, "melee", "attackers", "dual ar", quick=True
    )


async def test_a_thread_is_its_own_place_under_the_servers_settings(club, opening):
    parent = club.bot.get_channel(club.channel.id)
    await parent.create_thread(name="aside", type=discord.ChannelType.public_thread)
    await club.env.settle()
    [thread] = club.channel.threads
    refused(await club.ann.slash(thread, "shoot", shooters="P5", targets="M1"), "parent channel")
    refused(await club.ann.slash(thread, "status"), "parent channel")
    await club.ok(club.mod, "settings houserule", name="naturals", value="six")
    assert "naturals six" in text(accepted(await club.ann.slash(thread, "battle start")))
