"""Move orders as players type them: `P1 to F8 via E5, P2 P3 charge M2, all toward nearest`."""

import re
from collections.abc import Sequence
from typing import Literal

from bot import limits
from bot.app.reading.naming import check_listed, figure_named, figures_named, list_items
from bot.names import did_you_mean, fold, quoted
from bot.rosters.fighters.typed import read_fighters
from rules.deadwars.actions import Deploy, Move
from rules.deadwars.battle import DeadwarsBattle
from rules.deadwars.board.squares import Square
from rules.deadwars.figures import Figure
from rules.deadwars.moves import placing
from rules.deadwars.moves.orders import Order
from rules.deadwars.ruleset import DeadwarsRules
from rules.errors import Ambiguous, OverLimit, Refusal, Unreadable
from rules.muster import EXTRA
from rules.skirmish import opponent
from rules.umpire import Faults, Umpire

_VERBS: dict[str, Literal["to", "charge", "toward", "away", "hold", "cover"]] = {
    "cover": "cover", "to cover": "cover", "take cover": "cover", "takes cover": "cover",
    "to": "to", "via": "to", "charge": "charge", "charges": "charge", "toward": "toward",
    "towards": "toward", "away from": "away", "away": "away", "hold": "hold", "holds": "hold",
}  # fmt: skip
_VERB = re.compile(rf" ({'|'.join(_VERBS)})(?: |$)")
OBJECTIVE = ("objective", "the objective", "objectives")
_SQUARE = re.compile(r"(square )?([a-z][0-9]{1,2})")
_EXAMPLE = "Write orders like: P1 to F8, P2 charge M2, P3 toward M1, P4 cover, all hold."


def read_move(text: str, battle: DeadwarsBattle, *, force: bool) -> Move:
    """Read orders as a move. Those that can be read are tried, so one refusal lists every fault."""
    faults = Faults()
    move = Move(_readable(text, battle, faults), force=force)
    if faults.found and move.orders:
        with faults.gathered():
            placing.vet(battle, move, Umpire(battle, move))
    faults.refuse()
    return move


def read_deployment(text: str, battle: DeadwarsBattle, among: Sequence[int] = ()) -> Deploy:
    """Among allies, `all` is the bands `among`."""
    faults = Faults()
    orders = _readable(text, battle, faults)
    placings = [order for order in orders if order.verb == "to" and len(order.path) == 1]
    if len(placings) < len(orders):
        advice = "Before play, figures are placed, as in P1 to F2. /next says you are ready."
        faults.found.append(Refusal(advice))
    if not placings:
        faults.refuse()
    deployment = placing.deployment(battle, placings, among)
    if faults.found:
        with faults.gathered():
            placing.rearrange(battle, deployment)
    faults.refuse()
    return deployment


def doubts(text: str, orders: Sequence[Order], battle: DeadwarsBattle) -> list[str]:
    """A line for each square that was ordered and is also an enemy's label, as M1 can be."""
    ends = {str(order.path[-1]) for order in orders if order.verb == "to"}
    ends -= {name.upper() for said, name in _SQUARE.findall(fold(text)) if said}
    return [
        f"{enemy.label} was read as a square. To go for {enemy.title}, say charge or toward."
        for enemy in battle.enemies(battle.active)
        if enemy.label in ends
    ]


def read_movers(text: str, roster: Sequence[Figure]) -> list[Figure]:
    """The figures listed where there is no board. Each item is a roster figure or gear."""
    if roster and fold(text) == "all":
        return [figure for figure in roster if not figure.out]
    figures: list[Figure] = []
    for item in list_items(text, roster) or [""]:
        try:
            figures += figures_named(item, roster) if roster else _typed(item)
        except Unreadable as no_figure:
            try:
                figures += _typed(item)
            except Unreadable:
                raise Unreadable(
                    f"{no_figure}\nThere is no board here, so list figures or gear without orders."
                ) from None
        check_listed(len(figures))
    return figures


def _typed(item: str) -> list[Figure]:
    return [DeadwarsRules().figure(EXTRA, 0, read_fighters(item, "deadwars")[0])]


def _readable(text: str, battle: DeadwarsBattle, faults: Faults) -> tuple[Order, ...]:
    """The orders that can be read. Figures with no verb share the next, as in `P1, P2 hold`."""
    items = list_items(fold(re.sub(r"[;\n]", ",", text)), battle.figures)
    orders: list[Order] = []
    movers: list[str] = []
    for item in items:
        verb = _VERB.search(item, _name_length(item, battle.figures))
        if not verb and _is_garbled(item, battle):
            faults.found.append(_no_order(item))
        elif not verb:
            movers.append(item)
        else:
            try:
                movers.append(item[: verb.start()])
                orders.append(_order(movers, verb[1], item[verb.end() :], battle))
            except (Unreadable, Ambiguous) as fault:
                which = f"{quoted(item)}: " if len(items) > 1 else ""
                faults.found.append(type(fault)(f"{which}{fault}"))
            check_listed(sum(len(order.figures) for order in orders))
            movers = []
    if movers or not items:
        faults.found.append(_no_order(", ".join(movers)))
    return tuple(orders)


def _is_garbled(item: str, battle: DeadwarsBattle) -> bool:
    """Whether an item with no verb is a mistyped order, rather than figures."""
    try:
        figures_named(item, battle.figures, battle.active)
    except (Unreadable, Ambiguous) as fault:
        return isinstance(fault, Unreadable) and " " in item
    return False


def _no_order(item: str) -> Unreadable:
    guesses = (did_you_mean(word, set(_VERBS.values())) for word in item.split()[1:4])
    advice = next(filter(None, guesses), f" {_EXAMPLE}")
    return Unreadable(f"{quoted(item)} has no order.{advice}")


def _name_length(item: str, figures: Sequence[Figure]) -> int:
    """How much of an item is a figure's name, which may itself hold a word such as "to"."""
    names = (fold(name) for figure in figures for name in (figure.name, figure.title))
    return max((len(name) for name in names if f"{item} ".startswith(f"{name} ")), default=0)


def _order(movers: Sequence[str], word: str, rest: str, battle: DeadwarsBattle) -> Order:
    names = [] if list(movers) == ["all"] else movers
    named = [f for name in names for f in figures_named(name, battle.figures, battle.active)]
    check_listed(len(named))
    labels, verb = tuple(figure.label for figure in named), _VERBS[word]
    if verb == "to" and rest not in OBJECTIVE:
        path = _path(f"{word} {rest}")
        if len(path) > 1 and len(labels) != 1:
            raise Unreadable("A route with via is for one figure. A group finds its own way.")
        return Order(labels, verb, path, own_way=len(path) == 1)
    if verb in ("hold", "cover") and rest:
        raise Unreadable(f"Nothing comes after {verb}, and commas part the orders.")
    if rest in ("", "nearest"):
        return Order(labels, verb)
    if rest in OBJECTIVE and not any(fold(f.name) == rest for f in battle.figures):
        if verb not in ("to", "toward"):
            raise Unreadable("The order is toward objective.")
        return Order(labels, "objective")
    try:
        target = figure_named(rest, battle.figures, opponent(battle.active))
    except Unreadable:
        if verb == "charge" or not (square := _SQUARE.fullmatch(rest)):
            raise
        return Order(labels, verb, (Square.named(square[2]),))
    return Order(labels, verb, target=target.label)


def _path(text: str) -> tuple[Square, ...]:
    squares: dict[str, list[Square]] = {"to": [], "via": []}
    listing = "to"
    for word in text.split():
        if word in squares:
            listing = word
        elif word not in ("and", "then", "square"):
            squares[listing].append(Square.named(word))
    if len(squares["to"]) != 1:
        raise Unreadable(
            "A move ends on one square, and commas part the orders: P1 to F8 via E5, P2 to G8."
        )
    if len(squares["via"]) > limits.VIA_SQUARES:
        raise OverLimit(f"The limit is {limits.VIA_SQUARES} squares after via.")
    return (*squares["via"], *squares["to"])
