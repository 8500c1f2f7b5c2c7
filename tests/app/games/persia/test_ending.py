"""Between waves and scenes, the report, and what is kept."""

import json
from pathlib import Path

import pytest

from bot.app.verify import verify_file
from tests.app.games.persia.parties import gather, user

SURE = "Rat (dodge 0 block 0 counter 0 1hp)"


async def verified(table, battle):
    data = (await table.ok(f"/battle export battle:{battle}")).files[0].make()
    Path("scene.json").write_bytes(data)
    sound, report = verify_file(Path("scene.json"))
    assert sound, report
    assert report[0].startswith("Verified:")
    return json.loads(data)


async def test_beating_the_foes_leaves_the_scene_open_for_more(table):
    await gather(table, SURE)
    ann = table.player.id
    card = await table.ok("/as Bob", "/press Attack")
    assert (card.data["over"], card.ping) == (False, [ann])
    assert "the foes are beaten" in card.text
    await table.ok("/as Cat")
    await table.refused("/press Attack", "the foes are beaten")
    waiting = [await user(table, name) for name in ("Cat", "Dan")]
    assert (await table.ok("/as Ann", "/figure add Div")).ping == waiting


async def test_a_fallen_party_waits_for_the_game_master(table):
    await gather(table)
    card = await table.ok("/figure set Party health:0")
    assert not card.data["over"]
    assert "the party has fallen" in card.text


@pytest.mark.parametrize(
    ("rest", "party"),
    [
        (False, [(31, ("dodge",)), (0, ()), (40, ())]),
        (True, [(40, ()), (40, ()), (40, ())]),
    ],
)
async def test_the_next_scene_has_the_same_party(table, rest, party):
    await gather(table)
    await table.ok(
        "/figure set P1 health:31", "/figure set P2 health:0", "/figure set P3 hidden:True"
    )
    await table.ok("/figure set P1 penalty:dodge")
    card = await table.ok(f"/scene next name:The cave enemy:Lion rest:{rest}")
    *heroes, lion = card.data["figures"]
    assert [(f["health"], f["penalties"]) for f in heroes] == party
    assert [(f["owner"], f["hidden"]) for f in heroes] == [
        (n, False) for n in ("Bob", "Cat", "Dan")
    ]
    assert (card.title, card.data["gm"], lion["name"]) == ("The cave", "Ann", "Lion")
    assert "Deeds in the last scene" in card.text
    await verified(table, card.data["battle"] - 1)


async def test_a_refused_next_scene_closes_nothing(table):
    await gather(table)
    await table.refused("/scene next enemy:Nonesuch")
    assert not (await table.ok("/status")).data["over"]


async def test_the_end_reports_each_heros_deeds_and_the_dice_verify(table):
    await gather(table, SURE)
    await table.ok("/as Bob", "/press Attack", "/as Ann", "/trap P3", "/undo", "/scene remove P3")
    await table.refused("/battle end", "no winner")
    card = await table.ok("/figure set P2 health:0", "/scene end")
    assert (card.title, card.data["over"], card.data["winner"]) == ("The scene is over", True, None)
    assert next(s.lines for s in card.sections if s.heading == "Deeds") == [
        "P1 Rostam, Bob", "↳ 1 kill, 0 wounds dealt · Health 40/40",
        "P2 Thief, Cat", "↳ 0 kills, 0 wounds dealt · fell",
    ]  # fmt: skip
    assert "Deeds" in (await table.ok("/battle report")).text
    await table.refused("/undo", "This scene is over")

    export = await verified(table, 1)
    assert export["players"][export["gm"] - 1]["name"] == "Ann"
    assert [f["owner"] for f in export["actions"][-1]["state"]["figures"]] == [None, 2, 3, 4]
    assert not any(name in json.dumps(export["actions"]) for name in ("Ann", "Bob", "Cat"))

    await table.ok("/scene next")
    assert "in 1 scene, fell once" in (await table.ok("/scene end")).text


async def test_a_scene_scores_in_no_standings(table):
    await table.ok("/campaign start Saga")
    await gather(table, SURE)
    await table.ok("/as Bob", "/press Attack", "/as Ann", "/scene end")
    assert (await table.ok("/campaign standings")).data["rows"] == []


async def test_a_campaign_that_holds_a_scene_is_not_imported(table):
    await table.ok("/as Ann", "/campaign start Saga", "/battle start warband:Heroes enemy:Satrap")
    await table.ok("/as Bob", "/battle join", "/battle end concede", "/battle end")
    files = (await table.ok("/campaign export")).files
    data = next(file for file in files if "json" in file.name).make()
    Path("saga.json").write_bytes(data.replace(b'"scenario":"rout"', b'"scenario":"scene"'))
    await table.refused("/campaign import saga.json name:Again", "it is a scene")


async def test_heroes_stories_include_scenes(table):
    await table.ok("/as Bob", "/warband import Mine text:Zal (40hp); Sam (bow) game:persia")
    await gather(table, SURE, {"Cat": "Zal (40hp)", "Bob": "Zal"})

    async def story():
        zal, sam = (await table.ok("/warband show Mine")).data["figures"]
        assert sam["scenes"] == 0
        return zal["scenes"], zal["kills"], zal["deaths"], zal["battles"]

    await table.ok("/as Bob", "/press Attack", "/as Ann", "/figure set P2 health:0")
    assert await story() == (0, 0, 0, 0)
    await table.ok("/scene next")
    assert await story() == (1, 1, 1, 0)
    await table.ok("/scene next rest:True", "/scene end")
    assert await story() == (2, 1, 1, 0)
    assert "2 scenes" in (await table.ok("/warband show Mine")).text


async def erase(table, name):
    await table.ok(f"/as {name}")
    await table.refused("/privacy me")
    await table.ok("/press Erase for good")


async def test_the_game_master_plays_an_erased_players_hero_until_the_next_scene(table):
    await gather(table)
    await erase(table, "Bob")
    card = await table.ok("/as Ann", "/press Hold")
    assert "Bob" not in f"{card.text}{card.data}{(await table.ok('/battle log')).text}"
    assert [f["owner"] for f in (await table.ok("/scene next")).data["figures"]] == ["Cat", "Dan"]


async def test_anyone_can_replace_an_erased_game_master(table):
    await gather(table)
    await erase(table, "Ann")
    await table.ok("/as Bob", "/status")
    await table.refused("/trap Party", "lost its own")
    assert (await table.ok("/press Be game master")).title == "Bob takes over"
    await table.ok("/as Cat")
    await table.refused("/press Be game master", "has a game master, Bob")
    card = await table.ok("/as Bob", "/press Attack", "/scene next")
    assert (card.data["gm"], card.data["figures"][0]["owner"]) == ("Bob", "Bob")


async def test_a_second_battle_is_told_how_a_scene_ends(table):
    await gather(table)
    await table.refused("/battle start", "/scene end")


async def test_no_card_waits_for_someone_who_was_erased(table):
    await gather(table)

    async def without(name):
        await table.ok(f"/as {name}")
        await table.refused("/privacy erase:me")
        return await table.ok("/press Erase for good", "/as Bob", "/status")

    assert "Ann plays P2 Thief." in (await without("Cat")).lines
    card = await without("Ann")
    assert "Nobody is game master." in card.lines
    assert "Waiting for Bob, a new game master and Dan." in card.text
    assert "Former player" not in card.text
