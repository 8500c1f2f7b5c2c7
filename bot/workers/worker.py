"""One worker process, as the bot sees it."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, cast

from bot import limits
from bot.workers.child import Answer
from rules.errors import OverLimit, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

# A process seldom gives memory back, so one that a job has left this large is replaced.
# Ordinary work, with every library loaded, stays below it.
SWOLLEN_BYTES = 100_000_000
# One that is smaller still has room for the largest import.
LEAN_BYTES = 60_000_000
IDLE_SECONDS = 600
CHECK_THE_LOG = "If it was to change a battle, /battle log shows whether it did."

# Not multiprocessing, whose children import the whole bot again and need a helper process.
_START = """import sys
sys.path[:] = sys.argv[1:]
from bot.workers.child import main
main()"""

Process = subprocess.Popen[bytes]


class Worker:
    """Runs one job at a time. Its process starts when needed, and ends when idle."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._size = 0
        self._retiring: asyncio.TimerHandle | None = None
        self._waiter = ThreadPoolExecutor(1, "worker")

    @property
    def running(self) -> bool:
        return self._process is not None

    @property
    def idle(self) -> bool:
        """Whether it has a process, and no job."""
        return self.running and bool(self._retiring)

    async def run(self, job: Callable[[], T]) -> T:
        """The job and its result must pickle. Its Refusal is raised here."""
        if self._retiring:
            self._retiring.cancel()
            self._retiring = None
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = self._start()
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(limits.WORKER_SECONDS):
                answer = await loop.run_in_executor(self._waiter, _ask, self._process, job)
        except TimeoutError:
            self.stop()
            raise OverLimit(
                f"That was stopped after the {limits.WORKER_SECONDS} seconds that a command gets. "
                + CHECK_THE_LOG
            ) from None
        except (EOFError, OSError, pickle.UnpicklingError):
            log.error("A worker died, and will be replaced")
            self.stop()
            raise Refusal(f"The work on that was cut short. Try again. {CHECK_THE_LOG}") from None
        except BaseException:
            self.stop()  # or the next job would get this one's answer
            raise

        self._size = answer.resident
        if self._size > SWOLLEN_BYTES:
            self.stop()
        else:
            self._retiring = loop.call_later(IDLE_SECONDS, self.stop)
        if answer.error:
            raise answer.error
        return cast(T, answer.value)

    def make_room(self) -> None:
        """Have the next job start in a new process, if this one has grown."""
        if self._size > LEAN_BYTES:
            self.stop()

    def stop(self) -> None:
        if process := self._process:
            self._process, self._size = None, 0
            process.kill()
            self._waiter.submit(_reap, process)

    def _start(self) -> Process:
        environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        # openpyxl imports NumPy if it is installed, which would reserve memory for each core.
        environment["OPENBLAS_NUM_THREADS"] = "1"
        return subprocess.Popen(
            [sys.executable, "-I", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )


def _ask(process: Process, job: Callable[[], object]) -> Answer:
    assert process.stdin
    assert process.stdout
    pickle.dump(job, process.stdin)
    process.stdin.flush()
    return cast(Answer, pickle.load(process.stdout))


def _reap(process: Process) -> None:
    with suppress(OSError), process:
        pass  # leaving the block closes its pipes and waits for it
