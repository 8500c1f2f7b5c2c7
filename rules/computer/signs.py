"""What a game reads in a position, for `chance` to weigh."""

from math import sqrt

from rules.skirmish import AnyBattle

# One side's, by name. Each name begins with what it is about, such as "melee" or "aim".
Signs = dict[str, float]


def urgency(battle: AnyBattle) -> float:
    """1 in a battle's last turn, falling toward 0 the further off its limit is."""
    return 1 / sqrt(battle.last_turn - battle.turn + 1) if battle.last_turn else 0
