"""Deadwars as one of the referee's games."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import cast

from rules.deadwars import actions, events, luck, next_steps, odds, play, points
from rules.deadwars.battle import DeadwarsBattle
from rules.deadwars.board.squares import Square
from rules.deadwars.fights.strike import D6
from rules.deadwars.figures import HEALTH, ORDINARY_HEALTH, STATS, Figure, Tag
from rules.deadwars.house import House
from rules.deadwars.options import options, ordered, to_order
from rules.deadwars.scenarios import SCENARIOS
from rules.deadwars.table import DeadwarsCustoms
from rules.dice import Dice
from rules.errors import Refusal
from rules.muster import Recruit, Step, Typed
from rules.odds.forecast import Forecast
from rules.ruleset import Ruleset
from rules.skirmish import Action, Event


class DeadwarsRules(Ruleset[DeadwarsBattle, Figure]):
    name = "deadwars"
    battle = DeadwarsBattle
    house = House
    scenarios = SCENARIOS
    actions = actions.DeadwarsAction
    events = events.DeadwarsEvent
    customs = DeadwarsCustoms()
    die = D6
    advances = (("health", 1), ("hit", 1), ("move", 1), ("save", 1), ("aim", 1), ("order", 1))
    injuries = (("hit", -1), ("save", -1), ("order", -1), ("order", -1), ("move", -1), ("move", -1))

    cost = staticmethod(points.cost)
    begin = staticmethod(play.begin)
    usual_actions = staticmethod(next_steps.usual_actions)
    to_order = staticmethod(to_order)
    options = staticmethod(options)
    ordered = staticmethod(ordered)
    throws = staticmethod(luck.throws)

    def figure(self, label: str, side: int, typed: Typed) -> Figure:
        gear, full = cast(tuple[Tag, ...], typed.gear), typed.health or ORDINARY_HEALTH
        stats = tuple(stat for stat in typed.stats if stat[1])
        fresh = Figure(
            label, typed.name, side, gear, stats=stats, full_reserve=full - ORDINARY_HEALTH
        )
        return fresh.with_health(1 if typed.states else typed.left or full)

    def typed(self, figure: Figure) -> Typed:
        states, full = ("wounded",) if figure.hurt else (), figure.full_health
        left = figure.health if 1 < figure.health < full else None
        health = full if figure.full_reserve else None
        return Typed(figure.name, figure.gear, states, health, left, figure.stats)

    def retyped(self, known: Figure, typed: Figure) -> Figure:
        """It keeps any profile that isn't typed. Health left that is stated is a correction."""
        typed = replace(typed, stats=typed.stats or known.stats)
        if typed.full_reserve and typed.scathed:
            return typed
        whole = replace(typed, full_reserve=typed.full_reserve or known.full_reserve)
        left = max(whole.full_health - (known.full_health - known.health), ORDINARY_HEALTH)
        return whole.with_health(1 if known.hurt or typed.hurt else left)

    def altered(self, recruit: Recruit, step: Step) -> Recruit:
        stat, change = step
        if stat == "health":
            health = (recruit.health or ORDINARY_HEALTH) + change
            return replace(recruit, health=health) if health in HEALTH else recruit
        values = {
            name: dict(recruit.stats).get(name, 0) + change * (name == stat) for name in STATS
        }
        if any(value not in STATS[name] for name, value in values.items()):
            return recruit
        return replace(recruit, stats=tuple(item for item in values.items() if item[1]))

    def in_bounds(self, part: object) -> bool:
        """False if it holds a square off the board, or a profile that nobody can state."""
        if isinstance(part, Square):
            return part.is_on_board
        if isinstance(part, Figure) and not part.is_in_range:
            return False
        if is_dataclass(part):
            part = tuple(getattr(part, field.name) for field in fields(part))
        return not isinstance(part, tuple) or all(map(self.in_bounds, part))

    def apply(
        self, battle: DeadwarsBattle, action: Action[DeadwarsBattle], dice: Dice
    ) -> tuple[DeadwarsBattle, Sequence[Event]]:
        if not isinstance(action, actions.DeadwarsAction):
            raise self.unknown(action)
        return play.apply(battle, action, dice)

    def next(self, battle: DeadwarsBattle, sides: Sequence[int]) -> Action[DeadwarsBattle]:
        if not battle.deploying:
            return actions.EndPhase()
        side = next((s for s in battle.deploying if s in sides or not sides), None)
        if side is None:
            raise Refusal(f"You are ready. {battle.sides[battle.deploying[0]]} must deploy too.")
        return actions.Deploy(side, ready=True)

    def to_finish(self, battle: DeadwarsBattle, side: int) -> Sequence[Figure]:
        """A move phase waits to be ended even when everyone has moved."""
        if battle.shooting_phase or side not in battle.waiting_on:
            return to_order(battle, side)
        return battle.living(side)

    def for_its_size(self, battle: DeadwarsBattle) -> Mapping[str, str]:
        """The author's 10 suits about eight figures a side, so it grows in step with them."""
        morale = min(round(10 * len(battle.figures) / 16), 200)
        usual = battle.house.starting_morale == House().starting_morale
        return {"starting-morale": str(morale)} if usual and morale >= 15 else {}

    def reinforce(self, figures: tuple[Figure, ...]) -> Action[DeadwarsBattle]:
        return actions.AddFigures(figures)

    def forecast(
        self, battle: DeadwarsBattle, action: Action[DeadwarsBattle], side: int
    ) -> Forecast[Figure]:
        if not isinstance(action, actions.Melee | actions.Shoot):
            raise self.unknown(action)
        return odds.forecast(battle, action, side)
