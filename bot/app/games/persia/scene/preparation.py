"""The private cards on which a game master prepares scenes."""

from collections.abc import Sequence

from bot.present.card import Button, Call, Card, Choice, Menu, Moment, Section
from bot.present.english import counted
from bot.store.adventures import Prepared

FOOTER = "Only you see this, until you open it. /scene panel file: loads an adventure."


def overview(scenes: Sequence[Prepared], at: Moment | None) -> Card:
    """`at` is the running scene from whose panel it was opened, if any."""
    lines = [
        f"{n}. {one.title}, {counted(len(one.waves), 'wave')}" for n, one in enumerate(scenes, 1)
    ]
    choices = [Choice(f"{n}. {one.title}", str(one.key)) for n, one in enumerate(scenes, 1)]
    kept = [
        Button("Save as a file", Call("adventure-file")),
        Button("Clear", Call("drop-scene", at=at)),
    ]
    return Card(
        "Your prepared scenes",
        lines or ["None yet. A scene has a title, lines to read out, foes, and later waves."],
        footer=FOOTER,
        menus=[Menu("Look at a scene", choices, Call("prepared", at=at, fills="key"))]
        if scenes
        else [],
        buttons=[
            Button("Add a scene", Call("scene-form", at=at), "primary"),
            *(
                kept
                if scenes
                else [Button("Use our adventure", Call("keep-scenes", {"ours": True}, at))]
            ),
            *([Button("Back", Call("gm-tap", at=at))] if at else []),
        ],
        data={"prepared": [one.title for one in scenes]},
        private=True,
    )


def scene_card(scene: Prepared, at: Moment | None) -> Card:
    this = {"key": scene.key}
    opening = opener(scene, at).call if at else Call("open-scene", this)
    waves = [f"{number}. {wave}" for number, wave in enumerate(scene.waves, 1)]
    return Card(
        scene.title,
        scene.read,
        [
            Section("Foes", [scene.foes or "None at first."]),
            *[Section("Waves", waves)] * bool(waves),
        ],
        FOOTER,
        buttons=[
            Button("Open it now", opening, "primary"),
            Button("Edit", Call("scene-form", this, at)),
            Button("Delete", Call("drop-scene", this, at)),
            Button("Back", Call("prepared", at=at)),
        ],
        private=True,
    )


def opener(scene: Prepared, at: Moment | None, *, rest: bool = False) -> Button:
    call = Call("gm-do", {"do": "open-rested" if rest else "open", "what": str(scene.key)}, at)
    return (
        Button("Rest, then open it", call)
        if rest
        else Button(f"Open {scene.title}", call, "primary")
    )
