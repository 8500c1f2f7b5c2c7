"""The result that a decided battle leaves behind."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from bot.app.campaign import casualties, claims, lookup
from bot.app.core.request import Request
from bot.app.growth import aftermaths, wars
from bot.present.card import Card, Notice, Section
from bot.store import battles
from bot.store.campaign import campaigns, companies, results
from bot.store.campaign import claims as stored_claims
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.claims import Death
from bot.store.campaign.results import Banner, Result, Showing, Stakes, Summary, UnderWay
from bot.store.engine.database import Change, Database
from bot.store.records import Battle, Member, ids, timestamp
from rules.alliance import side_of
from rules.errors import Refusal
from rules.skirmish import opponent

# More actions than this take over a few milliseconds to read.
LONG_LOG = 60


async def consequences(request: Request, battle: Battle) -> list[Change]:
    """What to commit along with the action that decides or reopens a battle."""
    db, outcome = request.db, battle.state.outcome
    stakes = await results.stakes(db, battle.id)
    if stakes and battle.computer and (book := await companies.of_battle(db, battle.id)):
        return await wars.consequences(
            request, book, battle, _summary(request, battle, stakes).sides
        )
    campaign = await lookup.by_id(request, stakes.campaign) if stakes and battle.at_stake else None
    if outcome is None and stakes and campaign:
        await _check_can_resume(request, campaign, battle, stakes)
    if outcome is None or outcome.how == "abandoned":
        return await struck_off(db, battle)
    if stakes is None:
        return []
    game = _summary(request, battle, stakes)
    voided = await results.of_battle(db, battle.id)
    if voided and voided.summary.winner == game.winner:
        # Restore would count what nobody has agreed to, if the losses may be other than they were.
        was, known = voided.summary, await lookup.by_id(request, voided.campaign)
        alike = was.bands == game.bands and not (known and known.charter.lasting)
        game = replace(game, superseded=was.superseded or not alike, aftermath=was.aftermath)
        return results.record(stakes.scope, None, game, battle.id)
    if campaign is None or battle.practice:
        return results.record(stakes.scope, None, game, battle.id)
    if battle.state.mode == "table":
        dead = casualties.fallen_in(campaign, game, battle.state)
        if needs := await _must_confirm(request, campaign, battle, game, dead):
            claim = claims.new(request, campaign, game, needs=needs, dead=dead, battle=battle.id)
            return [claims.filed(claim)]
    game, grown = await aftermaths.thrown(request, campaign, game)
    return [*counted(stakes.scope, campaign, game, battle.id), *grown]


async def _must_confirm(
    request: Request, campaign: Campaign, battle: Battle, game: Summary, dead: Sequence[Death]
) -> tuple[int, ...]:
    """The bands that a table battle's result costs, less any for which the requester speaks."""
    needs, user = set(claims.costs(game, dead)), request.user.id
    needs -= {b for b in game.bands if user in (p.id for p in claims.speakers(game, dead, b))}
    # An ally's concession agreed to the loss, though not to any deaths.
    yielded = battle.state.alliance.yielded if battle.state.alliance else ()
    needs -= {*yielded} - {death.side for death in dead}
    for side in battle.sides_of(user):
        if campaign.charter.mortal and await _raised_own_dead(request, battle, game, side):
            needs.add(opponent(side))
    return tuple(sorted(band for band in needs if game.bands[band].players))


async def _raised_own_dead(request: Request, battle: Battle, game: Summary, side: int) -> bool:
    """Whether a side's own undo or correction has brought back one of its lasting figures."""
    if not any(one.led for band, one in game.bands.items() if side_of(band) == side):
        return False
    if battle.revision > LONG_LOG:
        request.leave_the_loop(in_play=True)
    own = [player.number for player in battle.seated(side)]
    return any(
        later.player in own and later.state.losses(side) < earlier.state.losses(side)
        for earlier, later in pairwise(await battles.entries(request.db, battle.id))
    )


def counted(scope: int, campaign: Campaign, game: Summary, battle: int | None) -> list[Change]:
    """What makes a result count, and drops any other claim to its fixture."""
    rivals = stored_claims.drop_for_fixture(campaign.id, game.fixture)
    return [rivals, *results.record(scope, campaign.id, game, battle)]


def _summary(request: Request, battle: Battle, stakes: Stakes) -> Summary:
    state, won = battle.state, battle.state.outcome.winner if battle.state.outcome else None

    def showing(band: int, banner: Banner) -> Showing:
        players = tuple(Member(p.user_id, p.name) for p in battle.brought(band) if p.user_id)
        kills = sum(figure.kills for figure in state.band(band)) if stakes.allies else None
        part = Showing(banner, players, state.band_losses(band), kills=kills)
        return aftermaths.with_deeds(part, state, band)

    ours, theirs, *allies = (showing(*one) for one in stakes.bands.items())
    winner: Literal[0, 1] | None = None if won is None else 1 if won else 0
    at = timestamp(request.time)
    return Summary(at, (ours, theirs), winner, stakes.fixture, allies=tuple(allies))


async def struck_off(db: Database, battle: Battle) -> list[Change]:
    """What takes back a battle's result, if its campaign is not over."""
    stakes, result = await results.stakes(db, battle.id), await results.of_battle(db, battle.id)
    known = await campaigns.of(db, stakes.scope) if stakes and result and not result.void else []
    if ended := next(
        (c for c in known if result and c.id == result.campaign and not c.running), None
    ):
        raise Refusal(f"This result is final: the campaign {ended.name} has ended.")
    shrunk, _ = await aftermaths.taking_back(db, result)
    return [results.withdraw(battle.id), stored_claims.drop_for_battle(battle.id), *shrunk]


async def cost_of_reopening(db: Database, battle: Battle) -> list[str]:
    """What its warbands would give back, if they have grown by this battle."""
    if battle.running:
        return []
    if book := await companies.of_battle(db, battle.id):
        return aftermaths.without(book, wars.game_of(book))[1]
    return (await aftermaths.taking_back(db, await results.of_battle(db, battle.id)))[1]


async def with_claim(request: Request, battle: Battle, card: Card) -> Card:
    """A battle's card with its result's Confirm if that waits, or else with any aftermath."""
    if battle.running:
        return card
    if battle.computer and (book := await companies.of_battle(request.db, battle.id)):
        return wars.added_to(card, book)
    if claim := await stored_claims.of_battle(request.db, battle.id):
        campaign = await lookup.by_id(request, claim.campaign)
        return claims.added_to(card, campaign, claim) if campaign else card
    result = await results.of_battle(request.db, battle.id)
    if result and result.campaign:
        return await aftermaths.added_to(request.db, card, result.campaign, result.summary)
    return card


async def aftermath(request: Request, battle: Battle) -> list[Section]:
    """What a decided battle did to the warbands that grew by it, in prose."""
    db = request.db
    if battle.computer and (book := await companies.of_battle(db, battle.id)):
        return aftermaths.in_prose([book], wars.game_of(book))
    if (result := await results.of_battle(db, battle.id)) and result.campaign and not result.void:
        kept = await aftermaths.books_in(db, result.campaign, result.summary)
        return aftermaths.in_prose(list(kept.values()), result.summary.aftermath)
    return []


async def matters(request: Request, battle: Battle) -> bool:
    """Whether a campaign or a war hangs on it."""
    return battle.at_stake or await companies.of_battle(request.db, battle.id) is not None


async def credit(request: Request, battle: Battle) -> list[Section]:
    """Whether a finished battle counts, if it was fought for a campaign and doesn't wait."""
    if await stored_claims.of_battle(request.db, battle.id):
        return []
    result = await results.of_battle(request.db, battle.id)
    if result and (campaign := await lookup.by_id(request, result.campaign)):
        counts = "is void in" if result.void else "counts in"
        return [Section("Campaign", [f"Result {result.number} {counts} {campaign.name}."])]
    stakes = await results.stakes(request.db, battle.id)
    if result and stakes and stakes.campaign and battle.practice:
        return [Section("Campaign", ["It doesn't count: one person played both sides."])]
    outcome = battle.state.outcome
    if battle.at_stake and not result and outcome and outcome.how != "abandoned":
        return [Section("Campaign", ["It doesn't count: its result was struck out."])]
    return await too_late(request, battle)


async def too_late(request: Request, battle: Battle) -> list[Section]:
    """That a battle's campaign ended, or its fixture was settled, before the battle did."""
    stakes = await results.stakes(request.db, battle.id)
    if stakes and stakes.ended:
        return [Section("Campaign", [f"It doesn't count: {stakes.ended} ended before it did."])]
    settled = (
        await results.by_fixture(request.db, stakes.campaign)
        if stakes and stakes.campaign and stakes.fixture
        else {}
    )
    if stakes and (number := settled.get(stakes.fixture or 0)):
        return [Section("Campaign", [f"It doesn't count: result {number} settled its fixture."])]
    return []


def uncounted(why: str, battle: UnderWay) -> Notice:
    """Tells a running battle's players that it has stopped counting."""
    players = list(dict.fromkeys(user for side in battle.players for user in side))
    line = f"{battle.title} can be played out, but no longer counts."
    return Notice(battle.channel, Card(why, [line], ping=players))


async def resumed(
    request: Request, campaign: Campaign, fights: Sequence[UnderWay], voiding: Result | None
) -> tuple[list[Change], list[Notice]]:
    """Of battles that are to count again, make friendlies of any whose warbands have moved on."""
    unfit = []
    for fight in fights:
        try:
            for banner, players in fight.fielded:
                await casualties.check_fit(
                    request, campaign, banner, players, fight.battle, voiding
                )
        except Refusal:
            unfit.append(fight)
    why = f"A warband has moved on in {campaign.name}"
    return [results.unstake(one.battle) for one in unfit], [uncounted(why, one) for one in unfit]


async def _check_can_resume(
    request: Request, campaign: Campaign, battle: Battle, stakes: Stakes
) -> None:
    """Refuse to reopen a battle whose fixture or warbands have moved on."""
    fights = await results.under_way(request.db, campaign.id)
    waiting = await stored_claims.of_campaign(request.db, campaign.id)
    replays = [one.fixture for one in fights]
    replays += (one.summary.fixture for one in waiting if one.battle not in (None, battle.id))
    if stakes.fixture and stakes.fixture in replays:
        raise Refusal("This battle can't be reopened: its fixture has since been played again.")
    result = await results.of_battle(request.db, battle.id)
    own = result if result and result.campaign else None
    for band, banner in stakes.bands.items():
        players = ids(battle.brought(band))
        await casualties.check_fit(request, campaign, banner, players, battle.id, own)
