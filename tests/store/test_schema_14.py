"""Format 1 with schema 14: claims, packs, drafts, growth, a war, allies and an adventure."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app.core import calls
from bot.app.verify import verify_file
from bot.present.card import Call
from tests.store.test_formats import assert_holds, reopening, replies

FOLDER = Path(__file__).with_name("formats") / "v1" / "schema-14"
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


@pytest.fixture
async def reopened():
    async with reopening(FOLDER, hours=2) as seat:
        yield seat


async def test_every_table_has_a_row_in_some_kept_database(db):
    filled = set()
    for path in FOLDER.parent.rglob("*.sqlite"):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as old:
            names = [name for (name,) in old.execute(TABLES)]
            filled |= {name for name in names if old.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert {name for (name,) in await db.read(TABLES)} - filled == set()


async def test_the_database_gives_the_answers_that_it_gave(reopened):
    for line, data in replies(FOLDER):
        assert_holds((await reopened.ok(line)).data, data, line)


async def test_whatever_was_waiting_goes_on(reopened):
    ok = reopened.ok
    await ok("/as Bob", "/in waiting", "/status")
    assert "it counts" in (await ok("/press Confirm")).title
    [(allow,)] = await reopened._db.read("SELECT call FROM buttons WHERE call LIKE 'allow%'")
    await ok("/as Dan", "/in clock")
    assert (await reopened._run(calls.decode(allow))).data["over"]
    await ok("/as Gm", "/in adventure 2", "/scene panel")
    assert "F3 Ghul" in (await ok("/press Reveal")).text
    war = await ok("/as Dan", "/in war", "/help", "/press Fight a war")
    assert war.data["war"] == "azhdaha"
    [(draft,)] = await reopened._db.read("SELECT id FROM drafts")
    card = await reopened._run(Call("edit-draft", {"draft": draft, "do": "pick", "new": 1}))
    assert [figure["name"] for figure in card.data["figures"]] == ["Jones"]


@pytest.mark.parametrize("battle", ["allies", "scene"])
def test_an_export_verifies(battle):
    sound, report = verify_file(FOLDER / f"{battle}.battle.json")
    assert (sound, report[0].partition(":")[0]) == (True, "Verified"), report


async def test_an_exported_campaign_with_growth_and_allies_imports_whole(table):
    await table.ok("/as Org", f"/campaign import {FOLDER / 'growth.json'}")
    old = dict(replies(FOLDER))
    for line in (line for line in old if line.startswith("/campaign standings")):
        assert_holds((await table.ok(line)).data["rows"], old[line]["rows"], line)
