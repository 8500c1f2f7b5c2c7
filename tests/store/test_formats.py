"""What each release stored and exported. docs/maintainers/formats.md says what a folder holds."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.app.core import calls
from bot.app.verify import verify_file
from bot.present.card import Call, Moment
from bot.store.engine.database import Database
from bot.store.records import FORMAT_VERSION
from tests.app.battle.solo import verified
from tests.app.table.tables import assert_verifies, melees
from tests.support import Seat

# What the release that wrote each file said of it.
VERDICTS = {
    "table": "Verified in part: Crew v Mummies, 14 actions.",
    "persia": "Verified: Guard v Satrap, 11 actions.",
    "board": "Verified: Axes v Pirates, 3 actions.",
}


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def release(request):
    return Path(shutil.copytree(Path(__file__).with_name("formats") / f"v{request.param}", "old"))


@pytest.fixture
async def upgraded(release):
    db = await Database.open(release / "referee.sqlite")
    yield Seat(db)
    await db.close()


def replies(release):
    return map(json.loads, (release / "replies.jsonl").read_text("utf-8").splitlines())


@asynccontextmanager
async def reopening(folder, hours):
    """A seat at a copy of a kept database, so much later that no interaction has a stored id."""
    db = await Database.open(Path(shutil.copy(folder / "referee.sqlite", "old.sqlite")))
    seat = Seat(db)
    seat.wait(hours)
    try:
        yield seat
    finally:
        await db.close()


def assert_holds(new, old, where):
    """A later release may add keys, but must not change or drop one."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value, f"{where} {key}")
    elif isinstance(old, list):
        for place, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where} {place}")
    else:
        assert new == old, where


async def test_the_database_gives_the_answers_that_it_gave(upgraded, release):
    for line, data in replies(release):
        assert_holds((await upgraded.ok(line)).data, data, line)


@pytest.mark.parametrize("channel", ["table", "persia", "field", "skips"])
async def test_every_stored_action_can_be_told(upgraded, channel):
    await upgraded.ok(f"/in {channel}")
    log = (await upgraded.ok("/battle log")).data["actions"]
    for number in range(1, max(action["number"] for action in log) + 1):
        assert f"action {number}" in (await upgraded.ok(f"/battle log action:{number}")).footer


async def test_a_running_battle_goes_on_and_still_verifies(upgraded):
    await upgraded.ok("/in field")
    mover = {"Pirates": "Ann", "Mummies": "Bob"}[(await upgraded.ok("/status")).data["to_act"]]
    if not (await upgraded.ok(f"/as {mover}", "/next")).data["over"]:
        await upgraded.ok("/battle end concede")
    await upgraded.ok("/battle end")
    Path("battle.json").write_bytes((await upgraded.ok("/battle export")).files[0].make())
    sound, report = verify_file(Path("battle.json"))
    assert sound, report


async def test_a_waiting_challenge_can_be_accepted(upgraded):
    card = await upgraded.ok("/in lobby", "/as Bob", "/battle join warband:Mummies")
    assert list(card.data["morale"]) == ["Crew", "Mummies"]


@pytest.mark.parametrize(("battle", "verdict"), VERDICTS.items())
def test_an_exported_battle_has_the_verdict_that_it_had(release, battle, verdict):
    sound, report = verify_file(release / f"{battle}.battle.json")
    assert (sound, report[0]) == (True, verdict), report


async def test_an_exported_campaign_imports_whole(table, release):
    await table.ok("/as Ann", f"/campaign import {release / 'campaign.json'}")
    old = dict(replies(release))
    for line in ("/campaign standings", "/campaign standings by:player", "/warband show Crew"):
        assert_holds((await table.ok(line)).data, old[line], line)


async def test_an_exported_warband_imports_unchanged(table, release):
    card = await table.ok(f"/warband import name:Crew file:{release / 'warband.csv'}")
    old = dict(replies(release))["/warband show Crew"]["figures"]
    assert [(f["name"], list(f["gear"])) for f in card.data["figures"]] == [
        (f["name"], f["gear"]) for f in old
    ]


@pytest.mark.parametrize(
    ("posted", "call"),
    [
        ("undo|12.7", Call("undo", {}, Moment(12, 7))),
        ("melee|3|a=P1|d=M2", Call("melee", {"attackers": "P1", "defenders": "M2"}, Moment(3))),
        (
            "shoot?dice||s=a%7Cb%25|t=none|g=persia|q=1|i=Red|e=6|range=5",
            Call(
                "shoot",
                {"shooters": "a|b%", "targets": "none", "game": "persia", "quick": "1"}
                | {"side": "Red", "dice": "6", "range": "5"},
                fills="dice",
            ),
        ),
    ],
)
def test_a_posted_button_means_what_it_meant(posted, call):
    assert calls.decode(posted) == call


async def test_a_running_table_battle_gets_labels_and_melees_and_still_verifies():
    folder = Path(__file__).with_name("formats") / "v1" / "extras"
    db = await Database.open(Path(shutil.copy(folder / "referee.sqlite", "old.db")))
    try:
        table = Seat(db)
        table.wait(1)  # past the interaction ids that it holds
        card = await table.ok("/next")
        named = [(f["label"], f["name"], f["state"]) for f in card.data["named"]]
        assert named == [("R1", "Jones", "wounded"), ("R2", "Al", "killed")]
        assert [f["state"] for f in card.data["nameless"]] == ["wounded", "unhurt"]
        assert melees(card) == [("R1", "M7", True), ("R3 R4", "M3", True)]
        card = await table.ok("/press Fight all", "/undo", "/undo", "/battle end result:draw")
        assert "Red: 1 lost (R2 Al)" in card.text
        await verified(table)
        card = await table.ok("/in persia", "/melee Al v Div dice:12")
        assert card.data["named"][1]["health"] == 5
        await assert_verifies(table)
    finally:
        await db.close()
