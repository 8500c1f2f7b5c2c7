"""/field, and battles on saved and random fields."""

import pickle
import re
from pathlib import Path

import pytest
from rich.console import Console

from bot import limits
from bot.app.core.calls import decode, encode
from bot.app.games.deadwars.fields import load_field
from bot.app.verify import verify_file
from bot.present.card import Call
from bot.store.engine.database import Change
from bot.terminal import output
from rules.deadwars.board.landscapes import random_field
from tests.support import accepted, labels, refused, text

MILL, FEN = load_field("village").rows, load_field("oasis").rows
BROKEN = "\n".join([*MILL[:6], "....T" + "." * 19, *MILL[7:]])


def typed(rows=MILL, name="Mill"):
    return f"/field import name:{name} text:{' '.join(rows)}"


async def rows_of(table, name=""):
    return tuple((await table.ok(f"/field show {name}")).data["rows"])


def opening_text(result):
    [row] = result.modal["components"]
    return row["component"].get("value")


async def test_a_field_is_saved_listed_exported_and_deleted(table):
    card = await table.ok(typed(name="../Old Míll"))
    assert pickle.loads(pickle.dumps(card)).files[0].make().startswith(b"\x89PNG")
    assert (await table.ok("/field list")).data["fields"][:2] == ["../Old Míll", "open"]
    [file] = (await table.ok("/field export ../old mill")).files
    assert file.name == "field-old-mill.txt"
    Path(file.name).write_bytes(file.make())
    await table.ok(f"/field import name:Copy file:{file.name}")
    await table.refused("/field delete ../old mill", "can't be undone")
    await table.ok("/press Delete")
    await table.refused("/field show ../old mill", "no field")
    assert await rows_of(table, "copy") == MILL


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_as_windows_saves_it(table, encoding):
    Path("mill.txt").write_bytes("\r\n".join(MILL).replace("...", "…").encode(encoding))
    assert tuple((await table.ok("/field import name:Mill file:mill.txt")).data["rows"]) == MILL


@pytest.mark.parametrize(
    ("data", "saying"),
    [(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"), (b"." * 100_001, "0.1 MB")],
    ids=["picture", "large"],
)
async def test_a_file_that_is_no_grid(table, data, saying):
    Path("mill.txt").write_bytes(data)
    await table.refused("/field import name:Mill file:mill.txt", saying)


@pytest.mark.parametrize("joiner", ["\n", " "])
async def test_a_whole_status_card_is_read_and_its_figures_are_asked_about(table, joiner):
    await table.ok("/battle start mode:remote field:village")
    console = Console(record=True, width=80)
    output.show(console, await table.ok("/status"), [])
    Path("card.txt").write_text(console.export_text().replace("\n", joiner), "utf-8")
    await table.refused("/field import name:Mill file:card.txt", "Figures hide the ground")
    await table.refused("/field show Mill", "no field")
    assert tuple((await table.ok("/press Save as open ground")).data["rows"]) == MILL


async def test_the_form_holds_bare_ground_or_the_field_to_be_redrawn(table):
    template = (await table.ok("/field import Mill")).form.text
    card = await table.ok(template.replace("07 .", "07 #").replace("\n", "\\n"))
    assert "The ends differ" in card.text
    assert "07 #." in (await table.ok("/field import mill")).form.text


async def test_a_field_that_cannot_be_played_is_given_back(table):
    rows = (*MILL[:11], "#" * 24, *MILL[12:])
    await table.refused(typed(rows), "can't be reached from each other")
    numbered = (await table.ok("/press Edit")).form.text.splitlines()
    assert numbered == [f"{number:02} {row}" for number, row in enumerate(rows, 1)]


async def test_a_refused_name_is_corrected_without_the_grid(table):
    await table.refused(typed(name="Village"), "built-in")
    assert "Mill is saved" in (await table.ok("/press Another name", "Mill")).title


async def test_text_too_long_for_a_form_comes_back_as_a_file(table):
    card = await table.refused(typed(MILL * 8), "field.txt")
    assert card.files[0].make().decode() == " ".join(MILL * 8)


@pytest.mark.parametrize("name", ["Village", "RANDOM", "random–12"])
async def test_the_referees_names_are_not_taken_or_deleted(table, name):
    await table.refused(typed(name=name), "built-in")
    await table.refused(f"/field delete {name}", "built in")


async def test_an_old_button_does_not_replace_or_delete_a_newer_drawing(table):
    await table.ok(typed(), typed())
    replace = (await table.refused(typed(FEN), "Replace your Mill")).buttons[0]
    delete = (await table.refused("/field delete Mill")).buttons[0]
    await table.refused(typed(load_field("ruins").rows))
    await table.ok("/press Replace")
    for button in (replace, delete):
        assert (await table._run(decode(encode(button.call)))).title == "Not done yet"
    assert await rows_of(table, "Mill") == load_field("ruins").rows


async def test_a_name_means_your_own_field_and_is_never_guessed(table):
    await table.ok("/as Ann", typed(), "/as Cat")
    assert await rows_of(table, "Mill") == MILL
    await table.refused("/field show Mill owner:Bob", "Bob has no field")
    await table.refused("/battle start mode:remote field:Mil", "Did you mean Mill?")
    await table.ok("/as Bob", typed(FEN))
    assert await rows_of(table, "Mill") == FEN
    await table.ok("/as Cat")
    await table.refused("/battle start mode:remote field:Mill", "each have a field")
    assert await rows_of(table, "Mill owner:Ann") == MILL


async def test_a_full_server_can_still_redraw(table, monkeypatch):
    monkeypatch.setattr(limits, "FIELDS_A_SERVER", 1)
    await table.ok(typed())
    await table.refused(typed(name="Fen"), "limit is 1 fields")
    await table.refused(typed(FEN), "Replace")
    await table.ok("/press Replace")


async def test_a_challenge_and_its_battle_keep_their_own_copy(table):
    await table.ok("/as Ann", typed())
    assert (await table.ok("/battle start mode:remote field:mill opponent:Bob")).files
    await table.refused(typed(FEN))
    await table.ok("/press Replace", "/as Bob", typed(FEN), "/press Accept", "/press Ready")
    await table.ok("/as Ann", "/press Ready")
    await table.refused("/field delete Mill")
    await table.ok("/press Delete")
    assert await rows_of(table) == MILL
    await table.ok("/battle end result:concede", "/battle end")
    Path("battle.json").write_bytes((await table.ok("/battle export")).files[0].make())
    assert verify_file(Path("battle.json"))[0]


async def test_a_challenge_stored_without_a_grid_is_still_accepted(table, db):
    await table.ok("/as Ann", "/battle start mode:remote field:village opponent:Bob")
    old = "json_set(json_remove(terms, '$.terms.grid'), '$.terms.field', 'Village')"
    await db.write(Change(f"UPDATE challenges SET terms = {old}", ()))
    await table.ok("/as Bob", "/press Accept")
    assert await rows_of(table) == MILL


async def test_a_random_field_is_settled_by_the_challenge_and_its_name_gives_it_again(table):
    card = await table.ok("/as Ann", "/battle start mode:remote field:random opponent:Bob")
    [name] = re.findall(r"random-\d{4}", card.text)
    assert f"The field is {name}." in (await table.ok("/as Bob", "/press Accept")).text
    rows = await rows_of(table)
    assert rows == random_field(int(name[-4:])).rows != await rows_of(table, "random")
    await table.ok("/in elsewhere", f"/battle start mode:remote field:{name.upper()}")
    assert await rows_of(table) == rows


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/battle start field:random", "Add mode:remote"),
        ("/battle start mode:remote game:persia field:random", "without a board"),
        ("/battle start mode:remote field:random-0", "from 1 to 999,999,999"),
        ("/battle start mode:remote field:moon", "open, forest"),
        ("/field show", "Give the field's name"),
    ],
)
async def test_a_field_that_cannot_be_had(table, line, saying):
    await table.refused(line, saying)


async def test_autocomplete_offers_saved_and_random_fields(table):
    await table.ok(typed())

    async def offered(command, option, start):
        return [choice.value for choice in await table.suggest(Call(command), option, start)]

    assert (await offered("battle start", "field", ""))[:2] == ["Mill", "open"]
    assert await offered("battle start", "field", "ran") == ["random"]
    assert await offered("battle start", "field", "random 48") == ["random-48"]
    assert await offered("battle start", "field", "random-0") == []
    assert await offered("field delete", "name", "") == ["Mill"]


async def test_erasing_takes_fields_and_leaves_other_peoples_battles(table):
    await table.ok("/as Ann", typed(), "/as Bob", typed(FEN, "Fen"))
    await table.ok("/battle start mode:remote field:Mill", "/as Ann")
    await table.refused("/privacy erase:me", "fields")
    await table.ok("/press Erase for good")
    await table.refused("/field show Mill", "no field")
    assert (await rows_of(table), await rows_of(table, "Fen")) == (MILL, FEN)
    await table.refused("/privacy erase:server", "field")
    await table.ok("/press Erase for good")
    await table.refused("/field show Fen", "no field")


async def test_edit_keeps_the_text_through_a_restart_in_discord(club):
    form = await club.ann.slash(club.channel, "field import", name="Mill")
    assert opening_text(form).count(".") == 24 * 24
    card = refused(await club.ann.submit_modal(form, {"text": BROKEN}), "Row 7, column 5")
    assert labels(card) == ["Edit"]
    await club.restart()
    form = await club.ann.click(card, label="Edit")
    assert [row.split()[1] for row in opening_text(form).splitlines()] == BROKEN.split()
    saved = accepted(await club.ann.submit_modal(form, {"text": BROKEN.replace("T", "^")}))
    assert "Mill is saved" in text(saved)
    assert saved.embeds[0].image.url


async def test_only_its_owner_or_a_manager_deletes_a_field_and_no_other_place_sees_it(club):
    await club.ok(club.ann, "field import", name="Mill", file=("a.txt", "\n".join(MILL).encode()))
    refused(await club.ann.user.slash("field show", name="Mill"), "no field")
    await club.refused(club.bob, "field delete", "Only Ann", name="Mill")
    assert not await club.bob.autocomplete(club.channel, "field delete", "name", "")
    await club.ok(club.bob, "battle start", mode="remote", field="Mill")
    card = await club.refused(club.mod, "field delete", "owned by Ann", name="Mill")
    await club.press(club.mod, card, "Delete")
    assert "Mill" not in text(await club.ok(club.ann, "field list"))


@pytest.mark.parametrize("command", ["field import name:X", "warband import name:X", "scene panel"])
async def test_an_export_given_as_another_file_is_refused_and_not_kept(table, command):
    card = await table.ok("/battle start", "/battle export")
    Path("battle.json").write_bytes(card.files[0].make())
    assert not (await table.refused(f"/{command} file:battle.json", "is the export")).buttons
