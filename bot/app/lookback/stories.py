"""A battle's story, from the store or from an export."""

from collections.abc import Sequence

from bot.app.campaign import scoring
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.lookback import courses
from bot.present.card import Section
from bot.present.english import long_date
from bot.present.lookback import story
from bot.present.lookback.page import Page
from bot.store import battles
from bot.store.log import Entry
from bot.store.records import Battle, Player
from bot.store.transfer.exports import BattleExport
from rules.course import Course
from rules.games import Start
from rules.skirmish import SIDES


async def of_battle(request: Request, battle: Battle) -> Page:
    course = await courses.of_battle(request, battle)
    [first] = await battles.entries(request.db, battle.id, 1, 1)
    return _page(
        course, battle.seal, first, battle.players, await scoring.aftermath(request, battle)
    )


def of_export(export: BattleExport) -> Page:
    """An aftermath belongs to its campaign, so a battle's export has none."""
    return _page(courses.of_log(export.actions), export.seal, export.actions[0], export.players, ())


def _page(
    course: Course, seal: str, first: Entry, players: Sequence[Player], aftermath: Sequence[Section]
) -> Page:
    # A scene that is handed over leaves its heroes and its first game master out of their seats.
    seats = {(getattr(figure, "owner", None), figure.side) for figure in course.end.figures}
    seats |= {
        (first.player, side) for one in players if one.role == "game master" for side in one.sides
    }
    names = [
        [one.name for one in players if side in one.sides or (one.number, side) in seats]
        for side in SIDES
    ]
    resumed = isinstance(first.action, Start) and first.action.resumed
    occasion = story.Occasion(seal, long_date(first.at), names, aftermath, resumed)
    return story.page(GAMES[course.start.game].narrator, course, occasion)
