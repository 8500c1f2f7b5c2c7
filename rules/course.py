"""How a battle went, phase by phase, without what was undone."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from rules.games import AnyAction, State
from rules.skirmish import Event


class Act(NamedTuple):
    number: int
    action: AnyAction
    events: tuple[Event, ...]
    # A person chose it: it was not the computer's, a standing order or played for them.
    chosen: bool = True


@dataclass(frozen=True, slots=True)
class Phase:
    before: State
    after: State
    acts: tuple[Act, ...]

    @property
    def number(self) -> int:
        """Its first action's."""
        return self.acts[0].number

    @property
    def side(self) -> int:
        return self.before.active

    @property
    def events(self) -> list[Event]:
        return [event for act in self.acts for event in act.events]


@dataclass(slots=True)
class Course:
    """It keeps only the positions between phases, so that a long battle stays small."""

    start: State
    phases: list[Phase] = field(default_factory=list)

    @property
    def end(self) -> State:
        return self.phases[-1].after if self.phases else self.start

    def add(self, act: Act, after: State) -> None:
        if self.phases and (last := self.phases[-1]).before.phase_key == self.end.phase_key:
            self.phases[-1] = replace(last, after=after, acts=(*last.acts, act))
        else:
            self.phases.append(Phase(self.end, after, (act,)))

    def turns(self) -> list[list[Phase]]:
        return [list(turn) for _, turn in groupby(self.phases, lambda phase: phase.before.turn)]
