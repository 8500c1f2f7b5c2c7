"""A battle for which the referee is the table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.battle import clock
from bot.app.battle.seating.base import Seating
from bot.app.core.request import Request
from bot.present.battle import brief, status
from bot.present.battle.report import Report
from bot.present.battle.story import Played
from bot.present.card import Button, Call, Card, Moment
from bot.present.english import listed
from bot.store.records import Battle, Player, timestamp
from rules import standing
from rules.alliance import side_of
from rules.errors import Illegal
from rules.games import State


class Remote(Seating):
    """Each acts for their own side or a deserted one, and a moderator with no seat for either.

    By itself this is practice: one person has both sides, or the other's players have gone.
    """

    recaps = True

    @staticmethod
    def fits(battle: Battle) -> bool:
        return battle.state.mode == "remote"

    def check_side(self, request: Request, side: int | None) -> None:
        battle, state = self.battle, self.battle.state
        mine = battle.sides_of(request.user.id)
        if side is None or side in (*mine, *battle.vacant) or not mine:
            return
        names = listed([player.name for player in battle.seated(side)], "or")
        turn = f" {self.game.narrator.phase(state)}." if side in state.waiting_on else ""
        raise Illegal(f"That is for {names}, who plays {state.sides[side]}.{turn}", "not-yours")

    def must_admit(self, side: int) -> int | None:
        """Nobody, for the free seat of a practice game, unless play for a campaign has begun."""
        return None if self.battle.practice and self.battle.live == 1 else super().must_admit(side)

    def with_roles(self, card: Card) -> Card:
        if not (self.battle.clock and "figures" in card.data):
            return super().with_roles(card)
        deadline = timestamp(self.battle.clock.deadline) if self.battle.running else None
        return super().with_roles(replace(card, data={**card.data, "deadline": deadline}))

    def to_mention(self, before: Battle, presser: int) -> list[Player]:
        was, now = before.state, self.battle.state
        moved_on = (was.turn, was.phase) != (now.turn, now.phase)
        alone_now = len(now.waiting_on) < len(was.waiting_on)
        sides = [s for s in now.waiting_on if moved_on or alone_now or s not in was.waiting_on]
        players = [p for side in sides for p in self.battle.seated(side) if not p.level]
        return [] if any(player.user_id == presser for player in players) else players

    def shortened(self, report: Report, played: Sequence[Played], before: State) -> Card | None:
        state, narrator = self.battle.state, self.game.narrator
        if brief.fits(report, state, beside_a_map=self.game.has_board(state)):
            return None
        return report.brief([line for one in played for line in brief.summary(narrator, one)])

    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        state, narrator = self.battle.state, self.game.narrator
        deadline = self.battle.clock.deadline if self.battle.clock else None
        card = status.with_phase(card, narrator, state, [p.name for p in self.awaited()], deadline)
        files, diagram = narrator.picture(state, close_up=True)
        buttons = self.for_now([*self.next_steps(), *undo])
        return replace(card, buttons=buttons, files=files, diagram=diagram)

    def at_a_glance(self, card: Card) -> Card:
        battle = self.battle
        if not (battle.running and battle.firing):
            return card
        firing = [battle.state.bands[band] for band in battle.firing]
        sides = dict.fromkeys(battle.state.sides[side_of(band)] for band in battle.firing)
        stop = Call("battle standing", {"fire": False}, at=Moment(battle.id))
        buttons = [Button(f"Hold fire: {side}", stop.but(side=side)) for side in sides]
        lines = [*card.lines, f"Firing at will: {listed(firing)}."]
        return replace(card, lines=lines, buttons=[*card.buttons, *buttons])

    @property
    def reviewable(self) -> bool:
        outcome = self.battle.state.outcome
        return outcome is not None and outcome.how != "abandoned"

    def next_steps(self) -> list[Button]:
        """What the side to act can do as a whole, and then what spares the players a wait."""
        state, buttons = self.battle.state, self.game.next_steps(self.battle.state)
        shooting = self.game.has_board(state) and standing.volley_due(state)
        if shooting and (state.alliance or state.active not in self.battle.firing):
            order = {"fire": True, "side": state.sides[state.active]}
            buttons.append(Button("Fire at will", Call("battle standing", order)))
        if clock.forfeited(self.battle):
            buttons.append(Button("Claim the win", Call("claim-win"), "danger"))
        return buttons
