"""A review, worked out in slices so that shorter jobs get their turn."""

from dataclasses import dataclass, replace
from time import monotonic

from bot.app.battle import current
from bot.app.battle.seating import seating_of
from bot.app.campaign import scoring
from bot.app.core.request import NextSlice, Reply, Request
from bot.app.lookback import courses
from bot.present.lookback.review import review_card
from bot.store.records import Battle
from rules.computer import review
from rules.computer.review import Glance, Moment
from rules.course import Course
from rules.errors import Refusal

SLICE_SECONDS = 1.5


async def reviewable(request: Request, battle_id: int) -> tuple[Battle, Course]:
    battle = await current.shown(request, battle_id)
    if battle.running:
        raise Refusal("A review could help in a running battle, so it waits for the end.")
    if not seating_of(battle).reviewable:
        raise Refusal("Only a remote battle that was decided has a review.")
    if not battle.closed and await scoring.matters(request, battle):
        raise Refusal("This result counts, so its review waits until /battle end closes it.")
    return battle, await courses.of_battle(request, battle)


@dataclass(frozen=True, slots=True)
class Reviewing:
    """The work so far. Each slice reads the log again, which is cheaper than carrying it."""

    battle: int
    revision: int
    glances: tuple[Glance, ...] = ()
    moments: tuple[Moment, ...] = ()

    async def __call__(self, request: Request) -> Reply:
        battle, course = await reviewable(request, self.battle)
        work = self if battle.revision == self.revision else Reviewing(battle.id, battle.revision)
        phases, until = course.phases, monotonic() + SLICE_SECONDS
        while True:
            if len(work.glances) < len(phases):
                work = replace(
                    work, glances=(*work.glances, review.glance(phases[len(work.glances)]))
                )
            elif rest := review.worth_studying(work.glances)[len(work.moments) :]:
                work = replace(work, moments=(*work.moments, review.study(phases[rest[0]])))
            else:
                narrator, moments = seating_of(battle).game.narrator, review.chief(work.moments)
                return review_card(narrator, battle.id, course, work.glances, moments)
            if monotonic() > until:
                return NextSlice(work)
