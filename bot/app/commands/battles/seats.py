"""/battle join: taking, sharing and handing over a side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.app.battle import consent, current, replies
from bot.app.battle.seating import seating_of
from bot.app.commands import suggestions
from bot.app.commands.battles import allies
from bot.app.core.proposals import Proposal
from bot.app.core.questions import which_side
from bot.app.core.refusals import forward
from bot.app.core.registry import Help, command
from bot.app.core.request import Person, Request
from bot.app.opening import fixture, joining
from bot.app.reading.naming import side_named
from bot.present.card import Call, Card, Moment
from bot.store import battles as stored
from bot.store import challenges
from bot.store.records import Battle, Player, ids
from rules.errors import Refusal
from rules.skirmish import opponent


@command("battle join", "Accept a challenge, take a seat in the battle, or hand yours over")
async def join(
    request: Request,
    side: Annotated[str | None, Help("The side to play", suggestions.sides)] = None,
    player: Annotated[Person | None, Help("Hand your seat to this person")] = None,
    warband: Annotated[
        str | None,
        Help("Your warband: to accept a challenge, or to join as an ally", suggestions.warband),
    ] = None,
    own: bool | None = None,
) -> Card:
    latest, channel = await current.latest(request), request.place.channel
    if not (latest and latest.running) and await challenges.pending(request.db, channel):
        return await forward(request, Call("accept", {"warband": warband} if warband else {}))
    battle = await current.running(request)
    seating = seating_of(battle)
    if instead := seating.way_in(request):
        return await forward(request, instead)
    wanted = side_named(side, battle.state) if side else None
    if warband and player:
        raise Refusal("A seat is handed over with its warband. Leave out warband or player.")
    if warband:
        return await allies.join(request, battle, wanted, warband)
    await fixture.check_seats_free(request, battle)
    seat = seating.seat_for(wanted)
    if player and player.id != request.user.id:
        return _offer_seat(request, battle, player, wanted)
    if mine := battle.sides_of(request.user.id):
        raise Refusal(f"You already play {' and '.join(battle.state.sides[s] for s in mine)}.")
    if battle.practice:
        wanted = await joining.side_for(request, battle) if wanted is None else wanted
        if asking := await _ask_to_sit(request, battle, wanted):
            return asking
        return await _take_from_holder(request, battle, wanted, own)
    if own is not None:
        raise Refusal("That seat has been taken. /battle join lets you share a side.")
    if battle.state.alliance and seat not in battle.vacant:
        raise Refusal("Among allies, each player brings a warband, before the first turn.")
    if seat is None:
        raise which_side(
            "Both sides are taken. Which one will you share?", request.call, battle.state.sides
        )
    asking = await _ask_to_sit(request, battle, seat)
    return asking or await _reseat(request, battle, [_holding(battle, request.user, [seat])])


async def _ask_to_sit(request: Request, battle: Battle, seat: int) -> Card | None:
    """The card that asks for this seat, if it still needs anyone's consent."""
    side, name = seating_of(battle).must_admit(seat), battle.state.sides[seat]
    if side is None or request.approver:
        return None
    await joining.check_fit(request, battle, seat)
    asking = replace(request, call=request.call.but(side=name))
    return await consent.ask(asking, battle, side, [f"Join {name}."])


@command("take-seat", repeatable=True)
async def take_seat(request: Request) -> Card:
    """Join a practice game, by the button that two may press at once."""
    battle = await current.running(request)
    if not battle.practice:
        raise Refusal("That seat has been taken. /battle join lets you share a side.")
    card = await forward(request, Call("battle join"))
    return replace(card, ping=ids((p for p in battle.players if p.sides), but=request.user.id))


async def _take_from_holder(request: Request, battle: Battle, side: int, own: bool | None) -> Card:
    """Take one side of a practice game. `own` is whether they bring their namesake of it."""
    if own:
        return await joining.start_again(request, battle, side)
    notes = await joining.offer_own(request, battle, side, own)
    holders = [replace(p, sides=(opponent(side),)) for p in battle.players if len(p.sides) > 1]
    card = await _reseat(request, battle, [*holders, _holding(battle, request.user, [side])])
    return replace(card, lines=[*card.lines, *notes])


def _offer_seat(request: Request, battle: Battle, to: Person, side: int | None) -> Card:
    """Offer the requester's seat. A moderator with no seat may offer either side."""
    seating_of(battle).check_seated(request)
    mine = battle.sides_of(request.user.id)
    if side is None and not mine:
        raise Refusal(f"Say which side {to.name} takes, with side.")
    side = mine[-1] if side is None else side
    if mine and side not in mine:
        raise Refusal(f"You don't play {battle.state.sides[side]}, so it isn't yours to hand over.")
    if mine and battle.player(request.user.id) not in battle.brought(side):
        raise Refusal(
            "An ally's seat is their own. Under Allies, you can let the others act for you."
        )
    _check_unallied(battle, to)
    holders = [p.number for p in battle.brought(side) if p.user_id == request.user.id or not mine]
    offer = {"to": to, "side": side, "holders": " ".join(map(str, holders))}
    offer |= {} if mine else {"moderated": True}
    both = opponent(side) in battle.sides_of(to.id)
    card = Card(
        f"{request.user.name} offers {battle.state.sides[side]} to {to.name}",
        ["Holding both sides makes it a practice game." if both else "Its result will be yours."],
    )
    take = Call("take-over", offer, Moment(battle.id))
    return _offer(request, to, ()).post(card, {"Take the seat": take})


def _check_unallied(battle: Battle, taker: Person) -> None:
    if battle.state.alliance and battle.sides_of(taker.id):
        raise Refusal(
            f"{taker.name} already has a warband here. Under Allies, you can let yours act for you."
        )


def _offer(request: Request, to: Person, leaving: Sequence[Player]) -> Proposal:
    only = f"That seat is offered to {to.name}."
    return Proposal(request, request.user.id, [to.id], only, concerned=ids(leaving))


@command("take-over", sealed=True)
async def take_over(
    request: Request, to: Person, side: int, holders: str, moderated: bool = False
) -> Card:
    """Accept an offered seat. It must be accepted, since its holder is given the result."""
    battle = await current.running(request)
    leaving = [battle.players[int(number) - 1] for number in holders.split()]
    offer = _offer(request, to, leaving)
    offer.check(agreed=True)
    if not all(side in player.sides for player in leaving):
        raise Refusal("That seat has changed hands since it was offered.", "out-of-date")
    _check_unallied(battle, to)
    rival, mine = opponent(side), battle.sides_of(to.id)
    guarded = battle.at_stake and not (battle.practice or moderated or request.approver)
    if guarded and rival not in (*mine, *battle.vacant):
        lines = [f"Take over {battle.state.sides[side]}."]
        asking = await consent.ask(request, battle, rival, lines)
        return offer.settle(Card(f"{to.name} asked for the seat"), asking)
    left = [replace(p, sides=tuple(s for s in p.sides if s != side)) for p in leaving]
    taking = _holding(battle, request.user, [side, *mine])
    card = await _reseat(request, battle, [*left, taking])
    return offer.settle(Card(f"{to.name} took the seat"), card)


def _holding(battle: Battle, person: Person, sides: Sequence[int]) -> Player:
    player = battle.as_player(person.member)
    return replace(player, name=person.name, sides=tuple(sorted(set(sides))))


async def _reseat(request: Request, battle: Battle, changed: Sequence[Player]) -> Card:
    """Store these players' new seats. The last of them is the requester."""
    for side in changed[-1].sides:
        await joining.check_fit(request, battle, side)
    await request.db.write(*(stored.seat(battle.id, player) for player in changed))
    battle = battle.with_players(changed)
    newcomer = changed[-1]
    sides = " and ".join(battle.state.sides[side] for side in newcomer.sides)
    card = Card(
        f"{newcomer.name} plays {sides}",
        seating_of(battle).seats(),
        footer=replies.footer(battle.state),
        seating=True,
    )
    return await replies.in_play(request, battle, card)
