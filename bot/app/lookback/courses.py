"""A battle's course, from the store or from an export."""

from collections.abc import Sequence

from bot import limits
from bot.app.battle import current
from bot.app.core.request import Request
from bot.store import battles
from bot.store.log import Entry, lean
from bot.store.records import Battle
from rules.course import Act, Course
from rules.errors import OverLimit
from rules.games import Undo


async def of_battle(request: Request, battle: Battle) -> Course:
    request.leave_the_loop()
    if await battles.entry_bytes(request.db, battle.id, 1, battle.revision) > limits.IMPORT_BYTES:
        raise OverLimit(
            f"The limit for looking back is a log of {limits.IMPORT_BYTES // 10**6} MB. "
            "/battle log and /battle export have all of this one."
        )
    standing = set(await battles.standing(request.db, battle.id))
    log = current.each_entry(request, battle)
    course = Course((await anext(log)).state)
    async for entry in log:
        if entry.number in standing:
            _add(course, entry)
    return course


def of_log(log: Sequence[Entry]) -> Course:
    standing: list[Entry] = []
    for entry in log[1:]:
        if isinstance(undo := entry.action, Undo):
            standing = [earlier for earlier in standing if earlier.number < undo.number]
        else:
            standing.append(entry)
    course = Course(log[0].state)
    for entry in standing:
        _add(course, entry)
    return course


def _add(course: Course, entry: Entry) -> None:
    assert not isinstance(entry.action, Undo)
    course.add(
        Act(entry.number, entry.action, entry.events, not entry.automatic), lean(entry.state)
    )
