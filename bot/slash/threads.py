"""Opening a thread for a battle, so that it doesn't take the channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Final, TypeVar

import discord

from bot.app.core.request import Request
from bot.present.card import Card, Link
from bot.slash import fit
from bot.slash.installs import FOR_THREADS
from bot.slash.reply import UNDELIVERED, ready
from bot.slash.sync import command_ids
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Before it is archived. This is the longest that Discord offers: a week.
IDLE_MINUTES: Final = 10080
# discord.py waits out a rate limit, which for threads can be minutes. A reply can follow for 15.
PROMPT_SECONDS = 5
LATE_SECONDS = 600
_WILL_MENTION = "Your game starts there as soon as it is open, and you will be mentioned."
T = TypeVar("T")
_tasks: set[asyncio.Task[object]] = set()


def may_open(interaction: discord.Interaction) -> bool:
    """Whether the bot can open a thread here, in which the player could then type."""
    channel = interaction.channel
    return (
        channel is not None
        and channel.type is discord.ChannelType.text
        and interaction.client.get_guild(interaction.guild_id or 0) is not None
        and interaction.app_permissions >= FOR_THREADS
        and interaction.permissions.send_messages_in_threads
    )


async def open_thread(
    interaction: discord.Interaction,
    tell: Callable[[Card], Awaitable[None]],
    stopping: asyncio.Event,
    name: str,
) -> int | None:
    """The new thread's id, or None if Discord won't have it. `tell` is used if it is slow."""
    channel = interaction.channel
    if not isinstance(channel, discord.TextChannel):
        return None
    # Never cancelled: in a global rate limit, that would leave discord.py's gate shut for good.
    opening = _kept(_created(channel, fit.clip(name, fit.THREAD_NAME)))
    await asyncio.wait([opening], timeout=PROMPT_SECONDS)
    if opening.done():
        return thread.id if (thread := opening.result()) else None
    await tell(Card("Discord is slow to open your thread", [_WILL_MENTION], private=True))
    stopped = asyncio.create_task(stopping.wait())
    await asyncio.wait(
        [opening, stopped], timeout=LATE_SECONDS, return_when=asyncio.FIRST_COMPLETED
    )
    stopped.cancel()
    if opening.done() and (thread := opening.result()):
        return thread.id
    _kept(_put_away(opening))
    raise Refusal("Discord opened no thread for your game, so nothing changed. Try again later.")


async def _created(channel: discord.TextChannel, name: str) -> discord.Thread | None:
    try:
        return await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=IDLE_MINUTES
        )
    except UNDELIVERED as error:
        log.warning("No thread was opened in channel %d: %s", channel.id, type(error).__name__)
        return None


async def _put_away(opening: Awaitable[discord.Thread | None]) -> None:
    """Archive a thread that comes too late for its game."""
    if thread := await opening:
        with suppress(*UNDELIVERED):
            await thread.edit(archived=True)


def _kept(work: Coroutine[None, None, T]) -> asyncio.Task[T]:
    """A task that goes on though nothing waits for it."""
    _tasks.add(task := asyncio.create_task(work))
    task.add_done_callback(_tasks.discard)
    return task


async def posted(client: discord.Client, thread: int, card: Card, request: Request) -> Card:
    """Post a card in its thread, and return the reply that leads there."""
    # A mention makes someone a member of a thread, which puts it in their list of channels.
    mentioned = list(dict.fromkeys([request.user.id, *card.ping]))
    message = await ready(replace(card, ping=mentioned), request, command_ids(client))
    lines = [card.title]
    try:
        await client.get_partial_messageable(thread).send(**message.as_new())
    except UNDELIVERED as error:
        log.warning("The first card of thread %d was not posted: %s", thread, type(error).__name__)
        lines.append("Its first card could not be posted. Type /status there.")
    address = f"https://discord.com/channels/{request.place.server}/{thread}"
    return Card(
        "Your battle has its own thread",
        lines,
        links=[Link("Go to the battle", address)],
        private=True,
        settles=card.settles,
    )
