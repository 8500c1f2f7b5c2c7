"""A battle against the computer at a real table."""

from dataclasses import replace

from bot.app.battle import table_steps
from bot.app.battle.seating.solo import FIGHT_A_WAR, AgainstComputer
from bot.app.battle.seating.table import Table
from bot.present.battle import scenarios, table_orders
from bot.present.card import Button, Call, Card, Menu, Section
from bot.store.records import Battle
from rules.computer.table import next_briefing, standing_briefing
from rules.table.orders import Briefing, TableOrder


class SoloTable(AgainstComputer, Table):
    """The computer can't see the table, so the player moves and rolls for it, as it orders."""

    @staticmethod
    def fits(battle: Battle) -> bool:
        return Table.fits(battle) and battle.computer is not None

    @property
    def briefing(self) -> Briefing | None:
        return standing_briefing(self.battle.state, self.its_side)

    @property
    def level(self) -> str:
        return str(self.battle.seated(self.its_side)[0].level)

    def next_briefing(self) -> Briefing | None:
        return next_briefing(self.battle.state, self.its_side, self.level)

    def standing_orders(self) -> list[TableOrder]:
        """Its orders, less any figures that have fallen since."""
        standing = {figure.label for figure in self.battle.state.living(self.its_side)}
        return [
            replace(order, figures=figures)
            for order in (self.briefing and self.briefing.orders) or ()
            if (figures := tuple(label for label in order.figures if label in standing))
        ]

    def next_steps(self) -> tuple[list[Button], list[Menu]]:
        briefing, end = self.briefing, table_steps.end_phase(self.battle.state)
        if briefing is None:
            return super().next_steps()
        at = {"at": table_steps.moment((*briefing.moment, len(briefing.answers)))}
        if briefing.query:
            yes, no = (Call("answer-referee", {**at, "yes": yes}) for yes in (True, False))
            return [Button("Yes", yes, "primary"), Button("No", no, "primary"), end], []
        if briefing.orders and all(order.is_exact for order in briefing.orders):
            # Only the player can see whether a target is in cover.
            state = self.battle.state
            aimed = self.game.has_cover(state) and self.game.customs.shooters(state)
            shoot = [table_steps.SHOOT] if aimed else []
            return [Button("Carry them out", Call("carry-out", at)), *shoot, end], []
        return super().next_steps()

    def now(self) -> list[Section]:
        return [*super().now(), *self.orders()]

    def orders(self) -> list[Section]:
        state, briefing = self.battle.state, self.briefing
        if briefing is None:
            return []
        if briefing.query:
            return [Section("The referee asks", [table_orders.question(briefing.query, state)])]
        lines = [x for one in self.standing_orders() for x in table_orders.order_lines(one, state)]
        return [Section("The referee's orders", lines or ["It has none in this phase."])]

    def between_rolls(self) -> list[Button]:
        return []

    def seats(self) -> list[str]:
        if not self.battle.running:
            return super().seats()
        # Its orders suppose that table, which a scenario about ground already asks for.
        table = self.game.ranges and not scenarios.details(self.battle.state)
        return [*super().seats(), *([scenarios.TABLE] if table else []), table_orders.HOW_TO_OBEY]

    def with_roles(self, card: Card) -> Card:
        if "figures" not in card.data:
            return card
        state, query = self.battle.state, self.briefing and self.briefing.query
        data = {
            "orders": [
                {"figures": order.figures, "text": table_orders.order_text(order, state)}
                for order in self.standing_orders()
            ],
            "question": table_orders.question(query, state) if query else None,
            "temperament": None if self.battle.running else state.notes.temperament,
        }
        return super().with_roles(replace(card, data={**card.data, **data}))

    def summary(self) -> list[Section]:
        temperament = self.battle.state.notes.temperament
        how = table_orders.TEMPERAMENTS.get(temperament, "")
        return [*super().summary(), Section(f"The referee was {temperament}", [how])]

    def after_the_end(self) -> list[Button]:
        again = Call("play-again", {"battle": self.battle.id, "level": self.level})
        return [Button("Rematch", again, "primary"), FIGHT_A_WAR]
