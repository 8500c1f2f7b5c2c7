"""A scene in Discord, by taps."""

import re

from tests.support import accepted, labels, refused, text


async def pick(member, message, prompt, label):
    [menu] = [
        part
        for row in message.components
        for part in row["components"]
        if part.get("placeholder", "").startswith(prompt)
    ]
    value = next(o["value"] for o in menu["options"] if o["label"].startswith(label))
    return accepted(await member.select(message, [value], custom_id=menu["custom_id"]))


def mentioned(message):
    return [int(found) for found in re.findall(r"<@(\d+)>", message.content or "")]


async def gathered(club):
    """One command, and two taps each."""
    first = await club.ok(club.ann, "scene start")
    for member, hero in ((club.bob, "Rostam"), (club.cat, "Thief"), (club.dan, "Arash")):
        await pick(member, await club.press(member, first, "Join"), "Pick a hero", hero)
    panel = await club.press(club.ann, first, "Game master")
    assert panel.ephemeral
    return panel, await pick(club.ann, panel, "Add a monster", "Bandit")


async def test_a_third_tap_makes_the_first_attack(club):
    _, card = await gathered(club)
    assert not card.ephemeral
    if "Attack" in labels(card):
        assert mentioned(card) == [member.id for member in (club.bob, club.cat, club.dan)]
        assert "⚔" in text(await club.press(club.cat, card, "Attack"))
    else:
        card = await club.press(club.ann, card, "Computer plays the foes")
        assert re.search("⚔|closes with", text(card))


async def test_a_whole_scene_by_taps_across_a_restart(club):
    _, card = await gathered(club)
    await pick(club.ann, await club.ok(club.ann, "scene panel"), "Add a monster", "Div")
    await club.restart()
    members = {member.id: member for member in (club.bob, club.cat, club.dan)}
    for _ in range(200):
        if "Attack" in labels(card):
            # Everyone presses on the one card.
            shared = card
            for user in mentioned(shared):
                if "Attack" in labels(card):
                    card = await club.press(members[user], shared, "Attack")
        elif "Computer plays the foes" in labels(card):
            card = await club.press(club.ann, card, "Computer plays the foes")
        else:
            break
    assert re.search("the foes are beaten|the party has fallen", text(card))
    panel = await club.press(club.ann, card, "Game master")
    panel = await club.press(club.ann, panel, "Next scene, or end")
    assert "Deeds" in text(await club.press(club.ann, panel, "End the scene"))
    refused(await club.bob.click(card, label="Join"), "closed")


async def test_a_bystander_may_only_join_and_a_moderator_may_step_in(club):
    first = await club.ok(club.ann, "scene start", enemy="Div")
    await club.ok(club.bob, "scene join", hero="Rostam")
    refused(await club.cat.click(first, label="Game master"), "for the game master")
    await club.refused(club.cat, "scene end", "for the game master")
    await club.refused(club.cat, "undo", "Only this battle's players")
    asked = await club.refused(club.cat, "melee", "Only this", attackers="P1", defenders="F1")
    assert "Your hero" in text(await club.press(club.cat, asked, "Join the battle"))
    assert "over" in text(await club.ok(club.mod, "scene end"))
