"""Any card becomes a message that Discord would take, and keeps what matters most."""

from dataclasses import replace

import pytest

from bot.app.core.request import Person, Place, Request
from bot.present.card import Button, Call, Card, Choice, File, Form, Link, Menu, Section
from bot.slash import components
from bot.slash.reply import ready
from tests.club import wire
from tests.process.standin import limits

LONG = "🐉" * 3000
CHOOSE = Call("rules", fills="topic")
ONE = [Choice("One", "1")]


@pytest.fixture
def asker(db):
    return Request(db, Call("help"), Person(1, "Ann"), Place(2, 3), 4)


@pytest.fixture
def send(asker):
    async def send(card):
        message = await ready(card, asker, {})
        limits.check_message(wire.payload(message.simpler()))
        limits.check_message(payload := wire.payload(message))
        return payload

    return send


def parts(payload):
    return [part for row in payload["components"] for part in row["components"]]


def buttons(count):
    return [Button(str(n), Call("rules", {"topic": n})) for n in range(count)]


async def test_long_labels_are_cut_and_a_link_that_is_too_long_is_left_out(send):
    links = [Link(LONG, "https://example.com"), Link("Far", "https://example.com/".ljust(513, "x"))]
    menus = [Menu(LONG, [Choice(LONG, "1"), Choice("\u3164", "2")], CHOOSE)]
    card = Card("Long", buttons=[Button(LONG, Call("help"))], menus=menus, links=links)
    menu, button, link = parts(await send(card))
    assert button["label"] == link["label"] == "🐉" * 39 + "…"
    assert menu["placeholder"] == "🐉" * 74 + "…"
    assert [option["label"] for option in menu["options"]] == ["🐉" * 49 + "…", "…"]


async def test_a_crowded_card_keeps_its_primary_button_and_then_the_first_ones(send):
    card = Card(
        "Crowded",
        buttons=[*buttons(30), Button("Go on", Call("next"), "primary")],
        menus=[Menu("Pick", ONE, CHOOSE)],
        links=[Link("Away", "https://example.com")],
    )
    shown = [part.get("label") for part in parts(await send(card))]
    assert shown == [None, *map(str, range(7)), "Go on", "Away", None]


async def test_links_take_the_room_that_is_left(send):
    links = [Link(name, "https://example.com") for name in "ABC"]
    menus = [Menu(str(n), ONE, CHOOSE) for n in range(4)]
    shown = parts(await send(Card("Games", menus=menus, buttons=buttons(3), links=links)))
    assert [part["label"] for part in shown[-3:]] == ["2", "A", "B"]


async def test_menus_leave_a_row_for_buttons_and_an_empty_one_is_left_out(send):
    menus = [Menu(str(n), ONE if n else [], CHOOSE) for n in range(7)]
    shown = parts(await send(Card("Menus", menus=menus, buttons=[Button("Go", Call("next"))])))
    assert [part.get("placeholder") or part["label"] for part in shown] == [*"1234", "Go"]


async def test_a_menu_has_the_first_25_different_values(send):
    choices = [Choice(f"Choice {n}", str(n // 2)) for n in range(60)]
    [menu] = parts(await send(Card("Menu", menus=[Menu("Pick", choices, CHOOSE)])))
    assert menu["options"] == [{"label": f"Choice {2 * n}", "value": str(n)} for n in range(25)]


async def test_two_buttons_with_one_call_both_work(send, db):
    card = Card("Twice", buttons=[Button(name, Call("help")) for name in "AB"])
    pressed = [await components.pressed(db, part) for part in parts(await send(card))]
    assert pressed == [Call("help")] * 2


@pytest.mark.parametrize("value", ["🐉" * 51, "~Tilde"])
async def test_a_chosen_value_arrives_whole(send, db, value):
    [menu] = parts(await send(Card("Menu", menus=[Menu("Pick", [Choice("It", value)], CHOOSE)])))
    call = await components.pressed(db, menu | {"values": [menu["options"][0]["value"]]})
    assert call == Call("rules", {"topic": value})


async def test_a_crowd_is_mentioned_once_each_as_far_as_there_is_room(send):
    people = [10**19 + n for n in range(120)]
    payload = await send(Card("All", [LONG], ping=[people[0], *people]))
    assert payload["allowed_mentions"]["users"] == people[:80]
    assert payload["content"].split() == [f"<@{person}>" for person in people[:80]]


async def test_files_are_sent_under_names_that_discord_keeps(send):
    picture = replace(File.of("Néfer map.png", b"png"), alt=LONG)
    others = [File.of("x" * 2000 + f"{n}.csv", b"csv") for n in range(11)]
    payload = await send(Card("Files", files=[picture, *others]))
    assert payload["embeds"][0]["image"]["url"] == "attachment://N_fer_map.png"
    assert payload["attachments"][-1]["filename"].endswith("x8.csv")


async def test_no_field_of_an_embed_is_empty(send):
    card = Card("Gaps", sections=[Section("", ["Text"]), Section("Full", ["x" * 1024, ""])])
    fields = [(f["name"], f["value"][:4]) for f in (await send(card))["embeds"][0]["fields"]]
    assert fields == [("\u200b", "Text"), ("Full", "xxxx"), ("\u200b", "\u200b")]


async def test_a_form_is_cut_to_fit(asker):
    form = (await components.modal(Form(LONG, LONG, CHOOSE, text=LONG), asker)).to_dict()
    limits.check_form(form)
    assert form["title"] == "🐉" * 22 + "…"
    assert form["components"][0]["component"]["value"] == "🐉" * 1999 + "…"


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"content": "🐉" * 1001}, "content"),
        ({"allowed_mentions": {"users": list(range(101))}}, "mentions"),
        ({"embeds": [{"image": {"url": "attachment://map.png"}}]}, "not attached"),
        (
            {
                "components": [
                    {
                        "components": [
                            {"type": 3, "custom_id": "a", "options": [ONE[0]._asdict()] * 2}
                        ]
                    }
                ]
            },
            "value is repeated",
        ),
    ],
)
def test_the_stand_in_refuses_what_is_not_fitted(change, saying):
    with pytest.raises(limits.Invalid, match=saying):
        limits.check_message({"content": "Hello"} | change)
