"""Every role tries every action in every kind of battle. `who_may.txt` has the answers."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from bot.app.core.request import Person, Place, Request
from bot.app.service import Referee
from bot.present.card import Call

ANN, BOB, CAT, DAN = (Person(n, name) for n, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1))
# Ann has the side that is to act, or in a scene a hero. Bob has the other, or is game master.
ROLES = {
    "Ann": (ANN, False),
    "Bob": (BOB, False),
    "bystander": (CAT, False),
    "moderator": (CAT, True),
    "Bob+mod": (BOB, True),
}
REMOTE = {"mode": "remote", "game": "persia", "warband": "Heroes", "enemy": "Satrap"}
TABLE = [
    (ANN, "battle start", {**REMOTE, "mode": "table", "opponent": BOB}),
    (BOB, "battle join", {}),
]
DUEL = [(ANN, "battle start", {**REMOTE, "opponent": BOB, "clock": 1}), (BOB, "battle join", {})]
SCENE = [
    (BOB, "scene start", {"enemy": "Div, 2 ghuls"}),
    (DAN, "scene join", {"hero": "Giv (24hp)"}),
    (ANN, "scene join", {"hero": "Rostam (24hp)"}),
]
ERASE_BOB = (BOB, "privacy", {"erase": "me", "confirmed": True})
KINDS = {
    "table": TABLE,
    "campaign table": [(DAN, "campaign start", {"name": "Club"}), *TABLE],
    "practice": [(ANN, "battle start", REMOTE)],
    "duel": DUEL,
    "decided duel": [*DUEL, (BOB, "battle end", {"result": "concede"})],
    "deserted duel": [*DUEL, ERASE_BOB],
    "solo": [(ANN, "battle start", {**REMOTE, "computer": "easy"})],
    "scene": SCENE,
    "scene with no game master": [*SCENE, ERASE_BOB],
}


def actions(ours, theirs, sides):
    attack = {"attackers": ours, "defenders": theirs}
    return {
        "attack": Call("melee", attack),
        "enter dice": Call("melee", {**attack, "dice": "12"}),
        "force ours": Call("melee", {**attack, "force": True}),
        "force theirs": Call("melee", {"attackers": theirs, "defenders": ours, "force": True}),
        "end phase": Call("next"),
        "plan": Call("orders"),
        "correct": Call("figure set", {"figure": theirs, "health": 1}),
        "reinforce": Call("figure add", {"figures": "spear", "side": sides[0]}),
        "undo": Call("undo"),
        "concede first": Call("battle end", {"result": "concede", "side": sides[0]}),
        "concede second": Call("battle end", {"result": "concede", "side": sides[1]}),
        "draw": Call("battle end", {"result": "draw"}),
        "abandon": Call("battle end", {"result": "abandon"}),
        "close": Call("battle end"),
        "join": Call("battle join"),
        "join second": Call("battle join", {"side": sides[1]}),
        "hand over": Call("battle join", {"player": DAN, "side": sides[0]}),
        "more time": Call("battle time"),
        "end scene": Call("scene end"),
        "start another": Call("battle start"),
    }


async def answers(db, kind):
    """Each action's cards, one for each role, every one made from the same position."""
    ids = count(1)

    async def run(call, person, moderator=False):
        request = Request(
            db, call, person, Place(1, 9), next(ids), moderator, random=Random(1), time=1e9
        )
        return await Referee().run(request)

    for person, command, options in KINDS[kind]:
        card = await run(Call(command, options), person)
        assert card.tone != "refusal", card.text
    sides, labels = (
        (["Party", "Foes"], "P2 F1") if "scene" in kind else (["Heroes", "Satrap"], "H1 S1")
    )
    while not (now := (await run(Call("status"), ANN)).data)["over"] and "table" not in kind:
        if now["to_act"] == sides[0] and "spears" not in now["phase"]:
            break
        await run(Call("next"), Person(5, "Eve"), moderator=True)

    found = {}
    with closing(sqlite3.connect(db.path)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.backup(saved)
        for name, call in actions(*labels.split(), sides).items():
            for role in ROLES.values():
                found.setdefault(name, []).append(card := await run(call, *role))
                assert "went wrong" not in card.text
                if card.tone != "refusal":
                    saved.backup(live)
    return found


def as_table(kind, found):
    def cell(card):
        if card.tone == "refusal":
            return "offers" if card.buttons else "no"
        return "asks" if card.pending else "yes"

    rows = [["", *ROLES], *([name, *map(cell, cards)] for name, cards in found.items())]
    lines = (f"{name:16}{''.join(f'{c:11}' for c in cells)}".rstrip() for name, *cells in rows)
    return "\n".join([f"# {kind}", *lines])


@pytest.mark.parametrize("kind", KINDS)
async def test_who_may_do_what(db, kind):
    tables = Path(__file__).with_name("who_may.txt").read_text("utf-8").strip().split("\n\n")
    [expected] = [table for table in tables if table.startswith(f"# {kind}\n")]
    assert as_table(kind, await answers(db, kind)) == expected
