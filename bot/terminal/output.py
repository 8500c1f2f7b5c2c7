"""A card as a Rich panel, or as a line of JSON."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.present.card import Card, File, Strong

WIDTH = 80
LABELS_SHOWN = 8
BORDERS = {"plain": "blue", "harm": "red", "victory": "yellow", "refusal": "bright_black"}


def save(file: File, folder: Path) -> Path:
    """Write a file under a name that is free, so that no earlier one is lost."""
    folder.mkdir(parents=True, exist_ok=True)
    name = Path(file.name)
    numbered = (folder / f"{name.stem}-{number}{name.suffix}" for number in count(1))
    path = next(path for path in numbered if not path.exists())
    path.write_bytes(file.make())
    return path.resolve()


def as_json(card: Card, paths: Sequence[Path]) -> str:
    data = dict(card.data)
    if paths:
        data["files"] = [str(path) for path in paths]
    labels = _pressable(card)
    labels += [choice.label for menu in card.menus for choice in menu.choices]
    if labels:
        data["buttons"] = labels
    if card.form and card.form.text:
        data["form_text"] = card.form.text
    text = f"{card.text}\n\n{card.diagram}" if card.diagram else card.text
    return json.dumps({"ok": card.tone != "refusal", "text": text, "data": data})


def show(console: Console, card: Card, paths: Sequence[Path]) -> None:
    rows = [Text(card.title, style="bold"), *map(_row, card.lines)]
    for section in card.sections:
        rows += [Text(), Text(section.heading, style="bold underline"), *map(_row, section.lines)]
    if card.diagram:
        rows += [Text(), Text(card.diagram)]
    if card.footer:
        rows += [Text(), Text(card.footer, style="dim")]
    width = min(WIDTH, console.width)
    console.print(Panel(Text("\n").join(rows), border_style=BORDERS[card.tone], width=width))
    if card.form:
        if card.form.text:
            # On one line, as it has to be typed back.
            one_line = "\\n".join(card.form.text.splitlines())
            console.print(Text(one_line), soft_wrap=True)
        console.print(Text(f"{card.form.prompt}: type it as the next line."))
    else:
        for menu in card.menus:
            several = " (several with commas)" if menu.most > 1 else ""
            _offer(
                console,
                f"{menu.prompt}{several}, /press",
                [choice.label for choice in menu.choices],
            )
        _offer(console, "/press", _pressable(card))
    for path in paths:
        console.print(Text(f"Saved {path}"), soft_wrap=True)


def _offer(console: Console, prompt: str, labels: Sequence[str]) -> None:
    if labels:
        shown = "  ".join(f"[{label}]" for label in labels[:LABELS_SHOWN])
        more = "  and more with Tab" if labels[LABELS_SHOWN:] else ""
        console.print(Text(f"{prompt} {shown}{more}", style="cyan"))


def _row(line: str) -> Text:
    return Text(line, style="bold" if isinstance(line, Strong) else "")


def _pressable(card: Card) -> list[str]:
    return [*(one.label for one in card.buttons), *(m.prompt for m in card.menus if m.people)]
