"""The report on a finished battle."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.present.battle.story import AnyNarrator
from bot.present.card import File, Section
from bot.present.charts import line_chart
from bot.present.english import counted
from rules.games import State
from rules.skirmish import SIDES


def aftermath(battle: State) -> list[Section]:
    lost = [" · ".join(f"{battle.sides[side]} {battle.losses(side)}" for side in SIDES)]
    casualties, figures = [_casualties(battle, side) for side in SIDES], battle.figures
    best = max(figures, key=lambda f: (f.kills, f.wounds_dealt, not f.fallen), default=None)
    if not (best and (best.kills or best.wounds_dealt)):
        return [Section("Casualties", casualties, brief=lost)]
    tally = f"{counted(best.kills, 'kill')}, {counted(best.wounds_dealt, 'wound')} dealt"
    return [
        Section("Casualties", casualties, brief=[*lost, f"Best fighter: {best.title}"]),
        Section("Best fighter", [f"{best.title}: {tally}"], brief=()),
    ]


def strength_chart(narrator: AnyNarrator, states: Sequence[State]) -> list[File]:
    """Morale, or Persia's total Health, in these positions of one battle."""
    sides = states[-1].sides
    values = [narrator.strength(state) for state in states]
    if len(set(values)) == 1:
        return []
    points = list(zip(by_turn(states), values, strict=True))
    series = {sides[side]: [(when, float(value[side])) for when, value in points] for side in SIDES}
    title = f"{narrator.STRENGTH} over the battle"
    ends = "; ".join(f"{sides[s]} from {values[0][s]} to {values[-1][s]}" for s in SIDES)
    draw = partial(line_chart, title, narrator.TURN.capitalize(), narrator.STRENGTH, series)
    return [File("report.png", draw, f"{title}: {ends}.", spare=True)]


def by_turn(states: Sequence[State]) -> list[float]:
    """Where each position goes on a chart: at its turn, and those of one turn spread over it."""
    turns = [(turn, len(list(run))) for turn, run in groupby(state.turn for state in states)]
    return [turn + place / count for turn, count in turns for place in range(count)]


def _casualties(battle: State, side: int) -> str:
    figures = [figure for figure in battle.everyone(side) if not figure.side_unknown]
    fallen = ", ".join(figure.title for figure in figures if figure.fallen)
    hurt = sum(figure.hurt for figure in figures)
    return (
        f"{battle.sides[side]}: {battle.losses(side)} lost"
        f"{f' ({fallen})' if fallen else ''}{f', {hurt} hurt' if hurt else ''}"
    )
