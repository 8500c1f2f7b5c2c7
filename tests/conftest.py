import discord
import pytest
from hypothesis import settings

from bot.slash.client import RefereeBot
from bot.store.database import Database
from tests.support import Club, Seat

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test can find a developer's token or database."""
    for name in ("DISCORD_TOKEN", "DISCORD_GUILD_ID", "LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("REFEREE_DB", str(tmp_path / "default.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def db(tmp_path):
    database = await Database.open(tmp_path / "referee.db")
    yield database
    await database.close()


@pytest.fixture
def table(db):
    return Seat(db)


@pytest.fixture
def simcord_bot(tmp_path):
    return RefereeBot(tmp_path / "club.db", shard_count=1)


@pytest.fixture
async def club(simcord_env, simcord_bot, tmp_path):
    env = simcord_env
    env.settle_timeout = 30  # the first chart imports matplotlib
    guild = env.create_guild("Club")
    powers = discord.Permissions(manage_messages=True, manage_guild=True)
    staff = guild.create_role("Staff", permissions=powers)
    members = [guild.add_member(env.create_user(name)) for name in ("Ann", "Bob", "Cat", "Dan")]
    moderator = guild.add_member(env.create_user("Mod"), roles=[staff])
    channel = guild.create_text_channel("table")
    club = Club(env, simcord_bot, tmp_path / "club.db", guild, channel, *members, moderator)
    yield club
    await club.bot.close_database()
