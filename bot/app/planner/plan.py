"""A side's orders so far, and what each tap does to them.

A plan's buttons carry it as a short string, so that none need be stored.
Posted planners keep these strings: add to this format, but never change it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.app.games import GAMES
from bot.app.games.base import Game
from rules.errors import Refusal
from rules.games import AnyAction, State
from rules.muster import Combatant
from rules.options import Chosen, Option
from rules.skirmish import SIDES

GROUPS = {
    "everyone": "Everyone",
    "rest": "The rest",
    "shooters": "Shooters",
    "fighters": "Melee figures",
    "wounded": "The wounded",
}

NO_LONGER = "That can no longer be done."
UNREADABLE = "This planner is from another version of the referee. Press Orders again."

_NO_ORDER = "-"
# Each verb has a run of characters, one for no target and then one for each figure in the battle.
# They are ideographs, of which there are thousands in a row that no normalising changes.
_FIRST = 0x4E00
_RUN = 512


@dataclass(frozen=True)
class Plan:
    state: State
    side: int
    chosen: Chosen
    # The label of the figure, or the key of the group, whose options are on show.
    picked: str = ""
    notes: tuple[str, ...] = ()
    # The battle has changed since the player last saw the plan.
    stale: bool = False
    # In a scene's party or among allies, the labels of the player's own. Groups hold no others.
    own: frozenset[str] | None = None
    # A game master can still pick the others one by one.
    stands_in: bool = False

    @classmethod
    def decode(cls, state: State, text: str) -> "Plan":
        """The plan, less any orders for or at figures that an undo has taken away."""
        if text[:1] not in map(str, SIDES):
            raise Refusal(UNREADABLE)
        verbs, targets = list(GAMES[state.game].planning.verbs), _targets(state)
        side, chosen = int(text[0]), {}
        for figure, character in zip(state.roster(side), text[1:], strict=False):
            if character != _NO_ORDER:
                verb, target = divmod(ord(character) - _FIRST, _RUN)
                if verb not in range(len(verbs)):
                    raise Refusal(UNREADABLE)
                if target < len(targets):
                    chosen[figure.label] = Option(verbs[verb], targets[target])
        return cls(state, side, chosen)

    def encode(self) -> str:
        """The side's number, and then one character for each of its figures, in roster order."""
        verbs = list(self.game.planning.verbs)
        places = {target: place for place, target in enumerate(_targets(self.state))}

        def character(option: Option | None) -> str:
            if option is None:
                return _NO_ORDER
            return chr(_FIRST + verbs.index(option.verb) * _RUN + places[option.target])

        orders = "".join(character(self.chosen.get(f.label)) for f in self.state.roster(self.side))
        return f"{self.side}{orders.rstrip(_NO_ORDER)}"

    @property
    def game(self) -> Game[State, Combatant]:
        return GAMES[self.state.game]

    @cached_property
    def figures(self) -> Sequence[Combatant]:
        due = self.game.to_order(self.state, self.side)
        return (
            due if self.own is None or self.stands_in else [f for f in due if f.label in self.own]
        )

    @cached_property
    def orders(self) -> Chosen:
        """The chosen options in roster order, so that the order of the taps doesn't matter."""
        return {f.label: self.chosen[f.label] for f in self.figures if f.label in self.chosen}

    @cached_property
    def action(self) -> AnyAction | None:
        return self.game.ordered(self.state, self.side, self.orders)

    @property
    def for_one_hero(self) -> bool:
        return self.own is not None and len(self.figures) == 1

    def name(self, who: str) -> str:
        return GROUPS.get(who) or self.state.figure(who).title

    def members(self, who: str) -> list[Combatant]:
        """A group's figures, or the one with this label."""
        ordered = {*self.chosen, *self.game.planning.holding(self.state)}
        tests: dict[str, Callable[[Combatant], bool]] = {
            "everyone": lambda figure: True,
            "rest": lambda figure: figure.label not in ordered,
            "shooters": lambda figure: figure.can_shoot,
            "fighters": lambda figure: not figure.can_shoot,
            "wounded": lambda figure: figure.hurt,
        }
        if who not in tests:
            return [figure for figure in self.figures if figure.label == who]
        return [
            f for f in self.figures if tests[who](f) and (self.own is None or f.label in self.own)
        ]

    def options(self, figure: Combatant, verb: str = "") -> Sequence[Option]:
        return self.game.options(self.state, figure, verb)

    def offers(self, figure: Combatant, option: Option) -> bool:
        return option in self.options(figure, option.verb)

    def noting(self, note: str) -> "Plan":
        return replace(self, notes=(*self.notes, note))

    def reviewed(self) -> "Plan":
        """The plan for a battle that has changed, with only the orders that are still on offer."""
        kept = {who: o for who, o in self.orders.items() if self.offers(self.state.figure(who), o)}
        plan = replace(self, chosen=kept, stale=True)
        if self.chosen:
            plan = plan.noting("The battle has changed since this plan was made, so check it.")
        if dropped := [label for label in self.chosen if label not in kept]:
            plan = plan.noting(f"Dropped, as done or no longer possible: {' '.join(dropped)}.")
        return plan

    def tapped(self, tap: str) -> "Plan":
        match tap.split():
            case ["back"]:
                return self
            case ["clear"]:
                return replace(self, chosen={})
            case ["end", verb]:
                for finisher in self.game.planning.finishers(self.state):
                    if finisher.verbs[0] == verb:
                        return self.each_its_best(finisher.group, finisher.verbs)
            case [who] if self.members(who):
                return replace(self, picked=who)
            case [who, "clear"]:
                cleared = [figure.label for figure in self.members(who)]
                kept = {label: o for label, o in self.chosen.items() if label not in cleared}
                return replace(self, chosen=kept)
            case [who, "best", verb]:
                return self.each_its_best(who, (verb,))
            case [who, verb]:
                return self._given(who, Option(verb))
            case [who, verb, target]:
                return self._given(who, Option(verb, target))
        return self.noting(NO_LONGER)

    def _given(self, who: str, option: Option) -> "Plan":
        """Give an order to those of a group that can obey it. The others keep theirs."""
        able = [figure.label for figure in self.members(who) if self.offers(figure, option)]
        if not able:
            return self.noting(NO_LONGER)
        return replace(self, chosen={**self.chosen, **dict.fromkeys(able, option)})

    def each_its_best(self, who: str, verbs: Sequence[str]) -> "Plan":
        """Give each member its best option with the first of these verbs that it has."""
        chosen, members = dict(self.chosen), {f.label: f for f in self.members(who)}
        aimed_at = Counter(o.target for label, o in chosen.items() if label not in members)
        for figure in members.values():
            for verb in verbs:
                if fitting := self.options(figure, verb):
                    # A blow at someone who has just fallen isn't struck, so they are shared out.
                    best = max(fitting, key=lambda o: (o.chance or 0.01) / (1 + aimed_at[o.target]))
                    # An army that can strike everyone does.
                    best = next((option for option in fitting if not option.target), best)
                    chosen[figure.label] = best
                    aimed_at[best.target] += 1
                    break
        return replace(self, chosen=chosen)


def _targets(state: State) -> list[str]:
    return ["", *(figure.label for figure in state.figures)]
