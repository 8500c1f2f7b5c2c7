"""Rosters written as tables, and exported as one."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.names import fold, is_blank, tidy
from bot.rosters.export import roster_csv
from bot.rosters.reader import read_file, read_text
from rules.errors import Ambiguous, OtherGame, OverLimit, Unreadable
from rules.muster import Recruit
from tests.rosters.reading import read, summary

CREW = (Recruit("Al", ("2h", "armour")), Recruit("Bo 1", ("bow",)), Recruit("Bo 2", ("bow",)))


@pytest.mark.parametrize(
    "table",
    [
        "Name,Qty,Weapon,Armour\nAl,1,great axe,yes\nBo,2,bow,no",
        "ARMORED?;WEAPON;COUNT;NAME\nx;great axe;;Al\n-;bow;2,0;Bo\n;;;",
        "sep=;\rName;Qty;Gear\rAl;1;2h, mail\rBo;2E+00;bow",
        'Name, Qty, Gear\n Al , one, "2h,\nmail"\nBo, x2, bow',
        "Name\tQty\tWeapon 1\tWeapon 2\tArmour (Y/N)\nAl\t1\t2h\t-\t1\nBo\t２\tbow\t\t0",
        "| Name | Qty | Weapon | Armour |\n|:--|--:|---|---|\n| **Al** | 1 | 2h | ✓ |\n|Bo|2|bow||",
        "Name  Qty  Weapon     Armour\nAl         great axe  light\nBo    2    bow",
        "#,Name,Qty,Gear\n1,Al,1,2h mail\n2,Bo,2,bow",
        "#,Name,Gear\n1,Al,2h mail\n2,Bo x2,bow",
        "Figure,Count,2H,Bow,Armour\nAl,1,TRUE,FALSE,chain\nBo,2,FALSE,TRUE,none",
        "Pirate,Weapon,Extras\nAl,2h,mail\n2 Bo,bow,",
        "Name,Weapon\nAl,2h,mail\nBo 1-2,bow",
        "Name\nAl (2h mail)\n2x Bo: bow",
    ],
)
def test_ways_to_write_a_table(table):
    assert read_text(table, "deadwars").recruits == CREW


def test_what_is_not_a_figure_is_skipped_aloud():
    table = "My crew,,\nName,Qty,Gear,Cost\nAl,1,2h mail,9\nCy,0,axe\nBo,2,bow,5\nTotal,3,,19"
    roster = read_text(table, "deadwars")
    assert roster.recruits == CREW
    assert roster.skipped == ("My crew", "Cy, 0, axe", "Total, 3, 19", 'Column "Cost"')


def test_a_hash_column_with_repeats_is_counts():
    assert len(read_text("#,Name\n1,Al\n3,Bo\n1,Cy", "deadwars").recruits) == 5


def test_a_type_column_can_name_a_trade():
    (recruit,) = read_text("Name,Type\nAl,Archer", "deadwars").recruits
    assert recruit == Recruit("Al", ("bow",), notes="Archer")


def test_persia_columns():
    table = "Name,HP,Weapon,Armour,Flying\nRoc,6,heavy,no,yes\nThief,,sword,light,"
    assert read_text(table, "persia").recruits == (
        Recruit("Roc", ("flying", "heavy"), 6),
        Recruit("Thief", ("armour",)),
    )


@pytest.mark.parametrize(
    ("table", "error", "message"),
    [
        ("Name,Qty\nAl,1\nBo,lots", Ambiguous, 'Line 3: The Qty column has "lots"'),
        ("Name;Qty\nAl;1,5", Unreadable, "Line 2: .*whole number"),
        ("Name;Qty\nAl;1.000", Unreadable, "Line 2: .*whole number"),
        ("Unit,Models\nAl,1\nBo,n/a", Ambiguous, 'Line 3: The Models column has "n/a"'),
        ("Name,Qty\nAl,61", OverLimit, "Line 2: .*60"),
        ("Name,Shield\nAl,maybe", Ambiguous, "Line 2: .*yes or no"),
        ("Name,Weapon,Shield\nAl,axe,hook,no", Ambiguous, "Line 2: "),
        ("Name,Weapon\nAl,axe\n,shield", Ambiguous, "Line 3: .*could be one"),
        ("#,Name\n1,Al\n3,Bo", Ambiguous, "Line 1: .*row numbers or counts"),
        ("Name,Qty,Count\nAl,1,2", Ambiguous, "Line 1: .*both be the count"),
        ('Name,Gear\nAl,"axe\nBo,bow', Unreadable, "Line 2: .*never closed"),
        ("Name  Armour  Shield\nAlfonso  x", Ambiguous, "Line 2: .*line up"),
        ("Name,Gear\nAl,chariot", OtherGame, "Line 2: .*Persia"),
        ("Name,Gear", Unreadable, "no figures"),
    ],
)
def test_refusals_give_the_line_and_the_cause(table, error, message):
    with pytest.raises(error, match=message):
        read_text(table, "deadwars")


AWKWARD = [
    *("=1+1", "+1", "-", "---", "@everyone", "'quoted", "'=1", "a;=1", '"a", b', "**Al**", "```"),
    *("Total", "Name", "3 Kings", "Al x2", "Archer", "Armoured Al", "War chariot", "My army"),
    *("007", "none", "sep=;", "a|b", "Al (bow", "Néfer"),
]
TEXTS = st.sampled_from(AWKWARD) | st.text(max_size=40).map(tidy)
NAMES = TEXTS.filter(lambda name: fold(name) and not is_blank(name))
DEADWARS_GEAR = st.sets(
    st.sampled_from(["dual", "2h", "long", "shield", "armour", "bow", "sling", "missile"])
)
PERSIA_GEAR = st.builds(
    set.union,
    st.sets(st.sampled_from(["shield", "armour", "chariot", "flying", "army", "hero"])),
    st.sampled_from([set(), {"unarmed"}, {"light", "ranged"}, {"heavy", "spear"}, {"improvised"}]),
)


@st.composite
def recruits(draw, game):
    gear = draw(DEADWARS_GEAR if game == "deadwars" else PERSIA_GEAR)
    stated = game == "persia" and ("army" in gear or draw(st.booleans()))
    health = draw(st.integers(1, 999)) if stated else None
    return Recruit(draw(NAMES), tuple(sorted(gear)), health, draw(TEXTS))


@pytest.mark.parametrize("game", ["deadwars", "persia"])
@settings(derandomize=True, max_examples=150, deadline=None)
@given(data=st.data())
def test_an_export_imports_back_unchanged(game, data):
    band = data.draw(st.lists(recruits(game), min_size=1, unique_by=lambda r: fold(r.name)))
    roster = read_file("band.csv", roster_csv(band, game), game)
    assert roster.recruits == tuple(band)
    assert roster.unknown == roster.skipped == roster.corrections == ()


@pytest.mark.parametrize("game", ["deadwars", "persia"])
@pytest.mark.parametrize("delimiter", ",;")
def test_awkward_names_survive_and_none_is_a_formula(game, delimiter):
    band = tuple(Recruit(name, notes=name) for name in AWKWARD)
    data = roster_csv(band, game)
    assert read_file("band.csv", data, game).recruits == band
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if re.match(r"\s*[=+\-@]", cell)]


@pytest.mark.parametrize(
    ("table", "expected", "skipped"),
    [
        ("Unit,Models,Wargear\nRaider,4,spear\nBoss,1,axe", "4 Raider=long; Boss=", ()),
        ("Unit,Models\nRaider,4\nBoss,1", "4 Raider=; Boss=", ()),
        ("Models,Gear\nRaider,spear", "Raider=long", ()),
        ("Model,Weapon 1,Weapon 2,Armour\nUlla,sword,axe,yes", "Ulla=armour dual", ()),
        ("Model,Weapon 1\nUlla [25pts],bow (10)", "Ulla=bow", ()),
        ("Name,Gear\nHEROES,\nUlla,bow\nGold,12", "Ulla=bow", ("HEROES", "Gold, 12")),
        (
            "Fen Wardens,2026-03-14\n\nName,Gear,Cost\nUlla,spear,30",
            "Ulla=long",
            ("Fen Wardens,2026-03-14", 'Column "Cost"'),
        ),
    ],
)
def test_columns_and_rows_of_other_games_sheets(table, expected, skipped):
    roster = read_text(table, "deadwars")
    assert (summary(roster), roster.skipped) == (expected, skipped)


def test_a_hash_column_can_be_answered_for():
    assert read("#,Name\n1,Al\n3,Bo", answer="counts") == "Al=; 3 Bo="
    assert read("#,Name\n1,Al\n3,Bo", answer="list numbers") == "Al=; Bo="
