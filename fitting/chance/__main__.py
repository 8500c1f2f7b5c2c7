"""`python -m fitting.chance`: plays the games, and rewrites rules/computer/weights.py."""

from pathlib import Path

from bot.app.games import GAMES
from bot.app.simulation.cores import on_every_core
from fitting.chance.fit import Played, Weights, fit
from fitting.chance.games import positions
from rules.computer import weights
from rules.muster import GameName

GAMES_A_SCENARIO = 1200


def main() -> None:
    fitted = {}
    for name, game in GAMES.items():
        played = {}
        for scenario in game.contests:
            seeds = [(name, scenario, f"fit {scenario} {n}") for n in range(GAMES_A_SCENARIO)]
            played[scenario] = list(on_every_core(_play, seeds, f"{name}, {scenario}"))
        fitted[name] = fit(played)
    Path(weights.__file__).write_text(source(fitted))


def source(fitted: dict[GameName, dict[str, Weights]]) -> str:
    """The module, with a line for each sign and a column for each scenario."""
    lines = [
        '"""The weight of each sign, by game and scenario. `make chance` writes this file."""',
        "",
        "_TABLES: dict[tuple[str, tuple[str, ...]], dict[str, tuple[float, ...]]] = {",
    ]
    for game, scenarios in fitted.items():
        lines.append(f'    ("{game}", {tuple(scenarios)}): {{'.replace("'", '"'))
        for sign in sorted({sign for each in scenarios.values() for sign in each}):
            row = ", ".join(f"{each.get(sign, 0):5.2f}" for each in scenarios.values())
            lines.append(f"""        {f'"{sign}":':30}({row}),""")
        lines.append("    },")
    return "\n".join([*lines, _TAIL])


_TAIL = """}  # fmt: skip

WEIGHTS = {
    game: {name: {sign: row[n] for sign, row in table.items()} for n, name in enumerate(scenarios)}
    for (game, scenarios), table in _TABLES.items()
}
"""


def _play(game: tuple[GameName, str, str]) -> Played:
    return Played.of(positions(*game))


if __name__ == "__main__":
    main()
