"""Charts of running totals, such as morale and campaign points, sized for a phone."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import cycle
from textwrap import fill
from threading import Lock

# Colour, marker and dashes all differ, so a line can be followed without its colour.
# The first two colours are those of the two sides on the map.
_STYLES = (
    ("#b3261e", "o", ()),
    ("#17509e", "s", (4, 1.5)),
    ("#00835f", "^", (1, 1.2)),
    ("#c77c00", "D", (5, 1.2, 1, 1.2)),
    ("#8e44ad", "v", (8, 2)),
    ("#23201c", "X", (2, 2)),
    ("#2a9fd6", "P", (4, 1, 1, 1, 1, 1)),
    ("#c4579a", ">", (1, 3)),
)
_MOST_MARKERS = 16  # on one line
_LONGEST_PAIRED_NAME = 15  # that leaves room for two columns in the legend

# matplotlib shares fonts and caches between figures without guarding them.
_DRAWING = Lock()


def line_chart(
    title: str, x_label: str, y_label: str, series: Mapping[str, Sequence[tuple[float, float]]]
) -> bytes:
    """A PNG in which each value holds until the next. Safe to call from several threads."""
    with _DRAWING:
        # These take most of a second to import, and most runs never draw a chart.
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

        from bot.present.board.lettering import drawable

        names = [fill(drawable(name), 28) for name in series]
        columns = 2 if all(len(name) <= _LONGEST_PAIRED_NAME for name in names) else 1
        heading = fill(drawable(title), 32)
        text_lines = sum(name.count("\n") + 1 for name in names) / columns + heading.count("\n")
        figure = Figure(figsize=(5, 3.6 + 0.26 * text_lines), dpi=200, layout="constrained")
        figure.suptitle(heading, fontsize=14, fontweight="bold", parse_math=False)

        axes = figure.subplots()
        lines = []
        for index, (points, style) in enumerate(zip(series.values(), cycle(_STYLES))):
            colour, marker, dashes = style
            lines += axes.plot(
                [x for x, _ in points],
                [y for _, y in points],
                drawstyle="steps-post",
                color=colour,
                linestyle=(0, dashes),
                linewidth=2,
                marker=marker,
                markersize=9 - 3 * index / len(series),  # a tie leaves the earlier marker showing
                markevery=slice(None, None, -(len(points) // _MOST_MARKERS + 1)),
                markeredgecolor="white",
                markeredgewidth=0.5,
            )
        axes.set_xlabel(drawable(x_label), fontsize=12, parse_math=False)
        axes.set_ylabel(drawable(y_label), fontsize=12, parse_math=False)
        axes.axhline(0, color="#999999", linewidth=0.8, zorder=1)  # totals are read against zero
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.tick_params(labelsize=12)
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)

        # Names go in afterwards, since some versions leave out a label that starts with "_".
        legend = figure.legend(
            lines,
            ["name"] * len(lines),
            loc="outside lower center",
            ncols=columns,
            fontsize=12,
            handlelength=3,
            columnspacing=1,
            frameon=False,
        )
        for text, name in zip(legend.get_texts(), names, strict=True):
            text.set(text=name, parse_math=False)

        png = BytesIO()
        figure.savefig(png, format="png", bbox_inches="tight")  # grows to fit wide lettering
        return png.getvalue()
