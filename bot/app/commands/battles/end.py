"""/battle end."""

from typing import Annotated, Literal

from bot.app.battle import current, replies, withdrawal
from bot.app.battle.acting import act
from bot.app.battle.seating import seating_of
from bot.app.campaign import scoring
from bot.app.commands import suggestions
from bot.app.commands.battles.withdraw import leave, may_withdraw
from bot.app.core.questions import Question
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.reading.naming import side_named
from bot.present.battle import story
from bot.present.card import Button, Call, Card, Moment
from bot.store import battles as stored
from bot.store import requests
from bot.store.records import Battle
from rules.errors import Refusal
from rules.skirmish import Finish, Outcome, opponent


@command("battle end", "Concede, agree a result or abandon the battle; close a decided one")
async def end(
    request: Request,
    result: Annotated[
        Literal["concede", "win", "draw", "abandon"] | None,
        Help("How it ends; buttons ask if left out"),
    ] = None,
    side: Annotated[
        str | None, Help("The side that concedes or wins; yours if left out", suggestions.sides)
    ] = None,
) -> Card:
    battle = await current.unclosed(request)
    seating_of(battle).check_can_end(request)
    free_to_go = await may_withdraw(request, battle)
    if free_to_go and result == "abandon":
        return await leave(request, battle)
    if outcome := battle.state.outcome:
        if result:
            seating_of(battle).refuse_if_over()
        return await _close(request, battle, outcome)
    mine = battle.sides_of(request.user.id)
    if result is None or (result in ("concede", "win") and not side and len(mine) != 1):
        raise _how(battle, mine, result, free_to_go=free_to_go)
    if result in ("draw", "abandon"):
        outcome = Outcome(None, "agreement" if result == "draw" else "abandoned")
    else:
        named = side_named(side, battle.state) if side else mine[0]
        outcome = (
            Outcome(named, "agreement")
            if result == "win"
            else Outcome(opponent(named), "concession")
        )
    return await act(request, battle, Finish(outcome), closes=result == "abandon")


def _how(battle: Battle, mine: tuple[int, ...], result: str | None, *, free_to_go: bool) -> Refusal:
    def button(label: str, **options: str) -> Button:
        return Button(label, Call("battle end", options, Moment(battle.id)))

    sides = battle.state.sides
    if result == "concede":
        return Question("Which side concedes?", *(button(s, result=result, side=s) for s in sides))
    return Question(
        "How does the battle end?",
        *([button("Concede", result="concede")] if len(mine) == 1 else []),
        *(button(f"Victory for {name}", result="win", side=name) for name in sides),
        button("Draw", result="draw"),
        withdrawal.button(battle) if free_to_go else button("Abandon", result="abandon"),
    )


async def _close(request: Request, battle: Battle, outcome: Outcome) -> Card:
    askers = [asked.asker for asked in await requests.waiting(request.db, battle)]
    await request.db.write(stored.close(battle.id))
    state = battle.state
    card = Card(
        story.verdict(outcome, state),
        ["The battle is closed. With the secret below, anyone can check its dice: /battle export."],
        footer=replies.footer(state),
        tone="victory",
        buttons=[*seating_of(battle).after_the_end(), *replies.looking_back(battle)],
        ping=[user for user in dict.fromkeys(askers) if user != request.user.id],
        data=story.battle_data(GAMES[state.game].narrator, state),
    )
    card = seating_of(battle).with_roles(replies.revealed(battle, card))
    return await scoring.with_claim(request, battle, card)
