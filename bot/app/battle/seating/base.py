"""The questions that every kind of battle answers, with the answers that most of them give."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.app.core.questions import Question
from bot.app.core.registry import COMMANDS
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.battle import status
from bot.present.battle.ending import aftermath
from bot.present.battle.report import Report
from bot.present.battle.story import Played, verdict
from bot.present.card import Button, Call, Card, Moment, Section
from bot.store.log import Entry
from bot.store.records import Battle, Player
from bot.store.requests import BOTH
from rules.errors import Refusal
from rules.games import AnyAction, State
from rules.skirmish import SIDES, Action, Event, Finish, opponent
from rules.table.orders import Briefing

UNDO = Button("Undo", Call("undo"))
# These outlive a revision: both sides press Ready, and a turn that seemed cut short may be saved.
_LASTING = ("ready", "continue")


class Seating(ABC):
    """Who may do what in one battle, as it stands. A check refuses, or else returns nothing."""

    # Why nobody may enter dice, unless they may.
    no_dice = ""
    # Marks its actions in the log, so that a check of the export holds them to that too.
    contested = False
    # The two sides are rivals, and what the rules don't allow needs the other's consent.
    by_consent = False
    # Whoever must act next is told what they missed.
    recaps = False
    # How it ends if it gives way to another while it is running.
    left_as: Literal["abandoned", "scene"] = "abandoned"

    def __init__(self, battle: Battle) -> None:
        self.battle, self.game = battle, GAMES[battle.state.game]

    @staticmethod
    @abstractmethod
    def fits(battle: Battle) -> bool:
        """Whether the battle is of this kind, given that it is of none before it in `KINDS`."""

    # Acting

    def allowed(self, request: Request, action: AnyAction, dice: str | None) -> AnyAction:
        """The action as this person may take it, with any dice that they entered."""
        self.check_seated(request)
        self.check_side(request, action.owner(self.battle.state))
        if dice is not None and self.no_dice:
            raise Refusal(self.no_dice, "entered-dice")
        return action

    def check_seated(self, request: Request) -> None:
        if self.battle.sides_of(request.user.id) or request.moderator:
            return
        buttons = [Button("Join the battle", Call("battle join"))]
        if "quick" in COMMANDS[request.call.command].options and not request.call.at:
            buttons.insert(0, Button("Quick roll", request.call.but(quick=True), "primary"))
        only = "Only this battle's players, and members with Manage Messages, can change it."
        raise Question(only, *buttons, key="not-seated")

    @abstractmethod
    def check_side(self, request: Request, side: int | None) -> None:
        """Refuse someone who may not act for this side. With None, the action is either side's."""

    def check_directs(self, request: Request) -> None:
        """Refuse someone who may not undo or end it, even with consent."""
        self.check_seated(request)

    def check_can_end(self, request: Request) -> None:
        self.check_directs(request)

    def must_agree(self, request: Request) -> int | None:
        """The side whose consent this person still needs, for anything that takes consent."""
        return None

    def must_agree_to_drop(self, request: Request) -> int | None:
        """The side, or BOTH, whose consent they need to abandon it or undo a counted result."""
        return self.must_agree(request)

    def must_agree_to_play(self, request: Request, action: AnyAction) -> int | None:
        """The side, or BOTH, whose consent they still need for this action."""
        if not action.needs_consent:
            return None
        abandons = isinstance(action, Finish) and action.outcome.how == "abandoned"
        return self.must_agree_to_drop(request) if abandons else self.must_agree(request)

    def check_can_undo(self, request: Request, author: Player) -> None:
        """Refuse someone who may not take back this player's action, even with consent."""
        return

    def must_agree_to_undo(self, request: Request) -> int | None:
        """The side, or BOTH, whose consent they need to undo what isn't theirs alone."""
        battle, mine = self.battle, self.battle.sides_of(request.user.id)
        decided = battle.at_stake and not battle.running
        if decided and mine and opponent(mine[0]) in battle.vacant and not request.approver:
            return opponent(mine[0])  # their result outlasts them, so only a moderator can answer
        return self.must_agree_to_drop(request) if battle.counted else self.must_agree(request)

    def answers_for(self, author: Player, side: int) -> Player | None:
        """The one player of that side who must allow the undo of this one's action, if any."""
        return None

    def leaves_alone(self, request: Request, entry: Entry, since: State) -> bool:
        """Whether a button for the next step, offered in an earlier state, outlives this entry."""
        return isinstance(entry.action, Action) and entry.action.aside

    def may_force(self, request: Request) -> bool:
        return True

    def own_figures(self, request: Request, side: int) -> tuple[frozenset[str] | None, bool]:
        """This person's figures, or None for the whole side; and if they may order others."""
        return None, False

    def own_bands(self, request: Request) -> tuple[int, ...]:
        return self.battle.sides_of(request.user.id)

    def acting_bands(self, request: Request) -> tuple[int, ...]:
        """Among allies, the bands that `all` means for this person. Otherwise none."""
        return ()

    def check_has_orders(self, request: Request, side: int) -> None:
        """Refuse someone who has nothing to plan for this side."""
        self.check_side(request, side)

    @property
    def lull(self) -> str:
        """Why nobody can fight just now, if nobody can."""
        return ""

    @property
    def computer_due(self) -> bool:
        """Whether it waits for the computer, which then answers without being asked."""
        return False

    def next_briefing(self) -> Briefing | None:
        """What the computer now has to say, if it plays by giving orders."""
        return None

    def refuse_if_over(self) -> None:
        if outcome := self.battle.state.outcome:
            ways = "It is closed, and" if self.battle.closed else "/undo reopens it, and"
            over = f"This battle is over. {verdict(outcome, self.battle.state)}."
            raise Refusal(f"{over}\n{ways} /battle start begins another.", "over")

    @property
    def in_the_way(self) -> str:
        """What to tell someone who would start another battle while it runs."""
        return (
            f"{' v '.join(self.battle.state.sides)} is already running here. "
            "Finish it with /battle end, or start yours in a thread."
        )

    # Joining

    def way_in(self, request: Request) -> Call | None:
        """What /battle join stands for, where people don't join by taking a side."""
        return None

    def seat_for(self, wanted: int | None) -> int | None:
        """The side that a newcomer would take, if there is no need to ask them."""
        return next(iter(self.battle.vacant), None) if wanted is None else wanted

    def must_admit(self, side: int) -> int | None:
        """The side, or BOTH, whose consent a newcomer to this side needs."""
        if side in self.battle.vacant:
            return None
        return BOTH if self.battle.at_stake else side if self.by_consent else None

    def reseated(self) -> list[Player]:
        """The seats that its latest actions have changed."""
        return []

    # Cards

    def awaited(self) -> list[Player]:
        return [p for side in self.battle.state.waiting_on for p in self.battle.seated(side)]

    def to_mention(self, before: Battle, presser: int) -> list[Player]:
        """Those to tell that it is now their turn."""
        return []

    @property
    def title(self) -> str:
        """What it is called in a list of games."""
        return " v ".join(self.battle.state.sides)

    def opponents(self, user: int) -> list[Player]:
        """The people whom this player is playing against."""
        mine = self.battle.sides_of(user)
        return [p for p in self.battle.players if {*p.sides} - {*mine} and not p.level]

    def seats(self) -> list[str]:
        players = [[player.name for player in self.battle.seated(side)] for side in SIDES]
        return status.seat_lines(self.battle.state.sides, players, self.battle.practice)

    def with_roles(self, card: Card) -> Card:
        """Add people's names to the card's data, which the state knows only by number."""
        if "figures" not in card.data:
            return card
        owners, data = self.owners(), {**card.data, "gm": None}

        def owned(figure: Mapping[str, object]) -> Mapping[str, object]:
            name = owners.get(str(figure.get("label")))
            return {**figure, "owner": name} if name else figure

        for key, value in card.data.items() if owners else ():
            if key in ("figures", "attackers", "defenders") and isinstance(value, list):
                data[key] = list(map(owned, value))
            elif key == "figure" and isinstance(value, dict):
                data[key] = owned(value)
        return replace(card, data=data)

    def owners(self) -> dict[str, str]:
        """The name of each figure's own player, by label, where a side has several."""
        return {}

    def shortened(self, report: Report, played: Sequence[Played], before: State) -> Card | None:
        """The brief card of these actions, if their report is too long to give in full."""
        return None

    @abstractmethod
    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        """Add whose phase it is, and what to press next. `offered` follows from the last action."""

    def with_choices(self, card: Card, events: Sequence[Event]) -> Card:
        """Add what these events leave for a person to choose."""
        menus, at = self.game.choice_menus(self.choosers(), events), Moment(self.battle.id)
        menus = [replace(menu, call=replace(menu.call, at=at)) for menu in menus]
        return replace(card, menus=[*card.menus, *menus])

    def choosers(self) -> State:
        """The state, with only the figures whose choices people make."""
        return self.battle.state

    def between_rolls(self) -> list[Button]:
        """What else to offer on /status, and after a typed /next."""
        return []

    def at_a_glance(self, card: Card) -> Card:
        """Add anything that only /status shows."""
        return card

    @property
    def reviewable(self) -> bool:
        """Whether the computer can give an opinion of it."""
        return False

    def summary(self) -> list[Section]:
        """What it came to, once it is over."""
        return aftermath(self.battle.state)

    def after_the_end(self) -> list[Button]:
        """Buttons that still work once it is closed."""
        return []

    def for_now(self, buttons: Sequence[Button]) -> list[Button]:
        """The buttons, tied to this revision so that a stale or repeated press is refused."""
        return pinned(buttons, Moment(self.battle.id, self.battle.revision))


def pinned(buttons: Sequence[Button], at: Moment) -> list[Button]:
    """The buttons, tied to a battle."""
    lasting = Moment(at.battle)
    return [
        replace(b, call=replace(b.call, at=lasting if b.call.command in _LASTING else at))
        for b in buttons
    ]
