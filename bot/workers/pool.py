"""Sharing the workers out fairly."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from bot import limits
from bot.workers.worker import Worker
from rules.errors import OverLimit, Refusal

RESTARTING = "The referee is restarting. Nothing changed; try again in a moment."
# Each holds up to 100 MB while it idles, so a third process starts in place of an idle one.
KEPT_WARM = 2


class Lane:
    """Some workers, and a queue for them in which each user holds one place at a time."""

    def __init__(self, workers: Sequence[Worker], everyone: Sequence[Worker]) -> None:
        self._workers, self._everyone = workers, everyone
        self._last_user: dict[Worker, int] = {}
        self._free = list(self._workers)
        self._room = asyncio.Semaphore(len(workers))
        # Long jobs share one worker, so that short ones always have the rest.
        self._long = asyncio.Lock()
        self._waiting: set[asyncio.Timeout] = set()
        self._closed = False
        self._users: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()
        self._asked: Counter[int] = Counter()

    @asynccontextmanager
    async def turn(self, user: int, *, long: bool = False) -> AsyncIterator[Worker]:
        """A worker, once this user's earlier jobs and the users ahead are done."""
        if self._asked[user] >= limits.JOBS_A_USER:
            raise OverLimit(
                f"You have {limits.JOBS_A_USER} slow commands in hand. Wait for their answers."
            )
        self._asked[user] += 1
        own = self._users.setdefault((user, long), asyncio.Lock())
        try:
            async with AsyncExitStack() as held:
                await self._queue(held, [own, *[self._long] * long, self._room])
                worker = self._take(user)
                held.callback(self._free.append, worker)
                yield worker
        finally:
            self._asked -= Counter([user])

    async def _queue(
        self, held: AsyncExitStack, gates: Sequence[asyncio.Lock | asyncio.Semaphore]
    ) -> None:
        """Pass each gate in turn, unless the lane is closed first."""
        if self._closed:
            raise Refusal(RESTARTING, "restarting")
        try:
            async with asyncio.timeout(None) as patience:
                self._waiting.add(patience)
                try:
                    for gate in gates:
                        await held.enter_async_context(gate)
                finally:
                    self._waiting.remove(patience)
        except TimeoutError:
            raise Refusal(RESTARTING, "restarting") from None

    def close(self) -> None:
        """Turn away the jobs that are queued, and any that follow. Those under way go on."""
        if not self._closed:
            self._closed = True
            for patience in self._waiting:
                patience.reschedule(0)

    def _take(self, user: int) -> Worker:
        """The one that they had last, so that large jobs keep ending the same process.

        Otherwise one that is running, so that a second starts only when the first is busy.
        """
        worker = max(self._free, key=lambda w: (self._last_user.get(w) == user, w.running))
        self._free.remove(worker)
        self._last_user[worker] = user
        if not worker.running and sum(other.running for other in self._everyone) >= KEPT_WARM:
            for spare in [other for other in self._everyone if other.idle][-1:]:
                spare.stop()
        return worker

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


class Workers:
    """Actions in a battle have a lane of their own, so that none waits behind an estimate."""

    def __init__(self) -> None:
        everyone = [Worker() for _ in range(3)]
        self.play = Lane(everyone[:1], everyone)
        # Two, so that no one user can fill the lane.
        self.study = Lane(everyone[1:], everyone)

    def close(self) -> None:
        self.play.close()
        self.study.close()

    def stop(self) -> None:
        self.play.stop()
        self.study.stop()
