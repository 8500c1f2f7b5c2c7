"""A game master's prepared scenes, and their other powers over the party."""

import codecs
from pathlib import Path

import pytest

from bot.app.games.persia.scene import adventure
from bot.app.verify import check
from bot.present.card import Call
from tests.app.battle.solo import exported
from tests.support import offered

CELLAR = r"Scene: The cellar\nRead: Something drips.\nFoes: ghul\nWave: Azhdaha\nWave: 2 ghuls"
SECRETS = ("cellar", "drips", "Azhdaha")


async def prepare(table, text=CELLAR):
    await table.ok("/as Ann", "/scene start", "/as Bob", "/scene join hero:Rostam", "/as Ann")
    return await table.ok("/scene panel", "/press Prepare", "/press Add a scene", text)


def names(card):
    return [figure["name"] for figure in card.data["figures"]]


async def test_nothing_shows_until_it_is_opened_or_revealed(table):
    assert (await prepare(table)).private
    await table.ok("/as Cat")  # who, like anyone at the terminal, is a moderator
    seen = [await table.ok(line) for line in ("/status", "/battle log", "/scene panel")]
    seen.append(await table.ok("/press Prepare"))
    export = (await table.ok("/battle export")).files[0].make().decode()
    for secret in SECRETS:
        assert secret not in export + "".join(card.text + str(card.data) for card in seen)
    card = await table.ok("/as Ann", "/scene panel", "/press Open The cellar")
    assert "Something drips." in card.text
    assert "Azhdaha" not in card.text + (await table.ok("/battle export")).files[0].make().decode()
    assert "Next wave: Azhdaha" in card.then.text
    assert "Azhdaha" in names(await table.ok("/press Reveal"))


async def test_an_undone_wave_can_be_revealed_again_and_the_scene_verifies(table):
    await prepare(table)
    await table.ok("/scene panel", "/press Open The cellar", "/press Reveal", "/press Undo")
    await table.ok("/press Reveal")
    card = await table.ok("/press Reveal")
    assert names(card) == ["Rostam", "Ghul", "Azhdaha", "Ghul 2", "Ghul 3"]
    assert "Reveal" not in offered(card.then)
    await table.ok("/scene end")
    assert check(await exported(table)) == []


async def test_an_improvised_scene_keeps_the_place_but_has_no_waves(table):
    await prepare(table, rf"{CELLAR}\nScene: The stair")
    await table.ok("/scene panel", "/press Open The cellar", "/scene next")
    labels = offered(await table.ok("/scene panel"))
    assert "Reveal" not in labels
    assert "Open The stair" in labels


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_an_adventure_travels_as_a_file(table, encoding):
    await table.ok("/settings word word:grondle means:heavy")
    await prepare(table, r"Scene: Café\nA naïve guard.\nFoes: Guard (grondle)\nWave: Satrap")
    text = (await table.ok("/press Save as a file")).files[0].make().decode()
    assert "grondle" not in text
    Path("a.txt").write_bytes(codecs.encode(text.replace("\n", "\r\n"), encoding))
    await table.ok("/in elsewhere", "/as Cat", "/scene start", "/scene panel file:a.txt")
    assert (await table.ok("/press Save as a file")).files[0].make().decode() == text


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("Just words", "before any scene"),
        (r"Scene: A\nNote: the priest did it", "put Read: before it"),
        (r"Scene: A\nWave: 3 wombles", "In A:"),
        (r"Scene: A\nFoes: 40 ghuls\nWave: 21 ghuls", "over 60 foes"),
        ("Scene: A" + r"\nWave: ghul" * 9, "8 waves"),
    ],
)
async def test_a_bad_scene_is_given_back(table, text, saying):
    await table.ok("/scene start", "/scene panel", "/press Prepare", "/press Add a scene")
    await table.refused(text, saying)
    assert (await table.ok("/press Edit")).form.text == text.replace(r"\n", "\n")


async def test_a_scene_is_edited_in_place_and_deleted_after_asking(table):
    await prepare(table, rf"{CELLAR}\nScene: The stair")
    card = await table.ok("/press 1. The cellar", "/press Edit", "Scene: The vault")
    assert card.data["prepared"] == ["The vault", "The stair"]
    await table.ok("/press 2. The stair")
    await table.refused("/press Delete", "Delete The stair?")
    assert (await table.ok("/press Delete it")).data["prepared"] == ["The vault"]


async def test_our_adventure_is_played_by_taps_and_reported_whole(table):
    await table.ok("/as Ann", "/help", "/press Be a game master", "/press Run our adventure")
    await table.ok("/as Bob", "/scene join hero:Rostam", "/as Ann", "/scene panel")
    first, *later = adventure.read(adventure.ours())
    await table.ok("/press Reveal", "/figure set figure:Foes health:0", "/scene panel")
    for scene in later:
        await table.ok("/press Next scene, or end", f"/press Open {scene.title}")
    card = await table.ok("/scene end")
    assert f"{first.title}: 2 of 2 foes beaten" in card.text
    assert "Rostam: 0 kills in 3 scenes" in card.text


@pytest.mark.parametrize("hero", ["God (dodge 12 damage 999 999hp)", "Eel (dodge 12 1hp)"])
async def test_a_mighty_hero_waits_for_the_game_master(table, hero):
    await table.ok("/as Ann", "/scene start", "/as Bob")
    assert (await table.ok(f"/scene join hero:{hero}")).pending
    await table.refused("/press Allow")
    assert names(await table.ok("/as Ann", "/press Allow")) == [hero.split()[0]]


async def test_a_saved_hero_cannot_be_changed_while_it_waits(table):
    await table.ok("/as Ann", "/scene start", "/as Bob")
    await table.ok("/warband import name:Mine game:persia text:Zed: heavy 60hp")
    await table.ok("/scene join hero:Zed")
    await table.refused("/warband import name:Mine game:persia text:Zed: heavy 999hp")
    await table.ok("/press Replace")
    await table.ok("/as Ann")
    await table.refused("/press Allow", "has changed")


async def test_new_gear_keeps_a_heros_wounds(table):
    await table.ok("/as Ann", "/scene start", "/as Bob", "/scene join hero:Zed (armour)")
    await table.ok("/as Ann", "/figure set figure:Zed health:1", "/scene panel", "/press Correct")
    card = await table.ok("/press P1 Zed (Bob) 1/5", "/press Change gear", "heavy shield")
    [zed] = card.data["figures"]
    assert (zed["gear"], zed["health"]) == (("heavy", "shield"), 1)
    await table.ok("/as Bob")
    assert (await table._run(Call("rearm", {"who": "P1", "gear": "army"}))).refused


async def test_the_scene_is_handed_to_whoever_accepts(table):
    await prepare(table)
    await table.ok("/scene panel", "/press Hand the scene over", "/press Who takes over", "Bob")
    await table.refused("/press Be game master", "offered to Bob")
    await table.ok("/as Bob", "/press Be game master")
    card = await table.ok("/scene next enemy:Div")
    assert (card.data["gm"], card.data["figures"][0]["owner"]) == ("Bob", "Bob")
    assert "Open The cellar" not in offered(
        await table.ok("/scene panel", "/press Next scene, or end")
    )


def test_an_adventure_is_read_as_people_write_it():
    text = (
        "# Scene 1: One\n- It is dark.\nFoe: Div\nFoes:\n- 2 lions\nWaves: ghul\nWave two:\n1. Div"
    )
    [scene] = adventure.read(text)
    assert (scene.title, scene.read) == ("One", ("- It is dark.",))
    assert (scene.foes, scene.waves) == ("Div, 2 lions", ("ghul", "Div"))


async def test_scenes_are_prepared_before_any_is_running(table):
    await table.ok("/as Ann", "/help", "/press Be a game master", "/press Prepare your own")
    await table.ok("/press Add a scene", CELLAR, "/press 1. The cellar")
    assert "Something drips." in (await table.ok("/press Open it now")).text
    assert "Azhdaha" in names(await table.ok("/scene panel", "/press Reveal"))


async def test_an_adventure_keeps_its_place_when_it_is_edited_or_loaded_again(table):
    await prepare(table)
    Path("a.txt").write_bytes((await table.ok("/press Save as a file")).files[0].make())
    await table.ok("/scene panel", "/press Open The cellar", "/press Reveal", "/press Prepare")
    await table.ok("/press 1. The cellar", "/press Edit")
    await table.refused(CELLAR.replace(r"\nWave: Azhdaha", ""), "already come")
    await table.ok("/scene panel", "/press Prepare")
    await table.refused("/press Clear", "loses its place")
    card = await table.ok("/press Delete it", "/scene panel file:a.txt", "/scene panel file:a.txt")
    assert card.data["prepared"] == ["The cellar"]
    assert "Next wave: 2 ghuls" in (await table.ok("/scene panel")).text
