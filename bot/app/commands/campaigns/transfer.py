"""/campaign export and /campaign import."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot import limits
from bot.app import warbands
from bot.app.battle import current
from bot.app.campaign import claims, house_rules, lookup
from bot.app.campaign.careers import banner_key
from bot.app.campaign.identities import adopting
from bot.app.campaign.imports import read_campaign
from bot.app.core.registry import Help, command
from bot.app.core.request import Request, Upload
from bot.app.growth import imports
from bot.app.league import spreadsheet
from bot.app.league import transfer as league_transfer
from bot.app.lookback import chronicle
from bot.names import fold
from bot.present.card import Button, Call, Card, File, Section
from bot.present.english import counted, listed, some_of
from bot.present.sheets import workbook
from bot.store import battles, challenges, defaults
from bot.store import warbands as stored_warbands
from bot.store.campaign import campaigns as stored
from bot.store.campaign import claims as stored_claims
from bot.store.campaign import companies, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.results import Banner, Result
from bot.store.engine.database import Transaction
from bot.store.transfer.exports import (
    BattleExport,
    CampaignExport,
    CompanyExport,
    EntrantExport,
    ResultExport,
    to_file,
)
from bot.store.warbands import Warband
from rules.errors import Refusal

PART_BYTES = 8_000_000
RESULT_BYTES = 600
# A part that held a longer battle could not be imported.
LOG_BYTES = 19_000_000


@command(
    "campaign export",
    "A chronicle and a spreadsheet to read, and a JSON file that imports whole",
    heavy=True,
)
async def export(
    request: Request,
    campaign: lookup.Name = None,
    part: Annotated[int, Help("For a campaign too long for one file", between=(1, 10**6))] = 1,
) -> Card:
    shown = await lookup.chosen(request, campaign)
    played = list(await results.of_campaign(request.db, shown.id))
    sizes = await results.log_bytes(request.db, shown.id)
    too_long = [number for number, size in sizes.items() if size > LOG_BYTES]
    parts = _parts(played, sizes | dict.fromkeys(too_long, 0))
    if part > len(parts):
        raise Refusal(f"{shown.name} has {counted(len(parts), 'part')}.")
    whole = CampaignExport(
        part=part,
        parts=len(parts),
        charter=shown.charter,
        running=shown.running,
        warbands=(),
        house=dict((await defaults.of(request.db, request.scope)).house),
        results=tuple([await _exported(request, result, too_long) for result in parts[part - 1]]),
    )
    if shown.charter.league and part == 1:
        whole = await league_transfer.with_league(request, whole, shown.id)
    if part == 1:
        kept = await companies.of_campaign(request.db, shown.id)
        grown = tuple(CompanyExport(book.owner, book.ledger) for book in kept)
        saved = () if grown else await _fielded(request, played, whole.entrants)
        whole = replace(whole, warbands=saved, companies=grown)
    stem = f"campaign-{shown.id}{f'-part-{part}' if parts[1:] else ''}"
    name, data = to_file(stem, whole)
    sheets = await spreadsheet.sheets(request, shown, played) if part == 1 else {}
    sheet = File(f"campaign-{shown.id}.xlsx", partial(workbook, sheets))
    told = File(f"campaign-{shown.id}.html", lambda: chronicle.page(whole, played).html())
    more = Button("Next part", Call("campaign export", {"campaign": shown.name, "part": part + 1}))
    return Card(
        f"Export of {shown.name}{f', part {part} of {len(parts)}' if parts[1:] else ''}",
        [
            f"{counted(len(whole.results), 'result')}. "
            f"/campaign import reads {name} in any server.",
            *(f"Result {n} goes without its log, which is too long to import." for n in too_long),
        ],
        [Section("Left behind", await _left_behind(request, shown))] if part == 1 else [],
        buttons=[more] if part < len(parts) else [],
        files=[File.of(name, data), *([sheet, told] if part == 1 else [])],
    )


@command("campaign import", "Bring in a campaign from /campaign export", heavy=True)
async def import_(
    request: Request,
    file: Annotated[Upload, Help("The JSON file")],
    name: Annotated[str | None, Help("A new name for the campaign")] = None,
) -> Card:
    lookup.check_server(request)
    if not request.manager:
        raise Refusal("Importing a campaign needs the Manage Server permission.")
    whole = read_campaign(await file.fetch(limits.IMPORT_BYTES))
    league_transfer.check(request, whole)
    house_rules.check_known(whole.charter.house)
    imports.check(whole)
    known = await lookup.of_server(request)
    charter = replace(whole.charter, name=name or whole.charter.name)
    begun = next((c for c in known if c.charter == charter), None) if whole.part > 1 else None
    if whole.part > 1 and begun is None:
        raise Refusal(f"This is part {whole.part}. Import part 1 first, under the same name.")
    if begun:
        await _check_in_order(request, begun, whole)
    else:
        charter = replace(
            charter, name=lookup.free_name(charter.name, known, running=whole.running)
        )

    saved = await stored_warbands.listed(request.db, request.scope)
    taken = {banner_key(Banner(b.name, b.owner)) for b in saved}
    new = [band for band in whole.warbands if banner_key(band) not in taken]
    warbands.check_room(len(saved), len(new))
    changed = [*new, *await _adopting(request, whole)]
    house = await house_rules.arriving(request, whole.house if whole.part == 1 else None, known)
    async with request.db.transaction() as transaction:
        creation = stored.create(request.scope, fold(charter.name), request.user.id, charter)
        campaign_id = begun.id if begun else await transaction.insert(creation)
        await transaction.write(
            # Until the last part is in, a new result could take the number of an old one.
            stored.set_running(campaign_id, running=whole.running and whole.part == whole.parts),
            *house.changes,
            *league_transfer.restored(request, whole, campaign_id),
            *imports.restored(request, whole, campaign_id),
            stored.set_awaited(campaign_id, 0 if whole.part == whole.parts else whole.part + 1),
            *(
                stored_warbands.save(request.scope, fold(b.name), b.owner, b)
                for b in changed
                if b.owner
            ),
        )
        await _restore(transaction, request.scope, campaign_id, whole.results)

    kept = [band.name for band in whole.warbands if band not in new]
    brought = len(new) + len(whole.companies)
    part = f", part {whole.part} of {whole.parts}" if whole.parts > 1 else ""
    return Card(
        f"{charter.name} is imported{part}",
        [
            f"{counted(len(whole.results), 'result')} and {counted(brought, 'warband')}.",
            *([f"Already saved here, so left as they are: {listed(kept)}."] if kept else []),
            *house.lines,
            *([f"Import part {whole.part + 1} next."] if whole.part < whole.parts else []),
        ],
        buttons=[
            Button("Standings", Call("campaign standings", {"campaign": charter.name})),
            *house.buttons,
        ],
    )


async def _left_behind(request: Request, campaign: Campaign) -> list[str]:
    db = request.db
    fights = [fight.title for fight in await results.under_way(db, campaign.id)]
    waiting = list(map(claims.headline, await stored_claims.of_campaign(db, campaign.id)))
    asked = len(await challenges.for_fixtures(db, request.scope, campaign.id))
    return [
        *([f"Still being played: {some_of(fights)}."] if fights else []),
        *([f"Waiting to be confirmed: {some_of(waiting)}."] if waiting else []),
        *([f"{counted(asked, 'challenge')} not yet answered."] if asked else []),
        "The server's default game, taught words and fields, and warbands that took no part.",
    ]


async def _check_in_order(request: Request, begun: Campaign, whole: CampaignExport) -> None:
    awaits = begun.awaits
    if awaits is None:  # begun by an earlier release, so only the results' numbers can tell
        newest = await results.newest(request.db, begun.id, 0, 1)
        follows = all(new.number > old.number for old in newest for new in whole.results)
        awaits = whole.part if follows else 0
    if not awaits or whole.part < awaits:
        raise Refusal(f"That has already been done: {begun.name} has part {whole.part}.")
    if whole.part > awaits:
        raise Refusal(f"This is part {whole.part}. Import part {awaits} first.")


async def _adopting(request: Request, whole: CampaignExport) -> list[Warband]:
    """Warbands that their owners have saved here too, each with its figures' imported past."""
    seals = (result.battle.seal for result in whole.results if result.battle)
    if await battles.any_sealed(request.db, request.scope, seals):
        return []  # it was fought here, so a namesake with other figures is another warband
    changed = []
    for band in whole.warbands:
        ours = band.owner and await warbands.own(request, band.name, band.owner.id)
        if ours and (heir := adopting(ours, band)) != ours:
            changed.append(heir)
    return changed


def _parts(played: Sequence[Result], log_bytes: Mapping[int, int]) -> list[list[Result]]:
    parts: list[list[Result]] = [[]]
    filled = 0
    for result in played:
        size = RESULT_BYTES + log_bytes.get(result.number, 0)
        if parts[-1] and filled + size > PART_BYTES:
            parts.append([])
            filled = 0
        parts[-1].append(result)
        filled += size
    return parts


async def _fielded(
    request: Request, played: Sequence[Result], entrants: Sequence[EntrantExport]
) -> tuple[Warband, ...]:
    fought = {one.banner for result in played for one in result.summary.bands.values()}
    keys = set(map(banner_key, fought))
    for rosters in (entrant.rosters for entrant in entrants if entrant.rosters):
        keys.add(banner_key(rosters.latest))
    return tuple(
        [
            band
            for name in sorted({name for owner, name in keys if owner})
            for band in await stored_warbands.named(request.db, request.scope, name)
            if banner_key(band) in keys
        ]
    )


async def _exported(request: Request, result: Result, too_long: Sequence[int]) -> ResultExport:
    log = None
    db, channel = request.db, request.place.channel
    battle = (
        await battles.find(db, result.battle, request.scope, channel) if result.battle else None
    )
    if battle and result.number not in too_long:
        entries = [entry async for entry in current.each_entry(request, battle)]
        # With its players' ids, so that they can be erased wherever it is imported.
        log = replace(BattleExport.of(battle, entries), players=battle.players)
    return ResultExport(result.number, result.void, result.summary, log)


async def _restore(
    transaction: Transaction, scope: int, campaign_id: int, exported: Sequence[ResultExport]
) -> None:
    """Store results and their logs in a few statements, since every other write waits for this."""
    first = await battles.next_id(transaction)
    logs = dict(enumerate((result.battle for result in exported if result.battle), first))
    ids = iter(logs)
    restored = [
        Result(campaign_id, r.number, next(ids) if r.battle else None, r.void, r.summary)
        for r in exported
    ]
    await transaction.write(
        *(battles.restore(key, scope, log.seal, log.secret or "") for key, log in logs.items()),
        *(battles.seat(key, player) for key, log in logs.items() for player in log.players),
        *(battles.append(key, entry) for key, log in logs.items() for entry in log.actions),
        *(results.restore(scope, result) for result in restored),
    )
