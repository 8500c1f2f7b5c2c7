"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.settings import Settings
from bot.slash.client import RefereeBot

log = logging.getLogger(__name__)


class CannotServe(Exception):
    """The message is one line that tells the host what to do."""


async def run(settings: Settings, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    log.info("The database is %s", settings.referee_db)
    async with RefereeBot(settings.referee_db, settings.discord_guild_id) as bot:
        serving = asyncio.create_task(_connect(bot, token, settings))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if serving.done():
            serving.result()
        log.info("Stopping once every request in hand is answered")
    serving.cancel()


async def _connect(bot: RefereeBot, token: str, settings: Settings) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise CannotServe(
            "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the developer portal."
        ) from None
    except discord.HTTPException as error:
        invite = " Is the bot in the server DISCORD_GUILD_ID?" if settings.discord_guild_id else ""
        raise CannotServe(f"Discord refused to set the bot up: {error}.{invite}") from None
    except (aiohttp.ClientError, OSError, TimeoutError) as error:
        raise CannotServe(f"Discord can't be reached: {error}") from None
