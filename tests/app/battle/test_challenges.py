from bot.app.core.request import Person, Place, Request
from bot.app.service import Referee
from bot.present.card import Call

CHALLENGE = "/battle start mode:remote opponent:Bob"


async def test_the_challenger_keeps_the_warband_that_was_announced(table):
    await table.ok("/as Ann", "/warband import name:Crew text:Jones: axe")
    assert "Crew: 1 figure" in (await table.ok(f"{CHALLENGE} warband:Crew")).text
    await table.enter("/warband import name:Crew text:20 pirates")
    card = await table.ok("/press Replace", "/as Bob", "/press Accept")
    assert [f["name"] for f in card.data["figures"] if f["side"] == "Crew"] == ["Jones"]


async def test_the_opponent_cannot_take_the_challengers_default(table):
    card = await table.ok("/as Ann", CHALLENGE, "/as Bob", "/battle join warband:Freebooters")
    assert "Freebooters: played by Ann" in card.lines


async def test_a_waiting_challenge_is_mentioned(table):
    await table.ok("/as Ann", CHALLENGE, "/as Cat")
    await table.refused("/status", "challenge of Ann to Bob")
    await table.refused(CHALLENGE, "waits for an answer")
    assert "replaces the challenge of Ann" in (await table.ok("/press Start anyway")).text


async def test_accepting_asks_about_a_near_miss(table):
    await table.ok("/battle start opponent:Bob", "/as Bob")
    await table.refused("/battle join warband:Mumies", "Did you mean Mummies")
    assert (await table.ok("/press Use Mummies")).title == "Red v Mummies"


async def test_a_challenge_does_not_hold_up_a_reopened_battle(table):
    await table.ok("/battle start", "/battle end draw", CHALLENGE, "/undo", "/as Cat")
    assert (await table.ok("/battle join")).title == "Cat plays Blue"


async def test_a_request_that_is_refused_leaves_the_cards_other_choices(table):
    await table.ok("/as Ann", CHALLENGE, "/as Bob", "/press Accept")
    await table.enter("/battle end")
    await table.ok("/press Draw", "/as Ann", "/press Refuse")
    await table.refused("/press Allow", key="repeated")
    assert (await table.ok("/as Bob", "/press Draw")).pending
    assert (await table.ok("/press Concede")).data["winner"] == "Freebooters"


async def test_in_a_dm_between_two_people_each_brings_their_own_and_can_leave(db, random):
    referee, ids = Referee(), iter(range(1, 99))
    ann, bob = Person(1001, "Ann"), Person(1002, "\u00ad\u2060")

    async def run(user, command, **options):
        call = Call(command, options)
        return await referee.run(Request(db, call, user, Place(7), next(ids), random=random))

    await run(ann, "warband import", name="Crew", text="Jones: axe")
    await run(bob, "warband import", name="Host", text="Guard: spear")
    await run(ann, "battle start", mode="remote", warband="Crew", opponent=bob)
    card = await run(bob, "battle join", warband="Host")
    assert {"Crew: played by Ann", "Host: played by Player"} <= set(card.lines)
    await run(ann, "privacy", erase="me", confirmed=True)
    assert "Crew: played by Former player" in (await run(bob, "status")).lines


async def test_in_a_group_dm_the_challenger_is_not_shown_the_opponents_warbands(db, random):
    referee, ann, bob = Referee(), Person(1, "Ann"), Person(2, "Bob")
    ids = iter(range(1, 9))

    def ask(who, command, **options):
        return referee.run(
            Request(db, Call(command, options), who, Place(5), next(ids), random=random)
        )

    await ask(bob, "warband import", name="Sneaks", text="Jones: axe")
    for terms in (
        {"mode": "remote", "enemy": "Sneak"},
        {"enemy": "Sneak"},
        {"mode": "remote", "anyway": True},
    ):
        card = await ask(ann, "battle start", opponent=bob, **terms)
        offered = [choice.label for menu in card.menus for choice in menu.choices]
        assert "Sneaks" not in " ".join([card.text, *offered])
    assert "Pirates" in offered
    assert "Sneaks: played by Bob" in (await ask(bob, "battle join", warband="Sneaks")).lines
