"""Standings as lines, data and a chart."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.present.card import File, Strong
from bot.present.charts import line_chart
from bot.present.words import counted

CHARTED = 6
COLUMNS = ("played", "won", "drawn", "lost", "points", "kills", "losses")


@dataclass(slots=True)
class Standing:
    name: str = ""
    owner: str = ""
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    kills: int = 0
    losses: int = 0
    # Points after each of its results, by the result's number.
    history: list[tuple[int, int]] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def numbers(self) -> dict[str, int]:
        return {column: getattr(self, column) for column in COLUMNS}


def standing_lines(place: int, row: Standing) -> list[str]:
    return [
        Strong(f"{place}. {row.name}: {counted(row.points, 'point')}"),
        f"Played {row.played}: won {row.won}, drew {row.drawn}, lost {row.lost}",
        f"Kills {row.kills}, losses {row.losses}",
    ]


def points_chart(title: str, rows: Sequence[Standing]) -> File:
    leaders = rows[:CHARTED]
    last = max(row.history[-1][0] for row in rows)
    series = {
        f"{place}. {row.name}": [(0, 0), *row.history, (last, row.points)]
        for place, row in enumerate(leaders, 1)
    }
    alt = f"Points over time: {', '.join(f'{row.name} {row.points}' for row in leaders)}."
    return File("standings.png", partial(line_chart, title, "Result", "Points", series), alt)
