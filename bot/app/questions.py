"""Refusals that offer a way forward."""

from collections.abc import Sequence

from bot.present.card import Button
from rules.errors import Refusal


class Question(Refusal):
    """Nothing happens until the player picks one of these buttons."""

    def __init__(self, message: str, *buttons: Button) -> None:
        super().__init__(message)
        self.buttons: Sequence[Button] = buttons
