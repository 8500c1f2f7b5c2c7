"""Short ways to play a campaign's games at the terminal table."""

from pathlib import Path


async def meet(table, sides="warband:Pirates enemy:Mummies", first="Ann", second="Bob"):
    """The card that starts it. The first player is left at the keyboard."""
    card = await table.ok(f"/as {first}", f"/battle start {sides}")
    await table.ok(f"/as {second}", "/battle join", f"/as {first}")
    return card


async def report(table, player, opponent, game):
    await table.ok(f"/as {player}", f"/campaign report {game} opponent:{opponent}")
    return await table.ok(f"/as {opponent}", "/press Confirm")


async def rows(table, options=""):
    found = (await table.ok(f"/campaign standings {options}")).data["rows"]
    return [
        (r.get("warband") or r["player"], r["won"], r["drawn"], r["lost"], r["points"])
        for r in found
    ]


async def exported(table, options=""):
    files = (await table.ok(f"/campaign export {options}")).files[:2]
    for file in files:
        Path(file.name).write_bytes(file.make())
    return [Path(file.name) for file in files]


async def agreed(table, line, by="Bob"):
    """Enter a line, and have someone else press its Confirm or Allow. Gives their card."""
    card, asker = await table.ok(line), table.player.name
    assert card.pending, card.text
    answer = await table.ok(f"/as {by}", f"/press {card.buttons[0].label}")
    await table.ok(f"/as {asker}")
    return answer


async def fielded(table, warband="Crew", options=""):
    """The names that the warband would take into a battle now."""
    card = await table.ok(f"/battle start warband:{warband} enemy:Mummies {options}")
    await table.ok("/battle end abandon")
    return [figure["name"] for figure in card.data["figures"] if figure["side"] == warband]


async def told(table, key, warband="Crew"):
    """One number of each figure's story."""
    figures = (await table.ok(f"/warband show {warband}")).data["figures"]
    return {figure["name"]: figure[key] for figure in figures}
