"""Short ways to drive the terminal table and the bot under simcord."""

import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from bot.slash.client import RefereeBot
from bot.terminal.table import Table

# Another value runs the tests on other dice, to find one that passes by luck.
SEED = os.environ.get("DICE_SEED", "0")
# As large as a real id, so that what is stored is as large too.
FIRST_ID = 1_800_000_000_000_000_000


class Seat(Table):
    """The terminal table, with seeded dice and assertions on how each line is taken."""

    def __init__(self, db):
        # Under a stopped clock, the table counts its requests.
        self.now = FIRST_ID
        super().__init__(db, Random(SEED), clock=lambda: self.now)

    def wait(self, hours):
        self.now += round(hours * 3600) * 10**9

    async def ok(self, *lines):
        """The last line's card."""
        for line in lines:
            card = await self.enter(line)
            assert card.tone != "refusal", f"{line}\n{card.text}"
        return card

    async def refused(self, line, saying="", *, key=None):
        card = await self.enter(line)
        assert key in (None, card.refused), card.text
        assert card.tone == "refusal", f"{line}\n{card.text}"
        assert "went wrong" not in card.text
        assert saying in card.text
        assert card.private
        return card

    async def figures(self):
        return {f["label"]: f for f in (await self.ok("/status")).data["figures"]}


class Clock:
    """The bot's time of day, which a test can put forward."""

    ahead = 0

    def __call__(self):
        return time.time() + self.ahead

    def wait(self, hours):
        self.ahead += hours * 3600


@dataclass
class Club:
    """A server with four members and a moderator, who can also manage it."""

    env: Any
    bot: RefereeBot
    random: Random
    path: Path
    guild: Any
    channel: Any
    ann: Any
    bob: Any
    cat: Any
    dan: Any
    mod: Any
    clock: Any = time.time

    async def ok(self, member, command, /, **options):
        return accepted(await member.slash(self.channel, command, **options))

    async def refused(self, member, command, saying="", /, **options):
        return refused(await member.slash(self.channel, command, **options), saying)

    async def press(self, member, message, label):
        return accepted(await member.click(message, label=label))

    async def restart(self):
        await self.bot.close_database()
        self.bot = RefereeBot(
            self.path, shard_count=1, random=self.random, workers=False, clock=self.clock
        )
        await self.env.restart_bot(self.bot)


def answer(result):
    """The message with the card, which follows a deferred reply if that is the wrong privacy."""
    return next(m for m in (*result.followups, result.response) if m and m.embeds)


def accepted(result):
    message = answer(result)
    assert not message.embeds[0].title.startswith("Not done"), text(message)
    return message


def refused(result, saying=""):
    message = answer(result)
    assert message.embeds[0].title.startswith("Not done"), text(message)
    assert "went wrong" not in text(message)
    assert saying in text(message)
    assert message.ephemeral
    return message


def text(message):
    """A card's embed as a player reads it."""
    [embed] = message.embeds
    return embed_text(embed)


def embed_text(embed):
    fields = [part for field in embed.fields for part in (field.name, field.value)]
    marked = "\n".join([embed.title, embed.description or "", *fields])
    plain = re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", marked)
    plain = re.sub(r"<(/[a-z ]+):\d+>", r"\1", plain)
    return f"{plain}\n{embed.footer.text or ''}"


def labels(message):
    # A message from a channel's history has discord.py's rows, and a reply has plain ones.
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    parts = [part for row in rows for part in row["components"]]
    return [part["label"] for part in parts if "label" in part]


def offered(card):
    """The labels of all that a card's menus and buttons offer."""
    choices = [choice.label for menu in card.menus for choice in menu.choices]
    return [*choices, *(button.label for button in card.buttons)]
