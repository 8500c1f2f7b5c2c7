"""With every table filled: two restarts lose nothing, and erasing leaves no trace in the file."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.housekeeping import tidy
from tests.support import accepted, refused

pytestmark = pytest.mark.slow

NAME = "Zebedee"
GRID = "\n".join(["." * 24] * 24)


def tables(club):
    with closing(sqlite3.connect(club.path)) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}


def traces(club, *marks):
    """An id is stored as text in JSON, and as eight bytes in a column."""
    stored = b"".join(file.read_bytes() for file in club.path.parent.glob(f"{club.path.name}*"))
    forms = [str(mark).encode() for mark in marks]
    forms += [mark.to_bytes(8) for mark in marks if isinstance(mark, int)]
    return [form for form in forms if form.lower() in stored.lower()]


@pytest.fixture
async def zeb(club):
    """A member who has used everything, and left much of it waiting."""
    zeb = club.guild.add_member(club.env.create_user(NAME))
    ann, bob, mod = club.ann, club.bob, club.mod

    def move_on():
        club.channel = club.guild.create_text_channel(f"table-{club.channel.id}")

    await club.ok(mod, "settings word", word="lasgun", means="musket")
    await club.ok(zeb, "games", reminders=False)
    await club.ok(zeb, "field import", name="Moor", text=GRID)
    await club.ok(zeb, "warband import", name="Crew", text="Jo: lasgun; 7 archers")
    await club.ok(zeb, "warband import", name="Kings", text="Giv: light", game="persia")
    await club.refused(zeb, "warband import", name="Crew", text="Al: axe")
    await club.refused(mod, "warband delete", name="Crew", owner=zeb)

    await club.ok(zeb, "campaign start", name="Open", lasting=True)
    game = {"warband": "Crew", "enemy": "Mummies", "opponent": ann, "campaign": "Open"}
    report = await club.ok(zeb, "campaign report", **game, result="won", dead="Jo")
    await club.press(ann, report, "Confirm")
    challenge = await club.ok(zeb, "battle start", **game, mode="remote", field="Moor", clock=2)
    await club.press(ann, challenge, "Accept")
    await club.ok(zeb, "campaign report", **game, result="lost")
    await club.press(zeb, await club.ok(zeb, "status"), "Ready")
    await club.ok(zeb, "battle standing", fire=True)
    await club.ok(zeb, "battle end", result="draw")
    await club.ok(ann, "battle join", player=zeb)

    await club.ok(zeb, "campaign start", name="League", format="swiss", field="Moor")
    for player in (zeb, ann):
        await club.ok(player, "campaign join", warband="Crew")
    for _ in range(2):
        card = await club.ok(zeb, "campaign round")
        await club.press(zeb, refused(await zeb.click(card, label="Play")), "At a table")
        if len(club.channel.threads) == 1:
            [thread] = club.channel.threads
            await club.press(ann, thread.last_message, "Accept")
            won = accepted(await zeb.slash(thread, "battle end", result="win"))
            await club.press(ann, won, "Confirm")
    await club.ok(bob, "campaign join", warband="Crew")
    await club.refused(mod, "campaign forfeit", player=zeb)
    file = (await club.ok(zeb, "campaign export", campaign="League")).attachments[0]
    await club.ok(mod, "campaign import", name="Copy", file=(file.filename, await file.read()))

    await club.press(
        zeb, await club.ok(zeb, "campaign start", name="Gulls", format="solo"), "The Locker opens"
    )
    await club.ok(zeb, "campaign start", name="Growing", format="swiss", growth=True)
    await club.ok(zeb, "campaign join", warband="Freebooters", campaign="Growing")

    move_on()
    await club.ok(zeb, "battle start", computer="easy", warband="Crew")
    move_on()
    await club.ok(bob, "battle start", warband="Crew", campaign="none")
    for master, player in ((zeb, ann), (ann, zeb)):
        move_on()
        await club.ok(master, "scene start", enemy="Div")
        await club.ok(player, "scene join", hero="Kings" if player is zeb else "Rostam")
        await club.ok(master, "scene panel", file=("a.txt", b"Scene: Cellar\nWave: Div"))
    return zeb


async def test_two_restarts_change_nothing(club, zeb):
    while await tidy(club.bot._serving[0], club.clock()):
        pass
    before = tables(club)
    assert {name for name, rows in before.items() if not rows} <= {"erasures", "packs", "copies"}
    for _ in range(2):
        await club.restart()
    assert tables(club) == before
    await club.ok(zeb, "status")


async def test_nothing_is_left_of_a_person(club, zeb):
    assert len(traces(club, NAME, zeb.id)) == 3
    asked = refused(await zeb.slash(club.channel, "privacy", erase="me"))
    await club.press(zeb, asked, "Erase for good")
    assert traces(club, NAME, zeb.id) == []
    for campaign in ("Open", "League", "Copy"):
        await club.ok(club.ann, "campaign export", campaign=campaign)


async def test_nothing_is_left_of_a_server(club, zeb):
    await club.ok(zeb, "games", reminders=True)  # a person's own choice, which is no server's
    asked = await club.refused(club.mod, "privacy", erase="server")
    await club.press(club.mod, asked, "Erase for good")
    assert (
        traces(club, NAME, zeb.id, club.guild.id, club.channel.id, "lasgun", "Moor", "Cellar") == []
    )
