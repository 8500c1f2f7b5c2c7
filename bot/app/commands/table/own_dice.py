"""For players who throw their own dice: Casualty, and the setting under More."""

from bot.app.battle import table_steps
from bot.app.battle.acting import act
from bot.app.commands.table.picking import at_table, done, figure_menus, still, titles
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.present.card import Button, Call, Card
from rules.errors import Refusal
from rules.table.actions import UseOwnDice


@command("pick-casualties", private=True, repeatable=True)
async def pick_casualties(request: Request, picked: str | None = None) -> Card:
    here = await at_table(request)
    if not (standing := [figure for figure in here.state.figures if not figure.out]):
        raise Refusal("This battle has no figures standing. /figure add brings some in.")
    labels = still(standing, picked)
    mark = Call("mark-harm", {"picked": " ".join(labels)})
    card = Card(
        "Mark a casualty",
        titles(labels, here.state) or ["For dice that you threw yourselves. Pick who was hit."],
        menus=figure_menus(
            "Who was hit", standing, labels, Call("pick-casualties", fills="picked")
        ),
        buttons=[Button(what, mark.but(amount=n)) for what, n in here.game.harms.items() if labels],
    )
    return here.picker(card, tapped=picked is not None)


@command("mark-harm", acts=True)
async def mark_harm(request: Request, picked: str, amount: int) -> Card:
    here = await at_table(request)
    action = here.game.harm(tuple(picked.split()), amount)
    return done(await act(request, here.battle, action), "Marked")


@command("table-more", private=True, repeatable=True)
async def more(request: Request) -> Card:
    here = await at_table(request)
    own = here.state.notes.own_dice
    switch = Call("use-own-dice", {"own": not own})
    buttons = [
        Button("Let the referee throw" if own else "We throw our own dice", switch),
        *([table_steps.BREAK_UP] if here.state.notes.melees else []),
        *([table_steps.CASUALTY] if here.state.figures else []),
        Button("Rosters", Call("details", {"battle": here.battle.id})),
        Button("Any roll", Call("panel")),
        Button("End the battle", Call("battle end")),
    ]
    who = (
        "Each button asks for the faces that you threw." if own else "The referee throws the dice."
    )
    return here.picker(
        Card("More", [who], menus=table_steps.menus(here.game, here.state, 1), buttons=buttons),
        tapped=False,
    )


@command("use-own-dice", repeatable=True, acts=True)
async def use_own_dice(request: Request, own: bool) -> Card:
    here = await at_table(request)
    return done(await act(request, here.battle, UseOwnDice(own)), "Done")
