"""The game master's private panel."""

import pytest

from bot.app.games.persia.bestiary import BESTIARY
from tests.app.games.persia.parties import gather, to_phase_of, yet_to_act


@pytest.fixture
async def scene(table):
    await gather(table)
    await table.ok("/press Game master")
    return table


async def tap(table, *labels):
    """As in Discord, where the panel is redrawn in place once its action is posted."""
    card = await table.ok(*(f"/press {label}" for label in labels))
    if card.then and card.then.buttons:
        await table.ok("/scene panel")
    return card


async def test_it_is_private_and_its_menu_is_the_bestiary(scene):
    panel = await scene.ok("/scene panel")
    assert panel.private
    assert [choice.value for choice in panel.menus[0].choices] == [b.name for b in BESTIARY]
    card = await tap(scene, "Div: 12hp, deals 4")
    assert not card.private
    assert (card.data["figures"][-1]["name"], card.data["figures"][-1]["side"]) == ("Div", "Foes")
    assert "F3 Div 12/12" in card.then.text


async def test_a_trap_catches_the_party_or_those_picked(scene):
    card = await tap(scene, "Trap", "Spring it")
    assert [f["label"] for f in card.data["defenders"]] == ["P1", "P2", "P3"]
    view = await tap(scene, "Trap", "P1 Rostam", "P2 Thief", "F1 Ogre", "P1 Rostam", "Damage 5")
    assert view.lines == ["Catches: P2 F1", "Damage 5"]
    card = await tap(scene, "Spring it")
    assert [f["label"] for f in card.data["defenders"]] == ["P2", "F1"]


async def test_a_double_tap_springs_one_trap(scene):
    await scene.ok("/press Trap", "/press Spring it")
    assert "Nothing was done" in (await scene.ok("/press Spring it")).text
    log = (await scene.ok("/battle log")).data["actions"]
    assert [entry["action"] for entry in log].count("attack") == 1


async def test_an_area_attack_out_of_turn_must_be_forced(scene):
    await tap(scene, "Area attack", "F1 Ogre", "With fire")
    await scene.refused("/press Strike", "this phase belongs to Party")
    card = await scene.ok("/press Force it")
    assert card.text.count("with fire") == 3


async def test_ambushes_corrections_and_undo(scene):
    await tap(scene, "Ambush", "Party surprised")
    await tap(scene, "Ambush", "Foes hidden")
    await tap(scene, "Correct", "P2 Thief", "Health 0")
    await tap(scene, "Correct", "P2 Thief, out", "Health 4")
    await tap(scene, "Correct", "All of the foes", "In sight")
    await tap(scene, "Undo")
    figures = await scene.figures()
    assert [f["surprised"] for f in figures.values()] == [False, False, True, True, True]
    assert [f["hidden"] for f in figures.values()] == [True, True, False, False, False]
    assert figures["P2"]["health"] == 4


async def test_undo_never_takes_back_what_the_panel_had_not_seen(scene):
    await scene.ok("/as Bob", "/press Hold", "/as Ann")
    assert "Nothing was done" in (await tap(scene, "Undo")).text
    assert yet_to_act(await tap(scene, "Undo")) == ["P1", "P2", "P3"]


async def test_removing_and_ending_a_phase(scene):
    await tap(scene, "Remove a hero", "Remove P2 Thief (Cat)")
    assert (await scene.figures())["P2"]["removed"]
    assert (await tap(scene, "End phase")).data["to_act"] == "Foes"


async def test_the_computer_plays_the_foes_phase_at_a_tap_and_one_undo_takes_it_back(scene):
    await scene.ok("/figure add 4x Brute (90hp)")
    await to_phase_of(scene, "Foes")
    card = await scene.ok("/press Computer plays the foes")
    assert card.data["to_act"] == "Party"
    assert card.data["dice"] or "closes with" in card.text
    await scene.refused("/press Computer plays the foes", key="out-of-date")
    assert len(yet_to_act(await scene.ok("/undo"))) == 6
    card = await scene.ok("/scene panel", "/press Computer plays the foes")
    assert card.data["to_act"] == "Party"


@pytest.mark.parametrize("hero", ["Giv (900hp)", "Giv (flying)"])
async def test_the_computer_plays_one_phase_and_never_ends_the_scene(table, hero):
    await gather(table, "", {"Bob": hero})
    await table.ok("/figure add Roc (flying 900hp)")
    turn = (await to_phase_of(table, "Foes")).data["turn"]
    card = await table.ok("/press Computer plays the foes")
    assert card.data["turn"] <= turn + 1
    assert not card.data["over"]


async def test_a_crowded_scene_fits_discords_rows(scene):
    await scene.ok("/figure add 58 ghuls", "/figure add 57x sword side:Party", "/scene panel")
    for taps in (["Trap"], ["Back", "Correct"], ["Back", "Area attack"], ["F1 Ogre"], ["Back"]):
        card = await tap(scene, *taps)
        assert len(card.menus) + -(-len(card.buttons) // 5) <= 5
        assert all(0 < len(menu.choices) <= 25 for menu in card.menus)
