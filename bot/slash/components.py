"""Buttons, menus and forms. Each carries its whole call in its id, so a restart loses nothing."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.app import calls
from bot.app.registry import COMMANDS
from bot.app.request import Request
from bot.present.card import Call, Card, Form
from bot.slash.embeds import clip, length
from bot.store import buttons
from bot.store.database import Database, NotSaved
from rules.errors import Refusal

log = logging.getLogger(__name__)

CUSTOM_ID = 100
BUTTON_LABEL = 80
CHOICE_TEXT = 100
CHOICES = 25
FORM_LABEL = 45
FORM_TEXT = 4000
KEPT = "~"


async def view(card: Card, request: Request) -> discord.ui.View | None:
    if not card.buttons and not card.menus:
        return None
    wanted = [menu.call for menu in card.menus] + [button.call for button in card.buttons]
    try:
        ids = iter(await _ids(wanted, request))
    except NotSaved:
        # The card may tell of an action that is already committed, so it must still be posted.
        log.warning("Posting a card without its buttons, which could not be stored")
        return None
    painted = discord.ui.View(timeout=None)
    for menu in card.menus:
        options = [
            discord.SelectOption(label=clip(choice.label, CHOICE_TEXT), value=choice.value)
            for choice in menu.choices[:CHOICES]
        ]
        prompt = clip(menu.prompt, CHOICE_TEXT)
        painted.add_item(
            discord.ui.Select(custom_id=next(ids), placeholder=prompt, options=options)
        )
    for button in card.buttons:
        label, style = clip(button.label, BUTTON_LABEL), discord.ButtonStyle[button.style]
        painted.add_item(discord.ui.Button(custom_id=next(ids), label=label, style=style))
    # discord.py keeps every live view in memory. Presses arrive through on_interaction instead.
    painted.stop()
    return painted


async def modal(form: Form, request: Request) -> discord.ui.Modal:
    [custom_id] = await _ids([form.call], request)
    painted = discord.ui.Modal(title=clip(form.title, FORM_LABEL), custom_id=custom_id)
    style = discord.TextStyle.paragraph if form.long else discord.TextStyle.short
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=form.call.fills, style=style, max_length=FORM_TEXT
    )
    painted.add_item(discord.ui.Label(text=clip(form.prompt, FORM_LABEL), component=text))
    painted.stop()
    return painted


async def pressed(db: Database, data: Any) -> Call:
    """The call of a button, or of a menu or form with its answer filled in."""
    custom_id: str = data["custom_id"]
    text = await buttons.kept(db, custom_id[1:]) if custom_id.startswith(KEPT) else custom_id
    if text is None:
        raise Refusal(f"This button has expired: it lasts {buttons.KEPT_DAYS} days.")
    try:
        call = calls.decode(text)
    except ValueError:
        call = None
    if call is None or call.command not in COMMANDS or (text is custom_id and _sealed(call)):
        raise Refusal("This button is from another version of the referee. Try /help.")
    answers = [*data.get("values", ()), *_typed_in(data.get("components", ()))]
    return call.filled(" ".join(answers)) if answers else call


def _typed_in(components: Sequence[Any]) -> Iterator[str]:
    for component in components:
        if "value" in component:
            yield component["value"]
        inner = [component["component"]] if "component" in component else []
        yield from _typed_in(component.get("components", inner))


def _sealed(call: Call) -> bool:
    return COMMANDS[call.command].sealed


async def _ids(wanted: Sequence[Call], request: Request) -> list[str]:
    ids = [calls.encode(call) for call in wanted]
    kept = [n for n, call in enumerate(wanted) if length(ids[n]) > CUSTOM_ID or _sealed(call)]
    if kept:
        keys = await buttons.keep(
            request.db, request.scope, request.user.id, [ids[n] for n in kept]
        )
        for n, key in zip(kept, keys, strict=True):
            ids[n] = KEPT + key
    return ids
