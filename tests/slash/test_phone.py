"""What a card gives up to fit a phone's screen."""

import pytest

from bot.present.card import Button, Call, Card, File, Section
from bot.slash.phone import SCREEN, fitted, height, rows

CHART = File("chart.png", bytes, "A chart.", spare=True)


@pytest.mark.parametrize(
    ("lines", "listed", "shown", "charts"),
    [(1, 4, 4, 1), (1, 20, 1, 1), (20, 4, 4, 0), (20, 20, 1, 0)],
)
def test_a_card_gives_up_no_more_than_it_must(lines, listed, shown, charts):
    roster = Section("Pirates", ["Jones"] * listed, brief=["Nobody is hurt."])
    card = fitted(Card("Status", ["A line"] * lines, [roster], files=[CHART]))
    assert (len(card.sections[0].lines), len(card.files)) == (shown, charts)
    assert height(card) <= SCREEN


def test_the_sparest_buttons_go_first_and_only_from_a_crowd():
    buttons = [Button(str(n), Call("help"), spare=max(n - 6, 0)) for n in range(9)]
    assert fitted(Card("", buttons=buttons)).buttons == buttons[:8]
    assert fitted(Card("", buttons=buttons[1:])).buttons == buttons[1:]


def test_buttons_break_before_a_phone_would_wrap_them_if_there_are_rows_to_spare():
    labels = ["Orders", "Fire all", "End phase", "Fire at will", "Undo", "Allies", "Details"]
    assert [len(labels[row]) for row in rows(labels, 5)] == [3, 3, 1]
    assert [len(labels[row]) for row in rows(labels, 2)] == [5, 2]
