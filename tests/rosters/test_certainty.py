"""What is saved unasked, and what isn't."""

import json
from pathlib import Path

import pytest

from tests.rosters.reading import doubted, read, shown, summary

AWKWARD = json.loads((Path(__file__).parent / "samples/awkward.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", AWKWARD.values(), ids=AWKWARD)
def test_an_awkward_list_is_right_as_first_shown(case):
    gear = [" ".join(recruit.gear) for recruit in shown(case["text"]).recruits]
    assert sorted(gear) == sorted(case["gear"])


@pytest.mark.parametrize(
    "text",
    [
        "Kapitän: zwei Säbel, Rüstung; 3 Matrosen mit Musketen",
        "3 Matrosen mit Musketen",
        "4 Bogenschützen",
        "3 archers\n4 matelots avec mousquets",
        "Pierre (épée, bouclier)",
        "Name;Anzahl;Waffe\nHans;2;Bogen",
        "Name,Gear\nHans,Armbrust",
        "3 лучника",
    ],
)
def test_another_language_is_never_saved_as_hand_weapons(text):
    assert doubted(text).recruits


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Jones, Smith", "may not be a figure"),
        ("Goblin King\nAl: bow", "may not be a figure"),
        ("Al: bow\n\n3 spears", "may not be a figure"),
        ("Al: sword, lasgun", '"lasgun" could be gear'),
        ("Al: sword or axe", "offers a choice"),
        ("Al: axe\nSpecial rules: Shield bash", "could be one"),
        ("Al: axe, skills: shield bash", "could hold gear"),
        ("Al: axe\nI also have a bear that I painted", "could be one"),
        ("Al: axe (attached to Pikemen)", "other figures"),
        ("Archers: bow", "how many"),
        ("Ulla and Brom: bow", "several figures"),
        ("We had 3 archers", "could be one"),
        ("Al (axe", "never closed"),
        ("A" * 41 + ": axe", "40 characters"),
        ("Jones: axe, notes: " + "long " * 201, "1,000 characters"),
        ("Reaver (25)", "cost or a count"),
        ("Name,Gear,Size\nAl,axe,big", "could hold gear or counts"),
        ("Name,Gear\nAl,axe\nLeft Flank,", "may not be a figure"),
        ("Al,bow\nName,Gear\nBo,axe", "above the header"),
        ("Name,Qty,Count\nAl,1,2", "both be the count"),
    ],
)
def test_a_guess_is_never_saved_unasked(text, why):
    assert any(why in doubt.why for doubt in doubted(text).doubts)


def test_a_row_is_not_cut_at_a_comma_inside_brackets():
    assert read("Name,Gear,Shield\nAl,spear (bow, mail),yes") == "Al=armour bow long shield"


def test_a_list_with_no_sure_figure_can_still_be_answered():
    text = "My force is led by old Tam who was a poacher"
    assert doubted(text).recruits == ()
    assert summary(shown(text, answer="figures")).startswith("My force")
