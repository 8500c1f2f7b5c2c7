"""What is drawn between the ground and the tokens. Positions are in squares."""

from collections.abc import Sequence
from math import dist

from bot.present.drawing.sketch import INK, PAPER, SIDE_COLOURS, WHITE, Point, Sketch
from rules.deadwars.battle import square_of
from rules.deadwars.board.deployment import ZONE_ROWS
from rules.deadwars.board.squares import SIZE, Square
from rules.deadwars.outlook import Outlook
from rules.skirmish import opponent

MELEE = "#ffd23f"
ZONE_OPACITY = 34  # of 255
REACH = "#0b7a3e"
AIM = "#7b2fb0"
SHADE_OPACITY = 84
_HEAD = 0.42


def centre(square: Square) -> Point:
    return square.column + 0.5, square.row + 0.5


def arrow(sketch: Sketch, points: Sequence[Point], colour: str, short_by: float) -> None:
    """An arrow along the points, which stops `short_by` before the last to leave a token room."""
    (from_x, from_y), (x, y) = points[-2:]
    length = dist(points[-2], points[-1])
    dx, dy = (x - from_x) / length, (y - from_y) / length

    def back(along: float, aside: float = 0) -> Point:
        return x - dx * (short_by + along) - dy * aside, y - dy * (short_by + along) + dx * aside

    shaft = [*points[:-1], back(_HEAD * 0.8)]
    head = [back(0), back(_HEAD, 0.22), back(_HEAD, -0.22)]
    sketch.line(shaft, PAPER, 0.18)
    sketch.line([*head, head[0]], PAPER, 0.08)
    sketch.line(shaft, colour, 0.1)
    sketch.polygon(head, colour)
    sketch.disc(points[0], 0.12, colour)


def melees(sketch: Sketch, pairs: Sequence[tuple[Point, Point]], radius: float) -> None:
    """One outlined patch under each group of figures that are fighting."""
    fighters = {point for pair in pairs for point in pair}
    for colour, inset in ((INK, 0), (MELEE, 0.06)):
        reach = radius - inset
        for x, y in fighters:
            sketch.box((x - reach, y - reach, x + reach, y + reach), colour, reach * 0.45)
        for pair in pairs:
            sketch.bar(pair, colour, radius * 1.2 - inset * 2)


def cross(sketch: Sketch, at: Point, colour: str) -> None:
    x, y = at
    for slant in (-0.2, 0.2):
        sketch.line([(x - 0.2, y - slant), (x + 0.2, y + slant)], colour, 0.09)


def death(sketch: Sketch, at: Point, colour: str) -> None:
    """Where a figure has just fallen: a large cross on a white disc."""
    x, y = at
    sketch.disc(at, 0.68, INK)
    sketch.disc(at, 0.6, WHITE)
    for slant in (-0.32, 0.32):
        sketch.line([(x - 0.32, y - slant), (x + 0.32, y + slant)], colour, 0.2)


def zone(sketch: Sketch, side: int) -> None:
    top, edge = (0, ZONE_ROWS) if side == 0 else (SIZE - ZONE_ROWS, SIZE - ZONE_ROWS)
    sketch.box((0, top, SIZE, top + ZONE_ROWS), f"{SIDE_COLOURS[side]}{ZONE_OPACITY:02x}")
    for x in range(SIZE):
        sketch.line([(x + 0.22, edge), (x + 0.78, edge)], SIDE_COLOURS[side], 0.11)


def marker(sketch: Sketch, at: Point) -> None:
    """A diamond, whose points still show round a token that stands on it."""
    x, y = at
    for colour, reach in ((WHITE, 1.42), (AIM, 1.3), (WHITE, 0.62), (AIM, 0.4)):
        sketch.polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], colour)


def finish(sketch: Sketch, square: Square, side: int) -> None:
    """A chevron toward the board's edge, in the colour of the side that is making for it."""
    x, y = centre(square)
    out = 0.22 if square.row >= SIZE / 2 else -0.22
    sketch.line([(x - 0.28, y - out), (x, y + out), (x + 0.28, y - out)], SIDE_COLOURS[side], 0.16)


def outlook(sketch: Sketch, seen: Outlook) -> None:
    """Shade where a figure can't see, dot its reach, and draw each threat to it."""
    for x, y in seen.hidden:
        sketch.box((x, y, x + 1, y + 1), f"{INK}{SHADE_OPACITY:02x}")
    for square in seen.reach:
        sketch.disc(centre(square), 0.27, WHITE)
        sketch.disc(centre(square), 0.21, REACH)
    here, colour = centre(square_of(seen.figure)), SIDE_COLOURS[opponent(seen.figure.side)]
    for shooter in seen.shooters:
        dashes(sketch, centre(square_of(shooter)), here, colour)
    for route in seen.charges.values():
        arrow(sketch, [centre(square) for square in route.path], colour, short_by=0)


def halo(sketch: Sketch, at: Point, radius: float) -> None:
    """Picks out a token of this radius, whether it is round or square."""
    x, y = at
    for colour, half in ((REACH, radius + 0.26), (WHITE, radius + 0.08)):
        sketch.box((x - half, y - half, x + half, y + half), colour, half * 0.4)


def dashes(sketch: Sketch, start: Point, end: Point, colour: str) -> None:
    parts = 2 * round(dist(start, end)) + 1
    (x, y), (to_x, to_y) = start, end
    points = [(x + (to_x - x) * n / parts, y + (to_y - y) * n / parts) for n in range(parts + 1)]
    for dash in zip(points[::2], points[1::2], strict=True):
        sketch.bar(dash, colour, 0.16)
