"""Saved warbands."""

from dataclasses import dataclass

from rules.muster import GameName, Recruit


@dataclass(frozen=True, slots=True)
class Warband:
    name: str
    game: GameName
    recruits: tuple[Recruit, ...]
