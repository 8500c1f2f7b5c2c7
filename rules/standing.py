"""What the referee does for a side that fires at will, or whose player is late."""

from rules.games import ruleset_of
from rules.skirmish import Action, B, Bout


def volley_due(battle: B) -> Bout[B] | None:
    """The shooting that the side to act can do now, if any."""
    if battle.outcome:
        return None
    usual = ruleset_of(battle).usual_actions(battle)
    return next((a for a in usual if isinstance(a, Bout) and not a.hand_to_hand), None)


def moving_on(battle: B, side: int) -> Action[B]:
    """The action by which a side does nothing more in this phase."""
    return ruleset_of(battle).next(battle, [side])
