"""The cards of a review: the chances, where the swings came from, and a costly moment."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.present.battle.ending import by_turn
from bot.present.battle.exchange import reason_for
from bot.present.battle.story import AnyNarrator
from bot.present.card import Button, Call, Card, File, Section, Strong
from bot.present.charts import line_chart
from bot.present.english import grouped, signed
from bot.present.lookback.happenings import Blow, Frame
from bot.present.lookback.voice import percent
from rules.computer import chance
from rules.computer.review import Glance, Line, Moment
from rules.course import Course, Phase
from rules.skirmish import SIDES, Event

OPINION = "The computer's opinion, in points of chance"
# Of a longer battle, only the turns with the largest swings are listed.
TURNS_LISTED = 4
# By what the two positions differ in most.
_WHY = {
    "strength": "It would have had the better of the blows, on average.",
    "melee": "It would have had the better of the melees that go on.",
    "charge": "It would have been better placed for the next charge.",
    "shots": "It would have been better placed for the shooting.",
    "prize": "It would have done more for the figure that wins or loses the battle.",
    "aim": "It would have done more for the scenario's aim.",
    "turn": "It would have been better placed for the order of play.",
    "end": "It would have had the better chance in the fight that could end it.",
}


class Swing(NamedTuple):
    """What one phase or turn did to the first side's chance."""

    turn: int
    decisions: float
    dice: float


def review_card(
    narrator: AnyNarrator,
    battle: int,
    course: Course,
    glances: Sequence[Glance],
    moments: Sequence[Moment],
) -> Card:
    states, sides = [course.start, *(phase.after for phase in course.phases)], course.end.sides
    chances = [chance(state, 0) for state in states]
    swings = [
        Swing(phase.before.turn, seen.expected - chances[n], chances[n + 1] - seen.expected)
        for n, (phase, seen) in enumerate(zip(course.phases, glances, strict=True))
    ]
    whole, phases = _sum(swings), {phase.number: phase for phase in course.phases}
    turns = [_sum(list(run)) for _, run in groupby(swings, lambda swing: swing.turn)]
    largest = sorted(turns, key=lambda one: -abs(one.dice) - abs(one.decisions))[:TURNS_LISTED]
    unit = narrator.TURN.capitalize()
    costly = [
        f"{n}. {unit} {phases[one.action].before.turn}, {sides[one.side]}: −{one.cost * 100:.0f}"
        for n, one in enumerate(moments, 1)
    ]
    return Card(
        f"Review of {' v '.join(sides)}",
        [
            f"{sides[0]} began at {percent(chances[0])}.",
            Strong(f"In all: {_split(whole)}"),
            *(f"{unit} {one.turn}: {_split(one)}" for one in sorted(largest)),
        ],
        [Section("Worse than the referee's choice", costly or ["Nothing that it is sure of."])],
        footer=f"{OPINION} · + favours {sides[0]}",
        buttons=[
            Button(
                f"Moment {n}",
                Call("review-moment", {"battle": battle, "action": one.action}),
                "primary",
            )
            for n, one in enumerate(moments, 1)
        ],
        files=[_chart(narrator, course, by_turn(states), chances)],
        data={
            "chances": [round(one, 3) for one in chances],
            "swings": [
                {"decisions": round(s.decisions, 3), "dice": round(s.dice, 3)} for s in swings
            ],
            "moments": [
                {"action": one.action, "cost": round(one.cost, 3), "side": sides[one.side]}
                for one in moments
            ],
        },
    )


def moment_card(narrator: AnyNarrator, battle: int, phase: Phase, moment: Moment) -> Card:
    """Both ways of playing it, as far as the first die."""
    before, side = phase.before, phase.before.sides[moment.side]
    lines = Line.played(phase), moment.line
    views = [line.intended() for line in lines]
    frames = [
        Frame(state, events, who)
        for (state, events), who in zip(views, ("Played", "The referee"), strict=True)
    ]
    advice = f"The referee {reason_for(moment.advice, before)}."
    files, sections = [], []
    if film := narrator.film(frames):
        alt = f"What {side} played, beside what the referee would have. {advice}"
        files = [File("moment.png", partial(bytes, film.side_by_side()), alt)]
    else:
        sections = [Section(one.heading, _targets(narrator, phase, one.events)) for one in frames]
    return Card(
        narrator.phase(before),
        [
            Strong(f"This cost {side} about {moment.cost * 100:.0f} points."),
            advice,
            _WHY[moment.about],
        ],
        sections,
        footer=OPINION,
        buttons=[
            Button(
                "Try it from here",
                Call("try-from", {"battle": battle, "action": moment.action}),
                "primary",
            )
        ],
        files=files,
        data={"action": moment.action, "cost": round(moment.cost, 3)},
    )


def _targets(narrator: AnyNarrator, phase: Phase, events: Sequence[Event]) -> list[str]:
    """Who went for whom."""
    pairs: dict[tuple[str, str], None] = {}
    for one in (told for event in events for told in narrator.happenings(event, phase.before)):
        if isinstance(one, Blow) and one.by and one.manner != "counter":
            pairs[one.by.label, f"on {one.on.title}"] = None
        elif not isinstance(one, Blow) and one.whom:
            pairs[one.who.label, f"to reach {one.whom.title}"] = None
    return [f"{', '.join(who)} {what}" for what, who in grouped(pairs).items()] or [
        "Nobody attacks."
    ]


def _chart(
    narrator: AnyNarrator, course: Course, turns: Sequence[float], chances: Sequence[float]
) -> File:
    sides, title = course.end.sides, "Chance of winning"
    series = {
        sides[side]: [
            (when, 100 * abs(side - one)) for when, one in zip(turns, chances, strict=True)
        ]
        for side in SIDES
    }
    alt = f"{title}: {sides[0]} from {chances[0]:.0%} to {chances[-1]:.0%}."
    return File(
        "review.png", partial(line_chart, title, narrator.TURN.capitalize(), "%", series), alt
    )


def _sum(swings: Sequence[Swing]) -> Swing:
    turn = swings[0].turn if swings else 0
    return Swing(turn, sum(one.decisions for one in swings), sum(one.dice for one in swings))


def _split(swing: Swing) -> str:
    dice, decisions = (signed(round(100 * part)) for part in (swing.dice, swing.decisions))
    return f"dice {dice}, decisions {decisions}"
