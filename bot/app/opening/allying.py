"""Bringing an ally's warband to a battle. It starts afresh, since a log can't be rewritten."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import limits
from bot.app.battle import clock, costs, current
from bot.app.campaign import casualties, house_rules, lookup
from bot.app.campaign.careers import banner_key
from bot.app.campaign.identities import banner_of
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.app.growth import books
from bot.app.opening import solo_terms, starting
from bot.app.opening.channel import open_battle
from bot.names import number_duplicates
from bot.present.card import Card
from bot.store import battles, clocks
from bot.store.campaign import companies, results
from bot.store.campaign.results import Banner
from bot.store.engine.database import Change
from bot.store.records import Battle, Player, ids
from rules.alliance import BANDS, BANDS_A_SIDE, Alliance, Ally, side_of
from rules.errors import OverLimit, Refusal
from rules.games import Start, State
from rules.skirmish import opponent

# Deploying, with its undos, takes fewer actions than this.
OPENING_ACTIONS = 60


class Fresh(NamedTuple):
    """A battle as it would start again."""

    ready: State
    banners: Sequence[Banner]
    players: Sequence[Player]
    campaign: int | None
    lines: Sequence[str] = ()
    changes: Sequence[Change] = ()


async def as_it_began(request: Request, battle: Battle) -> Fresh:
    """Refuses a battle that is past its opening, or that can't have allies."""
    db = request.db
    stakes, [first] = (
        await results.stakes(db, battle.id),
        await battles.entries(db, battle.id, 1, 1),
    )
    if battle.practice:
        raise Refusal(
            "Allies join once both sides have a player. /battle join takes the free seat."
        )
    if not stakes or stakes.fixture or await companies.of_battle(db, battle.id):
        raise Refusal("A league's fixture, a war and a moment from a review are one against one.")
    if not isinstance(first.action, Start) or await _has_begun(request, battle):
        raise Refusal("Play has begun, and allies join before the first turn. Leave out warband.")
    banners = [*stakes.banners, *stakes.allies]
    return Fresh(first.action.battle, banners, battle.players, stakes.campaign)


async def with_ally(request: Request, battle: Battle, side: int, name: str) -> Fresh:
    fresh, user = await as_it_began(request, battle), request.user
    ready, game = fresh.ready, GAMES[battle.state.game]
    ready.need_rosters("Allies' figures are told apart by label")
    band = next((b for b in BANDS if side_of(b) == side and b not in ready.bands), None)
    if band is None or len(ids(battle.seated(side))) >= BANDS_A_SIDE:
        raise OverLimit(f"The limit is {BANDS_A_SIDE} players a side.")
    campaign = await lookup.by_id(request, fresh.campaign)
    growing = campaign if campaign and campaign.charter.growth else None
    warband = await starting.warband_for(
        request, game.name, "remote", name, user, "", side, growing
    )
    lines, changes = list[str](), list[Change]()
    if growing:
        warband, lines[:], changes[:] = await books.fielding(
            request, growing, warband, user.member, afresh=True
        )
    elif campaign:
        warband, absent = await casualties.survivors(request, campaign, warband)
        lines += [f"{warband.name} march without their dead: {absent}."] if absent else []
    banner = replace(banner_of(warband), band=band)
    if banner.owner and banner_key(banner) in map(banner_key, fresh.banners):
        raise Refusal(f"{warband.name} are already in this battle. Bring another warband.")
    if campaign:
        await casualties.check_at_home(request, campaign, banner, [user.id], battle.id)
    player = replace(battle.as_player(user.member), name=user.name, sides=(side,))
    ally = Ally(band, number_duplicates([*ready.bands.values(), warband.name])[-1], player.number)
    alliance = Alliance((*(ready.alliance or Alliance()).allies, ally))
    ready = game.reinforced(replace(ready, alliance=alliance), band, warband.recruits)
    if battle.computer:
        ready = game.reinforced(ready, opponent(side), solo_terms.match_for(warband).recruits)
    if max(len(ready.roster(one)) for one in (side, opponent(side))) > limits.FIGURES_A_SIDE:
        raise OverLimit(f"The limit is {limits.FIGURES_A_SIDE} figures a side.")
    if len(ready.figures) > current.FEW_FIGURES:
        request.leave_the_loop(in_play=True)
    costs.check_budget(ready)
    players = battle.with_players([player]).players
    return Fresh(ready, [*fresh.banners, banner], players, fresh.campaign, lines, changes)


async def with_house(request: Request, battle: Battle, house: Mapping[str, str]) -> Fresh:
    fresh = await as_it_began(request, battle)
    chosen = house_rules.for_battle(await lookup.by_id(request, fresh.campaign), house)
    rules = fresh.ready.house.chosen({**fresh.ready.house.changed(), **chosen})
    return fresh._replace(ready=replace(fresh.ready, house=rules))


async def start_afresh(request: Request, fresh: Fresh, previous: Battle | None, why: str) -> Card:
    timed = previous.clock if previous and previous.running else None
    ticking = clock.wound(timed.hours, request.time) if timed else None

    def records(battle_id: int) -> list[Change]:
        return [
            results.stake(battle_id, fresh.campaign, fresh.banners, None),
            *fresh.changes,
            *([clocks.set_clock(battle_id, ticking)] if ticking else []),
        ]

    opened = await open_battle(
        request, fresh.ready, fresh.players, previous, clock=ticking, records=records
    )
    told = ids((player for player in fresh.players if player.sides), but=request.presser.id)
    return await starting.first_card(request, opened, previous, [why, *fresh.lines], told)


async def _has_begun(request: Request, battle: Battle) -> bool:
    """Whether any person has done more than deploy."""
    if battle.revision > OPENING_ACTIONS or battle.state.turn > 1:
        return True
    standing = await battles.standing(request.db, battle.id)
    async for entry in current.each_entry(request, battle, 2, in_play=True):
        setting_up = entry.action.kind == "deploy" or getattr(entry.action, "aside", False)
        automatic = entry.automatic and battle.computer
        if entry.number in standing and not (setting_up or automatic or not entry.state.in_play):
            return True
    return False
