"""Checking an exported campaign before any of it is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot import limits
from bot.app.campaign.identities import figure_id
from bot.app.verify import STILL_SECRET, check
from bot.names import fold, is_blank, tidy
from bot.rosters.fighters.typed import read_fighters, write_fighter
from bot.store.transfer.exports import CAMPAIGN_FORMAT, BattleExport, CampaignExport, ResultExport
from bot.store.warbands import Warband
from rules.alliance import BANDS
from rules.errors import Refusal, Unreadable
from rules.games import RULESETS
from rules.muster import Typed
from rules.skirmish import SCENE, SIDES

_WORKBOOK = b"PK\x03\x04"
# Folding can lengthen the name that stands for an id.
_LONGEST_ID = 20 * limits.NAME_LENGTH


def read_campaign(data: bytes) -> CampaignExport:
    from bot.store.transfer.export_reader import from_json  # only a worker needs msgspec

    if data.startswith(_WORKBOOK):
        raise Unreadable(
            "That is the spreadsheet, which is only for reading. "
            "Import the JSON file that /campaign export posted with it."
        )
    export = from_json(CampaignExport, data, CAMPAIGN_FORMAT)
    if fault := next(_faults(export), None):
        raise Unreadable(f"That export is damaged, so nothing was imported. {fault}")
    # An export may have an invisible name, which no new campaign can take.
    if export.charter.name and is_blank(fold(export.charter.name)):
        return replace(export, charter=replace(export.charter, name="Unnamed"))
    return export


def _faults(export: CampaignExport) -> Iterator[str]:
    numbers = [result.number for result in export.results]
    if len(set(numbers)) < len(numbers):
        yield "Two results have the same number."
    if export.part > export.parts or not is_text(export.charter.started):
        yield "Its heading makes no sense."
    for place, warband in enumerate(export.warbands, 1):
        if not (warband.owner and is_warband(warband)):
            yield f"Warband {place} is not a roster that could have been saved."
    for result in export.results:
        yield from (f"Result {result.number}: {fault}" for fault in _result_faults(result))


def _result_faults(result: ResultExport) -> Iterator[str]:
    sides = (*result.summary.sides, *result.summary.allies)
    bands = [side.banner.band for side in sides]
    if (
        any(bands[:2])
        or sorted({*bands[2:]} & {*BANDS[2:]}) != sorted(bands[2:])
        or (bands[2:] and result.summary.fixture)
    ):
        yield "its allies make no sense."
        return
    people = [person for side in sides for person in (*side.players, side.banner.owner) if person]
    texts = [result.summary.at, *(side.banner.name for side in sides), *(p.name for p in people)]
    if not all(map(is_text, texts)) or len(people) > limits.FIGURES_A_SIDE:
        yield "a name is empty, unprintable or too long."
    lists = [ids for side in sides for ids in (side.banner.figures or (), side.dead)]
    if not all(_are_ids(ids, limits.FIGURES_A_SIDE) for ids in lists):
        yield "its figures make no sense."
    if result.battle is None:
        return
    yield from _battle_faults(result.battle)
    end = result.battle.actions[-1].state
    recorded = result.summary.winner, [side.losses for side in result.summary.whole_sides]
    played = end.outcome and (end.outcome.winner, [end.losses(side) for side in SIDES])
    if not result.void and played != recorded:
        yield "it is not what its battle came to."


def _battle_faults(battle: BattleExport) -> Iterator[str]:
    seats = list(range(1, len(battle.players) + 1))
    if [player.number for player in battle.players] != seats or not all(
        is_text(player.name) and set(player.sides) <= set(SIDES) for player in battle.players
    ):
        yield "its players make no sense."
    if not battle.actions or not all(
        0 < entry.rules_version < 2**31 and is_text(entry.at) for entry in battle.actions
    ):
        yield "its log makes no sense."
    if any(entry.state.scenario == SCENE for entry in battle.actions):
        yield "it is a scene, which counts in no campaign."
    yield from (fault for fault in check(battle) if fault != STILL_SECRET)


def is_warband(warband: Warband) -> bool:
    if warband.game not in RULESETS:
        return False
    names = [recruit.name for recruit in warband.everyone]
    owners = [warband.owner.name] if warband.owner else []
    if not all(map(is_text, (warband.name, *owners, *names))):
        return False
    if not warband.recruits or len({fold(name) for name in names}) < len(names):
        return False
    if warband.recruits[limits.FIGURES_A_SIDE :] or warband.fallen[limits.FALLEN_A_WARBAND :]:
        return False
    if not _are_ids([figure_id(recruit) for recruit in warband.everyone], len(names)):
        return False
    if not _are_ids([alias for alias, _ in warband.aliases], limits.ALIASES_A_WARBAND):
        return False
    kits = [Typed(gear=r.gear, health=r.health, stats=r.stats) for r in warband.everyone]
    try:
        return all(read_fighters(write_fighter(kit), warband.game) == [kit] for kit in kits)
    except Refusal:
        return False


def _are_ids(ids: Sequence[str], most: int) -> bool:
    return len(set(ids)) == len(ids) <= most and all(len(one) <= _LONGEST_ID for one in ids)


def is_text(text: str) -> bool:
    return 0 < len(text) <= limits.NAME_LENGTH and tidy(text) == text
