"""Review, its moments, and Try it from here."""

from functools import partial

from bot.app.battle import current
from bot.app.battle.seating import seating_of
from bot.app.campaign import scoring
from bot.app.commands.battles.solo import check_room
from bot.app.core.questions import Question
from bot.app.core.registry import command
from bot.app.core.request import NewThread, NextSlice, Request
from bot.app.lookback.reviewing import Reviewing, reviewable
from bot.app.opening import starting
from bot.app.opening.channel import check_nobody_waits, refuse_if_running
from bot.present.card import Button, Call, Card
from bot.present.lookback.review import moment_card
from bot.store import battles
from bot.store.records import Battle
from rules.computer import review as reviews
from rules.course import Phase
from rules.errors import Refusal
from rules.games import State


@command("review", heavy=True, repeatable=True)
async def review(request: Request, battle: int, close: bool = False) -> NextSlice:
    """A battle that counts is closed first, or an undo could put the advice to use."""
    shown = await current.shown(request, battle)
    seating = seating_of(shown)
    if seating.reviewable and not shown.closed and await scoring.matters(request, shown):
        if not close:
            raise Question(
                "This battle is part of a campaign or a war, so it is closed before its review. "
                "It then can't be undone.",
                Button(
                    "Close and review", Call("review", {"battle": battle, "close": True}), "primary"
                ),
            )
        seating.check_can_end(request)
        await request.db.write(battles.close(battle))
    return NextSlice(Reviewing(battle, shown.revision))


@command("review-moment", heavy=True, repeatable=True)
async def moment(request: Request, battle: int, action: int) -> Card:
    shown, phase = await _phase(request, battle, action)
    return moment_card(seating_of(shown).game.narrator, battle, phase, reviews.study(phase))


@command("try-from", heavy=True, repeatable=True)
async def try_from(request: Request, battle: int, action: int, anyway: bool = False) -> NewThread:
    """Practice against the computer, as the side whose phase it was."""
    shown, phase = await _phase(request, battle, action)
    level = shown.computer.level if shown.computer else None
    return NewThread(
        f"{request.user.name} tries {' v '.join(phase.before.sides)} again",
        partial(_practise, position=phase.before, level=level or "normal", anyway=anyway),
        subject=("solo", request.user.id),
        unless=check_room if request.place.threads else None,
    )


async def _practise(request: Request, position: State, level: str, anyway: bool) -> Card:
    previous = await current.latest(request)
    refuse_if_running(previous)
    await check_nobody_waits(request, previous, anyway=anyway)
    return await starting.resume(request, position, level, previous)


async def _phase(request: Request, battle_id: int, action: int) -> tuple[Battle, Phase]:
    battle, course = await reviewable(request, battle_id)
    for phase in course.phases:
        if phase.number == action and reviews.is_a_choice(phase):
            return battle, phase
    raise Refusal(
        "That moment has since been undone. Review gives the battle as it now stands.",
        "out-of-date",
    )
