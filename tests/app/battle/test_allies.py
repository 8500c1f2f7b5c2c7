"""Several players on a side, each with a warband."""

import json
from pathlib import Path

import pytest

from bot.app.verify import check
from tests.app.battle.duels import buttons
from tests.app.battle.solo import exported
from tests.app.campaign import seasons

FIRST = {"deadwars": ("Pirates", "Mummies"), "persia": ("Heroes", "Satrap")}
SECOND = {"deadwars": ("Freebooters", "Tombguard"), "persia": ("Hillmen", "Parthians")}
OURS, THEIRS = ("Ann", "Cat"), ("Bob", "Dan")


async def join(table, who, side, warband):
    await table.ok(f"/as {who}", f"/battle join side:{side} warband:{warband}")
    return await table.ok("/as Ann", "/press Allow", "/as Bob", "/press Allow")


async def two_a_side(table, terms="mode:remote", game="deadwars", *, ready=True):
    first, second = FIRST[game]
    await table.ok("/as Ann", f"/battle start opponent:Bob warband:{first} enemy:{second} {terms}")
    await table.ok("/as Bob", "/press Accept")
    await join(table, "Cat", first, SECOND[game][0])
    card = await join(table, "Dan", second, SECOND[game][1])
    for name in (*OURS, *THEIRS) if ready and "Ready" in buttons(card) else ():
        card = await table.ok(f"/as {name}", "/press Ready")
    return card


def due(card):
    return OURS if card.data["to_act"] in ("Pirates", "Heroes") else THEIRS


def of(card, name):
    return {f["label"]: f for f in card.data["figures"] if f["owner"] == name}


async def mentioned(table, card):
    names, seated = [], table.player
    for name in (*OURS, *THEIRS):
        await table.ok(f"/as {name}")
        names += [name] * (table.player.id in card.ping)
    table.player = seated
    return names


async def to_a_move(table, card):
    while "move" not in card.data["phase"]:
        for name in due(card):
            if name in card.text.partition("Waiting for")[2]:
                card = await table.ok(f"/as {name}", "/next")
                break
    return card


async def test_joining_needs_both_sides_and_starts_afresh(table):
    await table.ok("/as Ann", "/battle start mode:remote opponent:Bob warband:Pirates")
    await table.ok("/as Bob", "/press Accept", "/as Cat", "/press Join as an ally")
    assert (await table.ok("/press Shamblers")).pending
    assert (await table.ok("/as Ann", "/press Allow")).pending
    card = await table.ok("/as Bob", "/press Allow")
    assert "Cat joins Mummies" in card.text
    assert {f["side"] for f in of(card, "Cat").values()} == {"Mummies"}
    assert [len(of(card, name)) for name in ("Ann", "Bob")] == [8, 8]


async def test_a_larger_battle_is_offered_more_morale(table):
    await two_a_side(table, ready=False)
    card = await table.ok("/press Use starting-morale 21", "/as Ann", "/press Allow")
    assert min(card.data["morale"].values()) >= 19
    assert of(card, "Dan")


async def test_a_budget_is_for_the_side_and_a_side_has_three_players(table):
    await two_a_side(table, "mode:remote budget:600", ready=False)
    await join(table, "Eve", "Pirates", "Mummies")
    await table.ok("/as Fay")
    await table.refused("/battle join side:Pirates warband:Mummies", "3 players a side")
    await table.ok("/warband import name:Host text:20 musketeers")
    await table.refused("/battle join side:Mummies warband:Host", "The budget is 600")


async def test_nobody_joins_once_play_has_begun(table):
    card = await to_a_move(table, await two_a_side(table))
    await table.ok(f"/as {due(card)[0]}", "/press Advance all", "/as Eve")
    await table.refused("/battle join side:Pirates warband:Shamblers", "Play has begun")


async def test_all_is_a_players_own_and_the_phase_waits_for_each(table):
    before = await to_a_move(table, await two_a_side(table))
    first, second = due(before)
    card = await table.ok(f"/as {second}", "/press Advance all")
    assert of(card, first) == of(before, first)
    assert of(card, second) != of(before, second)
    await table.refused(f"/move orders:{next(iter(of(card, first)))} hold", key="not-yours")
    card = await table.ok("/next")
    assert card.data["phase"] == before.data["phase"]
    assert await mentioned(table, card) == [first]
    await table.refused("/next", "already said so")
    plan = await table.ok(f"/as {first}", "/press Orders", "/press The rest advance")
    assert plan.data["plan"].keys() == of(card, first).keys()
    await table.ok("/press Confirm")
    assert (await table.ok("/next")).data["phase"] != before.data["phase"]


async def test_a_persia_phase_ends_when_one_has_passed_and_the_other_has_acted(table):
    card = await two_a_side(table, game="persia")
    while not all(name in card.text.partition("Waiting for")[2] for name in due(card)):
        name = next(n for n in due(card) if n in card.text.partition("Waiting for")[2])
        card = await table.ok(f"/as {name}", "/next")
    (first, second), phase = due(card), card.data["phase"]
    await table.ok(f"/as {first}", "/next", f"/as {second}", "/press Orders")
    card = await table.ok("/press The rest hold", "/press Confirm")
    assert card.data["phase"] != phase


async def test_an_ally_who_is_trusted_acts_once_their_own_have_finished(table):
    before = await to_a_move(table, await two_a_side(table))
    first, second = due(before)
    await table.ok(f"/as {first}", "/press Allies", "/press Let my allies act for me")
    card = await table.ok(f"/as {second}", "/next", "/press Advance all")
    assert of(card, first) != of(before, first)
    assert of(card, second) == of(before, second)
    assert (await table.ok("/next")).data["phase"] != before.data["phase"]


async def test_an_ally_cannot_undo_anothers_move(table):
    first, second = due(await to_a_move(table, await two_a_side(table)))
    await table.ok(f"/as {first}", "/press Advance all", f"/as {second}")
    await table.refused("/undo", f"for {first} to undo")
    assert not (await table.ok(f"/as {first}", "/undo")).pending


@pytest.mark.parametrize("mode", ["remote", "table"])
async def test_a_side_concedes_only_when_each_of_its_players_has(table, mode):
    await two_a_side(table, f"mode:{mode}")
    await table.ok("/as Bob")
    await table.refused("/battle end result:concede side:Pirates")
    assert not (await table.ok("/as Ann", "/battle end concede")).data["over"]
    assert (await table.ok("/as Cat", "/battle end concede")).data["winner"] == "Mummies"


@pytest.mark.parametrize("leaving", ["/battle end concede", "/privacy erase:me"])
async def test_the_figures_of_one_who_leaves_pass_to_an_ally(table, leaving):
    before = await to_a_move(table, await two_a_side(table))
    first, second = due(before)
    if (await table.enter(f"/as {first}"), await table.enter(leaving))[1].tone == "refusal":
        await table.ok("/press Erase for good")
    card = await table.ok(f"/as {second}", "/move orders:all toward nearest")
    moved = {
        f["label"]
        for f in card.data["figures"]
        if f["square"] != {g["label"]: g for g in before.data["figures"]}[f["label"]]["square"]
    }
    assert moved == {*of(before, first), *of(before, second)}
    assert (await table.ok("/next")).data["phase"] != before.data["phase"]


@pytest.mark.parametrize("end", ["draw", "abandon", "result:win side:Mummies"])
async def test_an_agreed_end_needs_everyone(table, end):
    await two_a_side(table)
    card = await table.ok("/as Ann", f"/battle end {end}")
    assert await mentioned(table, card) == ["Cat", "Bob", "Dan"]
    for name in THEIRS:
        assert not (await table.ok(f"/as {name}", "/press Agree")).data["over"]
    assert (await table.ok("/as Cat", "/press Agree")).data["over"]


async def test_a_late_ally_costs_the_side_nothing(table):
    card = await to_a_move(table, await two_a_side(table, "mode:remote clock:1"))
    (prompt, _), rival = due(card), ({*OURS, *THEIRS} - {*due(card)}).pop()
    await table.ok(f"/as {prompt}", "/next")
    table.wait(2)
    after = await table.ok(f"/as {rival}", "/status", "/press Play for them")
    assert after.data["phase"] != card.data["phase"]
    [(clock,)] = await table._db.read("SELECT clock FROM battles WHERE NOT closed")
    assert '"missed":[0,0]' in clock


async def test_standing_fire_is_each_players_own(table):
    card = await two_a_side(table)
    first, second = due(card)
    fired = await table.ok(f"/as {first}", "/battle standing fire:True")
    assert {f["owner"] for f in fired.data["attackers"]} == {first}
    assert f"Waiting for {second}." in fired.text


@pytest.mark.parametrize("game", FIRST)
async def test_friends_beat_or_lose_to_a_computer_that_matches_them(table, game):
    await table.ok("/as Ann", f"/battle start computer:easy game:{game}")
    await table.ok("/as Cat", f"/battle join warband:{SECOND[game][1]}")
    card = await table.ok("/as Ann", "/press Allow")
    ours, theirs = card.data["costs"].values()
    assert ours == pytest.approx(theirs, rel=0.05)
    while not card.data["over"]:
        name = next(n for n in OURS if n in card.text.partition("Waiting for")[2])
        await table.ok(f"/as {name}")
        for line in ("/shoot shooters:all targets:all", "/move orders:all toward nearest"):
            card = await table.enter(line)
        card = await table.ok("/status")
        if not card.data["over"] and name in card.text.partition("Waiting for")[2]:
            card = await table.ok("/next")
    assert "chances" in (await table.ok("/battle report", "/press Review")).data
    await table.ok("/battle end")
    assert check(await exported(table)) == []
    assert of(await table.ok("/press Rematch"), "Cat")


async def test_each_player_gets_the_result_and_it_travels(table):
    await table.ok("/campaign start name:Winter")
    await two_a_side(table)
    await table.ok("/as Bob", "/battle end concede", "/as Dan", "/battle end concede")
    file, _ = await seasons.exported(table)
    await table.ok(f"/campaign import file:{file} name:Copy")
    for name in ("Winter", "Copy"):
        rows = (await table.ok(f"/campaign standings by:player campaign:{name}")).data["rows"]
        assert {r["player"]: r["won"] for r in rows} == {"Ann": 1, "Cat": 1, "Bob": 0, "Dan": 0}
    await table.ok("/as Ann", "/campaign void result:1 campaign:Winter")
    assert "Pirates & Freebooters" in (await table.ok("/campaign history campaign:Winter")).text


async def test_at_a_table_each_loser_confirms_and_has_their_own_dead(table):
    await table.ok("/campaign start name:Winter lasting:True")
    await table.ok("/as Cat", "/warband import name:Crew text:Jo: axe\\nNed: axe")
    await table.ok("/as Ann", "/battle start opponent:Bob warband:Pirates enemy:Mummies")
    await table.ok("/as Bob", "/press Accept")
    await join(table, "Cat", "Pirates", "Crew")
    await table.ok("/figure set figure:Ned state:killed", "/battle end result:win side:Mummies")
    assert (await table.ok("/as Ann", "/press Confirm")).pending
    await table.ok("/as Cat", "/in other")
    await table.refused("/battle start opponent:Bob warband:Crew", key="away")
    assert "it counts" in (await table.ok("/in table", "/press Confirm")).title
    card = await table.ok("/battle start opponent:Bob warband:Crew")
    assert "march without their dead: Ned" in card.text


async def test_each_warband_that_grows_has_its_own_aftermath(table):
    await table.ok("/campaign start name:Winter growth:True")
    await two_a_side(table, ready=False)
    await table.ok("/as Ann", "/battle end concede")
    card = await table.ok("/as Cat", "/battle end concede")
    grown = [one["warband"] for one in card.data["aftermath"]]
    assert grown == ["Pirates", "Mummies", "Freebooters", "Tombguard"]
    assert "Tombguard" in (await table.ok("/as Dan", "/press My warband")).title
    await table.ok("/as Player")
    assert (await table.refused("/campaign void result:1")).text.count("give back") == 4


async def test_an_allys_own_warband_travels_with_the_campaign(table):
    await table.ok("/campaign start name:Winter", "/as Cat", "/warband import name:Crew text:axe")
    await table.ok("/as Ann", "/battle start opponent:Bob mode:remote warband:Pirates")
    await table.ok("/as Bob", "/press Accept")
    await join(table, "Cat", "Pirates", "Crew")
    await table.ok("/as Bob", "/battle end concede")
    file, _ = await seasons.exported(table)
    assert [band["name"] for band in json.loads(Path(file).read_bytes())["warbands"]] == ["Crew"]


async def test_allies_press_the_same_card_once_each(table):
    card = await to_a_move(table, await two_a_side(table))
    calls = {button.label: button.call for button in card.buttons}
    for name in due(card):
        await table.ok(f"/as {name}")
        assert of(await table._run(calls["Advance all"], 1), name) != of(card, name)
        assert (await table._run(calls["Advance all"], 1)).refused == "repeated"
    assert (await table._run(calls["End phase"], 1)).refused == "out-of-date"


@pytest.mark.parametrize("taker", ["Cat", "Dan"])
async def test_nobody_gets_a_second_seat_or_shares_one(table, taker):
    await two_a_side(table)
    await table.ok("/as Ann")
    await table.refused(f"/battle join player:{taker}", "already has a warband")
    await table.ok("/as Eve")
    await table.refused("/battle join side:Pirates", "each player brings a warband")


async def test_only_its_author_allows_the_undo_of_an_action(table):
    first, second = due(await to_a_move(table, await two_a_side(table)))
    rival = next(name for name in (*OURS, *THEIRS) if name not in (first, second))
    asking = await table.ok(f"/as {second}", "/press Advance all", f"/as {rival}", "/undo")
    assert await mentioned(table, asking) == [second]
    await table.ok(f"/as {first}")
    await table.refused("/press Allow", f"Only {second}")
    assert "is undone" in (await table.ok(f"/as {second}", "/press Allow")).text


async def test_one_who_conceded_is_back_when_their_last_ally_is_erased(table):
    first, second = due(before := await to_a_move(table, await two_a_side(table)))
    await table.ok(f"/as {first}", "/battle end concede", f"/as {second}")
    await table.enter("/privacy erase:me")
    card = await table.ok("/press Erase for good", f"/as {first}", "/next")
    assert card.data["phase"] != before.data["phase"]
    assert (await table.ok("/battle end concede")).data["over"]


async def test_a_waiting_proposal_does_not_change_who_is_mentioned(table):
    first, second = due(await to_a_move(table, await two_a_side(table)))
    card = await table.ok(f"/as {first}", "/battle end draw", f"/as {second}", "/next")
    assert await mentioned(table, card) == [first]


async def test_a_rematch_does_not_wait_for_an_ally_who_has_gone(table):
    await table.ok("/as Ann", "/battle start computer:easy", "/as Cat")
    await table.ok("/battle join warband:Tombguard", "/as Ann", "/press Allow")
    await table.ok("/battle end concede", "/as Cat", "/battle end concede", "/press Rematch")
    assert (await table.ok("/battle end abandon")).data["over"]


async def test_at_a_table_a_concession_needs_no_confirming(table):
    await table.ok("/campaign start name:Winter")
    await two_a_side(table, "mode:table")
    await table.ok("/as Ann", "/battle end concede")
    assert not (await table.ok("/as Cat", "/battle end concede")).pending
