"""A battle against the computer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.battle.seating.base import Seating
from bot.app.battle.seating.remote import Remote
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.present.card import Button, Call, Card, Moment
from bot.present.house import written
from bot.store.records import Battle, Player
from rules.computer import LEVELS
from rules.errors import Refusal
from rules.games import AnyAction, State
from rules.skirmish import Forceable, opponent

PLAY = Button("Play the referee", Call("play-the-referee"), "primary")
FIGHT_A_WAR = Button("Fight a war", Call("war"))


def computer_seat(level: str, side: int = 1) -> Player:
    return Player(2, None, f"Referee ({level})", (side,), "computer", level)


class AgainstComputer(Seating):
    """The computer has the second seat, and nobody can take or share it."""

    @property
    def its_side(self) -> int:
        return next(player.sides[0] for player in self.battle.players if player.level)

    def seat_for(self, wanted: int | None) -> int | None:
        if wanted == self.its_side:
            raise Refusal(f"{self._plays}. Nobody else can take its seat.", "not-yours")
        return opponent(self.its_side)

    def must_admit(self, side: int) -> int | None:
        return None if self.battle.vacant else side

    @property
    def title(self) -> str:
        return f"{super().title} · {self.battle.seated(self.its_side)[0].name}"

    @property
    def _plays(self) -> str:
        return f"The referee plays {self.battle.state.sides[self.its_side]}"


class Solo(AgainstComputer, Remote):
    """Nothing needs consent, and nobody acts for the computer's side, not even a moderator."""

    no_dice = "Against the computer the referee throws all the dice, so leave out dice."

    @staticmethod
    def fits(battle: Battle) -> bool:
        return Remote.fits(battle) and battle.computer is not None

    def allowed(self, request: Request, action: AnyAction, dice: str | None) -> AnyAction:
        """The action, unless it is the computer's. Even force must not reach its figures."""
        action, state = super().allowed(request, action, dice), self.battle.state
        if isinstance(action, Forceable):
            for side in {state.figure(who).side for who in action.actors} or {state.active}:
                self._keep_off(side)
        return action

    def check_side(self, request: Request, side: int | None) -> None:
        self._keep_off(side)

    @property
    def computer_due(self) -> bool:
        return self.its_side in self.battle.state.waiting_on

    def next_steps(self) -> list[Button]:
        return [self._resume()] if self.computer_due else super().next_steps()

    def choosers(self) -> State:
        return replace(
            self.battle.state, figures=tuple(self.battle.state.roster(opponent(self.its_side)))
        )

    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        card, first = super().in_play(card, offered, undo), self._rung == 0
        lesson = self.game.lesson(self.battle.state) if first and not self.computer_due else ""
        if not lesson:
            return card
        *others, now = card.sections  # a heading of its own would take it past a phone's screen
        return replace(card, sections=[*others, replace(now, lines=[*now.lines, f"Tip: {lesson}"])])

    def after_the_end(self) -> list[Button]:
        if (level := self._level) not in LEVELS:
            return []
        again = Call("play-again", {"battle": self.battle.id, "level": level})
        onward = {
            harder: again.but(level=harder) for harder in LEVELS[LEVELS.index(level) + 1 :][:1]
        }
        if self._rung is not None:
            house = written(self.battle.state.house.changed())
            climb = Call(
                "play-rung", {"game": self.game.name, "rung": self._rung + 1, "house": house}
            )
            onward = {rung.level: climb for rung in self.game.ladder[self._rung + 1 :][:1]}
        next_ = [Button(f"Next level: {to}", call, "primary") for to, call in onward.items()]
        return [Button("Rematch", again, "primary"), *(next_ or [FIGHT_A_WAR])]

    @property
    def _level(self) -> str | None:
        return self.battle.seated(self.its_side)[0].level

    @property
    def _rung(self) -> int | None:
        """Its place on the ladder, if it is one of those battles."""
        state, ladder = self.battle.state, self.game.ladder
        this = self._level, state.scenario, state.sides, self.game.field_name(state)
        usual = state.last_turn == self.game.scenarios[state.scenario].turns
        return next((n for n, rung in enumerate(ladder) if usual and rung == this), None)

    def _keep_off(self, side: int | None) -> None:
        if side != self.its_side:
            return
        plays, key = self._plays, "not-yours"
        if self.computer_due:
            raise Question(f"{plays}, and has yet to finish its turn.", self._resume(), key=key)
        raise Refusal(f"{plays}. Nobody else can act for them or take their seat.", key)

    def _resume(self) -> Button:
        return Button("Continue", Call("continue", at=Moment(self.battle.id)), "primary")
