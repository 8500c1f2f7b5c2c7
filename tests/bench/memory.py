"""What a real process and its workers hold after ordinary play."""

from itertools import cycle, islice

from bot.app.games.deadwars.fields import field_names
from tests.bench.bots import running
from tests.process.standin.payloads import ANN, BOB, in_server

MOST_MB = 180
BATTLES = 20


async def after_an_evening(folder):
    async with running(folder / "referee.db") as bot:
        discord = bot.discord
        await discord.ok("campaign start", name="League")
        for number, field in enumerate(islice(cycle(field_names()), BATTLES), 1):
            await play_remotely(discord, number, field)
            if number % 4 == 0:
                await discord.ok("odds melee", attackers=f"{number // 4}x dual", defenders="spear")
                await discord.ok("battle report", in_server(BOB, number))
        await discord.ok("campaign standings")
        assert len((await discord.ok("campaign export")).files) == 3
        return bot.resident_mb()


async def play_remotely(discord, channel, field):
    """Eight against eight, by two players who fire and advance until one has won."""
    seats = [in_server(who, channel) for who in (ANN, BOB)]
    await discord.ok("battle start", seats[0], mode="remote", field=field)
    await discord.ok("battle join", seats[1])
    orders = [
        ("shoot", {"shooters": "all", "targets": "nearest"}),
        ("move", {"orders": "all toward nearest"}),
        ("next", {}),
    ]
    # Whichever order is out of turn is refused, and costs nothing.
    for seat in cycle(seats):
        for command, options in orders:
            card = await (await discord.slash(command, seat, **options)).card()
            if "report.png" in card.files:
                return
