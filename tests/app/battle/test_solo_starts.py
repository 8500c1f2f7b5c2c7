"""Starting a battle against the computer, and starting it again."""

import pytest

from bot.app.games import GAMES
from bot.present.card import Call
from rules.computer import play_out
from tests.app.battle.solo import exported, labels, to_the_end, verified
from tests.rules.deadwars.scenes import ODD_FIELDS


async def test_it_is_remote_and_the_computer_deploys_the_second_side(table):
    card = await table.ok("/battle start computer:hard")
    assert "Tombguard: played by Referee (hard)" in card.lines
    assert card.data["phase"] == "Deployment: Freebooters to deploy"
    assert card.footer.endswith(f"seal {card.data['seal'][:20]}")
    assert not {"Join", "Undo", "Continue"} & set(labels(card))
    assert not card.seating
    assert "Undo" not in labels(await table.ok("/status"))
    assert "Undo" not in labels(await table.ok("/press Ready", "/undo"))
    await table.refused("/undo", "nothing to undo")


@pytest.mark.parametrize(
    ("option", "saying"),
    [
        ("opponent:Bob", "leave out opponent or computer"),
        ("clock:24", "leave out clock"),
        ("dice:3 4", "leave out dice"),
        ("campaign:League", "is practice"),
    ],
)
async def test_terms_that_it_cannot_play_on_are_refused(table, option, saying):
    await table.refused(f"/battle start computer:easy {option}", saying)
    await table.refused("/status", key="no-battle")


async def test_a_level_is_one_of_three_and_what_is_implied_may_be_said(table):
    await table.refused("/battle start computer:buttons", "easy, normal or hard")
    await table.ok("/battle start computer:Easy mode:remote campaign:none")


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ("game:persia", ["Cataphracts", "Hillmen"]),
        ("warband:tombguard", ["Tombguard", "Freebooters"]),
        ("enemy:freebooters", ["Tombguard", "Freebooters"]),
        ("warband:Crew", ["Crew", "Rival Crew"]),
        ("enemy:Satrap", ["Satrap", "Rival Satrap"]),
    ],
)
async def test_a_side_that_is_not_named_costs_as_much_as_the_other(table, options, sides):
    await table.ok("/warband import name:Crew text:3 archers")
    costs = (await table.ok(f"/battle start computer:easy {options}")).data["costs"]
    assert list(costs) == sides
    assert len(set(costs.values())) == 1


async def test_the_balanced_warbands_are_offered_first(table):
    call = Call("battle start", {"computer": "easy", "game": "deadwars"})
    offered = [choice.value for choice in await table.suggest(call, "enemy", "")]
    assert offered[:3] == list(GAMES["deadwars"].balanced)


@pytest.mark.parametrize(("game", "scenario"), [("deadwars", "hold"), ("persia", "rout")])
async def test_help_leads_with_a_fair_first_game(table, game, scenario):
    await table.ok(f"/settings game game:{game}")
    await table.ok(f"/warband import name:{GAMES[game].balanced[0]} text:30 archers game:{game}")
    card = await table.ok("/help")
    assert card.sections[0].heading == labels(card)[0] == "Play the referee"
    card = await table.ok("/press Play the referee")
    assert "Referee (easy)" in card.text
    assert card.data["scenario"] == scenario
    assert len(set(card.data["costs"].values())) == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_either_side_can_win_the_first_game(table, game):
    """Equal costs are level in a rout, but some of those pairs are far from it in a scenario."""
    await table.ok(f"/settings game game:{game}", "/help", "/press Play the referee")
    ready = (await exported(table)).actions[0].action.battle
    winners = [play_out(ready, ("easy", "easy"), seed).outcome.winner for seed in range(60)]
    assert min(winners.count(0), winners.count(1)) >= 20


async def test_a_rematch_is_the_same_battle_whatever_has_changed_since(table):
    grid = "\\n".join(ODD_FIELDS[0].rows)
    await table.ok(
        f"/field import name:Moor text:{grid}",
        "/warband import name:Crew text:3 archers",
        "/settings houserule name:melees value:each-turn",
        "/battle start computer:easy warband:Crew field:Moor scenario:relic turns:4",
    )
    card = await table.ok("/battle end result:concede")
    assert labels(card)[:2] == ["Rematch", "Next level: normal"]
    first = await exported(table)
    for line in ("/field delete name:Moor", "/warband delete name:Crew"):
        await table.ok(f"/press {labels(await table.refused(line, 'Delete'))[0]}")
    card = await table.ok("/press Rematch")
    second = await exported(table)
    assert second.actions[0].action == first.actions[0].action
    assert second.actions[0].state.house.changed()
    assert second.players == first.players
    assert second.seal != first.seal
    assert "Dice secret of battle 1, now closed" in card.text


async def test_the_next_level_is_offered_up_to_hard_even_once_closed(table):
    await table.ok("/battle start computer:normal", "/battle end result:draw", "/battle end")
    assert "Referee (hard)" in (await table.ok("/press Next level: hard")).text
    assert labels(await table.ok("/battle end result:abandon"))[:2] == ["Rematch", "Fight a war"]


async def test_a_rematch_is_for_its_player_and_minds_the_channel(table):
    await table.ok("/battle start computer:easy", "/battle end result:draw", "/as Bob")
    assert labels(await table.refused("/press Rematch", "someone else's")) == ["Play the referee"]
    await table.ok("/battle start opponent:Cat", "/as Player")
    await table.refused("/press Rematch", "waits for an answer")
    await table.ok("/press Start anyway")


async def test_it_never_counts_in_a_campaign(table):
    await table.ok("/campaign start name:League", "/campaign start name:Cup")
    card = await table.ok("/battle start computer:easy scenario:leader game:persia")
    assert "campaign" not in card.text
    await to_the_end(table, card)
    await verified(table)
    assert await table._db.read("SELECT count(*) FROM results WHERE campaign") == [(0,)]


@pytest.mark.parametrize("game", GAMES)
async def test_next_level_climbs_the_whole_ladder(table, game):
    card = await table.ok(f"/settings game game:{game}", "/help", "/press Play the referee")
    for level, scenario, sides, field in GAMES[game].ladder:
        assert (card.data["scenario"], tuple(card.data["costs"])) == (scenario, sides)
        assert f"Referee ({level})" in card.text
        assert not field or f"the {field} field" in card.files[0].alt
        await table.ok("/battle end result:concede", "/press Rematch")
        onward = [one for one in labels(await table.ok("/battle end abandon")) if "Next" in one]
        card = await table.ok(f"/press {onward[0]}") if onward else None
    assert card is None


async def test_only_the_first_game_teaches_and_one_thing_at_a_time(table):
    def tips(card):
        return [
            line.removeprefix("Tip: ")
            for line in card.text.splitlines()
            if line.startswith("Tip: ")
        ]

    card = await table.ok("/help", "/press Play the referee", "/press Ready")
    told = {}
    while not card.data["over"]:
        told[card.data["phase"]] = tips(card)
        card = await table.ok("/next")
    taught = [line for lines in told.values() for line in lines]
    assert max(map(len, told.values())) == 1
    assert len({*taught}) == len(taught) >= 3
    assert not tips(await table.ok("/press Next level: normal", "/press Ready"))


async def test_the_computer_picks_a_warband_that_can_hurt_yours(table):
    await table.ok("/warband import name:Pair game:persia text:2x Roc (flying)")
    await table.refused("/battle start computer:easy warband:Pair", "no fair match")
    await table.ok("/warband import name:Rocs game:persia text:4x Roc (flying)")
    card = await table.ok("/battle start computer:easy warband:Rocs")
    assert list(card.data["costs"]) == ["Rocs", "Parthians"]
    assert "can't hurt" not in card.text


async def test_next_level_keeps_ones_own_terms(table):
    sides = "warband:Tombguard enemy:Freebooters scenario:hold"
    await table.ok(f"/battle start computer:easy {sides} field:village", "/battle end concede")
    assert (await table.ok("/press Next level: normal")).data["scenario"] == "hold"
    await table.ok("/in other", "/battle start game:persia computer:easy house:counter damage")
    card = await table.ok("/battle end concede", "/press Next level: normal")
    assert "counter damage" in card.footer
