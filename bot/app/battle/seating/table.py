"""A battle at a real table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.battle import table_steps
from bot.app.battle.seating.base import Seating, pinned
from bot.app.core.request import Request
from bot.present.battle import brief
from bot.present.battle.report import Report
from bot.present.battle.story import Played
from bot.present.card import Button, Card, Menu, Moment, Section
from bot.store.records import Battle
from rules.games import State
from rules.skirmish import Fight

# In lines. One that takes more is told in brief, as several are.
LONGEST_FIGHT = 22


class Table(Seating):
    """The players can see each other's hands, so any of them may do anything, with any dice."""

    @staticmethod
    def fits(battle: Battle) -> bool:
        return battle.state.mode == "table"

    def check_side(self, request: Request, side: int | None) -> None:
        """Let either side through, since one phone often runs both."""

    def must_admit(self, side: int) -> int | None:
        return None

    def shortened(self, report: Report, played: Sequence[Played], before: State) -> Card | None:
        events = [event for one in played for event in one.events]
        fights = sum(isinstance(event, Fight) for event in events)
        if not fights or (fights == 1 and len(report.lines) <= LONGEST_FIGHT):
            return None
        return report.brief(brief.fight_by_fight(self.game.narrator, events, self.battle.state))

    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        phase, at = self.game.narrator.phase(self.battle.state), Moment(self.battle.id)
        footer = card.footer if phase in (card.title, *card.lines) else f"{phase} · {card.footer}"
        steps, menus = self.next_steps()
        others = (replace(one, style="secondary", spare=2) for one in offered if one not in steps)
        asides = table_steps.asides(self.battle.state)
        lasting = [replace(steps[0], style="primary"), *steps[1:], *others, *asides]
        return replace(
            card,
            sections=[*card.sections, *self.now()],
            footer=footer,
            buttons=[*pinned(lasting, at), *self.for_now(undo)],
            menus=[replace(menu, call=replace(menu.call, at=at)) for menu in menus],
        )

    def next_steps(self) -> tuple[list[Button], list[Menu]]:
        state = self.battle.state
        return table_steps.buttons(self.game, state), table_steps.menus(self.game, state)

    def now(self) -> list[Section]:
        return table_steps.sections(self.game, self.battle.state)

    def orders(self) -> list[Section]:
        """What the computer has told its figures to do, if it has any."""
        return []

    def between_rolls(self) -> list[Button]:
        state = self.battle.state
        due = [] if self.next_steps()[1] else self.game.customs.due(state)
        return table_steps.melee_buttons(due, state)
