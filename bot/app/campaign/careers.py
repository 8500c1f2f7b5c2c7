"""Each figure's story, read from the battles and scenes that it has finished."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bot.app.campaign.identities import figure_id, origin
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.names import fold
from bot.store import battles
from bot.store.campaign import campaigns, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Banner, Result, Showing
from bot.store.warbands import Warband
from rules.games import State
from rules.muster import Combatant

FEW_BATTLES = 30


@dataclass(slots=True)
class Story:
    battles: int = 0
    kills: int = 0
    wounds_dealt: int = 0
    wounded: int = 0
    deaths: int = 0
    scenes: int = 0


def banner_key(banner: Banner | Warband) -> tuple[int | None, str]:
    """Where to look for a warband's records, in any server: under its owner and name."""
    return banner.owner.id if banner.owner else None, fold(banner.name)


def on_the_field(banner: Banner, state: State, band: int) -> Iterator[tuple[str, Combatant]]:
    """A band's figures with their ids. Reinforcements have none, and are left out."""
    roster = state.band(band)
    ids = [fold(f.name) for f in roster] if banner.figures is None else banner.figures
    return zip(ids, roster, strict=False)


async def stories(
    request: Request, warband: Warband, campaign: Campaign | None = None, but: int | None = None
) -> list[Story]:
    """The story of each of `everyone`.

    In a campaign, only games that the owner played count, and not the result numbered `but`.
    """
    owner = warband.owner.id if warband.owner else None
    fought = await results.fought_by(
        request.db, request.scope, owner, campaign.id if campaign else None
    )
    if len(fought) > FEW_BATTLES:
        request.leave_the_loop()
    others = (result for result in fought if result.number != but)
    games = await _each_once(request, _with_sides(others, warband, led_by_owner=bool(campaign)))
    lasting = {c.id for c in await campaigns.of(request.db, request.scope) if c.charter.lasting}
    told = {figure_id(recruit): Story() for recruit in warband.everyone}
    aliases, graves = dict(warband.aliases), set[tuple[int | None, str]]()

    def bury(id_: str, result: Result, showing: Showing) -> None:
        """Count a death, but only once, though a restored result can repeat it."""
        final = result.campaign in lasting and showing.banner.figures is not None and showing.led
        if not (final and (result.campaign, id_) in graves):
            told[id_].deaths += 1
        if final:
            graves.add((result.campaign, id_))

    by_battle = {result.battle: (result, sides) for result, sides in games if result.battle}
    for battle_id, state in await battles.last_states(request.db, by_battle):
        result, sides = by_battle[battle_id]
        for side in sides:
            showing = result.summary.bands[side]
            for id_, figure in on_the_field(showing.banner, state, side):
                if story := told.get(id_ := aliases.get(id_, id_)):
                    story.battles += 1
                    story.kills += figure.kills
                    story.wounds_dealt += figure.wounds_dealt
                    story.wounded += figure.hurt
                    if figure.fallen:
                        bury(id_, result, showing)
    for result, sides in games:
        for showing in (result.summary.bands[side] for side in sides):
            for id_ in told.keys() & {aliases.get(one, one) for one in showing.dead}:
                bury(id_, result, showing)
    if campaign is None:
        await _add_scenes(request, warband, told)
    return list(told.values())


async def _add_scenes(request: Request, warband: Warband, told: Mapping[str, Story]) -> None:
    """Add the scenes into which the owner brought its figures. They belong to no campaign."""
    if warband.owner is None:
        return
    seats = await battles.scenes_of(request.db, request.scope, warband.owner.id)
    if len(seats) > FEW_BATTLES:
        request.leave_the_loop()
    heroes = {origin(warband, recruit): told[figure_id(recruit)] for recruit in warband.everyone}
    for battle_id, state in await battles.last_states(request.db, seats):
        for known_as, hero, took_part in GAMES[state.game].heroes(state, seats[battle_id]):
            if story := heroes.get(known_as):
                story.scenes += took_part
                story.kills += hero.kills
                story.wounds_dealt += hero.wounds_dealt
                story.wounded += hero.hurt
                story.deaths += hero.fallen and took_part


def _with_sides(
    fought: Iterable[Result], warband: Warband, *, led_by_owner: bool
) -> list[tuple[Result, list[int]]]:
    """The warband's games, each with the sides that it took, which is both if it met itself."""
    key = banner_key(warband)

    def took(showing: Showing) -> bool:
        return banner_key(showing.banner) == key and (not led_by_owner or showing.led)

    games = ((r, [band for band, one in r.summary.bands.items() if took(one)]) for r in fought)
    return [(result, sides) for result, sides in games if sides]


async def _each_once(
    request: Request, games: list[tuple[Result, list[int]]]
) -> list[tuple[Result, list[int]]]:
    """The games without the copies that a repeated import makes. A battle is known by its seal."""
    seals = await battles.seals(request.db, (result.battle for result, _ in games if result.battle))
    first: dict[object, tuple[Result, list[int]]] = {}
    for result, sides in games:
        first.setdefault(seals.get(result.battle or 0, result.summary), (result, sides))
    return list(first.values())
