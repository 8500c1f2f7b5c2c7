"""Cards keep players' text as text, and fit Discord at their largest."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.present.card import Card, Section, Strong
from bot.slash.embeds import escape, paint
from bot.store.campaign import campaigns, results
from bot.store.campaign.results import Banner, Result, Showing, Summary
from bot.store.records import Member
from tests.cases import covers, met
from tests.slash.fitting import assert_fits, whole_text
from tests.support import embed_text, labels, text

AWKWARD = [
    'Grim "Two_Axe" **Jr**', "@everyone", "[x](https://example.com)", "back`tick`", "<@1234>",
    "# Big", "> quote", "- item", "1. first", "~~a~~ ||b||", "discord.gg/abc", ":skull:", "a\\",
]  # fmt: skip


def crowd(letter, gear):
    return ", ".join(f"{letter * 19}{'_' * 18}x{n:02} ({gear})" for n in range(60))


@pytest.mark.parametrize("name", AWKWARD)
def test_a_markdown_parser_finds_only_the_text(name):
    parser = MarkdownIt("gfm-like")
    _, inline, _ = parser.parse(escape(name))
    assert [(token.type, token.content) for token in inline.children] == [("text", name)]


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
async def test_awkward_names_are_shown_as_typed_and_ping_nobody(club, name):
    card = await club.ok(
        club.ann, "melee", attackers=f"{name} (axe)", defenders="axe", dice="2 1 1 1"
    )
    assert escape(f"🔴 {name} (hand weapon)") in card.embeds[0].description
    assert not card.content
    assert name in text(await club.press(club.ann, card, "Fight again"))
    assert name in text(await club.ok(club.ann, "battle start", warband=name))
    assert name in text(await club.ok(club.ann, "morale", side="Blue", change=1, reason=name))
    assert club.bot.allowed_mentions.to_dict()["parse"] == []


async def test_a_volley_of_sixty_long_names_drops_nothing(club):
    card = await club.ok(club.ann, "shoot", shooters=crowd("S", "bow"), targets=crowd("T", "none"))
    assert "the rest is in card.txt" in text(card)
    assert "Morale lost" in text(card)
    assert (await whole_text(card)).count("🏹") == 60


@pytest.mark.slow
@pytest.mark.parametrize(("game", "gear"), [("deadwars", "dual bow"), ("persia", "ranged 999hp")])
async def test_sixty_against_sixty(club, game, gear):
    for letter in "AB":
        roster = crowd(letter, gear).replace(", ", "\n")
        await club.ok(club.ann, "warband import", name=letter * 40, text=roster, game=game)
    await club.ok(club.ann, "battle start", mode="remote", warband="A" * 40, enemy="B" * 40)
    status = await club.ok(club.ann, "status")
    status = await whole_text(await club.press(club.ann, status, "Details"))
    assert all(f"{letter}{n} " in status for letter in "AB" for n in range(1, 61))
    assert "x59" in await whole_text(await club.ok(club.ann, "warband show", name="A" * 40))
    await whole_text(await club.ok(club.ann, "shoot", shooters="all", targets="all"))
    await whole_text(await club.ok(club.ann, "battle log"))


@pytest.mark.slow
async def test_standings_of_two_hundred_warbands_have_pages(club):
    await club.ok(club.ann, "campaign start", name="C" * 40)
    db = club.bot._serving[0]
    [campaign] = await campaigns.of(db, club.guild.id)
    sides = [
        Showing(
            Banner(f"{'*' * 37}{n // 2:03}", Member(n + 1, "_" * 32)), (Member(n + 1, "_" * 32),), 9
        )
        for n in range(200)
    ]
    summaries = [
        Summary("2026-01-01", (sides[n % 200], sides[(n + 1) % 200]), 0) for n in range(10_000)
    ]
    await db.write(
        *(
            results.restore(club.guild.id, Result(campaign.id, n, None, False, s))
            for n, s in enumerate(summaries, 1)
        )
    )
    card = await club.ok(club.ann, "campaign standings")
    assert "10000 results · page 1 of 14" in await whole_text(card)
    assert "Next page" in labels(card)
    last = await whole_text(await club.ok(club.ann, "campaign standings", page=14))
    assert last.count("Played 100") == 5
    assert "page 1 of 1000" in await whole_text(await club.ok(club.ann, "campaign history"))


def cards(most_repeats, most_lines):
    line = st.builds(
        str.__mul__, st.text("a*😀", min_size=1, max_size=4), st.integers(1, most_repeats)
    )
    few = st.lists(line | line.map(Strong), max_size=4)
    lines = st.builds(list.__mul__, few, st.integers(1, most_lines))
    return st.builds(
        Card, line, lines, st.lists(st.builds(Section, line, lines), max_size=14), line
    )


@covers("cut", "whole", "whole, with sections")
@settings(max_examples=60)
@given(cards(900, 40) | cards(30, 4))
def test_any_card_fits_and_says_if_it_was_cut(card):
    embed, cut = paint(card)
    assert_fits(embed)
    # A section with no lines is never shown, and a long one runs on in fields with a blank name.
    whole = replace(card, sections=[section for section in card.sections if section.lines])
    shown = embed_text(embed).replace("\u200b", "")
    assert cut == (shown.split() != whole.text.split())
    met("cut" if cut else "whole")
    met("whole, with sections", not cut and embed.fields)
