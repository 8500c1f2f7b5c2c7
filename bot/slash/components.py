"""Buttons, menus and forms. Each carries its whole call in its id, so a restart loses nothing."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot import limits
from bot.app.core import calls
from bot.app.core.questions import Question
from bot.app.core.registry import COMMANDS
from bot.app.core.request import Person, Request
from bot.present.card import Button, Call, Card, Form, Link, Menu
from bot.slash import fit, phone
from bot.store import buttons
from bot.store.engine.database import Database, NotSaved
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Starts an id or a menu's value that is the key of a stored one.
KEPT = "~"

# Discord's component types.
_ROW, _BUTTON, _SELECT, _PEOPLE = 1, 2, 3, 5
# The id of the menu of a card's spare buttons, each of whose values is a button's id.
MORE = "more"


class _Rows(discord.ui.View):
    """Plain payloads with no callbacks, since presses arrive through on_interaction."""

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py keeps every view in memory until it is stopped.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": row} for row in self._rows]


async def view(card: Card, request: Request) -> discord.ui.View | None:
    if not (card.buttons or card.menus or card.links):
        return None
    menus, pressable, links, more = fit.controls(card)
    wanted = [menu.call for menu in menus] + [button.call for button in (*pressable, *more)]
    values = [choice.value for menu in menus for choice in menu.choices]
    try:
        texts = await _carried(wanted, values, request)
    except NotSaved:
        # The card may tell of an action that is already committed, so it must still be posted.
        log.warning("Posting a card without its buttons, which could not be stored")
        return None
    ids, carried = iter(texts), iter(texts[len(wanted) :])
    rows = [[_menu(menu, next(ids), carried)] for menu in menus]
    parts = [*(_button(button, next(ids)) for button in pressable), *map(_link, links)]
    spare_rows = fit.ROWS - len(menus) - bool(more)
    rows += (parts[row] for row in phone.rows([part["label"] for part in parts], spare_rows))
    if options := [{"label": button.label, "value": next(ids)} for button in more]:
        rows.append(
            [
                {
                    "type": _SELECT,
                    "custom_id": MORE,
                    "placeholder": "Other buttons…",
                    "options": options,
                }
            ]
        )
    return _Rows(rows)


def _menu(menu: Menu, custom_id: str, values: Iterator[str]) -> dict[str, Any]:
    if menu.people:
        return {"type": _PEOPLE, "custom_id": custom_id, "placeholder": menu.prompt}
    options = [
        {"label": label, "value": next(values)} | ({"default": True} if own in menu.picked else {})
        for label, own in menu.choices
    ]
    part = {"type": _SELECT, "custom_id": custom_id, "placeholder": menu.prompt, "options": options}
    return part | ({"min_values": 0, "max_values": menu.most} if menu.most > 1 else {})


def _button(button: Button, custom_id: str) -> dict[str, Any]:
    style = discord.ButtonStyle[button.style].value
    return {"type": _BUTTON, "custom_id": custom_id, "label": button.label, "style": style}


def _link(link: Link) -> dict[str, Any]:
    style = discord.ButtonStyle.link.value
    return {"type": _BUTTON, "url": link.url, "label": link.label, "style": style}


async def modal(form: Form, request: Request) -> discord.ui.Modal:
    form = fit.form(form)
    [custom_id] = await _carried([form.call], [], request)
    painted = discord.ui.Modal(title=form.title, custom_id=custom_id)
    style = discord.TextStyle.paragraph if form.long else discord.TextStyle.short
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=form.call.fills,
        style=style,
        default=form.text or None,
        max_length=limits.FORM_LENGTH,
    )
    painted.add_item(discord.ui.Label(text=form.prompt, component=text))
    painted.stop()
    return painted


async def pressed(db: Database, data: Any) -> Call:
    """The call of a button, or of a menu or form with its answer filled in."""
    data = _unfolded(data)
    custom_id: str = data["custom_id"]
    text = await buttons.kept(db, custom_id[1:]) if custom_id.startswith(KEPT) else custom_id
    if text is None:
        raise Refusal(f"This card has been answered, or is over {buttons.KEPT_DAYS} days old.")
    try:
        call = calls.decode(text)
    except ValueError:
        call = None
    if call is None or call.command not in COMMANDS or (text is custom_id and _sealed(call)):
        raise Question(
            "This button is from another version of the referee, and is out of date.",
            Button("Your games", Call("games")),
            Button("Help", Call("help")),
        )
    if data.get("component_type") == _PEOPLE:
        return call.filled(str(_person(data)))
    answers = [await _chosen(db, value) for value in data.get("values", ())]
    answers += _typed_in(data.get("components", ()))
    answered = answers or data.get("component_type") == _SELECT  # a menu can be emptied
    return call.filled(" ".join(answers)) if answered else call


async def spend(db: Database, data: Any) -> None:
    """Forget a sealed card's buttons, so that it can't be answered again."""
    with suppress(NotSaved):
        await db.write(buttons.spend(_unfolded(data)["custom_id"].removeprefix(KEPT)))


def _unfolded(data: Any) -> Any:
    """A pick from the menu of spare buttons, as a press of that button."""
    return {"custom_id": data["values"][0]} if data["custom_id"] == MORE else data


def _person(data: Any) -> Person:
    [picked], resolved = data["values"], data["resolved"]
    user, member = resolved["users"][picked], resolved.get("members", {}).get(picked, {})
    person = Person(int(picked), member.get("nick") or user.get("global_name") or user["username"])
    if user.get("bot"):
        raise Refusal(f"{person.name} is a bot, and can't play. Choose a person.")
    return person


async def _chosen(db: Database, value: str) -> str:
    """A menu's value in full. A name can start as a key does, and is then found under none."""
    return (value.startswith(KEPT) and await buttons.kept(db, value[1:])) or value


def _typed_in(components: Sequence[Any]) -> Iterator[str]:
    for component in components:
        if "value" in component:
            yield component["value"]
        inner = [component["component"]] if "component" in component else []
        yield from _typed_in(component.get("components", inner))


def _sealed(call: Call) -> bool:
    return COMMANDS[call.command].sealed


def _private(call: Call) -> bool:
    """Whether it is sealed, or names someone, whose erasure must then put an end to it."""
    options = COMMANDS[call.command].options
    return _sealed(call) or any(options[n].type is Person for n in call.options if n in options)


async def _carried(wanted: Sequence[Call], values: Sequence[str], request: Request) -> list[str]:
    """An id for each call, and then each value. Any that Discord can't carry is stored."""
    texts = [*map(calls.encode, wanted), *values]
    kept = [
        n
        for n, call in enumerate(wanted)
        # Discord refuses a message in which two ids are the same.
        if fit.length(texts[n]) > fit.CUSTOM_ID or _private(call) or texts.index(texts[n]) < n
    ]
    kept += [n for n, one in enumerate(values, len(wanted)) if fit.length(one) > fit.CHOICE_TEXT]
    if kept:
        keys = await buttons.keep(
            request.attempt(), request.scope, request.user.id, [texts[n] for n in kept]
        )
        for n, key in zip(kept, keys, strict=True):
            texts[n] = KEPT + key
    return texts
