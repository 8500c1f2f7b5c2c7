"""A logistic regression from the signs of a position to the score that followed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from rules.computer.winning import chance, leads
from rules.games import State
from rules.skirmish import SIDES

Numbers = NDArray[np.float64]
Weights = dict[str, float]

# How hard weights are drawn toward 0, and one scenario's toward those of all its game's.
TO_ZERO, TO_THE_GAME = 10, 30


class Played(NamedTuple):
    """One game: the signs of each running position, and the first side's score."""

    leads: Sequence[Mapping[str, float]]
    score: float

    @classmethod
    def of(cls, positions: Sequence[State]) -> "Played":
        running = (one for one in positions[:-1] if all(map(one.living, SIDES)))
        return cls([leads(one) for one in running], chance(positions[-1], 0))


def fit(scenarios: Mapping[str, Sequence[Played]]) -> dict[str, Weights]:
    """The weights for each scenario of one game."""
    everything = [game for games in scenarios.values() for game in games]
    shared = _fitted(everything, {}, TO_ZERO)
    return {name: _fitted(games, shared, TO_THE_GAME) for name, games in scenarios.items()}


def _fitted(games: Sequence[Played], prior: Weights, pull: float) -> Weights:
    rows = [row for game in games for row in game.leads]
    names = sorted({name for row in rows for name, lead in row.items() if lead})
    signs = np.array([[row.get(name, 0) for name in names] for row in rows])
    centre = np.array([prior.get(name, 0.0) for name in names])
    targets = np.array([game.score for game in games for _ in game.leads])

    def loss(tried: Numbers) -> tuple[float, Numbers]:
        odds, off = signs @ tried, tried - centre
        misfit = np.sum(np.logaddexp(0, odds) - targets * odds) + pull * off @ off
        return float(misfit), signs.T @ (expit(odds) - targets) + 2 * pull * off

    weights = minimize(loss, centre, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}
