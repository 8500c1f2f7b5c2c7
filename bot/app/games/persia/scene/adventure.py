"""An adventure as text, which is what its form holds and what its file is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bot import limits
from bot.names import clean_name, fold, quoted, tidy
from bot.store.adventures import Prepared
from rules.errors import OverLimit, Unreadable
from rules.persia.battle import PersiaBattle

BLANK = "Scene: \nRead: \nFoes: \nWave: "
# A list may have been numbered or bulleted, and a wave counted, on its way through an editor.
_KEYED = re.compile(r"[-*•#\d.) ]*+(scene|title|read|foes|wave)[ \d]*+[:：] ?(.*)", re.IGNORECASE)


def ours() -> str:
    return Path(__file__).with_name("adventure.txt").read_text("utf-8")


def read(text: str) -> list[Prepared]:
    """Its scenes, whose foes have yet to be checked. A line with no key is read out."""
    scenes: list[Prepared] = []
    for line in filter(None, map(tidy, text.splitlines())):
        keyed = _KEYED.fullmatch(line)
        key, value = (fold(keyed[1]), keyed[2]) if keyed else ("read", line)
        if key in ("scene", "title"):
            scenes.append(Prepared(clean_name(value, "A scene's title")))
        elif not scenes:
            raise Unreadable(f"{quoted(line)} comes before any scene. Begin like: Scene: The well")
        elif value:
            scenes[-1] = _with(scenes[-1], key, value)
        if scenes[limits.PREPARED_SCENES :]:
            raise OverLimit(f"The limit is {limits.PREPARED_SCENES} prepared scenes.")
    if not scenes:
        raise Unreadable("There is no scene in that. Begin one like: Scene: The well")
    return scenes


def written(scenes: Sequence[Prepared]) -> str:
    return "\n\n".join("\n".join(_lines(scene)) for scene in scenes)


def checked(scene: Prepared) -> Prepared:
    for size, most, what in (
        (len(scene.waves), limits.WAVES_A_SCENE, "waves"),
        (len("".join(scene.read)), limits.READ_OUT_LENGTH, "characters to read out"),
        (len(written([scene])), limits.PREPARED_LENGTH, "characters"),
    ):
        if size > most:
            raise OverLimit(f"The limit is {most:,} {what} in a scene, and {scene.title} has more.")
    return scene


def upcoming(scenes: Sequence[Prepared], state: PersiaBattle) -> Prepared | None:
    """The one after the latest to be opened, or else the first."""
    keys = [scene.key for scene in scenes]
    return next(
        iter(scenes[keys.index(state.prepared) + 1 if state.prepared in keys else 0 :]), None
    )


def waves_left(scenes: Sequence[Prepared], state: PersiaBattle) -> Sequence[str]:
    return next((scene.waves[state.waves :] for scene in scenes if scene.key == state.prepared), ())


def _with(scene: Prepared, key: str, value: str) -> Prepared:
    if key == "foes":
        return checked(replace(scene, foes=", ".join(filter(None, [scene.foes, value]))))
    if key == "wave":
        return checked(replace(scene, waves=(*scene.waves, value)))
    return checked(replace(scene, read=(*scene.read, value)))


def _lines(scene: Prepared) -> Iterator[str]:
    yield f"Scene: {scene.title}"
    yield from (f"Read: {line}" for line in scene.read)
    yield from [f"Foes: {scene.foes}"] * bool(scene.foes)
    yield from (f"Wave: {wave}" for wave in scene.waves)
