"""Allies in words."""

from collections.abc import Mapping, Sequence

from bot.present.english import listed
from rules.alliance import side_of
from rules.allies import AllyStep
from rules.games import State
from rules.skirmish import SIDES, Outcome

# By band, the shape of its tokens on a map.
SHAPES = "●■▼▲⬣◆"
_SAID = {
    "finished": "{who}: finished for this phase",
    "trusts": "{who}: allies may act for them",
    "returns": "{who}: back in their own player's hands",
    "yields": "{who}: their player concedes, and their allies play on with them",
    "agrees": "{who}: for {offer}",
}


def offer_of(outcome: Outcome) -> str:
    """An agreed end as it is logged."""
    return outcome.how if outcome.winner is None else f"win {outcome.winner}"


def offer_words(offer: str, battle: State) -> str:
    wins = {f"win {side}": f"a victory for {name}" for side, name in enumerate(battle.sides)}
    return wins.get(offer, "abandoning the battle" if offer == "abandoned" else "a draw")


def headline(step: AllyStep, battle: State) -> str:
    who = listed([battle.bands[band] for band in step.bands])
    return _SAID[step.step].format(who=who, offer=offer_words(step.offer, battle))


def seat_lines(battle: State, players: Mapping[int, Sequence[str]], *, on_a_map: bool) -> list[str]:
    """A line for each warband, a side at a time. `players` has the names for each band."""
    lines = []
    for band in sorted(battle.bands, key=side_of):
        first, *rest = [figure.label for figure in battle.band(band)] or [""]
        labels = f"{first}–{rest[-1]}" if rest else first
        name = f"{'' if band in SIDES else '+ '}{battle.bands[band]}"
        shape = f" {SHAPES[band]}" * on_a_map
        lines.append(f"{name}{shape} {labels}: {listed(players[band]) or 'nobody'}")
    return lines
