"""How much work a question gets. Work is counted, not timed, so an answer never varies."""

from collections.abc import Callable, Sized

from rules.dice import Dice
from rules.odds.spread import Spread, T, outcomes

# A step is one state carried through one figure's strikes, one shot or one attack.
STEPS = 250_000
# What one run of the rule code costs, in steps.
RULE_RUN = 10
# The most states that are carried at once, which bounds memory.
STATES = 15_000


class OverBudget(Exception):
    """The exact answer would take too long."""


class Budget:
    def __init__(self, *, waived: bool = False) -> None:
        self._waived = waived
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > STEPS and not self._waived:
            raise OverBudget

    def carry(self, states: Sized) -> None:
        """Pay to take these states one step on."""
        if len(states) > STATES and not self._waived:
            raise OverBudget
        self.spend(len(states))

    def outcomes(self, rule: Callable[[Dice], T]) -> Spread[T]:
        def paid_for(dice: Dice) -> T:
            self.spend(RULE_RUN)
            return rule(dice)

        return outcomes(paid_for)
