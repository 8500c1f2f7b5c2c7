"""Which commands leave the event loop, and that a worker answers as the loop would."""

import asyncio
import os
import pickle
from pathlib import Path

import pytest

from bot import limits
from bot.app import offload
from bot.app.battle import computer
from bot.app.core.request import Upload
from bot.app.offload import _fetched
from bot.app.service import Referee
from bot.app.verify import verify_file
from bot.workers.pool import Workers
from tests.app.battle.solo import labels, verified
from tests.app.league.leagues import sign_up

pytestmark = pytest.mark.slow

ARMIES = "30x (army ranged 999hp)"


@pytest.fixture
async def lanes(table, monkeypatch):
    """Gives the table workers, and lists the lane of each command that is sent to one."""
    table._referee = Referee(workers := Workers())
    used, run_in = [], offload.run_in

    def watched(lane, request, *work, **options):
        used.append("play" if lane is workers.play else "study")
        return run_in(lane, request, *work, **options)

    monkeypatch.setattr(offload, "run_in", watched)
    yield used
    workers.stop()


async def test_an_ordinary_battle_never_needs_a_worker(table, lanes):
    await table.ok("/melee axe v axe", "/battle start mode:remote", "/press Fire all", "/undo")
    await table.ok("/status", "/battle log", "/battle end result:draw", "/battle end")
    assert lanes == []


async def test_a_crowded_battle_is_played_in_its_own_lane_and_verifies(table, lanes):
    Path("horde.txt").write_text("13 archers")
    await table.ok(
        "/warband import name:Red file:horde.txt", "/warband import name:Blue text:12 archers"
    )
    await table.ok("/battle start mode:remote warband:Red enemy:Blue", "/as Bob", "/battle join")
    assert lanes == ["study", "study", "play"]

    await table.ok("/move R1 to A1 force:True", "/as Player")
    card = await table.ok("/press Allow")
    assert card.title == "R1 archers 1 moves to A1"
    assert card.files[0].make().startswith(b"\x89PNG")
    await table.refused("/press Allow", "already been done")
    await table.refused("/move R1 to A24", "")
    await table.ok("/battle end result:concede", "/battle end")
    assert set(lanes[2:]) == {"play"}

    Path("battle.json").write_bytes((await table.ok("/battle export")).files[0].make())
    assert verify_file(Path("battle.json"))[0]


async def test_a_log_is_judged_by_its_bytes(table, lanes):
    await table.ok("/battle start game:persia", f"/shoot {ARMIES} v {ARMIES} side:Red", "/undo")
    await table.ok("/battle log action:1")
    assert lanes == ["play", "play"]
    [_, volley, _] = (await table.ok("/battle log")).data["actions"]
    assert len(volley["dice"]) == 900
    assert lanes[2:] == ["study"]


async def test_a_question_from_a_worker_keeps_its_buttons(table, lanes):
    await table.refused("/odds melee chariot v axe", "Persia word")
    assert (await table.ok("/press Use Persia")).data["exact"]
    assert lanes == ["study", "study"]


async def test_a_worker_keeps_no_word_that_has_been_removed(table, lanes):
    odds, roster = "/odds shoot lasgun v axe", "/warband import name:{} text:Kane: axe, lasgun"
    await table.ok("/settings word word:lasgun means:missile", odds)
    assert not (await table.ok(roster.format("Old"))).data["unknown"]
    await table.ok("/settings word word:lasgun")
    await table.refused(odds, "not a Deadwars gear word")
    assert (await table.refused(roster.format("New"))).data["unknown"] == ("lasgun",)
    assert lanes == ["study"] * 4


async def test_the_planner_weighs_a_group_or_a_crowd_in_a_worker(table, lanes):
    await table.ok("/battle start mode:remote", "/next", "/next", "/press Orders", "/press Advance")
    await table.ok("/press The rest advance")
    assert lanes == []
    await table.ok("/press Everyone (8)")
    assert lanes == ["play"]

    await table.ok("/figure add 10x sword side:Pirates")
    lanes.clear()
    card = await table.ok("/press Orders", "/press The rest hold", "/press Confirm")
    assert card.settles
    assert lanes == ["play"] * 3


async def test_a_crowded_scene_is_played_in_a_worker(table, lanes):
    await table.ok("/as Ann", "/scene start enemy:60 ghuls")
    card = await table.ok("/as Bob", "/scene join Giv (999hp)", "/as Ann", "/press Allow")
    await table.ok("/as Bob")
    if card.data["to_act"] == "Party":
        await table.ok("/press Hold")
    await table.ok("/as Ann", "/press Game master", "/press Computer plays the foes")
    card = await table.ok("/scene next")
    assert card.data["figures"][0]["health"] < 999
    assert set(lanes) == {"play"}


async def test_the_computer_thinks_only_in_the_play_lane(table, lanes, monkeypatch):
    monkeypatch.setattr(computer, "decide", None)  # in this process, but not in a worker
    card = await table.ok("/battle start computer:hard")
    assert card.data["computer"]
    assert card.files[0].make().startswith(b"\x89PNG")
    assert lanes == ["play"]


@pytest.mark.parametrize(
    ("limit", "saying"), [("JOBS_A_USER", "slow commands in hand"), ("WORKER_SECONDS", "stopped")]
)
async def test_a_full_queue_or_a_timeout_leaves_continue(table, lanes, limit, saying):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, limit, 0)
        card = await table.ok("/battle start computer:easy")
    assert saying in card.text
    assert labels(card)[0] == "Continue"
    assert (await table.ok("/press Continue")).data["computer"]
    await verified(table)


async def test_neither_bot_nor_worker_keeps_a_file_that_it_has_handed_over():
    async def read():
        return b"Jo: axe"

    fetched = await _fetched(Upload("crew.txt", 7, read))
    sent = pickle.loads(pickle.dumps(fetched))
    assert await sent.read() == b"Jo: axe"
    for handed_over in (fetched, sent):
        with pytest.raises(IndexError):
            await handed_over.read()


async def test_a_worker_survives_a_swiss_round_and_an_export(table, lanes):
    await sign_up(table, 0, "format:swiss")
    for number in range(12):
        await table.ok(f"/as Player {number}", "/campaign join Pirates")
    await table.ok("/as Olga", "/campaign round")
    async with table._referee._workers.study.turn(table.player.id) as worker:
        pid = await worker.run(os.getpid)
    await table.ok("/campaign export", "/campaign standings", "/odds melee dual v axe")
    assert await worker.run(os.getpid) == pid


@pytest.mark.parametrize("command", ["warband import", "field import"])
async def test_a_form_needs_no_worker(table, lanes, command):
    assert (await table.ok(f"/{command} name:New")).form
    assert lanes == []


@pytest.mark.parametrize(
    ("slow", "quick"),
    [
        ("/campaign round", "/melee axe v axe"),
        ("/next", "/melee axe v axe quick:True"),
        ("/next", "/help"),
    ],
)
async def test_nothing_quick_waits_for_a_command_in_its_channel(table, monkeypatch, slow, quick):
    await sign_up(table, 2, "format:swiss")
    if slow == "/next":
        await table.ok("/battle start computer:easy game:persia")
    table._referee, queued = Referee(Workers()), asyncio.Event()

    async def for_ever(*_, **__):
        queued.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(offload, "run_in", for_ever)
    waiting = asyncio.create_task(table.enter(slow))
    await queued.wait()
    await asyncio.wait_for(table.ok(quick), 30)
    assert waiting.cancel()
