"""A crowded scene's cards stay short, and lose nothing."""

import re

import pytest

from tests.app.games.persia.parties import gather, to_phase_of

NAMES = ("Rostam", "Zal", "Giv", "Tus", "Bijan", "Sohrab", "Arash", "Kay")
HEROES = {f"Player{n}": f"{name} (dodge 0 block 3 90hp)" for n, name in enumerate(NAMES)}


def section(card, heading):
    return next(section.lines for section in card.sections if section.heading == heading)


@pytest.fixture
async def crowd(table):
    return await gather(table, "16 scorpion swarms", HEROES)


async def test_the_computers_phase_gives_each_heros_health_and_details_has_every_die(crowd):
    await to_phase_of(crowd, "Foes")
    card = await crowd.ok("/press Computer plays the foes")
    assert len(card.text) < 700
    heroes = [f for f in card.data["figures"] if "owner" in f]
    assert len(heroes) == 8
    assert all(re.search(rf"{f['name']} \d+ → {f['health']}\b", card.text) for f in heroes)
    details = await crowd.ok("/as Player0", "/press Details")
    assert details.private
    assert details.text.count("⚔") + details.text.count("↩") >= len(card.data["dice"]) > 100


async def test_a_trap_on_everyone_is_short_and_still_offers_the_penalties(table):
    await gather(table, "9x Imp (dodge 0 9hp)", HEROES)
    card = await table.ok("/trap all")
    assert list(card.lines) == [f"A trap: {', '.join(NAMES)}, Imp ×9"]
    assert section(card, "Health")[8:] == ["Details has 9 more."]
    assert len(card.data["defenders"]) == 17
    await table.ok("/as Player7", "/press P8 Kay: Counter −1 instead")


async def test_the_fallen_are_named(table):
    await gather(table, "9x Imp (dodge 0 1hp)")
    assert "Foes out: Imp ×9" in (await table.ok("/trap Foes")).lines


async def test_many_foes_are_named_by_kind(crowd):
    card = await crowd.ok("/figure add Div, 9 ghuls")
    assert list(card.lines) == ["F17 to F26: Div, Ghul ×9"]
    card = await to_phase_of(crowd, "Foes")
    assert section(card, "Yet to act") == ["Scorpion swarm ×16, Div, Ghul ×9"]
    assert "Foes: Ghul ×40." in (await crowd.ok("/scene next enemy:40 ghuls")).lines


async def test_one_attack_is_told_in_full(crowd):
    card = await crowd.ok("/as Player0", "/press Attack")
    assert "⚔" in card.text


async def test_the_next_scene_lists_only_the_seats_that_changed(table):
    await gather(table)
    card = await table.ok("/scene remove Cat", "/scene next")
    assert [line for line in card.lines if " plays " in line] == ["Dan plays P2 Arash."]
