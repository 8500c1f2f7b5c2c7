"""The computer opponent. It sees only the state, and works to a fixed budget, not to a clock."""

from rules.computer.player import Decision, Player, Reason
from rules.computer.players import LEVELS, PLAYERS, choose, decide
from rules.computer.self_play import play_out
from rules.computer.winning import chance

__all__ = [
    "LEVELS",
    "PLAYERS",
    "Decision",
    "Player",
    "Reason",
    "chance",
    "choose",
    "decide",
    "play_out",
]
