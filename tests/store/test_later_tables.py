"""Format 1 with all that schema 8 added: scenarios, fields, words, a league, a scene and more."""

from pathlib import Path

import pytest

from bot.app.verify import verify_file
from tests.store.test_formats import assert_holds, reopening, replies

FOLDER = Path(__file__).with_name("formats") / "v1" / "schema-8"


@pytest.fixture
async def reopened():
    async with reopening(FOLDER, hours=1) as seat:
        yield seat


async def test_the_database_gives_the_answers_that_it_gave(reopened):
    for line, data in replies(FOLDER):
        assert_holds((await reopened.ok(line)).data, data, line)


async def test_whatever_was_waiting_goes_on(reopened):
    card = await reopened.ok("/in lobby", "/as Bob", "/battle join")
    assert (card.data["scenario"], card.data["last_turn"]) == ("leader", 3)
    assert "your consent" in (await reopened.ok("/games")).text
    assert (await reopened.ok("/in solo", "/as Ann", "/next")).data["turn"] > 1
    assert "Zal" in (await reopened.ok("/in scene", "/as Cat", "/scene next")).text


@pytest.mark.parametrize("battle", ["relic", "breakthrough"])
def test_an_exported_scenario_verifies(battle):
    sound, report = verify_file(FOLDER / f"{battle}.battle.json")
    assert sound, report
    assert report[0].startswith("Verified: Crew v Mummies")


async def test_an_exported_league_imports_whole(table):
    await table.ok("/as Cat", f"/campaign import {FOLDER / 'league.json'}")
    old = dict(replies(FOLDER))
    for line in ("/campaign standings", "/campaign fixtures"):
        assert_holds((await table.ok(line)).data, old[line], line)
