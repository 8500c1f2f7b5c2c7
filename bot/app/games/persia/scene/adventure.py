"""An adventure as text, which is what its form holds and what its file is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from zlib import crc32

from bot import limits
from bot.names import clean_name, fold, quoted, tidy
from bot.store.adventures import Prepared
from rules.errors import OverLimit, Unreadable
from rules.persia.battle import PersiaBattle

BLANK = "Scene: \nRead: \nFoes: \nWave: "
# A list may have been numbered or bulleted, and a wave counted, on its way through an editor.
_LISTED = re.compile(r"(?:[-*•#]+ *|\d+[.)] *)?(.*)")
_KEYED = re.compile(r"([^\W\d]+)(?: ?\w+)? ?[:：] ?(.*)")
_KEYS = {"title": "scene", "foe": "foes", "enemy": "foes", "enemies": "foes", "waves": "wave"}
_KEYS |= {key: key for key in ("scene", "read", "foes", "wave")}


def ours() -> str:
    return Path(__file__).with_name("adventure.txt").read_text("utf-8")


def read(text: str) -> list[Prepared]:
    """Its scenes, whose foes have yet to be checked."""
    scenes: list[Prepared] = []
    for key, lines in _entries(text):
        if key == "scene":
            scenes.append(Prepared(clean_name(lines[0], "A scene's title")))
            key, lines = "read", lines[1:]
        if lines := list(filter(None, lines)):
            scenes[-1] = checked(_with(scenes[-1], key, lines))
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


def keyed(scene: Prepared, others: Sequence[Prepared]) -> Prepared:
    """With a key from its title, so that a running scene knows it again if it is loaded afresh."""
    taken = {other.key for other in others}
    free = (key for key in count(crc32(fold(scene.title).encode()) + 1) if key not in taken)
    return replace(scene, key=next(free))


def upcoming(scenes: Sequence[Prepared], state: PersiaBattle) -> Prepared | None:
    """The one after the latest to be opened, or else the first."""
    keys = [scene.key for scene in scenes]
    return next(
        iter(scenes[keys.index(state.prepared) + 1 if state.prepared in keys else 0 :]), None
    )


def waves_left(scenes: Sequence[Prepared], state: PersiaBattle) -> Sequence[str]:
    return next((scene.waves[state.waves :] for scene in scenes if scene.key == state.prepared), ())


def _entries(text: str) -> list[tuple[str, list[str]]]:
    """Each key, with the rest of its line and any lines under it.

    An unknown key is refused, since a note or a mistyped wave would otherwise be read out.
    """
    entries: list[tuple[str, list[str]]] = []
    for line in filter(None, map(tidy, text.splitlines())):
        item = _LISTED.sub(r"\1", line, count=1)
        keyed = _KEYED.fullmatch(item)
        key = _KEYS.get(fold(keyed[1])) if keyed else None
        if not entries and key != "scene":
            raise Unreadable(f"{quoted(line)} comes before any scene. Begin like: Scene: The well")
        if keyed and key:
            entries.append((key, [keyed[2]]))
        elif keyed:
            raise Unreadable(
                f"{quoted(line)} starts with none of Scene, Read, Foes and Wave. "
                "If it is to be read out, put Read: before it."
            )
        else:
            entries[-1][1].append(item if entries[-1][0] in ("foes", "wave") else line)
    return entries


def _with(scene: Prepared, key: str, lines: Sequence[str]) -> Prepared:
    if key == "foes":
        return replace(scene, foes=", ".join(filter(None, [scene.foes, *lines])))
    if key == "wave":
        return replace(scene, waves=(*scene.waves, ", ".join(lines)))
    return replace(scene, read=(*scene.read, *lines))


def _lines(scene: Prepared) -> Iterator[str]:
    yield f"Scene: {scene.title}"
    yield from (f"Read: {line}" for line in scene.read)
    yield from [f"Foes: {scene.foes}"] * bool(scene.foes)
    yield from (f"Wave: {wave}" for wave in scene.waves)
