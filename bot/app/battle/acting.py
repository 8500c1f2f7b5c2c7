"""Carrying out an action in a battle: authorise, apply, commit, reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bot.app.battle import consent, replies
from bot.app.battle.run import Run
from bot.app.battle.seating import seating_of
from bot.app.core.refusals import form_card, ways_forward
from bot.app.core.registry import COMMANDS
from bot.app.core.request import Request
from bot.present.battle.consent import asked_for
from bot.present.battle.story import Played
from bot.present.card import Button, Card
from bot.store.records import Battle
from rules.dice import EnteredDice, RandomDice
from rules.errors import Illegal, NeedDie, Refusal
from rules.games import apply
from rules.skirmish import Action


async def act(
    request: Request,
    battle: Battle,
    action: Action[Any],
    *,
    dice: str | None = None,
    offer: Callable[[Played], list[Button]] = lambda played: [],
    notes: Sequence[str] = (),
    closes: bool = False,
) -> Card:
    """Commit an action, or ask for consent to it. `offer` adds buttons, given what it did."""
    seating = seating_of(battle)
    action = seating.allowed(request, action, dice)
    if (side := seating.must_agree_to_play(request, action)) is not None:
        # A trial run, so that what the rules refuse is refused before anyone is asked.
        state, events = apply(battle.state, action, RandomDice(Random(0)))
        asked = asked_for(seating.game.narrator, request.call, events, state)
        card = await consent.ask(request, battle, side, asked)
        return replace(card, lines=[*card.lines, *notes])

    if dice is None and (form := _ask_for_faces(request, battle, action)):
        return form
    run = Run(request, battle)
    try:
        run.play(action, dice)
    except Illegal as illegal:
        if seating.may_force(request):
            raise
        raise Refusal(illegal, illegal.key) from None
    run.fire_at_will()
    run.brief()
    await run.commit(closes=closes and not run.battle.running)
    return await replies.after_run(run, offer(replies.played(run.entries[0])), notes=notes)


def _ask_for_faces(request: Request, battle: Battle, action: Action[Any]) -> Card | None:
    """A form for the first die, if a button would throw one where the players throw their own."""
    takes_dice = "dice" in COMMANDS[request.call.command].options
    if not (battle.state.notes.own_dice and request.message_id and takes_dice):
        return None
    try:
        apply(battle.state, action, EnteredDice(()))
    except NeedDie as need:
        # The button serves if the form can't open at once.
        buttons = seating_of(battle).for_now(ways_forward(need, request.call))
        return replace(form_card(buttons[0].call), buttons=buttons)
    return None
