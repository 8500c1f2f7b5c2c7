"""The channel's battle, or the reason that there is none to act on."""

from collections.abc import AsyncIterator, Callable

from bot.app.battle.seating import seating_of
from bot.app.core.registry import COMMANDS
from bot.app.core.request import Request
from bot.store import battles, challenges
from bot.store.log import Entry
from bot.store.records import Battle
from rules.errors import Refusal
from rules.games import AnyAction
from rules.skirmish import Action

# More JSON than this takes over a few milliseconds to decode and tell.
LIGHT_LOG_BYTES = 200_000
MOST_ASIDES = 12
# The work of an action grows with the square of its figures. Up to here it takes milliseconds.
FEW_FIGURES = 24


async def latest(request: Request, *, light: bool = False) -> Battle | None:
    """The channel's latest battle, running or not. Refuses a button that is out of date.

    A crowded one sends the request to a worker, unless it is `light` and won't weigh the figures.
    Any other request waits here for those ahead of it in a running battle.
    """
    hold = None if light else request.hold
    if hold:
        await hold.take()
    battle = await battles.latest(request.db, request.place.channel)
    if hold and not (battle and battle.running):
        hold.give_up()
    if battle and not (battle.closed or light) and len(battle.state.figures) > FEW_FIGURES:
        request.leave_the_loop(in_play=True)
    if at := request.call.at:
        if battle is None or battle.id != at.battle or battle.closed:
            raise Refusal(
                "The battle has moved on: the one this button belongs to is closed.", "out-of-date"
            )
        # A button for the next step outlives an aside. An Undo would take back the aside instead.
        acts = COMMANDS[request.call.command].acts
        if at.revision not in (None, battle.revision) and not (
            acts and await _outlives(request, battle, at.revision or 0)
        ):
            raise moved_on("The battle has moved on since this card.")
    return battle


def moved_on(why: str) -> Refusal:
    return Refusal(f"{why} /status has fresh buttons.", "out-of-date")


async def nothing_since(
    request: Request, battle: Battle, seen: int, but: Callable[[AnyAction], bool]
) -> bool:
    """Whether a card of revision `seen` still holds: only a few harmless actions have followed."""
    if not 0 <= battle.revision - seen <= MOST_ASIDES:
        return False
    later = [entry.action async for entry in each_entry(request, battle, seen + 1, in_play=True)]
    return all(isinstance(action, Action) and but(action) for action in later)


async def _outlives(request: Request, battle: Battle, seen: int) -> bool:
    if not (seen and 0 < battle.revision - seen <= MOST_ASIDES):
        return False
    then, *later = [entry async for entry in each_entry(request, battle, seen, in_play=True)]
    seating = seating_of(battle)
    return all(seating.leaves_alone(request, entry, then.state) for entry in later)


async def shown(request: Request, battle_id: int | None = None) -> Battle:
    """A battle to look at: the channel's latest, or an earlier one by number."""
    if battle_id is not None:
        battle = await battles.find(request.db, battle_id, request.scope, request.place.channel)
        if battle is None:
            raise Refusal(f"There is no battle {battle_id} in this channel or in a campaign here.")
    elif (battle := await latest(request)) is None:
        if waiting := await challenges.pending(request.db, request.place.channel):
            raise Refusal(
                f"There is no battle here yet: the challenge of {waiting.challenger.name} to "
                f"{waiting.opponent.name} waits for /battle join."
            )
        raise Refusal(
            f"There is no battle here. /battle start begins one.{await elsewhere(request)}",
            "no-battle",
        )
    return battle


async def unclosed(request: Request) -> Battle:
    battle = await shown(request)
    if battle.closed:
        seating_of(battle).refuse_if_over()
    return battle


async def running(request: Request) -> Battle:
    battle = await shown(request)
    seating_of(battle).refuse_if_over()
    return battle


async def each_entry(
    request: Request,
    battle: Battle,
    first: int = 1,
    last: int | None = None,
    *,
    in_play: bool = False,
) -> AsyncIterator[Entry]:
    """A battle's log or a part of it, one entry at a time, and in a worker if it is large."""
    last = min(last or battle.revision, battle.revision)
    if (
        request.shares_loop
        and await battles.entry_bytes(request.db, battle.id, first, last) > LIGHT_LOG_BYTES
    ):
        request.leave_the_loop(in_play=in_play)
    async for entry in battles.each_entry(request.db, battle.id, first, last):
        yield entry


async def elsewhere(request: Request) -> str:
    """A line that points from a thread to the battle in its parent channel, if there is one."""
    parent = request.place.parent and await battles.latest(request.db, request.place.parent)
    if not parent or not parent.running:
        return ""
    return (
        f"\nA thread is a place of its own. The battle {' v '.join(parent.state.sides)} "
        "is in the parent channel, so act on it there."
    )
