"""A battle's story, made from its events alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.present.battle import scenarios
from bot.present.battle.ending import strength_chart
from bot.present.battle.story import AnyNarrator, verdict
from bot.present.card import Section
from bot.present.english import evenly_spread, grouped, listed
from bot.present.lookback import highlights, replay, turns
from bot.present.lookback.happenings import Frame
from bot.present.lookback.page import Block, Heading, Page, Picture
from bot.present.lookback.voice import Voice, spelled
from rules.course import Course
from rules.games import State, ruleset_of
from rules.skirmish import SCENE, SIDES

MOST_MAPS = 16


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a story needs besides the battle's course."""

    seal: str
    date: str
    # The names of each side's players.
    players: Sequence[Sequence[str]]
    aftermath: Sequence[Section] = ()
    # It was taken up from a position in another battle.
    resumed: bool = False


def page(narrator: AnyNarrator, course: Course, occasion: Occasion) -> Page:
    end = course.end
    voice = Voice(occasion.seal, (*end.figures, *end.named))
    blocks = [
        *_forces(narrator, voice, course.start, occasion.players),
        *_each_turn(narrator, voice, course),
        *_ending(narrator, voice, course),
        *highlights.Highlights(narrator, voice, course).blocks(),
    ]
    for section in occasion.aftermath:
        blocks += [Heading(section.heading), *section.lines]
    kind = "scene" if end.scenario == SCENE else "battle"
    where = "at a table" if end.mode == "table" else "online"
    result = verdict(end.outcome, end) if end.outcome else "It is not yet over"
    told = f"A {narrator.TITLE} {kind}, played {where} on {occasion.date}."
    if occasion.resumed:
        told += f" It was practice, taken up from {narrator.TURN} {course.start.turn} of another."
    return Page(
        getattr(end, "title", "") or " v ".join(end.sides),
        told if kind == "scene" and end.outcome else f"{told} {result}.",
        blocks,
        f"Told by Skirmish Referee from the {kind}'s own log. Dice seal {occasion.seal[:16]}.",
    )


def _forces(
    narrator: AnyNarrator, voice: Voice, start: State, players: Sequence[Sequence[str]]
) -> Iterator[Block]:
    yield Heading("The forces")
    for side in SIDES:
        name = start.sides[side] + f", played by {listed(players[side])}," * bool(players[side])
        if not (roster := [figure for figure in start.roster(side) if not figure.out]):
            yield f"{name} began with {'nobody' if start.scenario == SCENE else 'no roster'}."
            continue
        # Numbered copies, such as Swab 1 and Swab 2, are told as one.
        kinds = grouped((f, (f.name.rstrip("0123456789 "), narrator.gear(f))) for f in roster)
        told = [
            f"{f'{kind} ×{len(alike)}' if alike[1:] else alike[0].name} ({gear})".strip()
            for (kind, gear), alike in kinds.items()
        ]
        yield voice.say(
            "{name} brought {count}, worth {cost:,} points: {told}.",
            "{name} fielded {count}, at {cost:,} points: {told}.",
            name=name,
            count=spelled(len(roster), "figure"),
            cost=ruleset_of(start).total_cost(roster),
            told=listed(told),
        )
    if start.last_turn:
        limit = spelled(start.last_turn, narrator.TURN)
        aim = scenarios.aim(start).replace("★ ", "").replace("◆ ", "").replace("◆", "marker")
        yield f"Each side had {limit} and the same orders: “{aim}”"


def _each_turn(narrator: AnyNarrator, voice: Voice, course: Course) -> Iterator[Block]:
    unit, told, frames = narrator.TURN, {}, [Frame(replay.deployed(course), ())]
    for phases in course.turns():
        if text := turns.paragraph(narrator, voice, phases):
            told[phases[0].before.turn] = text
            frames.append(Frame(phases[-1].after, [e for one in phases for e in one.events]))
    if film := narrator.film(frames):
        yield Picture("start.png", film.map(0), "The field as the battle began.")
    mapped, last = evenly_spread(len(told), MOST_MAPS), course.start.turn - 1
    for place, (turn, text) in enumerate(told.items()):
        yield Heading(f"{unit.capitalize()} {turn}")
        quiet = f"{spelled(turn - last - 1, unit).capitalize()} had passed without incident. "
        yield quiet * (turn > last + 1) + text
        if film and place in mapped:
            yield Picture(
                f"turn-{turn}.png", film.map(place + 1), f"The field after {unit} {turn}."
            )
        last = turn


def _ending(narrator: AnyNarrator, voice: Voice, course: Course) -> Iterator[Block]:
    end = course.end
    if not end.outcome:
        return
    (first, second), lost = end.sides, [end.losses(s) - course.start.losses(s) for s in SIDES]
    toll = [f"{first} had lost {spelled(lost[0], 'figure')}, and {second} {spelled(lost[1])}."]
    strays = [f for side in SIDES for f in end.everyone(side) if f.side_unknown and f.fallen]
    toll = toll * any(lost) + [f"{voice.names(strays)} fell, on no known side."] * bool(strays)
    bearers = [f for f in end.figures if getattr(f, "bearer", False) and end.outcome.how == "aim"]
    result = f" {voice.names(bearers)} carried the relic to safety." * bool(bearers)
    result += "" if end.scenario == SCENE else f" {verdict(end.outcome, end)}."
    yield Heading("The end")
    yield f"It ended in {narrator.TURN} {end.turn}.{result} {' '.join(toll) or 'Nobody fell.'}"
    states = [course.start, *(phase.after for phase in course.phases)]
    for chart in strength_chart(narrator, states) if states[2:] else ():
        yield Picture("chart.png", chart.make(), chart.alt)
