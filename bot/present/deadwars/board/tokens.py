"""A figure's token: shaped for its warband, hollow when wounded, its gear along the foot."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from bot.present.deadwars.board.marks import AIM, REACH
from bot.present.drawing.lettering import Stencil, font
from bot.present.drawing.sketch import INK, SIDE_COLOURS, WHITE, Sketch
from rules.alliance import side_of
from rules.deadwars.figures import Tag

_LARGE_TYPE = 80  # above that of the largest token, so that labels only shrink
_LEAST_SIZE, _SIZE_A_LETTER = 22, 18  # pixels that a whole label needs
# By band, the outline of an ally's token: pointing down, pointing up, six-sided and a diamond.
_ALLIES = {
    2: [(0, 0), (1, 0), (1, 0.68), (0.5, 1.02), (0, 0.68)],
    3: [(0, 1), (1, 1), (1, 0.32), (0.5, -0.02), (0, 0.32)],
    4: [(-0.02, 0.5), (0.24, 0.04), (0.76, 0.04), (1.02, 0.5), (0.76, 0.96), (0.24, 0.96)],
    5: [(0.5, -0.12), (1.12, 0.5), (0.5, 1.12), (-0.12, 0.5)],
}
# And how much of its width is left for a label.
_ROOM = (0.84, 0.88, 0.8, 0.8, 0.8, 0.76)
# A number keeps clear of the point.
_MIDDLE = {2: 0.41, 3: 0.6}
_BADGE_ORDER: tuple[Tag, ...] = ("bow", "missile", "dual", "2h", "long", "shield", "armour")


@lru_cache(maxsize=144)  # the largest battle
def token(label: str, band: int, gear: tuple[Tag, ...], *, hurt: bool, size: int) -> Image.Image:
    """It is shared. Its parts are cached too, since close-ups need each token in many sizes."""
    image, side = _body(band, hurt, size).copy(), side_of(band)
    room = _ROOM[band] - (0.06 if hurt else 0)
    if label[1:] and size < _LEAST_SIZE + _SIZE_A_LETTER * len(label):
        # Too small to read on a phone, so the number fills it; its shape tells the side.
        number = _letters(label[1:], size, 0.88, room - 0.04)
        ink = SIDE_COLOURS[side] if hurt else WHITE
        top = round(size * _MIDDLE.get(band, 0.5) - number.height / 2)
        image.paste(ink, ((size - number.width) // 2, top), number)
        return image
    badges = [tag for tag in _BADGE_ORDER if tag in gear or (tag == "bow" and "sling" in gear)]
    letters = _letters(label, size, 0.62, room)
    top = round(size * (0.42 if badges else 0.5) - letters.height / 2)
    image.paste(INK if hurt else WHITE, ((size - letters.width) // 2, top), letters)
    if badges:
        strip = _foot(tuple(badges), size)
        image.alpha_composite(strip, ((size - strip.width) // 2, size - strip.height))
    return image


@lru_cache(maxsize=16)
def star(size: int) -> Image.Image:
    """For a leader or the relic's bearer."""
    sketch = Sketch((1, 1), size, zoom=4)
    for colour, outer in ((INK, 0.56), (WHITE, 0.44), (AIM, 0.3)):
        radii = [outer, outer * 0.5] * 5
        turns = (n * pi / 5 for n in range(len(radii)))
        points = [(0.5 + r * sin(t), 0.54 - r * cos(t)) for r, t in zip(radii, turns, strict=True)]
        sketch.polygon(points, colour)
    return sketch.finish()


@lru_cache(maxsize=24)
def heart(health: int, size: int) -> Image.Image:
    """For a hero or a monster."""
    sketch = Sketch((1, 1), size, zoom=4)
    for colour, inset in ((WHITE, 0), (REACH, 0.05)):
        for x in (0.29, 0.71):
            sketch.disc((x, 0.31), 0.29 - inset, colour)
        corners = [(0.04 + inset, 0.47), (0.5, 0.2), (0.96 - inset, 0.47), (0.5, 1 - 1.5 * inset)]
        sketch.polygon(corners, colour)
    image, number = sketch.finish(), _letters(str(health), size, 0.66, 0.68)
    image.paste(WHITE, ((size - number.width) // 2, round(size * 0.19)), number)
    return image


@lru_cache(maxsize=8)
def signpost(side: int, row: int, *, up: bool) -> Image.Image:
    """Points to a row that a close-up leaves out."""
    words = Stencil.of(f"{'▲' if up else '▼'} row {row + 1}", font(40, bold=True), "lt").mask
    sketch = Sketch((words.width + 28, words.height + 20), 1, zoom=2)
    sketch.box((0, 0, words.width + 28, words.height + 20), SIDE_COLOURS[side], 12)
    image = sketch.finish()
    image.paste(WHITE, (14, 10), words)
    return image


def gear_strip(gear: Sequence[Tag], height: float) -> Image.Image:
    width = len(gear) + 0.2
    sketch = Sketch((width, 1), height, zoom=6)
    sketch.box((0, 0, width, 1), INK, 0.25)
    for place, tag in enumerate(gear):
        _badge(sketch, tag, 0.6 + place)
    return sketch.finish()


@lru_cache(maxsize=32)
def _body(band: int, hurt: bool, size: int) -> Image.Image:
    sketch = Sketch((1, 1), size, zoom=4)
    layers = [(0.0, WHITE), (0.025, SIDE_COLOURS[side_of(band)])] + (
        [(0.09, WHITE)] if hurt else []
    )
    for inset, fill in layers:
        if outline := _ALLIES.get(band):
            shrunk = [(x + (0.5 - x) * 2 * inset, y + (0.5 - y) * 2 * inset) for x, y in outline]
            sketch.polygon(shrunk, fill)
        elif band == 0:
            sketch.disc((0.5, 0.5), 0.51 - inset, fill)
        else:
            sketch.box((inset, inset, 1 - inset, 1 - inset), fill, 0.08)
    return sketch.finish()


@lru_cache(maxsize=128)
def _foot(badges: tuple[Tag, ...], size: int) -> Image.Image:
    return gear_strip(badges, min(size * 0.31, size / (len(badges) + 0.3)))


def _badge(sketch: Sketch, tag: Tag, x: float) -> None:
    """One white symbol, a unit wide and centred on x."""

    def stroke(*points: tuple[float, float]) -> None:
        sketch.line([(x + dx, y) for dx, y in points], WHITE, 0.15)

    def solid(*points: tuple[float, float]) -> None:
        sketch.polygon([(x + dx, y) for dx, y in points], WHITE)

    match tag:
        case "dual":
            stroke((-0.28, 0.22), (0.28, 0.78))
            stroke((0.28, 0.22), (-0.28, 0.78))
        case "2h":
            stroke((0, 0.16), (0, 0.85))
            stroke((-0.25, 0.63), (0.25, 0.63))
        case "long":
            stroke((-0.3, 0.8), (0.15, 0.35))
            solid((0.38, 0.12), (0.26, 0.55), (-0.05, 0.24))
        case "bow" | "sling":
            stroke((-0.2, 0.17), (0.1, 0.27), (0.22, 0.5), (0.1, 0.73), (-0.2, 0.83), (-0.2, 0.17))
        case "missile":
            solid((-0.36, 0.26), (0.4, 0.26), (0.4, 0.48), (0, 0.48), (-0.1, 0.8), (-0.4, 0.8))
        case "shield":
            solid((-0.31, 0.15), (0.31, 0.15), (0.3, 0.58), (0, 0.9), (-0.3, 0.58))
        case "armour":
            sketch.disc((x, 0.48), 0.35, WHITE)
            solid((-0.35, 0.5), (0.34, 0.5), (0.34, 0.85), (-0.35, 0.85))
            sketch.line([(x - 0.17, 0.48), (x + 0.17, 0.48)], INK, 0.14)
            sketch.line([(x, 0.48), (x, 0.88)], INK, 0.14)


def _letters(label: str, size: int, type_size: float, room: float) -> Image.Image:
    """The label as a mask. A long one is narrowed, not shrunk, which stays readable for longer."""
    large = _large_letters(label)
    width, height = (max(1, round(n * size * type_size / _LARGE_TYPE)) for n in large.size)
    return large.resize((min(width, round(size * room)), height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=160)
def _large_letters(label: str) -> Image.Image:
    return Stencil.of(label, font(_LARGE_TYPE, bold=True), "la").mask
