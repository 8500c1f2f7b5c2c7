"""A whole battle between two players, from a seed."""

from collections.abc import Iterator, Sequence
from random import Random

from rules.computer.player import Player
from rules.computer.players import player
from rules.dice import RandomDice
from rules.games import Start, apply
from rules.skirmish import SIDES, Action, B, Finish, Outcome

MOST_TURNS = 60


def play_out(
    battle: B, players: Sequence[str | Player[B]], seed: int | str, most_turns: int = MOST_TURNS
) -> B:
    """The end of a remote battle that is mustered and has yet to start. `players` is by side.

    One that outlasts `most_turns` is abandoned, with no winner.
    """
    *_, (_, end) = steps(battle, players, seed, most_turns)
    return end


def steps(
    battle: B, players: Sequence[str | Player[B]], seed: int | str, most_turns: int = MOST_TURNS
) -> Iterator[tuple[Action[B], B]]:
    """Each action of the battle that `play_out` plays, with the position that it leaves."""
    seated = [player(battle.game, one) if isinstance(one, str) else one for one in players]
    # Apart, so that no player can learn of a die or change one.
    dice, whims = RandomDice(Random(f"{seed} dice")), [Random(f"{seed} {side}") for side in SIDES]
    action: Action[B] = Start(battle)
    while True:
        battle, _ = apply(battle, action, dice)
        yield action, battle
        if not battle.waiting_on:
            return
        side = battle.waiting_on[0]
        if battle.turn > most_turns:
            action = Finish(Outcome(None, "abandoned"))
        else:
            action = seated[side].decide(battle, side, whims[side]).action
