"""A figure's token: round or square for its side, hollow when wounded, its gear along the foot."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.board.lettering import font
from bot.present.board.sketch import INK, SIDE_COLOURS, Sketch
from rules.deadwars.figures import Tag

_WHITE = "#ffffff"
_BADGE_ORDER: tuple[Tag, ...] = ("bow", "missile", "dual", "2h", "long", "shield", "armour")


@lru_cache(maxsize=512)
def token(label: str, side: int, gear: tuple[Tag, ...], *, hurt: bool, size: int) -> Image.Image:
    colour = SIDE_COLOURS[side]
    sketch = Sketch((1, 1), size, zoom=4)
    layers = [(0.0, _WHITE), (0.025, colour)] + ([(0.09, _WHITE)] if hurt else [])
    for inset, fill in layers:
        if side == 0:
            sketch.disc((0.5, 0.5), 0.51 - inset, fill)
        else:
            sketch.box((inset, inset, 1 - inset, 1 - inset), fill, 0.08)
    image = sketch.finish()

    badges = [tag for tag in _BADGE_ORDER if tag in gear or (tag == "bow" and "sling" in gear)]
    letters = _letters(label, size, room=(0.84 if side == 0 else 0.86) - (0.06 if hurt else 0))
    top = round(size * (0.42 if badges else 0.5) - letters.height / 2)
    image.paste(INK if hurt else _WHITE, ((size - letters.width) // 2, top), letters)
    if badges:
        strip = gear_strip(badges, min(size * 0.31, size / (len(badges) + 0.3)))
        image.alpha_composite(strip, ((size - strip.width) // 2, size - strip.height))
    return image


def gear_strip(gear: Sequence[Tag], height: float) -> Image.Image:
    width = len(gear) + 0.2
    sketch = Sketch((width, 1), height, zoom=6)
    sketch.box((0, 0, width, 1), INK, 0.25)
    for place, tag in enumerate(gear):
        _badge(sketch, tag, 0.6 + place)
    return sketch.finish()


def _badge(sketch: Sketch, tag: Tag, x: float) -> None:
    """One white symbol, a unit wide and centred on x."""

    def stroke(*points: tuple[float, float]) -> None:
        sketch.line([(x + dx, y) for dx, y in points], _WHITE, 0.15)

    def solid(*points: tuple[float, float]) -> None:
        sketch.polygon([(x + dx, y) for dx, y in points], _WHITE)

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
            sketch.disc((x, 0.48), 0.35, _WHITE)
            solid((-0.35, 0.5), (0.34, 0.5), (0.34, 0.85), (-0.35, 0.85))
            sketch.line([(x - 0.17, 0.48), (x + 0.17, 0.48)], INK, 0.14)
            sketch.line([(x, 0.48), (x, 0.88)], INK, 0.14)


def _letters(label: str, size: int, room: float) -> Image.Image:
    """The label as a mask. A long one is narrowed, not shrunk, which stays readable for longer."""
    face = font(size * 1.16, bold=True)
    left, top, right, bottom = face.getbbox(label)
    mask = Image.new("L", (max(round(right - left), 2), max(round(bottom - top), 2)))
    ImageDraw.Draw(mask).text((-left, -top), label, fill=255, font=face)
    fitted = min(mask.width // 2, round(size * room)), mask.height // 2
    return mask.resize(fitted, Image.Resampling.LANCZOS)
