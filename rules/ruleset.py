"""What a game must provide, so that nothing else needs to know which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from types import UnionType
from typing import Generic

from rules.alliance import side_of
from rules.dice import Dice
from rules.errors import Refusal
from rules.house import HouseRules
from rules.luck import Throw
from rules.muster import EXTRA, GameName, Recruit, Step, Typed
from rules.odds.forecast import Forecast
from rules.options import Chosen, Option
from rules.scenarios.scenario import Scenario
from rules.skirmish import EDITION, SIDES, Action, B, Event, F, Mode
from rules.table.customs import Customs
from rules.table.notepad import Notepad


class Ruleset(ABC, Generic[B, F]):
    """A game whose battles are a `B`, and whose figures are an `F`."""

    name: GameName
    battle: type[B]
    house: type[HouseRules]
    scenarios: Mapping[str, Scenario[B]]
    # The classes of its actions and of its events, which is how a stored log is read back.
    actions: UnionType
    events: UnionType
    customs: Customs[B]
    # The sides on its dice.
    die: int
    # State words that last for one fight, and so can be said of a roster's figure in a roll.
    passing_states: tuple[str, ...] = ()
    # The figures that are known by name.
    bestiary: Sequence[Typed] = ()
    # Ours, for a warband that grows: the advances, and the injury for each face of a d6.
    advances: tuple[Step, ...]
    injuries: tuple[Step, ...]

    @abstractmethod
    def figure(self, label: str, side: int, typed: Typed) -> F: ...

    @abstractmethod
    def typed(self, figure: F) -> Typed:
        """The inverse of `figure`: what to type for it as it now is."""

    @abstractmethod
    def cost(self, figure: F) -> int:
        """Its points, as it was before any harm."""

    @abstractmethod
    def altered(self, recruit: Recruit, step: Step) -> Recruit:
        """The recruit after an advance or an injury, as far as its game's limits allow."""

    def defies_pricing(self, figure: F) -> bool:
        """Whether its worth depends so much on the enemy that no cost is a fair guide."""
        return False

    def can_harm(self, figure: F, enemy: F) -> bool:
        """Whether anything that it can do could ever put that enemy out."""
        return True

    def in_bounds(self, part: object) -> bool:
        """Whether a state or action from a file holds nothing that would take for ever to play."""
        return True

    def retyped(self, known: F, typed: F) -> F:
        """A figure that has been given other gear, with the harm that it had already taken."""
        return typed

    @abstractmethod
    def begin(self, battle: B, dice: Dice) -> tuple[B, Sequence[Event]]:
        """Throw whatever is thrown before the first turn."""

    @abstractmethod
    def apply(self, battle: B, action: Action[B], dice: Dice) -> tuple[B, Sequence[Event]]: ...

    @abstractmethod
    def next(self, battle: B, sides: Sequence[int]) -> Action[B]:
        """The action by which a player of these sides moves play on."""

    @abstractmethod
    def reinforce(self, figures: tuple[F, ...]) -> Action[B]: ...

    @abstractmethod
    def usual_actions(self, battle: B) -> Sequence[Action[B]]:
        """What the side to act in a remote battle can do next, as a whole."""

    @abstractmethod
    def to_order(self, battle: B, side: int) -> Sequence[F]:
        """The figures of a side that can be given an order now, in a remote battle."""

    def to_finish(self, battle: B, side: int) -> Sequence[F]:
        """The figures for whose players a phase waits, where a side has several."""
        return self.to_order(battle, side)

    @abstractmethod
    def options(self, battle: B, figure: F, verb: str = "") -> Sequence[Option]:
        """The sensible things that one of those can do. Each is legal if nobody else acts.

        Asking for only one verb's saves working out the odds of the rest.
        """

    @abstractmethod
    def ordered(self, battle: B, side: int, chosen: Chosen) -> Action[B] | None:
        """The one action that carries out these options, or None if they come to nothing."""

    def open_choices(self, battle: B, events: Sequence[Event]) -> Sequence[Action[B]]:
        """Choices that these events leave open, and that play doesn't wait for."""
        return []

    @abstractmethod
    def forecast(self, battle: B, action: Action[B], side: int) -> Forecast[F]:
        """The odds of an attack by `side`."""

    @abstractmethod
    def throws(self, battle: B, event: Event) -> Iterator[Throw]:
        """Each die of an event, with whose it was and what it needed."""

    def empty(self, sides: tuple[str, str], mode: Mode, house: Mapping[str, str]) -> B:
        """A battle with no figures, before any die is thrown."""
        notepad = Notepad() if mode == "table" else None
        chosen = self.house.chosen(house)
        return self.battle(sides=sides, mode=mode, house=chosen, notepad=notepad, edition=EDITION)

    @property
    def contests(self) -> list[str]:
        """The scenarios that two sides can agree to fight."""
        return [name for name, scenario in self.scenarios.items() if not scenario.open_ended]

    def in_scenario(self, battle: B, name: str, turns: int | None = None) -> B:
        """Before the start. With no `turns`, the scenario's own limit applies."""
        if name not in self.contests:
            known = " and ".join(self.contests)
            raise Refusal(f"{self.name.title()} has no {name} scenario. It has {known}.")
        return replace(battle, scenario=name, last_turn=turns or self.scenarios[name].turns)

    def fielded(self, label: str, side: int, recruit: Recruit) -> F:
        typed = Typed(recruit.name, recruit.gear, health=recruit.health, stats=recruit.stats)
        return self.figure(label, side, typed)

    def total_cost(self, figures: Iterable[F]) -> int:
        return sum(map(self.cost, figures))

    def warband_cost(self, recruits: Iterable[Recruit]) -> int:
        return self.total_cost(self.fielded(EXTRA, 0, recruit) for recruit in recruits)

    def muster(self, battle: B, rosters: Sequence[Sequence[Recruit]]) -> B:
        """An empty battle with each side's recruits in it, labelled in order."""
        figures = (
            self.fielded(label, side, recruit)
            for side in SIDES
            for label, recruit in zip(
                battle.next_labels(side, len(rosters[side])), rosters[side], strict=True
            )
        )
        return replace(battle, figures=tuple(figures))

    def reinforced(self, battle: B, band: int, recruits: Sequence[Recruit]) -> B:
        """Before the start: the battle with these recruits too, as part of a band."""
        side = side_of(band)
        labelled = zip(battle.next_labels(side, len(recruits)), recruits, strict=True)
        figures = (self.fielded(label, side, recruit) for label, recruit in labelled)
        allied = (replace(figure, ally=0 if band in SIDES else band) for figure in figures)
        return replace(battle, figures=(*battle.figures, *allied))

    def for_its_size(self, battle: B) -> Mapping[str, str]:
        """Any house rule that we suggest for so many figures, and that it doesn't have."""
        return {}

    def unknown(self, action: Action[B]) -> Refusal:
        """The refusal of an action that this game can't take."""
        return Refusal(f"{self.name.title()} has no “{action.kind}” action.")
