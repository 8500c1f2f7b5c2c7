"""Posting reminders and notices, the only cards that answer no interaction."""

import logging
from collections.abc import Callable

import discord
from discord.ext import tasks

from bot.app.battle.reminders import take_due
from bot.app.core.request import Person, Place, Request
from bot.present.card import Call, Card
from bot.slash import components
from bot.slash.embeds import paint
from bot.slash.message import Message
from bot.slash.reply import UNDELIVERED
from bot.slash.sync import command_ids
from bot.store.engine.database import Database

log = logging.getLogger(__name__)

EVERY_SECONDS = 60


async def keep_posting(client: discord.Client, db: Database, clock: Callable[[], float]) -> None:
    # Not a sleep of our own, which the demo's page would take for work in hand, and wait out.
    @tasks.loop(seconds=EVERY_SECONDS)
    async def post_due() -> None:
        try:
            async for scope, channel, card in take_due(db, clock()):
                reader = Request(db, Call(""), Person(0, ""), Place(channel, scope), 0)
                await post(client, card, reader)
        except Exception:
            log.exception("Reminders failed, and will be tried again")

    await post_due.start()


async def post(client: discord.Client, card: Card, reader: Request) -> None:
    channel = reader.place.channel
    message = Message(
        card, paint(card, command_ids(client))[0], await components.view(card, reader), {}
    )
    try:
        await client.get_partial_messageable(channel).send(**message.as_new())
    except UNDELIVERED as error:
        log.warning("A reminder in channel %d was not delivered: %s", channel, error)
