"""Replay, Story and Review, from a battle's last card."""

import io
import json
import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.app.lookback import reviewing
from bot.cli import app
from bot.present.lookback import replay
from tests.app.battle.duels import open_duel
from tests.app.battle.solo import labels, to_the_end, until, verified

FORMATS = Path(__file__).parents[2] / "store" / "formats"
EXPORTS = [
    path
    for path in sorted(FORMATS.rglob("*.json"))
    if "format" in (held := json.loads(path.read_bytes())) and held.get("parts", 1) == 1
]
HOSTILE = "<script>x</script> [a](b) *c*"


async def played(table, options=""):
    return await to_the_end(table, await table.ok(f"/battle start computer:normal {options}"))


async def story(table):
    """The page and the Markdown, with the names of the zip's files."""
    page, packed = (await table.ok("/battle report", "/press Story")).files
    archive = zipfile.ZipFile(io.BytesIO(packed.make()))
    names = archive.namelist()
    return page.make().decode(), archive.read(names[0]).decode(), names


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.sources += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


async def test_the_last_card_leads_to_everything(table):
    card = await played(table)
    assert labels(card)[2:6] == ["Replay", "Story", "Review", "More"]
    assert labels(await table.ok("/press More")) == ["Log", "Luck", "Export", "Close battle"]
    assert "secret" in (await table.ok("/press Close battle")).data


async def test_the_replay_and_its_stills_are_the_same_frames(table):
    await played(table, "scenario:hold")
    card = await table.ok("/press Replay")
    gif = Image.open(io.BytesIO(card.files[0].make()))
    assert gif.n_frames == card.data["frames"] > 5
    still = await table.ok("/press Step through", "/press Next", "/press Next")
    gif.seek(2)
    shown = Image.open(io.BytesIO(still.files[0].make()))
    assert shown.convert("RGB").tobytes() == gif.convert("RGB").tobytes()
    for _ in range(3):
        still = await table.ok("/press Back")
    assert still.data["caption"].startswith("The end. ")


async def test_a_replay_that_is_too_large_drops_frames(table, monkeypatch):
    await played(table)
    whole = (await table.ok("/press Replay")).files[0].make()
    monkeypatch.setattr(replay, "GIF_BYTES", len(whole) - 1)
    card = await table.ok("/battle report", "/press Replay")
    assert len(card.files[0].make()) < len(whole)
    assert "It shows" in card.text


@pytest.mark.parametrize("game", ["deadwars", "persia"])
async def test_a_story_tells_each_fate_as_it_was(table, game):
    figures = (await played(table, f"game:{game}")).data["figures"]
    _, text, names = await story(table)
    fates = re.findall(r"^- \*\*(.+)\*\* (.+)$", text, re.MULTILINE)
    for figure in figures:
        [fate] = [fate for who, fate in fates if figure["name"] in re.split(", | and ", who)]
        assert ("fell to" in fate) == (figure["health"] == 0)
    assert set(re.findall(r"\]\((.+)\)", text)) == set(names[1:])
    for heading in ("The forces", "The decisive fight", "The unlikeliest roll"):
        assert f"## {heading}" in text


async def test_what_was_undone_is_left_out(table):
    await table.ok(
        "/battle start warband:Pirates enemy:Mummies", "/figure add Zed (axe) side:Pirates"
    )
    await table.ok("/figure set figure:Jones state:killed", "/undo", "/undo")
    await table.ok("/figure set figure:Bosun state:killed", "/battle end draw")
    _, text, _ = await story(table)
    assert "Zed" not in text
    assert "Jones fell" not in text
    assert "Bosun fell" in text


async def test_names_stay_text_and_the_page_fetches_nothing(table):
    await table.ok(f"/battle start warband:{HOSTILE} enemy:Mummies", "/battle end draw")
    page, text, _ = await story(table)
    seen = Tags(page)
    assert HOSTILE in seen.text
    assert not seen.tags & {"script", "a", "link", "iframe"}
    assert all(source.startswith("data:image/png") for source in seen.sources)
    assert r"\<script\>x\</script\> \[a\](b) \*c\*" in text


async def test_a_scene_has_a_story_and_no_review(table):
    await table.ok("/scene start name:The well enemy:Div", "/as Bob", "/scene join hero:Rostam")
    card = await table.ok("/as Player", "/trap targets:Party", "/scene end")
    assert not {"Review", "Replay"} & {*labels(card)}
    _, text, _ = await story(table)
    assert text.startswith("# The well")
    assert "Rostam" in text
    assert "trap" in text


async def test_the_command_line_tells_the_same_story(table):
    card = await table.ok("/battle start computer:normal")
    await until(table, card, lambda card: card.data["turn"] == 2 and "Undo" in labels(card))
    await table.ok("/undo")
    await to_the_end(table, await table.ok("/status"))
    page, text, _ = await story(table)
    Path("battle-1.json").write_bytes((await table.ok("/battle export")).files[0].make())
    assert CliRunner().invoke(app, ["report", "battle-1.json"]).exit_code == 0
    assert Path("battle-1.html").read_text("utf-8") == page
    assert Path("battle-1.md").read_text("utf-8") == text
    CliRunner().invoke(app, ["report", "battle-1.json", "--out", "blog/one.html"])
    assert [path.name for path in Path("blog").iterdir()] == ["one.html"]


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
def test_every_released_export_has_its_page(path):
    result = CliRunner().invoke(app, ["report", str(path), "--out", "page.html"])
    assert result.exit_code == 0, result.output
    assert "h2" in Tags(Path("page.html").read_text("utf-8")).tags


@pytest.mark.parametrize(("out", "saying"), [("x.html", "not JSON"), ("x.pdf", "--out is")])
def test_a_bad_file_or_place_is_one_line(out, saying):
    Path("junk.json").write_text("no")
    file = "junk.json" if out == "x.html" else str(FORMATS / "v1" / "campaign.json")
    result = CliRunner().invoke(app, ["report", file, "--out", out])
    assert result.exit_code == 1
    assert saying in result.output


async def test_a_chronicle_has_the_results_that_count(table):
    await table.ok("/campaign start name:Winter")
    for enemy in ("Mummies", "Freebooters"):
        await table.ok("/as Ann", f"/battle start warband:Pirates enemy:{enemy} opponent:Bob")
        await table.ok("/as Bob", "/press Accept", "/battle end concede")
    await table.ok("/as Player", "/campaign void result:2")
    text = Tags((await table.ok("/campaign export")).files[2].make().decode()).text
    assert "After 1 result, Pirates led." in text
    assert "Mummies (Bob)" in text
    assert "Freebooters" not in text


async def test_a_review_splits_every_swing_however_it_is_sliced(table, monkeypatch):
    winner = (await played(table)).data["winner"]
    data = (await table.ok("/press Review")).data
    chances = data["chances"]
    assert chances[-1] == (winner == "Freebooters")
    for before, after, swing in zip(chances, chances[1:], data["swings"], strict=False):
        assert after - before == pytest.approx(swing["dice"] + swing["decisions"], abs=0.003)
    assert len(data["swings"]) == len(chances) - 1
    monkeypatch.setattr(reviewing, "SLICE_SECONDS", 0)
    assert (await table.ok("/battle report", "/press Review")).data == data


async def squandered(table):
    """Against the computer, a Persia side passes every phase."""
    card = await table.ok("/battle start computer:easy game:persia")
    while not card.data["over"]:
        card = await table.ok("/next")
    return await table.ok("/press Review")


async def test_a_moment_can_be_tried_again_and_verifies(table):
    moments = (await squandered(table)).data["moments"]
    assert 1 <= len(moments) <= 3
    assert {moment["side"] for moment in moments} == {"Cataphracts"}
    card = await table.ok("/press Moment 1")
    assert card.data["cost"] == moments[0]["cost"]
    assert "Nobody attacks." in card.text
    await to_the_end(table, await table.ok("/press Try it from here"))
    export = await verified(table)
    assert export.actions[0].action.resumed
    assert not export.actions[0].dice


async def test_the_second_side_of_a_duel_can_try_its_moment(table):
    card = await open_duel(table, "game:persia warband:Heroes enemy:Heroes")
    while not card.data["over"]:
        if card.data["to_act"] == "Heroes":
            card = await table.ok("/as Ann", "/status")
            step = next(b for b in labels(card) if b != "Orders")
            card = await table.ok(f"/press {step}")
        else:
            card = await table.ok("/as Bob", "/next")
    moments = (await table.ok("/as Bob", "/press Review")).data["moments"]
    number = next(n for n, one in enumerate(moments, 1) if one["side"] == "Rival Heroes")
    card = await table.ok(f"/press Moment {number}", "/press Try it from here")
    assert "Rival Heroes: played by Bob" in card.text
    assert (await table.ok("/next")).data["computer"]


async def test_a_reopened_battle_has_no_review(table):
    card = await played(table)
    await table.ok("/undo")
    for button in card.buttons[2:5]:
        assert (await table._run(button.call)).tone == "refusal"


async def test_a_result_that_counts_is_closed_before_its_review(table):
    await table.ok("/campaign start name:Winter")
    await open_duel(table)
    await table.ok("/battle end concede")
    await table.refused("/press Review", "closed before its review")
    assert "chances" in (await table.ok("/press Close and review")).data
    await table.refused("/undo", key="over")


async def test_a_fighter_of_no_known_side_is_given_none(table):
    await table.ok("/battle start game:persia warband:Red enemy:Blue")
    await table.ok("/trap targets:Sam (spear) damage:9 dice:12", "/battle end result:win side:Red")
    _, text, _ = await story(table)
    assert "Sam fell, on no known side" in text
    assert not re.search("Nobody fell|# Blue|decisive", text)


async def test_a_concession_is_not_put_down_to_the_fighting(table):
    card = await table.ok("/battle start computer:easy game:persia")
    while card.data["turn"] < 3:
        card = await table.ok("/next")
    await table.ok("/battle end concede")
    assert "to victory" not in (await story(table))[1]


async def test_a_scene_that_is_handed_over_credits_everyone(table):
    await table.ok("/as Gm", "/scene start enemy:Div", "/as Ann", "/scene join hero:Rostam")
    await table.ok("/as Gm", "/battle join player:Ann", "/as Ann", "/press Be game master")
    await table.ok("/scene end")
    _, text, _ = await story(table)
    assert "Party, played by Ann" in text
    assert "Foes, played by Gm and Ann" in text


async def test_an_aftermath_is_prose_that_later_choices_leave_alone(table):
    await table.ok("/campaign start name:Winter growth:True")
    await open_duel(table)
    await table.ok("/battle end concede")
    _, text, _ = await story(table)
    assert "Aftermath" in text
    assert not re.search("🎲|Treasury", text)


async def test_a_chronicle_tells_of_a_bye(table):
    await table.ok("/campaign start name:Cup format:swiss")
    for name in ("Ann", "Bob", "Cat"):
        await table.ok(f"/as {name}", "/campaign join warband:Pirates")
    card = await table.ok("/as Player", "/campaign round")
    [[resting]] = [one["players"] for one in card.data["fixtures"] if one["state"] == "bye"]
    chronicle = (await table.ok("/campaign export")).files[-1]
    assert f"{resting} had a bye." in Tags(chronicle.make().decode()).text
