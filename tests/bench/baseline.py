"""The bot to measure against: /roll by the d20 library, and nothing else.

With `durable`, a roll also reads a row and commits one, with the same SQLite settings as ours
and the same two trips to aiosqlite's thread.
"""

import asyncio
import os
import sys

import aiosqlite
import d20
import discord


async def main(durable):
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)
    if durable:
        db = await aiosqlite.connect(os.environ["REFEREE_DB"], isolation_level=None)
        await db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
               CREATE TABLE rolls (channel INTEGER PRIMARY KEY, count INTEGER, last TEXT)"""
        )

    @tree.command(description="Roll dice")
    async def roll(interaction: discord.Interaction, dice: str):
        text = str(d20.roll(dice))
        if durable:
            channel = interaction.channel_id
            last = await db.execute_fetchall("SELECT last FROM rolls WHERE channel = ?", [channel])
            await db.execute_fetchall(
                """INSERT INTO rolls VALUES (?, 1, ?)
                   ON CONFLICT DO UPDATE SET count = count + 1, last = excluded.last""",
                [channel, text],
            )
            text += "".join(f"\nBefore that: {row[0]}" for row in last)
        await interaction.response.send_message(text)

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main(durable=sys.argv[1:] == ["durable"]))
