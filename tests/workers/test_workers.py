"""Real worker processes. Jobs are the standard library's, since a worker can't import a test."""

import asyncio
import os
import signal
import sys
import time
from functools import partial

import psutil
import pytest

from bot import limits
from bot.rosters.fighters.typed import read_fighters
from bot.workers import worker as one_worker
from bot.workers.pool import Workers
from rules.errors import OtherGame, OverLimit, Refusal

ANN, BOB, CAT = 1, 2, 3
FOR_EVER = partial(time.sleep, 600)


@pytest.fixture
async def workers():
    yield (workers := Workers())
    workers.stop()


async def run(lane, job, user=ANN):
    async with lane.turn(user) as worker:
        return await worker.run(job)


async def gone(pid):
    async with asyncio.timeout(30):
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.01)
    return True


async def test_jobs_share_one_other_process_that_has_no_token(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    first = await run(workers.study, os.getpid)
    assert await run(workers.study, os.getpid, BOB) == first != os.getpid()
    assert await run(workers.study, partial(os.getenv, "DISCORD_TOKEN")) is None


async def test_a_refusal_comes_back_whole_and_an_error_with_its_traceback(workers):
    with pytest.raises(OtherGame, match="Persia word") as refused:
        await run(workers.study, partial(read_fighters, "chariot", "deadwars"))
    assert refused.value.game == "persia"
    with pytest.raises(RuntimeError, match="ValueError: invalid literal"):
        await run(workers.study, partial(int, "six"))


async def test_a_worker_that_dies_gives_a_clear_reply_and_is_replaced(workers):
    first = await run(workers.play, os.getpid)
    with pytest.raises(Refusal, match="cut short"):
        await run(workers.play, partial(os._exit, 1))
    second = await run(workers.play, os.getpid)
    psutil.Process(second).kill()
    while psutil.Process(second).status() != psutil.STATUS_ZOMBIE:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)  # its last thread
    assert await run(workers.play, os.getpid) not in (first, second)


async def test_a_job_is_stopped_at_its_time_limit(workers, monkeypatch):
    pid = await run(workers.study, os.getpid)
    monkeypatch.setattr(limits, "WORKER_SECONDS", 0.05)
    with pytest.raises(OverLimit, match="seconds that a command gets"):
        await run(workers.study, FOR_EVER)
    assert await gone(pid)


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_DATA")
async def test_a_job_is_stopped_at_its_memory_limit(workers):
    with pytest.raises(OverLimit, match="135 MB"):
        await run(workers.study, partial(bytearray, limits.WORKER_BYTES))
    assert await run(workers.study, partial(len, "abc")) == 3


async def test_a_worker_that_has_grown_large_ends(workers):
    pid = await run(workers.study, os.getpid)
    await run(workers.study, partial(exec, "import sys; sys.kept = b'a' * 90_000_000"))
    assert await gone(pid)


async def test_an_idle_worker_ends(workers, monkeypatch):
    monkeypatch.setattr(one_worker, "IDLE_SECONDS", 0)
    assert await gone(await run(workers.study, os.getpid))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_a_worker_outlasts_the_signal_that_stops_the_bot(workers):
    os.kill(pid := await run(workers.study, os.getpid), signal.SIGTERM)
    assert await run(workers.study, os.getpid) == pid


async def test_one_user_holds_up_neither_another_nor_their_own_moves(workers):
    hogs = [asyncio.create_task(run(workers.study, FOR_EVER)) for _ in range(limits.JOBS_A_USER)]
    await asyncio.sleep(0)
    with pytest.raises(OverLimit, match="8 slow commands"):
        await run(workers.study, os.getpid)
    assert await run(workers.study, partial(len, "ab"), BOB) == 2
    hogs.append(asyncio.create_task(run(workers.study, FOR_EVER, CAT)))
    await asyncio.sleep(0)
    assert await run(workers.play, partial(len, "a")) == 1
    assert not any(hog.done() for hog in hogs)

    for hog in hogs:
        hog.cancel()
    await asyncio.wait(hogs)
    assert await run(workers.study, partial(len, "abc")) == 3


async def test_users_take_turns(workers):
    served = []

    async def ask(user):
        async with workers.play.turn(user):
            served.append(user)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, [ANN, ANN, ANN, BOB, BOB, CAT]))
    assert served == [ANN, BOB, CAT, ANN, BOB, ANN]


async def test_long_jobs_leave_a_worker_for_short_ones(workers):
    async def for_ever(user):
        async with workers.study.turn(user, long=True) as worker:
            await worker.run(FOR_EVER)

    long = [asyncio.create_task(for_ever(user)) for user in (ANN, BOB, CAT)]
    await asyncio.sleep(0)
    assert await run(workers.study, partial(len, "abc"), ANN) == 3
    for task in long:
        task.cancel()


async def test_closing_turns_away_what_is_queued_and_lets_a_job_finish(workers):
    first = asyncio.create_task(run(workers.play, partial(len, "abc")))
    queued = [asyncio.create_task(run(workers.play, os.getpid, user)) for user in (ANN, BOB)]
    await asyncio.sleep(0)
    workers.close()
    for job in (*queued, run(workers.study, os.getpid)):
        with pytest.raises(Refusal, match="try again"):
            await job
    assert await first == 3


async def test_a_grown_worker_makes_room_only_when_asked(workers):
    pid = await run(workers.study, os.getpid)
    await run(workers.study, partial(exec, "import sys; sys.kept = b'a' * 55_000_000"))
    async with workers.study.turn(ANN) as worker:
        assert await worker.run(os.getpid) == pid
        worker.make_room()
        assert await worker.run(os.getpid) != pid


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
async def test_a_limit_that_the_system_refuses_is_skipped(workers, monkeypatch):
    refusing = "import resource; resource.setrlimit = lambda *_: int('as on macOS')\n"
    monkeypatch.setattr(one_worker, "_START", refusing + one_worker._START)
    assert await run(workers.study, partial(len, "abc")) == 3


async def test_a_third_process_starts_in_place_of_an_idle_one_but_never_a_busy_one(workers):
    idle = await run(workers.play, os.getpid)
    async with workers.study.turn(ANN) as first:
        busy = await first.run(os.getpid)
        job = asyncio.create_task(first.run(partial(time.sleep, 1)))
        await asyncio.sleep(0)
        second = await run(workers.study, os.getpid, BOB)
        assert await gone(idle)
        await run(workers.play, os.getpid)
        assert await gone(second)
        await job
        assert await first.run(os.getpid) == busy
