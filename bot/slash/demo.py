"""The real bot against simcord's offline Discord, shown in a local browser page."""

import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord

from bot.slash.client import RefereeBot


async def run(port: int | None, *, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bot = RefereeBot(Path(scratch) / "demo.db", shard_count=1)
        try:
            async with simcord.run(bot, shard_count=1) as env:
                env.backend.bot_user.name = "Referee"
                guild = env.create_guild("Skirmish club")
                table = guild.create_text_channel("table")
                organiser = guild.create_role(
                    "Organiser", permissions=discord.Permissions(manage_guild=True)
                )
                one = guild.add_member(env.create_user("Player One"), roles=[organiser])
                two = guild.add_member(env.create_user("Player Two"))
                await one.slash(table, "melee", attackers="dual armour, spear", defenders="shield")
                await one.slash(table, "help")
                preview = env.preview(table, viewers=[one, two], layout="channel", port=port)
                async with preview as page:
                    print(
                        f"The demo is at {page.url}\nNothing is kept. Ctrl+C ends it.", flush=True
                    )
                    if open_browser:
                        webbrowser.open(page.url)
                    await page.wait_closed()
        finally:
            await bot.close_database()
