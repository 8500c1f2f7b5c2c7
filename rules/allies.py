"""What allies do as allies. A phase is still their side's, and ends once all have finished."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.alliance import Alliance, side_of
from rules.dice import Dice
from rules.errors import Refusal
from rules.muster import Combatant
from rules.ruleset import Ruleset
from rules.skirmish import Action, AnyBattle, B, Event

Step = Literal["finished", "trusts", "returns", "yields", "agrees"]


@dataclass(frozen=True, slots=True)
class AllyStep(Action[AnyBattle]):
    """One player's word for their bands. It is its own event too."""

    step: Step
    bands: tuple[int, ...]
    # What they agree to.
    offer: str = ""
    kind: Literal["ally step"] = "ally step"

    @property
    def aside(self) -> bool:  # type: ignore[override]
        return self.step != "finished"

    def owner(self, battle: AnyBattle) -> int:
        return side_of(self.bands[0])


def awaited(game: Ruleset[B, Combatant], battle: B, side: int) -> list[int]:
    """The bands of a side that its phase is waiting for."""
    due = {figure.band for figure in game.to_finish(battle, side)}
    return sorted(due - {*(battle.alliance or Alliance()).finished})


def apply(battle: B, step: AllyStep) -> tuple[B, Sequence[Event]]:
    if (was := battle.alliance) is None:
        raise Refusal("This battle has no allies.")

    def joined(bands: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted({*bands, *step.bands}))

    def left(bands: Sequence[int]) -> tuple[int, ...]:
        return tuple(band for band in bands if band not in step.bands)

    if step.step == "finished" and step.owner(battle) not in battle.waiting_on:
        raise Refusal(f"This phase belongs to {battle.sides[battle.active]}.")
    agreed = was.agreed if was.offer == step.offer else ()
    now = {
        "finished": replace(was, finished=joined(was.finished)),
        "trusts": replace(was, trusting=joined(was.trusting)),
        "returns": replace(was, trusting=left(was.trusting), yielded=left(was.yielded)),
        "yields": replace(was, yielded=joined(was.yielded)),
        "agrees": replace(was, offer=step.offer, agreed=joined(agreed)),
    }[step.step]
    if now == was:
        raise Refusal("You have already said so, and the battle waits for the others.", "repeated")
    return replace(battle, alliance=now), [step]


def moved_on(
    game: Ruleset[B, Combatant], before: B, battle: B, dice: Dice
) -> tuple[B, Sequence[Event]]:
    """After any action, end the phase if it now waits only for bands that have finished."""
    events: Sequence[Event] = ()
    battle = _afresh(before, battle)
    for side in battle.waiting_on:
        finished = battle.alliance.finished if battle.alliance else ()
        if side in map(side_of, finished) and not awaited(game, battle, side):
            after, events = game.apply(battle, game.next(battle, [side]), dice)
            return _afresh(battle, after), events
    return battle, events


def _afresh(before: B, battle: B) -> B:
    """What allies have said lasts for a phase, and both sides' deployment is one."""
    then, now = ((one.turn, one.phase, one.in_play) for one in (before, battle))
    if then == now or not battle.alliance:
        return battle
    return replace(battle, alliance=replace(battle.alliance, finished=(), offer="", agreed=()))
