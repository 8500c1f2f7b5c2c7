"""One local server, where every player may manage."""

import asyncio
import hashlib
import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.app.core.refusals import refusal_card
from bot.app.core.registry import COMMANDS
from bot.app.core.request import LIVE, Person, Place, Request, Upload
from bot.app.service import Referee
from bot.names import clean_name, did_you_mean, fold, quoted
from bot.present.card import Call, Card, Choice, Menu
from bot.store.engine.database import Database
from bot.terminal.lines import read_line
from rules.errors import Refusal, Unreadable

SERVER = -1
BUTTONS_REMEMBERED = 1000
# What may follow a figure's title in a menu, and needn't be typed: its player and its Health.
_DETAILS = re.compile(r"( \([^()]*\))? \d+/\d+$")


class _Offer(NamedTuple):
    channel: int
    # The one player who can see a private card.
    only_for: int | None
    message_id: int
    label: str
    call: Call
    # The menu that it is in, if several of its choices can be picked at once.
    among: Menu | None = None


class Table:
    def __init__(
        self, db: Database, random: Random = LIVE, clock: Callable[[], int] = time.time_ns
    ) -> None:
        """`clock` gives nanoseconds. It also numbers the requests, on which dice depend."""
        self._db = db
        self._random = random
        self._clock = clock
        self._referee = Referee()
        self._offers: deque[_Offer] = deque(maxlen=BUTTONS_REMEMBERED)
        self._form: Call | None = None
        self._last_id = 0
        self.player = _person("Player")
        self.channel = "table"

    async def enter(self, line: str) -> Card:
        form, self._form = self._form, None
        word, _, rest = line.strip().partition(" ")
        try:
            if form and not word.startswith("/"):
                return await self._run(self._local(form.filled(line)))
            match word.lower():
                case "/as":
                    self.player = _person(rest)
                    return Card(f"You are {self.player.name}")
                case "/in":
                    self.channel = clean_name(rest.strip().removeprefix("#"), "A channel's name")
                    return Card(f"You are in {self.channel}")
                case "/press":
                    return await self._press(rest.strip().strip("[]"))
            return await self._run(self._local(read_line(line)))
        except Refusal as refusal:
            return refusal_card(refusal)

    def labels(self) -> list[str]:
        """What can be pressed here, newest first."""
        return list(dict.fromkeys(offer.label for offer in self._in_sight()))

    async def suggest(self, call: Call, option: str, typed: str) -> Sequence[Choice]:
        return await self._referee.suggest(self._request(call), option, typed)

    def _in_sight(self) -> list[_Offer]:
        channel, readers = _id(self.channel), (None, self.player.id)
        return [o for o in reversed(self._offers) if o.channel == channel and o.only_for in readers]

    async def _press(self, label: str) -> Card:
        for offer in self._in_sight():
            if fold(label) in (fold(offer.label), fold(_DETAILS.sub("", offer.label))):
                return await self._run(offer.call, offer.message_id)
        for offer in self._in_sight():
            if offer.among and (picks := _picks(label, offer.among)):
                return await self._run(offer.among.call.filled(picks), offer.message_id)
        advice = did_you_mean(label, self.labels())
        raise Unreadable(f"No button here is labelled {quoted(label)}.{advice}")

    async def _run(self, call: Call, message_id: int | None = None) -> Card:
        request = replace(self._request(call), message_id=message_id)
        card = await self._referee.run(request)
        self._form = card.form.call if card.form else None
        self._offer(card, request.place.channel, request.interaction_id)
        if card.then:  # its buttons are on a card of their own
            self._offer(card.then, request.place.channel, -request.interaction_id)
        return card

    def _offer(self, card: Card, channel: int, message_id: int) -> None:
        offers = [
            (choice.label, menu.call.filled(choice.value), menu if menu.most > 1 else None)
            for menu in card.menus
            for choice in menu.choices
        ]
        # A menu of people asks for a name, as a form does.
        offers += [(menu.prompt, menu.call, None) for menu in card.menus if menu.people]
        offers += [(button.label, button.call, None) for button in card.buttons]
        only_for = self.player.id if card.private else None
        self._offers.extend(_Offer(channel, only_for, message_id, *offer) for offer in offers)

    def _request(self, call: Call) -> Request:
        self._last_id = max(self._last_id + 1, self._clock())
        place = Place(_id(self.channel), SERVER)
        return Request(
            self._db,
            call,
            self.player,
            place,
            self._last_id,
            moderator=True,
            manager=True,
            random=self._random,
            time=self._clock() / 10**9,
        )

    def _local(self, call: Call) -> Call:
        """Names become players, paths become files, and \\n in a roster starts a new line."""
        options = dict(call.options)
        for name, value in call.options.items():
            kind = COMMANDS[call.command].options[name].type
            if kind is Person and isinstance(value, str):
                options[name] = _person(value)
            elif kind is Upload:
                options[name] = _upload(Path(str(value).strip("\"'")))
            elif name == "text":
                options[name] = str(value).replace("\\n", "\n")
        return replace(call, options=options)


def _picks(text: str, menu: Menu) -> str:
    """The values of a list such as `P1, M3 Guard`, if each item is one of the menu's choices."""
    values = {fold(key): c.value for c in menu.choices for key in (c.label, c.value)}
    picks = [values.get(fold(item), "") for item in text.split(",")]
    return " ".join(dict.fromkeys(picks)) if all(picks) and len(picks) <= menu.most else ""


def _id(name: str) -> int:
    """Negative, so that it is never one of Discord's."""
    return -2 - int.from_bytes(hashlib.sha256(fold(name).encode()).digest()[:6])


def _person(text: str) -> Person:
    name = clean_name(text.strip().removeprefix("@"), "A player's name")
    return Person(_id(name), name)


def _upload(path: Path) -> Upload:
    try:
        path = path.expanduser()
        if not path.is_file():
            raise Unreadable(f"There is no file {path}.")
        with path.open("rb"):
            size = path.stat().st_size
    except (OSError, RuntimeError, ValueError) as error:
        raise Unreadable(f"{path.name} can't be read: {error}.") from error
    return Upload(path.name, size, lambda: asyncio.to_thread(path.read_bytes))
