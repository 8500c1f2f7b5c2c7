"""The limit on how often one person may run slow commands."""

import time

from bot import limits
from rules.errors import OverLimit

MINUTE = 60


class Throttle:
    def __init__(self) -> None:
        # Oldest first, so that people who have gone quiet can be dropped from the front.
        self._uses: dict[int, list[float]] = {}

    def count(self, user_id: int) -> None:
        now = time.monotonic()
        while self._uses and self._uses[oldest := next(iter(self._uses))][-1] <= now - MINUTE:
            del self._uses[oldest]
        recent = [used for used in self._uses.get(user_id, ()) if used > now - MINUTE]
        if len(recent) >= limits.HEAVY_COMMANDS_A_MINUTE:
            raise OverLimit(
                f"The limit is {limits.HEAVY_COMMANDS_A_MINUTE} odds, imports, exports and charts "
                f"a minute. Try again in {recent[0] + MINUTE - now:.0f} seconds."
            )
        self._uses.pop(user_id, None)
        self._uses[user_id] = [*recent, now]
