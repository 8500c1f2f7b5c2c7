"""Lasting casualties: who is dead, and keeping a warband to one battle at a time."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot import limits
from bot.app.campaign import careers
from bot.app.campaign.careers import banner_key, on_the_field
from bot.app.campaign.identities import figure_id
from bot.app.campaign.standings import result_line
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.app.growth import aftermaths, books
from bot.present.card import Button, Call
from bot.store.campaign import campaigns, claims, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.claims import Death
from bot.store.campaign.results import Banner, Result, Showing, Summary, UnderWay
from bot.store.records import Member
from bot.store.warbands import Warband
from rules.errors import Refusal
from rules.games import State
from rules.growth.company import Company
from rules.muster import Recruit


async def the_dead(request: Request, campaign: Campaign, warband: Warband) -> list[str]:
    """The names of those who died in a lasting campaign. A built-in warband has none."""
    if not campaign.charter.lasting or warband.owner is None:
        return []
    told = await careers.stories(request, warband, campaign)
    return [r.name for r, story in zip(warband.everyone, told, strict=True) if story.deaths]


async def dead_anywhere(request: Request, warband: Warband) -> set[str]:
    """The ids of those who are dead in any running campaign."""
    running = [c for c in await campaigns.of(request.db, request.scope) if c.running]
    dead = {name for campaign in running for name in await the_dead(request, campaign, warband)}
    return {figure_id(recruit) for recruit in warband.everyone if recruit.name in dead}


async def living(request: Request, campaign: Campaign, warband: Warband) -> tuple[Warband, str]:
    """The warband without this campaign's dead, and their names."""
    if not campaign.charter.lasting:
        return warband, ""
    dead = await the_dead(request, campaign, warband)
    alive = tuple(recruit for recruit in warband.everyone if recruit.name not in dead)
    return replace(warband, recruits=alive[: limits.FIGURES_A_SIDE], fallen=()), ", ".join(dead)


async def survivors(request: Request, campaign: Campaign, warband: Warband) -> tuple[Warband, str]:
    """The warband as it takes the field in this campaign, and the names of those left behind."""
    alive, dead = await living(request, campaign, warband)
    if dead and not alive.recruits:
        raise Refusal(
            f"All of {warband.name} have died in {campaign.name}. /warband recruit brings in more."
        )
    return alive, dead


def fallen_in(campaign: Campaign, game: Summary, state: State) -> tuple[Death, ...]:
    """Those put out in a battle whose fate would last."""
    return tuple(
        Death(band, id_, figure.name)
        for band, showing in game.bands.items()
        if campaign.charter.mortal and showing.led
        for id_, figure in on_the_field(showing.banner, state, band)
        if figure.fallen
    )


def with_dead(game: Summary, deaths: Collection[Death]) -> Summary:
    """The result with these deaths too. A forfeit still scores no kills."""

    def bereaved(side: int) -> Showing:
        ours = game.sides[side]
        dead = tuple(dict.fromkeys([*ours.dead, *(d.figure for d in deaths if d.side == side)]))
        return replace(ours, dead=dead, losses=0 if game.forfeit else max(ours.losses, len(dead)))

    return replace(game, sides=(bereaved(0), bereaved(1)))


async def check_at_home(
    request: Request,
    campaign: Campaign,
    banner: Banner,
    players: Collection[int],
    but: int | None = None,
    *,
    reports: bool = True,
    voiding: Result | None = None,
) -> None:
    """Refuse an owner's figures while a battle besides `but`, or a waiting result, has them.

    `voiding` is a result that is being taken back.
    """
    owner = banner.owner
    if not (owner and _risks(campaign, owner, players)):
        return

    def shares_figures(other: Banner) -> bool:
        apart = other.figures and banner.figures and not {*other.figures} & {*banner.figures}
        return banner_key(other) == banner_key(banner) and not apart

    why = f"and in {campaign.name} the dead stay dead"
    for away in await results.under_way(request.db, campaign.id, voiding and voiding.number):
        led = (other for other, theirs in away.fielded if _risks(campaign, owner, theirs))
        if away.battle != but and any(map(shares_figures, led)):
            raise Question(
                f"{banner.name} are still fighting {away.title}, {why}. "
                "Finish that battle first; /games leads to it.",
                call_off(away, campaign, "Call that battle off"),
                key="away",
            )
    for claim in await claims.of_campaign(request.db, campaign.id):
        sides = (
            one for b, one in claim.summary.bands.items() if b in claim.awaited or not claim.counted
        )
        goes = claim.counted and voiding and claim.summary.fixture == voiding.summary.fixture
        holds = claim.battle != but if claim.battle else reports and not goes
        risked = (s for s in sides if s.led or campaign.charter.growth)
        if holds and any(shares_figures(side.banner) for side in risked):
            raise Question(
                f"A result of {banner.name} waits to be confirmed, {why}:\n"
                f"{result_line(claim.summary)}",
                Button("Show that result", Call("show-claim", {"claim": claim.id})),
                key="away",
            )


async def check_fit(
    request: Request,
    campaign: Campaign,
    banner: Banner,
    players: Collection[int],
    battle: int,
    voiding: Result | None = None,
) -> None:
    """Refuse to let a battle count for a side that is away, or whose figures have since died."""
    if not (banner.owner and _risks(campaign, banner.owner, players)):
        return
    await check_at_home(request, campaign, banner, players, battle, voiding=voiding)
    if await dead_among(
        request, campaign, banner, banner.figures or (), voiding and voiding.number
    ):
        raise Refusal(
            f"Some of {banner.name} have since died in another game of {campaign.name}, "
            "where the dead stay dead.",
            "dead",
        )


async def dead_among(
    request: Request, campaign: Campaign, banner: Banner, ids: Sequence[str], but: int | None = None
) -> list[str]:
    """Those of a warband's figures, by id, that are dead by any result besides `but`."""
    if campaign.charter.growth:
        return await _dead_in_the_ledger(request, campaign, banner, ids, but)
    band = Warband(banner.name, "", tuple(Recruit("", id=id_) for id_ in ids), banner.owner)
    told = await careers.stories(request, band, campaign, but)
    return [id_ for id_, story in zip(ids, told, strict=True) if story.deaths]


def call_off(battle: UnderWay, campaign: Campaign, label: str) -> Button:
    """The way to abandon a battle from anywhere, since its own channel may be gone."""
    return Button(
        label, Call("call-off-battle", {"campaign": campaign.id, "battle": battle.battle})
    )


def _risks(campaign: Campaign, owner: Member, players: Collection[int]) -> bool:
    """Whether a game of these players can cost an owner figures. A company's always can."""
    return bool(campaign.charter.growth) or (campaign.charter.lasting and owner.id in players)


async def _dead_in_the_ledger(
    request: Request, campaign: Campaign, banner: Banner, ids: Sequence[str], but: int | None
) -> list[str]:
    if (book := await books.of_banner(request.db, campaign.id, banner)) is None:
        return []
    if ignored := await results.numbered(request.db, campaign.id, but or 0):
        book, _ = aftermaths.without(book, ignored.summary.aftermath)
    return [one.recruit.id for one in Company.of(book.ledger).fallen if one.recruit.id in ids]
