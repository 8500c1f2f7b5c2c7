"""Whose hero acts, who is told, and what is the game master's alone."""

import pytest

from bot.present.card import Call
from tests.app.games.persia.parties import gather, to_phase_of, user, yet_to_act
from tests.support import offered


@pytest.fixture
async def scene(table):
    return await gather(table)


@pytest.mark.parametrize(
    "line",
    ["/press Attack", "/press Hold", "/press Attack F2 Imp (90hp)", "/melee all v all", "/next"],
)
async def test_a_button_or_all_acts_only_for_the_pressers_hero(scene, line):
    assert yet_to_act(await scene.ok("/as Cat", line)) == ["P1", "P3"]
    await scene.refused(line.partition(" F2")[0], "P2 Thief has already acted")


async def test_a_chosen_foe_is_the_one_attacked_and_an_archer_shoots(scene):
    card = await scene.ok("/as Dan", "/press Attack F2 Imp (90hp)")
    assert [(f["name"], f["owner"]) for f in card.data["attackers"]] == [("Arash", "Dan")]
    assert [f["name"] for f in card.data["defenders"]] == ["Imp"]
    assert "🏹" in card.text


async def test_attack_closes_with_an_archer_and_says_when_nobody_is_in_reach(table):
    await gather(table, "Sorcerer")
    assert "closes with" in (await table.ok("/as Bob", "/press Attack")).title
    await table.ok("/as Ann", "/figure add Roc", "/figure set F1 health:0", "/as Cat")
    await table.refused("/press Attack", "can reach no foe")


async def test_the_planner_holds_only_a_players_own_hero(scene):
    card = await scene.ok("/as Cat", "/press Orders", "/press Attack F1 Ogre (90hp): 50%")
    assert list(card.data["plan"]) == ["P2"]
    await scene.ok("/as Bob", "/press Hold")
    card = await scene.ok("/as Cat", "/press Confirm")
    assert yet_to_act(card) == ["P3"]
    await scene.refused("/press Orders", "already acted")


async def test_heroes_act_in_any_order_and_only_those_yet_to_act_are_mentioned(scene):
    ann, bob, cat, dan = [await user(scene, name) for name in ("Ann", "Bob", "Cat", "Dan")]
    assert (await scene.ok("/as Dan", "/press Hold")).ping == [bob, cat]
    assert (await scene.ok("/as Ann", "/figure set F1 hidden:True")).ping == []
    card = await scene.ok("/as Bob", "/press Hold")
    assert (card.ping, card.text.count("Waiting for Cat.")) == ([cat], 1)
    assert (await scene.ok("/games")).data["games"][0]["yours"] is False
    assert (await scene.ok("/as Cat", "/games")).data["games"][0]["yours"] is True
    assert (await scene.ok("/press Hold")).ping == [ann]
    assert (await scene.ok("/as Ann", "/next")).ping == [bob, cat, dan]


async def test_a_card_of_an_earlier_round_spends_no_action(scene):
    turn = (await scene.ok("/status")).data["turn"]
    await to_phase_of(scene, "Foes")
    await to_phase_of(scene, "Party")
    await scene.ok("/as Bob")
    stale = next(o for o in scene._offers if o.label == "Attack" and o.call.options["turn"] == turn)
    assert f"from round {turn}" in (await scene._run(stale.call, stale.message_id)).text


@pytest.mark.parametrize(
    "line",
    [
        "/melee P2 v F1",
        "/melee P1 P2 v F1",
        "/shoot Arash v F1",
        "/close P2 v F1",
        "/melee F1 v P2",
    ],
)
async def test_a_player_cannot_act_for_another(scene, line):
    await scene.ok("/as Bob")
    assert not (await scene.refused(line, key="not-yours")).buttons


@pytest.mark.parametrize(
    "line",
    [
        "/figure add Div side:Foes",
        "/figure add Giv ()",
        "/figure set P1 health:99",
        "/figure set Foes surprised:True",
        "/trap Foes",
        "/area P1 v Foes",
        "/melee hidden P1 v F1",
        "/melee P1 v F1 force:True",
        "/undo",
        "/scene panel",
        "/press Game master",
        "/scene remove P2",
        "/scene next",
        "/scene end",
        "/battle end concede",
    ],
)
async def test_a_player_has_none_of_the_game_masters_powers(scene, line):
    await scene.ok("/as Bob")
    await scene.refused(line, "That is for the game master, Ann.")


async def test_a_player_cannot_play_the_foes_or_take_their_seat(scene):
    await to_phase_of(scene, "Foes")
    await scene.ok("/as Bob")
    await scene.refused("/press Computer plays the foes", key="not-game-master")
    await scene.refused("/press Orders", "can't act now")
    await scene.refused("/next", "P1 Rostam")
    await scene.refused("/battle join side:Foes", "/scene join")


async def test_the_game_master_acts_for_a_hero_but_not_by_a_players_button(scene):
    await scene.refused("/press Attack", "no hero of your own")
    assert yet_to_act(await scene.ok("/melee P1 v F1")) == ["P2", "P3"]
    card = await scene.ok("/scene panel", "/press Act for a hero")
    assert "The rest attack" not in [button.label for button in card.buttons]
    card = await scene.ok("/press P3 Arash", "/press Hold", "/press Confirm")
    assert yet_to_act(card) == ["P2"]


async def test_the_game_master_plays_allies(scene):
    await scene.ok("/figure add Guide (40hp) side:Party")
    assert yet_to_act(await scene.ok("/press Attack")) == ["P1", "P2", "P3"]


async def test_an_owner_chooses_the_penalty_and_nobody_need_be_there_to_defend(table):
    await gather(table, heroes={"Bob": "Rostam (dodge 0 9hp)", "Cat": "Thief (dodge 0 9hp)"})
    card = await table.ok("/trap Party")
    assert [f["penalties"] for f in card.data["defenders"]] == [("block",)] * 2
    await table.ok("/as Cat")
    await table.refused("/press P1 Rostam: Counter −1 instead", "That is for Bob")
    await table.refused("/figure set P1 penalty:counter", "That is for Bob")
    await table.ok(
        "/press P2 Thief: Counter −1 instead", "/as Bob", "/figure set P1 penalty:counter"
    )
    figures = await table.figures()
    assert figures["P1"]["penalties"] == figures["P2"]["penalties"] == ("counter",)


async def test_the_game_master_needs_no_consent_and_all_of_it_is_logged(scene):
    await to_phase_of(scene, "Foes")
    before = len((await scene.ok("/battle log")).data["actions"])
    lines = ["/figure add Div", "/trap Party", "/area F1 v Party", "/melee hidden F2 v P1"]
    for line in [*lines, "/figure set Party surprised:True", "/undo"]:
        card = await scene.ok(line)
        assert (card.pending, card.private) == (False, False), line
    log = await scene.ok("/as Bob", "/battle log")
    assert len(log.data["actions"]) == before + 6
    assert log.text.count("allowed by") == 3  # the mighty heroes


@pytest.mark.parametrize("name", ["Ann", "Bob"])
async def test_the_dice_are_the_referees(scene, name):
    await scene.ok(f"/as {name}")
    await scene.refused("/melee P1 v F1 dice:12", key="entered-dice")


async def test_nobody_withdraws_from_a_scene_whose_foes_cost_more(table):
    await gather(table, "")
    await table.ok("/scene next enemy:9x Azhdaha", "/as Bob")
    await table.refused("/battle end abandon", key="not-game-master")
    assert (await table._run(Call("withdraw", {"battle": 2}))).tone == "refusal"
    assert "Withdraw" not in offered(await table.ok("/as Ann", "/scene end"))


async def test_a_player_is_not_offered_force(table):
    await gather(table, "Roc, Div")
    await table.ok("/as Bob")
    assert not (await table.refused("/melee P1 v Roc", "flying")).buttons
