"""Deadwars' words for odds."""

from bot.present.deadwars import fights, narrator
from bot.present.odds import Wording
from rules.deadwars.figures import Figure


def _describe(figure: Figure) -> str:
    return f"{fights.gear(figure)}{', wounded' if figure.hurt else ''}"


WORDING = Wording(
    hurt="wounded",
    out="killed",
    strength=narrator.STRENGTH,
    describe=_describe,
    duel_terms=lambda forecast: ["Exchanges until one is killed, morale aside."],
)
