"""Answering one interaction, once and in time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot.app.core.request import Request
from bot.present.card import Card, File
from bot.slash import components, phone
from bot.slash.embeds import paint
from bot.slash.fit import OVERFLOW_FILE
from bot.slash.installs import may_post
from bot.slash.message import Message
from bot.slash.sync import command_ids

log = logging.getLogger(__name__)

# Discord allows three seconds, which must also cover both trips over the network.
DEFER_AFTER_SECONDS = 1.5
SLOW_UPLOAD_BYTES = 2**20
FILE_BYTES = 10 * 2**20
TRIES = 4

# Discord's error codes.
UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
# The statuses with which it refuses what a message holds.
UNACCEPTABLE = (400, 403, 413)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

# Not asyncio's own threads, where a queue of maps would hold up the DNS lookup for any reply.
# One, since each thread that draws keeps memory of its own.
_makers = ThreadPoolExecutor(1, "files")


class Reply:
    """Defers by itself if the answer is slow in coming.

    A press is deferred as an update, which leaves both ways open: its card can still be replaced,
    or a new one can follow, public or private. A command is deferred with a "thinking" message.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message is not None
        self._commands = command_ids(interaction.client)
        self._deferring: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        # Of the "thinking" message, and so fixed at the moment of deferring.
        self.private = False

    async def send(self, card: Card, request: Request) -> None:
        """Show the card by any way that is still open, since its action may be committed."""
        form = await components.modal(card.form, request) if card.form else None
        message = await ready(card, request, self._commands)
        self._timer.cancel()
        settled = card.settles if self._pressed else None
        large = sum(map(len, message.made.values())) > SLOW_UPLOAD_BYTES
        if not self._deferring and (settled or large):
            self._defer()
        what = f"/{request.call.command} in channel {request.place.channel}"
        # Discord lets no form answer another, so the card's own button must open this one.
        from_form = self._interaction.type is discord.InteractionType.modal_submit
        if form and not self._deferring and not from_form:
            try:
                await self._interaction.response.send_modal(form)
                return
            except UNDELIVERED as error:
                log.warning("The form of %s was not delivered: %s", what, _reason(error))
        await self._persist(message, what)
        if settled:
            await self._settle(await ready(settled, request, self._commands), what)
        if card.then:
            with suppress(*UNDELIVERED):  # the card before it has a button that opens it
                await self._follow_up(await ready(card.then, request, self._commands))

    async def _settle(self, message: Message, what: str) -> None:
        """Show the answer on the card that asked, which loses its buttons."""
        interaction = self._interaction
        try:
            if await self._deferred():
                await interaction.edit_original_response(**message.as_edit())
            elif interaction.message and may_post(interaction):
                await interaction.message.edit(**message.as_edit())
        except UNDELIVERED as error:
            refused = isinstance(error, discord.HTTPException) and error.status in UNACCEPTABLE
            if refused and (simpler := message.simpler()):
                return await self._settle(simpler, what)
            log.warning("The card that asked for %s keeps its buttons: %s", what, _reason(error))

    async def _persist(self, message: Message, what: str) -> None:
        show: Callable[[Message], Awaitable[None]] = self._deliver
        for _ in range(TRIES):
            try:
                await show(message)
                return
            except UNDELIVERED as error:
                log.warning("The reply to %s was not delivered: %s", what, _reason(error))
                if not isinstance(error, discord.HTTPException):
                    continue  # the connection broke
                if error.code == ALREADY_ANSWERED:
                    return
                if error.code == UNKNOWN_MESSAGE:
                    message = replace(message, card=replace(message.card, replaces=False))
                    if show == self._deliver and await self._deferred():
                        show = self._follow_up
                elif error.status in UNACCEPTABLE and (simpler := message.simpler()):
                    message = simpler
                elif error.status not in UNACCEPTABLE and show != self._post:
                    show = self._post
                else:
                    break
        log.warning("Gave up on the reply to %s", what)

    async def _deliver(self, message: Message) -> None:
        interaction, response, card = self._interaction, self._interaction.response, message.card
        deferred = await self._deferred()
        if card.replaces and self._pressed:
            edit = interaction.edit_original_response if deferred else response.edit_message
            await edit(**message.as_edit())
        elif not deferred:
            await response.send_message(**message.as_new(), ephemeral=card.private)
        elif self._pressed:
            await self._follow_up(message)
        elif card.private and not self.private:
            await self._swap_for_private(message)
        else:
            await interaction.edit_original_response(**message.as_edit())
            await self._ping(message)

    async def _swap_for_private(self, message: Message) -> None:
        # A public "thinking" message can't turn private, and a first follow-up would edit it.
        await self._interaction.edit_original_response(content="Answered privately.")
        await self._follow_up(message)
        with suppress(*UNDELIVERED):
            await self._interaction.delete_original_response()

    async def _ping(self, message: Message) -> None:
        """An edit notifies nobody, so its mention follows by itself."""
        try:
            if mention := message.mention():
                await self._interaction.followup.send(**mention)
        except UNDELIVERED as error:
            channel = self._interaction.channel_id
            log.warning("A ping in channel %s was not delivered: %s", channel, _reason(error))

    async def _follow_up(self, message: Message) -> None:
        await self._interaction.followup.send(**message.as_new(), ephemeral=message.card.private)

    async def _post(self, message: Message) -> None:
        """Post the card in the channel, or the player, told that it failed, would repeat it."""
        interaction = self._interaction
        channel = interaction.channel
        if message.card.private or not may_post(interaction):
            return
        if message.card.replaces and interaction.message:
            await interaction.message.edit(**message.as_edit())
        elif isinstance(channel, discord.abc.Messageable):
            await channel.send(**message.as_new())

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _deferred(self) -> bool:
        """Whether Discord took a deferral. If not, the card is still tried as a first answer."""
        return self._deferring is not None and await self._deferring

    async def _acknowledge(self) -> bool:
        try:
            response = self._interaction.response
            await response.defer(thinking=not self._pressed, ephemeral=self.private)
        except UNDELIVERED as error:
            # Discord can take a deferral, answer 500, and refuse discord.py's retry as a repeat.
            return isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED
        return True


async def ready(card: Card, request: Request, commands: Mapping[str, int]) -> Message:
    """Paint a card and make its files. One that can't be made becomes a line saying so."""
    card, made = phone.fitted(card), dict[File, bytes]()
    for file in card.files:
        try:
            data = await asyncio.get_running_loop().run_in_executor(_makers, file.make)
        except Exception:
            log.exception("%s could not be made", file.name)
            card = replace(card, lines=[f"{file.name} could not be made.", *card.lines])
            continue
        if len(data) > FILE_BYTES:
            card = replace(card, lines=[f"{file.name} is over Discord's 10 MiB.", *card.lines])
        else:
            made[file] = data
    if len(made) < len(card.files):
        card = replace(card, files=list(made))
    embed, overflows = paint(card, commands)
    if overflows:
        whole = File(OVERFLOW_FILE, card.text.encode)
        made[whole] = whole.make()
    return Message(card, embed, await components.view(card, request), made)


def _reason(error: Exception) -> str:
    """An error as text for the log. A network error's can hold the token, so only its type."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
