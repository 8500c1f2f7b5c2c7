import pytest

from bot.present.roll import roll_card
from rules.dice import EnteredDice
from rules.notation import roll
from rules.notation_reader import read_notation
from tests.support import text


def card_for(notation, faces):
    return roll_card(notation, "", roll(read_notation(notation), EnteredDice.read(faces)))


def test_every_die_is_shown_with_what_became_of_it():
    card = card_for("3d6r1!kh3 - d4", "1 6 2 3 5 4")
    assert card.title == "3d6r1!kh3 - d4 → 10"
    assert card.lines == ["3d6: 1→6!, (2), 3, 5 = 14", "d4: 4"]


def test_a_big_handful_is_counted_by_face():
    card = card_for("12d6 5+", "6 6 5 4 4 4 2 2 1 1 1 1")
    by_face, as_thrown = card.sections
    assert card.title == "12d6 5+ → 3 successes"
    assert by_face.lines == ["6s: 2 ✓", "5s: 1 ✓", "4s: 3", "3s: 0", "2s: 2", "1s: 4"]
    assert as_thrown.lines == ["6✓, 6✓, 5✓, 4, 4, 4, 2, 2, 1, 1", "1, 1"]


async def test_the_data_has_the_faces_and_total(table):
    data = (await table.ok("/roll d66 + 1")).data
    tens, units = data["dice"]
    assert data["total"] == 10 * tens + units + 1


async def test_limits_are_named(table):
    await table.refused("/roll 99999999d6", "1,000 dice")
    await table.refused("/roll 1d1!", "1,000 dice")
    await table.refused(f"/roll d6 label:{'a' * 201}", "200 characters")


@pytest.mark.parametrize("private", [True, False])
async def test_roll_again_keeps_the_label_and_privacy_over_a_restart(club, private):
    first = await club.ok(club.ann, "roll", dice="2D6 + 1", label="**loot** | 5%", private=private)
    await club.restart()
    again = await club.press(club.ann, first, "Roll again")
    assert first.ephemeral == again.ephemeral == private
    assert "**loot** | 5%" in text(again)
    assert "Rolled by Ann" in text(again)


async def test_the_largest_rolls_fit_discord(club):
    for dice in ("1000d1000", "1000d20 2+", "+".join(["11d6"] * 40), "*".join(["d999"] * 40)):
        card = await club.ok(club.ann, "roll", dice=dice, label="x" * 200)
        assert "→" in text(card) or card.attachments
