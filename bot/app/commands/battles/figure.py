"""/figure add and /figure set."""

from dataclasses import replace
from typing import Annotated, Literal

from bot import limits
from bot.app.battle import current
from bot.app.battle.acting import act
from bot.app.battle.seating import seating_of
from bot.app.commands import suggestions
from bot.app.core.questions import which_side
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.reading.arrivals import arriving, namesakes, read_arrivals
from bot.app.reading.naming import figures_or_sides, side_named
from bot.present.card import Card, Strong
from bot.present.english import listed, some_of
from rules.alliance import side_of
from rules.errors import Refusal


@command("figure add", "Bring reinforcements into the battle", acts=True)
async def add(
    request: Request,
    figures: Annotated[
        str,
        Help(
            "Such as “Anne (cutlass shield), 2x musket”, or a monster's name",
            suggestions.gear,
            longest=limits.LIST_LENGTH,
        ),
    ],
    side: Annotated[
        str | None, Help("The side they join; yours if left out", suggestions.sides)
    ] = None,
) -> Card:
    battle = await current.running(request)
    state, game = battle.state, GAMES[battle.state.game]
    typed = read_arrivals(figures, game.name, game.bestiary)
    mine = battle.sides_of(request.user.id)
    if not side and len(mine) != 1:
        raise which_side("Which side do they join?", request.call, state.sides)
    joining = side_named(side, state) if side else mine[0]
    roster = state.roster(joining)
    known = [figure for figure in state.everyone(joining) if not figure.nameless]
    own = [band for band in seating_of(battle).own_bands(request) if side_of(band) == joining]
    ally = own[0] if own and joining not in own else 0
    arrivals = tuple(replace(one, ally=ally) for one in arriving(game, state, joining, typed))
    warning = (
        f"{state.sides[joining]} now has a roster: rolls name its figures, and it loses if they "
        "all fall. Add the rest of them too, or Undo."
    )
    already = [f"Already in it: {some_of([figure.title for figure in known])}."] if known else []
    first = [] if roster or state.mode == "remote" else [Strong(warning), *already]
    notes = [*namesakes(typed, game.bestiary), *first]
    return await act(request, battle, game.reinforce(arrivals), notes=notes)


@command("figure set", "Correct one figure, several or a side. The change is logged", acts=True)
async def correct(
    request: Request,
    figure: Annotated[
        str,
        Help(
            "Labels or names, or a side's name", suggestions.any_figure, longest=limits.LIST_LENGTH
        ),
    ],
    state: Annotated[
        Literal["unhurt", "wounded", "killed"] | None, Help("Deadwars: its state")
    ] = None,
    square: Annotated[str | None, Help("Deadwars on a board: its square, such as F8")] = None,
    health: Annotated[
        int | None, Help("The Health that it has left", between=(0, limits.MOST_HEALTH))
    ] = None,
    penalty: Annotated[
        Literal["dodge", "block", "counter", "none"] | None,
        Help("Persia: where its −1 for damage goes"),
    ] = None,
    hidden: Annotated[bool | None, Help("Persia: it is hidden")] = None,
    surprised: Annotated[bool | None, Help("Persia: it is surprised")] = None,
) -> Card:
    battle = await current.running(request)
    game = GAMES[battle.state.game]
    if not battle.state.figures:
        raise Refusal("This battle has no figures yet. A roll or /figure add brings them in.")
    given = {
        "state": state, "square": square, "health": health,
        "penalty": penalty, "hidden": hidden, "surprised": surprised,
    }  # fmt: skip
    changes = {name: value for name, value in given.items() if value is not None}
    label, *also = (one.label for one in figures_or_sides(figure, battle.state))
    if not changes or not set(changes) <= set(game.correctable):
        raise Refusal(
            f"In {game.name.title()}, /figure set changes {listed(game.correctable, 'or')}."
        )
    return await act(request, battle, game.correct(battle.state, label, changes, tuple(also)))
