"""Telling luck from judgement: each phase is played again with other dice, and as hard would."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from rules.computer.player import Decision
from rules.computer.players import decide
from rules.computer.winning import chance, weighed
from rules.course import Phase
from rules.dice import Dice, EnteredDice, RandomDice
from rules.errors import Refusal
from rules.games import AnyAction, State, apply
from rules.skirmish import Event, Fight, Finish

# The throws that each way of playing a phase gets: at first, and for the few that look costly.
GLANCE, STUDY = 12, 40
STUDIED, MOMENTS = 5, 3
# A moment must cost this much, and half of it must stand clear of the noise in its throws.
WORTH_TELLING = 0.08


class Glance(NamedTuple):
    """A first look at one phase."""

    # The first side's chance after it with average dice.
    expected: float
    # What it may have cost the side that played it.
    cost: float = 0


class Line(NamedTuple):
    """One way to play a phase."""

    before: State
    actions: Sequence[AnyAction]
    events: Sequence[Event] = ()

    @classmethod
    def played(cls, phase: Phase) -> "Line":
        return cls(phase.before, [act.action for act in phase.acts])

    def up_to_the_dice(self) -> "Line":
        """The same, with the actions that throw no dice already taken, as far as the last one."""
        line = self
        with suppress(Refusal):
            while line.actions[1:]:
                after, events = apply(line.before, line.actions[0], EnteredDice(()))
                line = Line(after, line.actions[1:], [*line.events, *events])
        return line

    def intended(self) -> tuple[State, list[Event]]:
        """The position before any die, and events that show what it tries with nobody hurt."""
        line = self.up_to_the_dice()
        events, battle = list(line.events), line.before
        for action in line.actions:
            with suppress(Refusal):
                battle, told = apply(battle, action, _Harmless())
                events += told
        return line.before, events

    def ends(self, throws: int, seed: str) -> Iterator[State]:
        """Where the phase ends under other dice. Each second throw is the first upside down."""
        line = self.up_to_the_dice()
        for number in range(throws):
            dice: Dice = RandomDice(Random(f"{seed} {number // 2}"))
            yield line.followed(_Upturned(dice) if number % 2 else dice)

    def followed(self, dice: Dice) -> State:
        """Where these dice upset the line, as by a target's fall, normal plays the rest."""
        battle, key = self.before, self.before.phase_key
        for action in self.actions:
            if battle.phase_key == key:
                with suppress(Refusal):
                    battle, _ = apply(battle, action, dice)
        while battle.waiting_on and battle.phase_key == key:
            battle, _ = apply(battle, decide(battle, "normal", Random(0)).action, dice)
        return battle


@dataclass(frozen=True, slots=True)
class Moment:
    """A phase in which a side's choice cost it some of its chance."""

    action: int
    side: int
    cost: float
    error: float
    # What the computer would have played, and its first decision in that.
    line: Line
    advice: Decision[State]
    # What the signs that differ most are about, such as "melee" or "aim".
    about: str

    @property
    def is_clear(self) -> bool:
        return self.cost >= WORTH_TELLING and self.cost - 2 * self.error >= WORTH_TELLING / 2


def glance(phase: Phase) -> Glance:
    played, seed = Line.played(phase), f"glance {phase.number}"
    fought = any(isinstance(event, Fight) for event in phase.events)
    ends = played.ends(GLANCE, seed) if fought and not _meddled_with(phase) else [phase.after]
    expected = fmean(chance(end, 0) for end in ends)
    if not is_a_choice(phase):
        return Glance(expected)
    line, _ = advised(phase)
    if line.actions == played.actions:
        return Glance(expected)
    better = fmean(chance(end, 0) for end in line.ends(GLANCE, seed)) - expected
    return Glance(expected, -better if phase.side else better)


def worth_studying(glances: Sequence[Glance]) -> list[int]:
    """The places of the phases that may have cost the most."""
    costly = (n for n, one in enumerate(glances) if one.cost >= WORTH_TELLING / 2)
    return sorted(costly, key=lambda n: -glances[n].cost)[:STUDIED]


def study(phase: Phase) -> Moment:
    """With fresh throws, since the glance that picked this phase out may have been lucky."""
    (line, first), side, seed = advised(phase), phase.side, f"study {phase.number}"
    ours, theirs = (list(one.ends(STUDY, seed)) for one in (Line.played(phase), line))
    gaps = [chance(b, side) - chance(a, side) for a, b in zip(ours, theirs, strict=True)]
    pairs = list(map(fmean, zip(gaps[::2], gaps[1::2], strict=True)))
    error = stdev(pairs) / sqrt(len(pairs))
    return Moment(phase.number, side, fmean(gaps), error, line, first, _about(ours, theirs, side))


def chief(moments: Sequence[Moment]) -> list[Moment]:
    """The costliest of those that it is sure of, in the order of play."""
    sure = sorted((one for one in moments if one.is_clear), key=lambda one: -one.cost)
    return sorted(sure[:MOMENTS], key=lambda one: one.action)


def is_a_choice(phase: Phase) -> bool:
    """Whether a person played the phase out, by the rules."""
    free = phase.before.waiting_on == (phase.side,) and phase.before.in_play
    return free and not _meddled_with(phase) and all(act.chosen for act in phase.acts)


def advised(phase: Phase) -> tuple[Line, Decision[State]]:
    """What hard would have played, with its first decision."""
    battle, rng, decisions = phase.before, Random(f"advice {phase.number}"), []
    while battle.waiting_on and battle.phase_key == phase.before.phase_key:
        decisions.append(decide(battle, "hard", rng))
        battle, _ = apply(battle, decisions[-1].action, RandomDice(rng))
    first = next((one for one in decisions if not one.action.aside), decisions[0])
    return Line(phase.before, [one.action for one in decisions]), first


def _meddled_with(phase: Phase) -> bool:
    actions = (act.action for act in phase.acts)
    return any(action.needs_consent or isinstance(action, Finish) for action in actions)


def _about(ours: Sequence[State], theirs: Sequence[State], side: int) -> str:
    gaps: defaultdict[str, float] = defaultdict(float)
    for played, advice in zip(ours, theirs, strict=True):
        if not (played.outcome or advice.outcome):
            for sign, state in ((-1, played), (1, advice)):
                for name, weight in weighed(state, side).items():
                    gaps[name.split()[0]] += sign * weight
    return max(gaps, key=gaps.__getitem__, default="end")


class _Upturned:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def throw(self, sides: int, purpose: str, bands: Sequence[int] = ()) -> int:
        return sides + 1 - self._dice.throw(sides, purpose, bands)


class _Harmless:
    """Ones, which miss in Deadwars and dodge in Persia, except where a roll-off must end."""

    def __init__(self) -> None:
        self._faces = cycle((1, 2))

    def throw(self, sides: int, purpose: str, bands: Sequence[int] = ()) -> int:
        return 1 if bands else next(self._faces)
