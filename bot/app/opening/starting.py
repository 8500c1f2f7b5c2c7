"""From the terms of /battle start to a stored battle."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import limits
from bot.app import warbands
from bot.app.battle import clock, costs, replies, withdrawal
from bot.app.battle.seating import seating_of
from bot.app.battle.seating.solo import computer_seat
from bot.app.campaign import casualties, lookup
from bot.app.campaign.identities import banner_of
from bot.app.core.request import Person, Request
from bot.app.games import GAMES
from bot.app.growth import books
from bot.app.opening import solo_terms
from bot.app.opening.channel import Opened, open_battle
from bot.names import did_you_mean, fold, number_duplicates, quoted
from bot.present.card import Button, Call, Card, Moment
from bot.present.english import listed
from bot.present.house import written
from bot.store import challenges, clocks
from bot.store.campaign import companies, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Banner
from bot.store.challenges import Terms
from bot.store.engine.database import Change
from bot.store.records import Battle, Player
from bot.store.warbands import Warband
from rules.errors import Unreadable
from rules.games import State
from rules.muster import GameName
from rules.skirmish import SIDES, Mode, opponent

NO_ROSTER = ("Red", "Blue")


class Muster(NamedTuple):
    """A battle before any die is thrown, with lines about its campaign."""

    state: State
    banners: tuple[Banner, Banner]
    lines: Sequence[str]
    # What enters its warbands in the campaign, where they grow.
    changes: Sequence[Change] = ()


async def muster(
    request: Request, terms: Terms, people: Sequence[Person], replacing: int | None = None
) -> Muster:
    """Draw up the sides of a battle on these terms, for its one or two players."""
    game = GAMES[terms.game]
    campaign, name = await lookup.by_id(request, terms.campaign), terms.enemy
    friendly = campaign and why_friendly(campaign, terms.fixture, challenge=len(people) > 1)
    growing = campaign if campaign and campaign.charter.growth and not friendly else None
    if growing and not name:
        name = await books.usual_name(request, growing, people[-1].id, 1)
    enemy = terms.rival or await warband_for(
        request, terms.game, terms.mode, name, people[-1], terms.warband.name, 1, growing
    )
    bands, lines, changes = [terms.warband, enemy], [friendly] if friendly else [], list[Change]()
    if growing and growing.running:
        lines.append(f"It counts toward the campaign {growing.name}.")
        for side, player in enumerate(people):
            bands[side], notes, entering = await books.fielding(
                request, growing, bands[side], player.member, afresh=not terms.fixture
            )
            await casualties.check_at_home(request, growing, banner_of(bands[side]), [player.id])
            lines += notes
            changes += entering
    elif campaign and campaign.running and not friendly:
        practice = ", once a second player has joined" if len(people) == 1 else ""
        lines.append(f"It counts toward the campaign {campaign.name}{practice}.")
        for side in SIDES:
            bands[side], absent = await casualties.survivors(request, campaign, bands[side])
            lines += [f"{bands[side].name} march without their dead: {absent}."] if absent else []
            banner, player = banner_of(bands[side]), people[side % len(people)]
            await casualties.check_at_home(request, campaign, banner, [player.id], replacing)

    first, second = (band.name for band in bands)
    if fold(first) == fold(second):
        first, second = number_duplicates([first, f"Rival {second}"[: limits.NAME_LENGTH].rstrip()])
    state = game.empty((first, second), terms.mode, terms.house)
    state = game.on_field(state, terms.ground, challenged=bool(people[1:] or terms.computer))
    state = replace(game.in_scenario(state, terms.scenario, terms.turns), budget=terms.budget)
    ours, theirs = map(banner_of, bands)
    return Muster(
        game.muster(state, [band.recruits for band in bands]), (ours, theirs), lines, changes
    )


async def begin(
    request: Request,
    terms: Terms,
    people: Sequence[Person],
    previous: Battle | None,
    mustered: Muster | None = None,
    also: Callable[[int], Sequence[Change]] | None = None,
) -> Card:
    """Open a battle on these terms for its one or two players, and give its first card.

    `also` gives what else to store, once the battle has an id.
    """
    ready, banners, notes, entering = mustered or await muster(request, terms, people)
    costs.check_budget(ready)
    if terms.computer and ready.mode == "table":
        ready = solo_terms.at_a_table(request, ready)
    rival = [computer_seat(terms.computer)] if terms.computer else []
    players = [
        Player(seat + 1, person.id, person.name, (seat,) if people[1:] or rival else SIDES)
        for seat, person in enumerate(people)
    ] + rival
    ticking = clock.wound(terms.clock, request.time) if terms.clock else None
    campaign = await lookup.by_id(request, terms.campaign)
    counts = campaign and not why_friendly(campaign, terms.fixture, challenge=len(people) > 1)
    at_stake = campaign.id if campaign and counts else None

    def records(battle_id: int) -> list[Change]:
        return [
            results.stake(battle_id, at_stake, banners, terms.fixture),
            *entering,
            *(also(battle_id) if also else ()),
            *([] if players[1:] else [challenges.keep_terms(battle_id, terms)]),
            *([clocks.set_clock(battle_id, ticking)] if ticking else []),
        ]

    by, dice = people[0], terms.dice or None
    opened = await open_battle(
        request, ready, players, previous, by=by, dice=dice, clock=ticking, records=records
    )
    field = [f"The field is {terms.field}."] if terms.grid else []
    told = [person.id for person in people if person.id != request.user.id]
    alone = bool(terms.fixture or also)
    card = await first_card(request, opened, previous, [*field, *notes], told, alone=alone)
    return replace(card, footer=f"{'Dice entered · ' if dice else ''}{card.footer}")


async def first_card(
    request: Request,
    opened: Opened,
    previous: Battle | None,
    notes: Sequence[str],
    told: Sequence[int],
    *,
    alone: bool = False,
) -> Card:
    """A new battle's card, with its costs and the ways into it. Nobody joins one fought `alone`."""
    battle, card, rolls = opened
    state, game, at = battle.state, GAMES[battle.state.game], Moment(battle.id)
    lines, joining = [*card.lines, *costs.lines(state), *notes], []
    if battle.practice:
        joining.append(Button("Join", Call("take-seat", at=at)))
    elif all(map(state.roster, SIDES)) and not alone:
        joining.append(Button("Join as an ally", Call("pick-ally", at=at)))
    if state.alliance and (house := written(game.for_its_size(state))):
        joining.insert(0, Button(f"Use {house}", Call("suit-the-size", at=at)))
    closing = previous if previous and not previous.closed else None
    card = replace(
        card,
        # A map leaves no room for the rolls, so they are under Rosters.
        lines=lines if game.has_board(state) else [*rolls, *lines],
        buttons=[*card.buttons, *joining],
        ping=told,
        seating=not battle.computer,
        data={**card.data, **costs.data(state)},
    )
    if seating_of(battle).computer_due:
        kept = Card("", lines, buttons=joining)
        return replace(card, unanswered=replies.revealed(closing, kept))
    return withdrawal.offered(battle, card) if await withdrawal.stands(request.db, battle) else card


async def resume(request: Request, position: State, level: str, previous: Battle | None) -> Card:
    """Open a practice game against the computer, at a position from another battle."""
    user, side = request.user, position.active
    # One player has the whole side, whoever had it then.
    figures = tuple(replace(figure, ally=0) for figure in position.figures)
    position = replace(position, figures=figures, alliance=None)
    players = [Player(1, user.id, user.name, (side,)), computer_seat(level, opponent(side))]
    opened = await open_battle(request, position, players, previous, resumed=True)
    where = f"Practice, from {GAMES[position.game].narrator.TURN} {position.turn}, with fresh dice."
    return replace(opened.card, lines=[*opened.card.lines, where], seating=False)


def why_friendly(campaign: Campaign, fixture: int | None, *, challenge: bool) -> str:
    """Why a battle that is started under this campaign can't count, if it can't."""
    if campaign.charter.league and not fixture:
        return f"A friendly: in {campaign.name}, only games started with Play count."
    if campaign.charter.growth and not challenge:
        return f"A friendly: in {campaign.name}, a battle counts only if you name your opponent."
    return ""


async def warband_for(
    request: Request,
    game: GameName,
    mode: Mode,
    name: str,
    owner: Person,
    other: str,
    place: int,
    growing: Campaign | None = None,
) -> Warband:
    """The warband called `name`, or else the default for side `place` that `other` isn't."""
    if not name:
        fair = GAMES[game].balanced
        usual = (fair if other in fair else GAMES[game].starters) if mode == "remote" else NO_ROSTER
        name = usual[opponent(place) if fold(usual[place]) == fold(other) else place]
        return warbands.built_in(name) or Warband(name, game, ())
    owners = request.with_scope_of(owner)
    band = await warbands.find(owners, name, owner.id)
    if growing and await companies.named(request.db, growing.id, owner.id, fold(name)):
        # The campaign's copy outlasts the saved warband, and any change to its game.
        return band if band and band.game == game else Warband(name, game, ())
    if band is None and mode == "remote":
        known = await warbands.offered_to(request, owner, game)
        advice = did_you_mean(name, known) or f" Try {listed(GAMES[game].starters, 'or')}."
        raise Unreadable(
            f"A remote battle needs rosters, and {quoted(name)} is no warband.{advice}"
        )
    warbands.check_game(band := band or Warband(name, game, ()), game)
    return band
