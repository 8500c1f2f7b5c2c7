"""The chance of winning. How true it is belongs to the benchmark."""

from dataclasses import replace
from random import Random

import pytest

from bot.app.games import GAMES
from fitting.chance.fit import Played, fit
from fitting.chance.games import mustered
from rules.computer import chance
from rules.computer.self_play import steps
from rules.errors import Refusal

CONTESTS = [(name, scenario) for name, game in GAMES.items() for scenario in game.contests]


@pytest.mark.parametrize(("game", "scenario"), CONTESTS)
def test_the_two_chances_make_one_and_end_as_the_result(game, scenario):
    for seed in range(3):
        for _, battle in steps(mustered(game, scenario, Random(seed)), ["easy"] * 2, seed, 30):
            assert 0 <= chance(battle, 0) <= 1
            assert chance(battle, 0) + chance(battle, 1) == pytest.approx(1)
        assert chance(battle, 1) == {None: 0.5, 0: 0, 1: 1}[battle.outcome.winner]


@pytest.mark.parametrize("game", GAMES)
def test_losing_half_of_a_side_lowers_its_chance(game):
    for seed in range(10):
        _, battle = next(steps(mustered(game, "rout", Random(seed)), ["easy"] * 2, seed))
        gone = battle.roster(0)[::2]
        weaker = replace(battle, figures=tuple(f for f in battle.figures if f not in gone))
        assert chance(weaker, 0) < chance(battle, 0)


def test_a_table_battle_has_none():
    with pytest.raises(Refusal, match="only in a remote battle"):
        chance(GAMES["deadwars"].empty(("A", "B"), "table", {}), 0)


def test_the_fit_finds_a_known_weight():
    """A lead of 1 wins three games in four, which is log odds of 1.1."""
    games = [Played([{"lead": 1.0}], float(n % 4 > 0)) for n in range(8000)]
    assert fit({"rout": games})["rout"]["lead"] == pytest.approx(1.1, abs=0.01)
