"""What /battle start may ask for against the computer, and the warbands that make it fair."""

from collections.abc import Mapping
from dataclasses import replace

from bot.app import warbands
from bot.app.battle import costs, current
from bot.app.battle.seating.solo import Solo
from bot.app.campaign.lookup import NONE
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.names import fold
from bot.present.points import MUCH_DEARER
from bot.store.challenges import Terms
from bot.store.warbands import Warband
from rules.computer.general import TEMPERAMENTS
from rules.errors import Refusal
from rules.games import State
from rules.muster import GameName
from rules.skirmish import Mode

_CLASHES = {
    "opponent": "The computer is your opponent, so leave out opponent or computer.",
    "clock": "The computer answers at once and waits for ever, so leave out clock.",
    "dice": Solo.no_dice,
    "campaign": "A battle against the computer is practice, so leave out campaign.",
}


def check(options: Mapping[str, object], mode: Mode) -> None:
    given = {name: fold(str(value)) for name, value in options.items() if name in _CLASHES}
    harmless = {"campaign": NONE, "dice": given.get("dice") if mode == "table" else None}
    if clashes := [_CLASHES[name] for name, value in given.items() if value != harmless.get(name)]:
        raise Refusal("\n".join(clashes))


def at_a_table(request: Request, ready: State) -> State:
    """The battle with a temperament drawn for the computer."""
    ready.need_rosters("The referee gives its orders by label")
    if len(ready.figures) > current.FEW_FIGURES:
        request.leave_the_loop(in_play=True)
    temperament = request.random.choice(TEMPERAMENTS)
    return replace(ready, notepad=replace(ready.notes, temperament=temperament))


async def made_fair(request: Request, terms: Terms, *, ours_named: bool) -> Terms:
    """Fill in a side that isn't named: a balanced warband, or else a copy of the other side."""
    if not terms.enemy:
        ours = terms.warband if ours_named else _usual(terms.game)[0]
        return replace(terms, warband=ours, rival=match_for(ours))
    theirs = None if ours_named else await warbands.find(request, terms.enemy, request.user.id)
    return replace(terms, warband=match_for(theirs)) if theirs else terms


def match_for(band: Warband) -> Warband:
    """A balanced warband for another, or else a copy, unless one side could never be hurt."""
    if band in warbands.balanced():
        return next(one for one in _usual(band.game) if one != band)
    copy = replace(band, owner=None)  # or its deeds would join the figures' stories
    for other in (copy, *(one for one in warbands.balanced() if one.game == band.game)):
        low, high = sorted(map(warbands.cost, (band, other)))
        if (
            high <= low * MUCH_DEARER
            and costs.can_hurt(band, other)
            and costs.can_hurt(other, band)
        ):
            return other
    raise Refusal(
        f"The referee has no fair match for {band.name}: one side could never hurt some of "
        "the other. Name both warband and enemy to play anyway."
    )


def _usual(game: GameName) -> list[Warband]:
    return [band for band in warbands.balanced() if band.name in GAMES[game].ladder[0].sides]
