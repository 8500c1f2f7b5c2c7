"""Putting figures on squares: moves, deployment, reinforcements and corrections."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

from rules.deadwars.actions import AddFigures, Deploy, Move, SetFigure
from rules.deadwars.battle import DeadwarsBattle, square_of
from rules.deadwars.board.deployment import ZONE_ROWS, deploy, in_zone, zone
from rules.deadwars.board.squares import Field, Square, Terrain
from rules.deadwars.events import (
    DeadwarsEvent,
    FigureSet,
    FiguresPlaced,
    Held,
    Moved,
    Readied,
    Transition,
)
from rules.deadwars.figures import Figure
from rules.deadwars.moves.orders import HOLDS, Batch, Order, Step
from rules.deadwars.moves.routes import precedence
from rules.deadwars.scenarios import SCENARIOS, destinations
from rules.errors import Refusal
from rules.skirmish import SIDES, refuse_repeats, refuse_the_fallen
from rules.umpire import Faults, Umpire


def take_field(battle: DeadwarsBattle, field: Field, *, challenged: bool) -> DeadwarsBattle:
    """Before the start. After a challenge, play waits until both sides say that they are ready."""
    return replace(battle, field=field, deploying=SIDES if challenged else ())


def move(battle: DeadwarsBattle, action: Move, umpire: Umpire) -> Transition:
    steps, passed_over = vet(battle, action, umpire)
    holding = tuple(label for label, reason in passed_over if reason == HOLDS)
    for label, reason in passed_over:
        if reason != HOLDS:
            umpire.pass_over(battle.figure(label), reason)
    if not steps and not holding:
        raise umpire.nobody("Nobody can make that move.")

    # The map keeps a side's arrows until the other side moves.
    earlier = [step for step in battle.last_moves if step.label in battle.moved]
    moved = (*battle.moved, *(step.label for step in steps))
    held = dict.fromkeys((*battle.held, *holding))
    battle = replace(
        battle.with_figures(replace(battle.figure(s.label), square=s.path[-1]) for s in steps),
        moved=moved,
        held=tuple(label for label in held if label not in moved),
        last_moves=(*earlier, *steps) if steps else battle.last_moves,
    )
    events: list[DeadwarsEvent] = [Moved(steps)] if steps else []
    return battle, [*events, Held(holding)] if holding else events


def vet(
    battle: DeadwarsBattle, action: Move, umpire: Umpire
) -> tuple[tuple[Step, ...], tuple[tuple[str, str], ...]]:
    """The `Batch.plan` of the orders, or one refusal with everything that is wrong with them."""
    field, faults = _field(battle), Faults()
    if battle.shooting_phase:
        with faults.gathered():
            umpire.forbid("This is a shooting phase. End it with /next before anyone moves.")
    orders = []
    for order in action.orders:
        labels = tuple(_takers(battle, order, umpire, faults))
        if labels or not order.figures:
            orders.append(replace(order, figures=labels))
    ready = [figure.label for figure in battle.unordered() if action.takes_in(figure)]
    with faults.gathered():
        plain = _plain(battle, orders, ready)
        planned = Batch(field, battle.figures, plain, ready, umpire.forbid).plan()
    faults.refuse()
    return planned


def gains_ground(battle: DeadwarsBattle, advance: Move) -> bool:
    """Whether a move toward the enemy or the objective would move anybody."""
    ready = [figure.label for figure in battle.unordered()]
    field, plain = _field(battle), _plain(battle, advance.orders, ready)
    return Batch(field, battle.figures, plain, ready, lambda reason: None).has_a_step()


def _plain(battle: DeadwarsBattle, orders: Sequence[Order], ready: Sequence[str]) -> list[Order]:
    """With each order `toward objective` spelled out."""
    named = {label for order in orders for label in order.figures}
    rest = [label for label in ready if label not in named]
    aiming = [label for o in orders if o.verb == "objective" for label in o.figures or rest]
    if aiming and sum(not order.figures for order in orders) > 1:
        raise Refusal("Only one order can be for all. Name the figures for the others.")
    return [*(o for o in orders if o.verb != "objective"), *_spelled_out(battle, aiming)]


def _spelled_out(battle: DeadwarsBattle, labels: Sequence[str]) -> list[Order]:
    """Each figure heads for its destination, else for an enemy prize, else the nearest enemy."""
    squares: dict[str, Square] = {}
    for side in {battle.figure(label).side for label in labels}:
        squares.update(destinations(battle, side))
    standing = [prize for prize in SCENARIOS[battle.scenario].prizes(battle) if not prize.out]
    quarry = [next((p.label for p in standing if p.side != side), None) for side in SIDES]
    return [
        Order((label,), "toward", (squares[label],))
        if label in squares
        else Order((label,), "toward", target=quarry[battle.figure(label).side])
        for label in labels
    ]


def _takers(battle: DeadwarsBattle, order: Order, umpire: Umpire, faults: Faults) -> Iterator[str]:
    """The figures named that could take the order, if only by force."""
    for label in order.figures:
        with faults.gathered():
            figure = battle.figure(label)
            refuse_the_fallen([figure])
            if label in battle.moved and order.verb == "hold":
                umpire.pass_over(figure, "has already moved or fought")
                continue
            yield label
            umpire.check_side(figure)
            if label in battle.moved:
                umpire.forbid(f"{figure.title} has already moved or fought in this phase.")


def rearrange(battle: DeadwarsBattle, action: Deploy) -> Transition:
    _field(battle)
    side = battle.sides[action.side]
    if battle.begun or (battle.deploying and action.side not in battle.deploying):
        raise Refusal(f"The deployment of {side} is already settled.")
    placed = [replace(battle.figure(label), square=square) for label, square in action.places]
    faults, allowed = Faults(), []
    with faults.gathered():
        refuse_repeats(placed)
    for figure in placed:
        with faults.gathered():
            if figure.side != action.side:
                raise Refusal(f"{figure.title} is not one of {side}. Deploy one side at a time.")
            if not in_zone(figure.side, square_of(figure)):
                raise Refusal(
                    f"{figure.title}: {figure.square} is outside the zone of {side}, "
                    f"the {ZONE_ROWS} rows at their edge of the board."
                )
            allowed.append(figure)
    with faults.gathered():
        battle = _refuse_crowding(battle.with_figures(allowed))
    faults.refuse()
    events: list[DeadwarsEvent] = [FiguresPlaced(tuple(placed))] if placed else []
    if action.ready:
        events.append(Readied(action.side))
        waiting = tuple(other for other in battle.deploying if other != action.side)
        battle = replace(battle, deploying=waiting, begun=not waiting)
    return battle, events


def deployment(battle: DeadwarsBattle, orders: Sequence[Order], among: Sequence[int]) -> Deploy:
    """Orders `to` squares as one side's places. A group takes the free squares round its own."""
    named = [label for order in orders for label in order.figures]
    side = battle.figure(named[0]).side if named else int(not in_zone(0, orders[0].path[0]))
    ours = (figure for figure in battle.living(side) if not among or figure.band in among)
    rest = [figure.label for figure in ours if figure.label not in named]
    moving = {*named, *(rest if not all(order.figures for order in orders) else ())}
    places = [(order.figures[0], order.path[0]) for order in orders if not order.gathers]
    taken = {square_of(f) for f in battle.figures if not f.out and f.label not in moving}
    for order in (order for order in orders if order.gathers):
        centre, labels = order.path[0], order.figures or rest
        free = free_in_zone(battle, side, centre, {*taken, *(square for _, square in places)})
        # Whoever is left on a square that can't be had is refused with the other faults.
        squares = chain(free if in_zone(side, centre) else (), repeat(centre))
        places += zip(labels, squares, strict=False)
    return Deploy(side, tuple(places))


def free_in_zone(
    battle: DeadwarsBattle, side: int, near: Square, taken: Collection[Square]
) -> list[Square]:
    """Where a side could deploy a figure, nearest first."""
    free = (square for square in zone(_field(battle), side) if square not in taken)
    return sorted(free, key=lambda square: (near.distance(square), precedence(side, square)))


def add_figures(battle: DeadwarsBattle, action: AddFigures) -> Transition:
    figures = (*battle.figures, *action.figures)
    refuse_repeats(figures)
    if battle.field:
        figures = deploy(battle.field, figures)
    battle = _refuse_crowding(replace(battle, figures=figures))
    return battle, [FiguresPlaced(tuple(battle.figure(new.label) for new in action.figures))]


def set_each(battle: DeadwarsBattle, action: SetFigure) -> Transition:
    if action.square:
        raise Refusal("A square holds one figure. Name one, or leave out square.")
    events: list[DeadwarsEvent] = []
    for label in (action.label, *action.also):
        if _corrected(before := battle.figure(label), action) != before:
            battle, changed = set_figure(battle, replace(action, label=label, also=()))
            events += changed
    if not events:
        raise Refusal("That changes nothing about any of them.")
    return battle, events


def set_figure(battle: DeadwarsBattle, action: SetFigure) -> Transition:
    if action.square:
        _field(battle)
    before = battle.figure(action.label)
    if before.escaped:
        raise Refusal(f"{before.title} has left the field. /undo takes that back.")
    if (after := _corrected(before, action)) == before:
        raise Refusal(f"That changes nothing about {before.title}.")
    return _refuse_crowding(battle.with_figures([after])), [FigureSet(before, after)]


def _corrected(figure: Figure, action: SetFigure) -> Figure:
    by_state = {"unhurt": figure.full_health, "wounded": 1, "killed": 0, None: figure.health}
    left = by_state[action.state] if action.health is None else action.health
    if not 0 <= left <= figure.full_health:
        raise Refusal(f"{figure.title} has at most {figure.full_health} Health.")
    after = replace(figure.with_health(left), square=action.square or figure.square)
    if action.state not in (None, after.state):
        raise Refusal(f"With {left} Health it is {after.state}. Give state or health, not both.")
    return after


def _field(battle: DeadwarsBattle) -> Field:
    if battle.field is None:
        raise Refusal("This battle has no board. Only a remote battle does.")
    return battle.field


def _refuse_crowding(battle: DeadwarsBattle) -> DeadwarsBattle:
    if battle.field is None:
        return battle
    standing: dict[object, str] = {}
    faults = Faults()
    for figure in (figure for figure in battle.figures if not figure.out):
        square = square_of(figure)
        with faults.gathered():
            if battle.field[square] is Terrain.BUILDING:
                raise Refusal(f"{figure.title} can't stand on {square}: it is a building.")
            if square in standing:
                raise Refusal(f"{standing[square]} and {figure.title} can't share {square}.")
            standing[square] = figure.title
    faults.refuse()
    return battle
