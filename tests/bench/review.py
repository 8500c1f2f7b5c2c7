"""`python -m tests.bench.review`: how true the chance of winning is, and how good the advice.

No field, warband or seed here is among those that the weights were fitted to.
"""

import sys
from itertools import product
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from bot.app import warbands
from bot.app.games import GAMES, grounds
from bot.app.simulation.cores import on_every_core
from bot.app.simulation.matches import setting
from bot.present.lookback import replay
from rules.computer import chance, review
from rules.course import Act, Course
from rules.dice import RandomDice
from rules.games import Start, apply
from tests.bench.__main__ import hardware, table
from tests.bench.yardsticks import EVERYONE

GAMES_A_SCENARIO, REVIEWS, PLAYOUTS = 400, 30, 12
MOST_ERROR, LEAST_GAIN = 0.07, 0.08
MOST_TURNS = 30
PAIRINGS = [("normal", "normal"), ("normal", "normal"), ("easy", "easy"), ("buttons", "buttons")]
CONTESTS = [(name, scenario) for name, game in GAMES.items() for scenario in game.contests]


def mustered(game, scenario, rng, eight_a_side=False):
    """Any two built-in warbands, on a built-in field."""
    bands = [b for b in (*warbands.starters(), *warbands.balanced()) if b.game == game]
    rosters = [rng.choice(bands).recruits for _ in range(2)]
    if eight_a_side:
        rosters = [(rosters[0] * 8)[:8]] * 2
    field = rng.choice(GAMES[game].fields)
    battle = setting(game, grounds.built_in(field) if field else None, scenario, {})
    return GAMES[game].muster(battle, rosters)


def played(battle, players, seed):
    """The course of a battle from this position."""
    rng, dice, course = Random(seed), RandomDice(Random(f"{seed} dice")), Course(battle)
    while battle.waiting_on and battle.turn <= MOST_TURNS:
        side = battle.waiting_on[0]
        action = EVERYONE[battle.game][players[side]].decide(battle, side, rng).action
        battle, events = apply(battle, action, dice)
        number = course.phases[-1].acts[-1].number + 1 if course.phases else 2
        course.add(Act(number, action, tuple(events), players[side] == "buttons"), battle)
    return course


def begun(battle, seed):
    return apply(battle, Start(battle), RandomDice(Random(seed)))[0]


def score(course, side=0):
    return chance(course.end, side) if course.end.outcome else 0.5


def forecasts(job):
    """At the start of each phase of one game: the chance, the plain lead, and the score."""
    game, scenario, number = job
    rng = Random(seed := f"unseen {job}")
    course = played(begun(mustered(game, scenario, rng), seed), PAIRINGS[number % 4], seed)
    strengths = (GAMES[game].narrator.strength(phase.before) for phase in course.phases)
    return [
        (chance(phase.before, 0), (ours - theirs, log(ours / theirs)), score(course))
        for phase, (ours, theirs) in zip(course.phases, strengths, strict=True)
    ]


def best_plain_brier(rows):
    """The best logistic curve on the difference or the ratio, fitted to these very games."""
    return min(
        fmean((1 / (1 + exp(-slope * leads[kind])) - result) ** 2 for _, leads, result in rows)
        for kind, slope in product((0, 1), (0.01 * 1.2**n for n in range(40)))
        if kind or slope < 2
    )


def errors_by_fifth(rows):
    fifths = [[row for row in rows if min(int(row[0] * 5), 4) == n] for n in range(5)]
    return [fmean(result - said for said, _, result in fifth) for fifth in fifths]


def calibration():
    lines, met = [], []
    for game, rules in GAMES.items():
        everything = []
        for scenario in rules.contests:
            jobs = [(game, scenario, n) for n in range(GAMES_A_SCENARIO)]
            rows = [row for one in on_every_core(forecasts, jobs, scenario) for row in one]
            brier, plain = fmean((said - r) ** 2 for said, _, r in rows), best_plain_brier(rows)
            lines.append([f"{game}, {scenario}", f"{brier:.3f}", f"{plain:.3f}", _points(rows)])
            met.append(brier < plain)
            everything += rows
        met.append(max(map(abs, errors_by_fifth(everything))) <= MOST_ERROR)
        lines.append([f"{game}, all", "", "", _points(everything)])
    table(["Games", "Brier", "On morale or Health alone", "Score less chance, by fifth"], lines)
    return all(met)


def _points(rows):
    return " ".join(f"{100 * error:+.0f}" for error in errors_by_fifth(rows))


def reviewed(job):
    """Of one 8 v 8 by the buttons: what each moment's advice gains, and what it all costs."""
    game, number = job
    rng, contests = Random(seed := f"review {job}"), GAMES[game].contests
    battle = mustered(game, contests[number % len(contests)], rng, eight_a_side=True)
    course = played(begun(battle, seed), ("buttons", "buttons"), seed)
    started = process_time()
    glances = list(map(review.glance, course.phases))
    phases = [course.phases[place] for place in review.worth_studying(glances)]
    moments = review.chief(list(map(review.study, phases)))
    costs = {"review": process_time() - started}
    started = process_time()
    for phase in course.phases:
        chance(phase.before, 0)
    costs["chance"] = 1000 * (process_time() - started) / len(course.phases)
    started, frames = process_time(), replay.frames(GAMES[game].narrator, course)
    if film := GAMES[game].narrator.film(frames):
        costs["megabytes"] = len(replay.animated(film, len(frames))[0]) / 10**6
        costs["replay"] = process_time() - started
    original = {phase.number: review.Line.played(phase) for phase in phases}
    gains = [
        _playouts(one.line, one.side) - _playouts(original[one.action], one.side) for one in moments
    ]
    return gains, costs


def _playouts(line, side):
    """The side's score when normal plays both sides on from a line."""
    ends = enumerate(line.ends(PLAYOUTS, "playout"))
    return fmean(score(played(end, ("normal", "normal"), f"playout {n}"), side) for n, end in ends)


def advice():
    lines, met = [], []
    limits = {"chance": (5, "ms"), "review": (5, "s"), "replay": (3, "s"), "megabytes": (2, "MB")}
    for game in GAMES:
        found = list(on_every_core(reviewed, [(game, n) for n in range(REVIEWS)], game))
        gains = [gain for each, _ in found for gain in each]
        gain, margin = 100 * fmean(gains), 196 * stdev(gains) / sqrt(len(gains))
        told = f"{game}: the advice at {len(gains)} moments of {REVIEWS} games"
        lines.append([told, f"{gain:+.0f} ± {margin:.0f} points", f"{100 * LEAST_GAIN:.0f}"])
        met.append(gain >= 100 * LEAST_GAIN)
        for what in found[0][1]:
            worst, (most, unit) = max(costs[what] for _, costs in found), limits[what]
            name = "replay" if what == "megabytes" else what
            lines.append([f"{game}: the worst {name}", f"{worst:.1f} {unit}", f"{most} {unit}"])
            met.append(worst <= most)
    table(["8 v 8, by the buttons", "Measured", "Target"], lines)
    return all(met)


if __name__ == "__main__":
    print(hardware())
    met = [calibration(), advice()]
    sys.exit(0 if all(met) else 1)
