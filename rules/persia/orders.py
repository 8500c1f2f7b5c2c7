"""Several fighters' actions of different kinds, taken as one."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.dice import Dice
from rules.errors import Refusal
from rules.persia import play
from rules.persia.actions import Attack, Close
from rules.persia.battle import PersiaBattle
from rules.persia.events import FightersHeld, PersiaEvent, Transition
from rules.persia.fights.reach import check_turn, out_of_reach
from rules.skirmish import Action, refuse_repeats, refuse_the_fallen
from rules.umpire import Umpire

# A fighter's label and its target's. An army that attacks everyone has an empty target.
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Orders(Action[PersiaBattle]):
    """Carried out in the order of these fields. To hold is to give up the round's action."""

    holds: tuple[str, ...] = ()
    closes: Pairs = ()
    shots: Pairs = ()
    attacks: Pairs = ()
    kind: Literal["orders"] = "orders"

    @property
    def ordered(self) -> list[str]:
        return [*self.holds, *(label for label, _ in (*self.closes, *self.shots, *self.attacks))]


def carry_out(battle: PersiaBattle, orders: Orders, dice: Dice) -> Transition:
    umpire = Umpire(battle, orders)
    _check(battle, orders, umpire)
    battle = replace(battle, acted=(*battle.acted, *orders.holds))
    events: list[PersiaEvent] = [FightersHeld(orders.holds)] if orders.holds else []
    for label, target in orders.closes:
        battle, closed = play.apply(battle, Close(label, target), dice)
        events += closed
    if orders.shots:
        battle, shot = play.apply(battle, attack("ranged", orders.shots), dice)
        events += shot
    if battle.outcome:
        return battle, [*umpire.remarks, *events]

    # As in any attack, a fighter whose target is already out keeps its action.
    attacks = tuple(pair for pair in orders.attacks if _has_target(battle, *pair))
    for label, target in orders.attacks:
        if (label, target) not in attacks:
            umpire.pass_over(battle.figure(label), "its target is already out")
    if attacks:
        battle, last = play.apply(battle, attack("melee", attacks), dice)
    else:
        battle, last = play.moved_on(battle, [])
    return battle, [*umpire.remarks, *events, *last]


def attack(manner: Literal["melee", "ranged"], pairs: Pairs) -> Attack:
    declared = tuple(pair for pair in pairs if pair[1])
    targets = tuple(dict.fromkeys(target for _, target in declared))
    return Attack(
        manner, tuple(label for label, _ in pairs), targets, declared, only=tuple(dict(declared))
    )


def _check(battle: PersiaBattle, orders: Orders, umpire: Umpire) -> None:
    """Whatever could be refused after the shots is refused before a die is thrown."""
    fighters = [battle.figure(label) for label in orders.ordered]
    if battle.mode == "quick" or not fighters:
        raise Refusal("Orders are for the fighters of a battle.")
    refuse_repeats(fighters)
    refuse_the_fallen(fighters)
    for fighter in fighters:
        check_turn(battle, fighter, umpire)
    for label, target_label in (pair for pair in orders.attacks if pair[1]):
        [fighter], [target] = battle.opposed([label], [target_label])
        if out_of_reach("melee", fighter, target) or battle.must_close(fighter, target):
            umpire.forbid(f"{fighter.title} can't reach {target.title}.")


def _has_target(battle: PersiaBattle, label: str, target: str) -> bool:
    if target:
        return not battle.figure(target).out
    return any(not enemy.aloof for enemy in battle.enemies(battle.figure(label).side))
