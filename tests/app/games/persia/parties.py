"""Scenes at the terminal table, where Ann is the game master."""

HEROES = {"Bob": "Rostam (heavy 40hp)", "Cat": "Thief (light 40hp)", "Dan": "Arash (bow 40hp)"}


async def gather(table, enemy="Ogre (90hp), Imp (90hp)", heroes=HEROES):
    """A scene in the party's phase. Nobody in it can fall by chance."""
    await table.ok("/as Ann", f"/scene start name:The pass{f' enemy:{enemy}' if enemy else ''}")
    for player, hero in heroes.items():
        if (await table.ok(f"/as {player}", f"/scene join {hero}")).pending:
            await table.ok("/as Ann", "/press Allow")
    await table.ok("/as Ann")
    if enemy:
        await to_phase_of(table, "Party")
    return table


async def to_phase_of(table, side):
    card = await table.ok("/as Ann", "/status")
    while card.data["to_act"] != side:
        card = await table.ok("/next")
    return card


async def user(table, name):
    await table.ok(f"/as {name}")
    return table.player.id


def yet_to_act(card):
    [line] = next(section.lines for section in card.sections if section.heading == "Yet to act")
    return [title.split()[0] for title in line.split(", ")]
