"""Slow work is acknowledged inside the stand-in's three seconds, and holds nobody else up."""

import asyncio

from tests.process.battles import QUICK
from tests.process.standin.payloads import ANN, BOB, CAT, in_server


async def assert_others_are_answered_meanwhile(discord, slow):
    """Returns the cards of the slow work, none of which may miss its deadline."""
    quick = await discord.slash("melee", in_server(channel=1), **QUICK)
    await quick.ok()
    cards = await asyncio.gather(*(exchange.ok() for exchange in slow))
    assert quick.answered_at < max(exchange.answered_at for exchange in slow)
    return cards


async def test_a_queue_of_maps(discord, bot):
    await discord.ok("battle start", mode="remote")
    slow = [await discord.slash("status") for _ in range(80)]
    cards = await assert_others_are_answered_meanwhile(discord, slow)
    assert all("map.png" in card.files for card in cards)


async def test_large_imports(discord, bot):
    rows = [f"Jones {n},cutlass and shield,{('a long story' + ' ' * 160) * 75}" for n in range(60)]
    sheet = discord.upload("crew.csv", "\n".join(["name,gear,story", *rows]).encode())
    slow = [
        await discord.slash("warband import", in_server(who), name=f"Crew {who} {n}", file=sheet)
        for who in (ANN, BOB, CAT)
        for n in range(4)
    ]
    cards = await assert_others_are_answered_meanwhile(discord, slow)
    assert all("60 figures" in card.text for card in cards)


async def test_the_odds_of_large_melees(discord, bot):
    crowds = {"attackers": "6x dual armour, 6x spear", "defenders": "6x 2h, 6x shield"}
    slow = [await discord.slash("odds melee", in_server(who), **crowds) for who in (ANN, BOB) * 3]
    await assert_others_are_answered_meanwhile(discord, slow)
