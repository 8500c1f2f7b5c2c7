"""Telling Discord about the commands, only when they differ from what it has."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import aiohttp
import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = ("name", "description", "type", "required", "autocomplete")
_LIMITS = ("min_value", "max_value", "max_length")
# Discord applies these to global commands alone.
_REACH = ("contexts", "integration_types")


_IDS: WeakKeyDictionary[discord.Client, Mapping[str, int]] = WeakKeyDictionary()


def command_ids(client: discord.Client) -> Mapping[str, int]:
    """The id of each command or group, which a mention needs. There are none before a sync."""
    return _IDS.get(client, {})


async def sync_if_changed(tree: app_commands.CommandTree, guild: discord.Object | None) -> None:
    if guild:
        tree.copy_global_to(guild=guild)
    reach = () if guild else _REACH
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    # Not tree.fetch_commands(), which misreads contexts [0, 1, 2] as [0, 1], so never matches.
    http, application = tree.client.http, tree.client.application_id or 0
    theirs = await (
        http.get_guild_commands(application, guild.id)
        if guild
        else http.get_global_commands(application)
    )
    if guild and await http.get_global_commands(application):
        log.warning(
            "The application has global commands too, so server %d shows each one twice. "
            "Unset DISCORD_GUILD_ID, or develop on an application of its own",
            guild.id,
        )
    if _shapes(ours, reach) == _shapes(theirs, reach):
        log.info("Discord's commands are up to date")
        _IDS[tree.client] = {command["name"]: int(command["id"]) for command in theirs}
        return
    _IDS[tree.client] = {command.name: command.id for command in await tree.sync(guild=guild)}
    log.info("Synced %d commands %s", len(ours), f"to server {guild.id}" if guild else "globally")


async def remove_copies(client: discord.Client, keep: int | None) -> None:
    """Remove the commands that an earlier DISCORD_GUILD_ID left, which Discord shows twice.

    Discord can't say which servers have any, so each is asked in turn.
    """
    http, application = client.http, client.application_id or 0
    for server in [guild.id for guild in client.guilds if guild.id != keep]:
        try:
            if await http.get_guild_commands(application, server):
                await http.bulk_upsert_guild_commands(application, server, [])
                log.info("Removed the copies of the commands from server %d", server)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.info("Server %d was not checked for copies of the commands: %s", server, error)


def _shapes(commands: Iterable[Mapping[str, Any]], reach: Iterable[str]) -> dict[str, object]:
    return {
        command["name"]: (_shape(command), [sorted(command.get(key) or ()) for key in reach])
        for command in commands
    }


def _shape(part: Mapping[str, Any]) -> object:
    """What we set on a command or option, without the ids and defaults that Discord adds."""
    return (
        [part.get(key) or None for key in _COMPARED],
        [part.get(key) for key in _LIMITS],
        [choice["value"] for choice in part.get("choices") or ()],
        [_shape(option) for option in part.get("options") or ()],
    )
