"""The real bot against simcord's offline Discord, shown in a local browser page."""

import tempfile
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.slash.client import RefereeBot

TOPIC = "One battle at a time here: /battle end makes room for the next."
# The page stops working once a command outlasts this, and /odds battle takes about 15 seconds.
COMMAND_SECONDS = 40


async def set_up(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make the demo's channel and its four players, with a roll and /help already there."""
    env.backend.bot_user.name = "Referee"
    env.settle_timeout = COMMAND_SECONDS
    guild = env.create_guild("Skirmish club")
    # The page shows one channel and no thread, so every battle must stay in that channel.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    table = guild.create_text_channel(
        "table", topic=TOPIC, overwrites={guild.default_role: no_threads}
    )
    organiser = guild.create_role("Organiser", permissions=discord.Permissions(manage_guild=True))
    one = guild.add_member(env.create_user("Player One"), roles=[organiser])
    others = [guild.add_member(env.create_user(f"Player {n}")) for n in ("Two", "Three", "Four")]
    await one.slash(table, "melee", attackers="dual armour, spear", defenders="shield")
    await one.slash(table, "help")
    return table, [one, *others]


async def run(port: int | None, *, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # The page runs one command at a time, and would wait for an idle worker to retire.
        bot = RefereeBot(Path(scratch) / "demo.db", shard_count=1, workers=False)
        try:
            async with simcord.run(bot, shard_count=1) as env:
                table, players = await set_up(env)
                # Left to simcord's own date, a deadline next week would read as months away.
                now = datetime.now(UTC)
                preview = env.preview(
                    table, viewers=players, layout="channel", presentation_time=now, port=port
                )
                async with preview as page:
                    print(
                        f"The demo is at {page.url}\nNothing is kept. Ctrl+C ends it.", flush=True
                    )
                    if open_browser:
                        webbrowser.open(page.url)
                    await page.wait_closed()
        finally:
            await bot.close_database()
