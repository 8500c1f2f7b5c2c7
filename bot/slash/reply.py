"""Answering one interaction, once and in time."""

import asyncio
import io
import logging
from dataclasses import replace
from typing import Any

import discord

from bot.app.request import Request
from bot.present.card import Card, File
from bot.slash import components
from bot.slash.embeds import OVERFLOW_FILE, clip, paint

log = logging.getLogger(__name__)

# Discord allows three seconds, which must also cover both trips over the network.
DEFER_AFTER_SECONDS = 1.5
FILE_BYTES = 10 * 2**20
ALT_TEXT = 1024


class Reply:
    """Defers by itself if the answer is slow in coming."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        # Fixed at the moment of deferring.
        self.private = False

    async def send(self, card: Card, request: Request) -> None:
        try:
            if card.form and not self._deferring:
                form = await components.modal(card.form, request)
                if not self._stop_timer():
                    await self._interaction.response.send_modal(form)
                    return
            await self._send(card, request)
        except discord.HTTPException as error:
            log.warning("The reply to /%s was not delivered: %s", request.call.command, error)
            if error.status != 404:
                await self._send_plainly(card)
        finally:
            self._timer.cancel()

    async def _send(self, card: Card, request: Request) -> None:
        card, files = await _with_files(card)
        embed, overflows = paint(card)
        if overflows:
            files.append(discord.File(io.BytesIO(card.text.encode()), OVERFLOW_FILE))
        message: dict[str, Any] = {"embed": embed}
        if view := await components.view(card, request):
            message["view"] = view
        mention: dict[str, Any] = {}
        if card.ping:
            users = [discord.Object(user_id) for user_id in card.ping]
            mention["content"] = " ".join(f"<@{user.id}>" for user in users)
            mention["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=users
            )

        interaction = self._interaction
        if deferring := self._stop_timer():
            await deferring
            await self._finish(card, message, files, mention)
        elif card.replaces and interaction.message:
            cleared: dict[str, Any] = {"content": None, "view": None}
            await interaction.response.edit_message(**cleared | message, attachments=files)
        else:
            await interaction.response.send_message(
                **message, **mention, files=files, ephemeral=card.private
            )

    async def _finish(
        self,
        card: Card,
        message: dict[str, Any],
        files: list[discord.File],
        mention: dict[str, Any],
    ) -> None:
        interaction = self._interaction
        if card.private and not self.private:
            # A public "thinking" message can't turn private, and a first follow-up would edit it.
            await interaction.edit_original_response(content="Answered privately.")
            await interaction.followup.send(**message, files=files, ephemeral=True)
            await interaction.delete_original_response()
            return
        await interaction.edit_original_response(**message, attachments=files)
        if mention:  # an edit pings nobody
            await interaction.followup.send(**mention)

    async def _send_plainly(self, card: Card) -> None:
        """A last try with no embed, file or button, any of which Discord may have refused."""
        text = f"```\n{clip(card.text.replace('`', 'ˋ'), 1900)}\n```"
        try:
            if self._interaction.response.is_done():
                await self._interaction.followup.send(text, ephemeral=card.private)
            else:
                await self._interaction.response.send_message(text, ephemeral=card.private)
        except discord.HTTPException as error:
            log.warning("Nor was its plain text: %s", error)

    def _defer(self) -> None:
        thinking = self._interaction.response.defer(thinking=True, ephemeral=self.private)
        self._deferring = asyncio.create_task(thinking)

    def _stop_timer(self) -> asyncio.Task[object] | None:
        self._timer.cancel()
        return self._deferring


async def _with_files(card: Card) -> tuple[Card, list[discord.File]]:
    """A file that can't be made is announced, rather than costing the player the whole card."""
    made: dict[File, bytes] = {}
    for file in card.files:
        try:
            data = await asyncio.to_thread(file.make)
        except Exception:
            log.exception("%s could not be made", file.name)
            card = replace(card, lines=[f"{file.name} could not be made.", *card.lines])
            continue
        if len(data) > FILE_BYTES:
            card = replace(card, lines=[f"{file.name} is over Discord's 10 MiB.", *card.lines])
        else:
            made[file] = data
    files = [
        discord.File(io.BytesIO(data), file.name, description=clip(file.alt, ALT_TEXT) or None)
        for file, data in made.items()
    ]
    return card if len(made) == len(card.files) else replace(card, files=list(made)), files
