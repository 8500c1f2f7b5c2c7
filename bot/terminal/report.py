"""`referee report`: the story of an exported battle, or the chronicle of an exported campaign."""

from collections.abc import Callable
from pathlib import Path

from bot.app import verify
from bot.app.lookback import chronicle, stories
from bot.present.lookback.page import Page
from bot.store.campaign.results import Result
from bot.store.transfer.export_reader import from_json
from bot.store.transfer.exports import BATTLE_FORMAT, CAMPAIGN_FORMAT, BattleExport, CampaignExport
from rules.errors import Refusal, Unreadable


def run(export: Path, out: Path | None) -> list[Path]:
    """Write the page, the Markdown or both, as `out` asks. Gives the files that it wrote."""
    page, stem = _page(verify.read(export)), export.name.partition(".")[0] or "story"
    folder, form = out or Path(), out.suffix.lower() if out and not out.is_dir() else ""
    if out and form:
        folder, stem = out.parent, out.stem
    if form not in ("", ".html", ".htm", ".md"):
        raise Refusal("--out is a folder, or a file that ends in .html or .md.")
    files = {} if form == ".md" else {out.name if out and form else f"{stem}.html": page.html()}
    files |= page.markdown(stem) if form in ("", ".md") else {}
    if any((folder / name).resolve() == export.resolve() for name in files):
        raise Refusal(f"That would overwrite {export.name}. Give another place with --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
    except OSError as error:
        raise Refusal(f"{error.filename} can't be written: {error.strerror}.") from error
    return [folder / name for name in files]


def _page(data: bytes) -> Page:
    try:
        campaign = from_json(CampaignExport, data, CAMPAIGN_FORMAT)
    except Unreadable as refusal:
        if refusal.key != "other-format":
            raise
        return _story(from_json(BattleExport, data, BATTLE_FORMAT))
    if campaign.parts > 1:
        raise Refusal("That is one part of a long campaign. /campaign export gives its chronicle.")
    played = [Result(None, r.number, None, r.void, r.summary) for r in campaign.results]
    return _unless_damaged(lambda: chronicle.page(campaign, played))


def _story(export: BattleExport) -> Page:
    if faults := [fault for fault in verify.check(export) if fault != verify.STILL_SECRET]:
        raise Unreadable(
            f"That export doesn't verify, so it has no story. {verify.printable(faults[0])}"
        )
    return _unless_damaged(lambda: stories.of_export(export))


def _unless_damaged(make: Callable[[], Page]) -> Page:
    """A file can hold what play never reaches, and the telling trusts its input."""
    try:
        return make()
    except (LookupError, ValueError, ArithmeticError) as error:
        raise Unreadable("That export is damaged: it holds what no game could.") from error
