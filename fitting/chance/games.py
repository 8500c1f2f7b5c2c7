"""The games that the chance is fitted to: random warbands, on generated fields."""

from dataclasses import dataclass
from random import Random

from bot.app.games import GAMES, grounds
from bot.app.simulation.matches import setting
from fitting.warbands import Kind, pair
from rules.computer import Decision, decide
from rules.computer.self_play import steps
from rules.games import State
from rules.muster import GameName

MOST_TURNS = 30
FIELDS = 200
SIZES = range(3, 13)
KINDS: tuple[Kind, ...] = ("mixed", "themed")
# How often both players of a game are careless. Without that, no bad position would be seen.
CARELESS = (0, 0, 0.25, 0.25, 0.5, 1)


@dataclass(frozen=True, slots=True)
class Fallible:
    """Plays as normal does, and a share of the time as easy does."""

    careless: float

    def decide(self, battle: State, side: int, rng: Random) -> Decision[State]:
        return decide(battle, "easy" if rng.random() < self.careless else "normal", rng, side)


def mustered(game: GameName, scenario: str, rng: Random) -> State:
    """A battle that has yet to start. Most are fair, and on the usual terms."""
    rules = GAMES[game]
    field = grounds.built_in(f"random-{rng.randint(1, FIELDS)}") if rules.fields[0] else None
    house = rng.choice([{}] * 6 + [rng.choice(_house_rules(game))])
    battle = setting(game, field, scenario, house)
    battle = rules.in_scenario(battle, scenario, rng.choice([None] * 5 + [rng.randint(3, 10)]))
    within = rng.choice((0.05, 0.15, 0.6))
    return rules.muster(battle, pair(game, rng.choice(KINDS), SIZES, rng, within))


def positions(game: GameName, scenario: str, seed: str) -> list[State]:
    """Every position of one game, the last of which is decided."""
    rng = Random(seed)
    battle, both = mustered(game, scenario, rng), Fallible(rng.choice(CARELESS))
    return [position for _, position in steps(battle, [both, both], seed, MOST_TURNS)]


def _house_rules(game: GameName) -> list[dict[str, str]]:
    """Those that most change how long a battle lasts."""
    if game == "persia":
        return [{"health": "heroes"}, {"hurt": "each-hit"}]
    return [{"starting_morale": morale} for morale in ("6", "15", "20", "30")]
