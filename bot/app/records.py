"""What finished battles leave behind: results, and each figure's story."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.app import campaigns
from bot.app.request import Request
from bot.present.card import Section
from bot.rosters.names import fold
from bot.store import results
from bot.store.campaigns import Campaign
from bot.store.database import Change
from bot.store.records import Battle, Member
from bot.store.results import Banner, Showing, Summary
from bot.store.warbands import Warband
from rules.errors import Refusal
from rules.muster import Combatant
from rules.skirmish import SIDES


@dataclass(slots=True)
class Story:
    battles: int = 0
    kills: int = 0
    wounds_dealt: int = 0
    wounded: int = 0
    deaths: int = 0


def banner_key(banner: Banner) -> tuple[int | None, str]:
    """A warband stays the same one when its roster is replaced, or moves to another server."""
    return banner.owner.id if banner.owner else None, fold(banner.name)


async def settle(request: Request, battle: Battle, at: str) -> list[Change]:
    """What to commit along with the action that decides or reopens a battle."""
    outcome = battle.state.outcome
    if outcome is None or outcome.how == "abandoned":
        return [results.withdraw(battle.id)]
    if (stakes := await results.stakes(request.db, battle.id)) is None:
        return []
    ours, theirs = (
        Showing(
            stakes.banners[side],
            tuple(Member(p.user_id, p.name) for p in battle.seated(side) if p.user_id),
            battle.state.losses(side),
        )
        for side in SIDES
    )
    winner: Literal[0, 1] | None = None if outcome.winner is None else 1 if outcome.winner else 0
    campaign = None if battle.practice else stakes.campaign
    summary = Summary(at, (ours, theirs), winner)
    return [results.record(stakes.scope, campaign, summary, battle=battle.id)]


async def credit(request: Request, battle: Battle) -> list[Section]:
    """Whether a finished battle counts, if it was fought for a campaign."""
    result = await results.of_battle(request.db, battle.id)
    if result and (campaign := await campaigns.by_id(request, result.campaign)):
        counts = "is void in" if result.void else "counts in"
        return [Section("Campaign", [f"Result {result.number} {counts} {campaign.name}."])]
    stakes = await results.stakes(request.db, battle.id)
    if result and stakes and stakes.campaign and battle.practice:
        return [Section("Campaign", ["It doesn't count: one person played both sides."])]
    return []


async def stories(
    request: Request, warband: Warband, campaign: Campaign | None = None
) -> dict[str, Story]:
    """By each figure's folded name, over the battles of one campaign or of all."""
    key = banner_key(Banner(warband.name, warband.owner))
    told = {fold(recruit.name): Story() for recruit in warband.recruits}
    for result, state in await results.fought_by(request.db, request.scope, key[0]):
        if campaign and result.campaign != campaign.id:
            continue
        sides = [s for s in SIDES if banner_key(result.summary.sides[s].banner) == key]
        figures: Sequence[Combatant] = state.figures
        for figure in figures:
            if figure.side in sides and (story := told.get(fold(figure.name))):
                story.battles += 1
                story.kills += figure.kills
                story.wounds_dealt += figure.wounds_dealt
                story.wounded += figure.hurt
                story.deaths += figure.out
    return told


async def the_dead(request: Request, campaign: Campaign, warband: Warband) -> list[str]:
    """Nobody owns a built-in warband or can recruit for it, so it always returns fresh."""
    if not campaign.charter.lasting or warband.owner is None:
        return []
    told = await stories(request, warband, campaign)
    return [recruit.name for recruit in warband.recruits if told[fold(recruit.name)].deaths]


async def survivors(request: Request, campaign: Campaign, warband: Warband) -> tuple[Warband, str]:
    """The warband as it takes the field in this campaign, and the names of those left behind."""
    dead = await the_dead(request, campaign, warband)
    living = tuple(recruit for recruit in warband.recruits if recruit.name not in dead)
    if dead and not living:
        raise Refusal(
            f"All of {warband.name} have died in {campaign.name}. /warband recruit brings in more."
        )
    return replace(warband, recruits=living), ", ".join(dead)
