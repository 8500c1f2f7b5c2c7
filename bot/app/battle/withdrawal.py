"""A challenger's right to leave a battle against a much dearer warband, which they couldn't see."""

from dataclasses import replace

from bot.app.battle import costs
from bot.app.battle.seating import seating_of
from bot.app.growth import books
from bot.present.card import Button, Call, Card
from bot.present.points import MUCH_DEARER
from bot.store import battles
from bot.store.campaign import results
from bot.store.engine.database import Database
from bot.store.log import Entry
from bot.store.records import Battle

CHALLENGER, OPPONENT = 0, 1


def _arises(start: Entry) -> bool:
    """Whether a battle that began so gives its challenger the right to withdraw."""
    ours, theirs = costs.of_sides(start.state)
    agreed = start.state.budget is not None or start.state.alliance
    return start.contested and not agreed and theirs > ours * MUCH_DEARER


async def stands(db: Database, battle: Battle) -> bool:
    """Whether they still have it. It outlasts a defeat, which can come before their first turn."""
    outcome = battle.state.outcome
    if not seating_of(battle).by_consent or (outcome and outcome.winner != OPPONENT):
        return False
    # Anyone who has held the challenger's seat, even if they have since handed it on.
    ours = [player for player in battle.players if OPPONENT not in player.sides]
    if await battles.last_act(db, battle.id, ours) > 1:
        return False
    if (stakes := await results.stakes(db, battle.id)) and stakes.fixture:
        return False  # both warbands were registered, and shown on the challenge
    if stakes and books.numbers(stakes.banners[CHALLENGER].figures):
        return False  # where warbands grow, an underdog is paid, and a defeat throws dice
    [start] = await battles.entries(db, battle.id, 1, 1)
    return _arises(start)


def button(battle: Battle) -> Button:
    """Withdraw, which is not pinned, or the winner could end the right by closing it."""
    return Button("Withdraw", Call("withdraw", {"battle": battle.id}))


def offered(battle: Battle, card: Card) -> Card:
    notice = (
        f"{battle.state.sides[OPPONENT]} cost over a quarter more, so "
        f"{battle.players[CHALLENGER].name} may withdraw before their first action."
    )
    return replace(card, lines=[*card.lines, notice], buttons=[*card.buttons, button(battle)])
