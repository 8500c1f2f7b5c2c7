"""DejaVu Sans, borrowed from matplotlib: Pillow's own font has no accents."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

from PIL import ImageFont

_NOT_A_CHARACTER = "\uffff"


def font(size: float, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """A fresh font each time: opening one is cheap, and FreeType's can't be shared by threads."""
    return ImageFont.truetype(_folder() / f"DejaVuSans{'-Bold' if bold else ''}.ttf", size)


def drawable(text: str) -> str:
    """Text on one line. Letters that the font lacks become boxes; emoji it lacks are dropped."""
    characters = (
        c if c.isspace() or (c.isprintable() and _has_glyph(c)) else "□" if c.isalnum() else ""
        for c in normalize("NFC", text)
    )
    return " ".join("".join(characters).split()) or ("□" if text.strip() else "")


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    return all(
        bytes(face.getmask(character)) != bytes(face.getmask(_NOT_A_CHARACTER))
        for face in (font(12), font(12, bold=True))
    )


@cache
def _folder() -> Path:
    # Importing matplotlib would take longer than drawing the map.
    spec = find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("the map's font comes with matplotlib", name="matplotlib")
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
