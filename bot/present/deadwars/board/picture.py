"""The map as a PNG. It takes long enough that it should be drawn off the event loop."""

from collections.abc import Collection, Mapping, Sequence
from io import BytesIO
from itertools import groupby

from PIL import Image

from bot.present.deadwars.board import marks
from bot.present.deadwars.board.aims import NO_AIMS, Aims
from bot.present.deadwars.board.frame import EDGE, KEY_HEIGHT, LEFT, TOP, add_key, frame, outline
from bot.present.deadwars.board.overlay import Overlay
from bot.present.deadwars.board.palette import indexed
from bot.present.deadwars.board.positions import contacts, neighbours, standing
from bot.present.deadwars.board.terrain import paint_field
from bot.present.deadwars.board.tokens import heart, signpost, star, token
from bot.present.deadwars.board.view import BOARD, View, crop
from bot.present.drawing.sketch import SIDE_COLOURS, stamp
from rules.deadwars.battle import square_of
from rules.deadwars.board.squares import SIZE, Field, Square
from rules.deadwars.figures import Figure
from rules.deadwars.moves.allowance import FULL_MOVE
from rules.deadwars.moves.orders import Step
from rules.deadwars.outlook import Outlook

# A token with no neighbour overflows its square up to this many pixels: 20 on a phone.
_ROOMY = 76
_BADGE = 60


def draw_map(
    field: Field,
    figures: Sequence[Figure],
    sides: tuple[str, str],
    moves: Sequence[Step],
    zones: bool = False,
    *,
    close_up: bool = False,
    aims: Aims = NO_AIMS,
) -> bytes:
    """Safe to call from several threads at once.

    A close-up has no legend, and is cropped to everyone standing unless it shows the zones.
    """
    board = standing(figures)
    shown = [*board, *aims.markers, *_finishes_in_sight(board, aims)]
    view, rows = crop(shown) if close_up and not zones else (View(), SIZE)
    sketch = Overlay(view)
    if zones:
        marks.zone(sketch, 0)
        marks.zone(sketch, 1)
    _mark_aims(sketch, aims)
    _mark_fights(sketch, field, figures)
    _mark_moves(sketch, view, figures, moves)

    below = 0 if close_up else KEY_HEIGHT
    picture = _drawn(field, board, view, rows, sketch, below, aims.prizes)
    _point_to_finishes(picture, board, aims, range(view.top, view.top + rows))
    if below:
        add_key(picture, sides, figures)
    return png(picture)


def draw_outlook(field: Field, figures: Sequence[Figure], outlook: Outlook) -> bytes:
    """One figure's reach and sight, cropped to those and to the enemies that concern it."""
    board, here = standing(figures), square_of(outlook.figure)
    concerned = map(square_of, (*outlook.sees, *outlook.threats))
    view, rows = crop([here, *outlook.reach, *concerned])
    sketch = Overlay(view)
    marks.outlook(sketch, outlook)
    _mark_fights(sketch, field, figures)
    radius = _size(here, board, view) * view.squares / BOARD / 2
    marks.halo(sketch, marks.centre(here), radius)
    return png(_drawn(field, board, view, rows, sketch))


def draw_action(
    field: Field,
    figures: Sequence[Figure],
    moves: Sequence[Step],
    shots: Sequence[tuple[Figure, Figure]],
    killed: Sequence[Figure],
    aims: Aims,
    shown: tuple[View, int],
) -> Image.Image:
    """A position on a given view and its rows, with the moves, shots and deaths that led to it."""
    sketch = Overlay(view := shown[0])
    _mark_aims(sketch, aims)
    _mark_fights(sketch, field, figures)
    for shooter, target in shots:
        start, end = (marks.centre(square_of(figure)) for figure in (shooter, target))
        marks.dashes(sketch, start, end, SIDE_COLOURS[shooter.side])
    _mark_moves(sketch, view, figures, moves)
    for figure in killed:
        marks.death(sketch, marks.centre(square_of(figure)), SIDE_COLOURS[figure.side])
    return _drawn(field, standing(figures), *shown, sketch, starred=aims.prizes)


def _drawn(
    field: Field,
    board: Mapping[Square, Figure],
    view: View,
    rows: int,
    sketch: Overlay,
    below: int = 0,
    starred: Collection[Square] = (),
) -> Image.Image:
    picture = frame(view, rows, below)
    paint_field(picture, (LEFT, TOP), field, view)
    sketch.lay_on(picture, (LEFT, TOP))
    outline(picture, below)
    cell, height = BOARD / view.squares, picture.height - below - TOP - EDGE
    badges = []
    for square, figure in board.items():
        column, row = square.column - view.left, square.row - view.top
        if 0 <= column < view.squares and 0 <= row < rows:
            size = _size(square, board, view)
            sprite = token(figure.label, figure.band, figure.gear, hurt=figure.hurt, size=size)
            # A large token on the edge moves in, or it would hide a coordinate or be cut off.
            x = min(max((column + 0.5) * cell, size / 2), BOARD - size / 2)
            y = min(max((row + 0.5) * cell, size / 2), height - size / 2)
            stamp(picture, sprite, (LEFT + x, TOP + y))
            # In a crowd they shrink with the token, or they would hide its neighbours.
            small, up = min(_BADGE, size * 4 // 5), TOP + y - size * 0.5
            if square in starred:
                badges.append((star(small), (LEFT + x + size * 0.42, up)))
            if figure.is_hero:
                badges.append((heart(figure.health, small), (LEFT + x - size * 0.42, up)))
    for badge, corner in badges:
        stamp(picture, badge, corner)
    return picture


def _making_for(board: Mapping[Square, Figure], aims: Aims) -> list[tuple[Square, int, int]]:
    """Where each figure that has a finish stands, with its side and the finish's row."""
    return [
        (square, figure.side, edge[0].row)
        for square, figure in board.items()
        for edge in aims.finishes[figure.side : figure.side + 1]
        if edge and (figure.bearer or not aims.markers)
    ]


def _finishes_in_sight(board: Mapping[Square, Figure], aims: Aims) -> list[Square]:
    """The finish ahead of any figure that could reach it in one move."""
    ahead = _making_for(board, aims)
    return [Square(at.column, row) for at, _, row in ahead if abs(row - at.row) <= FULL_MOVE]


def _point_to_finishes(
    picture: Image.Image, board: Mapping[Square, Figure], aims: Aims, shown: range
) -> None:
    """A close-up has a margin with nobody in it, which has room for these."""
    for side, row in {(side, row) for _, side, row in _making_for(board, aims)}:
        if row not in shown:
            sign = signpost(side, row, up=(up := row < shown.start))
            y = TOP + sign.height / 2 if up else picture.height - EDGE - sign.height / 2
            stamp(picture, sign, (LEFT + BOARD / 2, y))


def _size(square: Square, board: Mapping[Square, Figure], view: View) -> int:
    """A token's width in pixels."""
    cell = round(BOARD / view.squares)
    if neighbours(square, board):
        return cell
    # One that has moved in from the edge must still clear a token two squares away.
    on_edge = not {0, SIZE - 1}.isdisjoint(square)
    return max(cell, min(_ROOMY, 5 * cell // 2 - _ROOMY // 2) if on_edge else _ROOMY)


def _mark_aims(sketch: Overlay, aims: Aims) -> None:
    for square in aims.markers:
        marks.marker(sketch, marks.centre(square))
    for side, edge in enumerate(aims.finishes):
        for square in edge:
            marks.finish(sketch, square, side)


def _mark_fights(sketch: Overlay, field: Field, figures: Sequence[Figure]) -> None:
    pairs = [(marks.centre(a), marks.centre(b)) for a, b in contacts(field, standing(figures))]
    marks.melees(sketch, pairs, radius=0.69)
    for figure in figures:
        if figure.fallen and figure.square:
            marks.cross(sketch, marks.centre(figure.square), SIDE_COLOURS[figure.side])


def _mark_moves(
    sketch: Overlay, view: View, figures: Sequence[Figure], moves: Sequence[Step]
) -> None:
    board = standing(figures)
    colours = {figure.label: SIDE_COLOURS[figure.side] for figure in figures}
    for step in moves:
        points = [marks.centre(square) for square, _ in groupby(step.path)]  # `via` may repeat
        if len(points) > 1:
            short_by = _size(step.path[-1], board, view) * view.squares / BOARD / 2
            marks.arrow(sketch, points, colours[step.label], short_by)


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    indexed(picture).save(file, "PNG", compress_level=2)
    return file.getvalue()
