"""Finding the hero that a player brings: from a warband, or as typed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import limits
from bot.app import warbands
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.app.games.persia.adapter import PERSIA
from bot.app.reading.taught import Translation
from bot.names import did_you_mean, fold, quoted
from bot.present.card import Button
from bot.rosters.fighters.glossary import Glossary
from bot.rosters.fighters.typed import read_fighters
from bot.store import defaults
from bot.store import warbands as stored
from bot.store.warbands import Warband
from rules.errors import Refusal, Unreadable
from rules.muster import Recruit, Typed
from rules.persia.fighters import Fighter

GAME = PERSIA.name
# More than a question has room for are left to the Join menu.
_ASKED = 10
# A hero waits for the game master if it costs this many times the dearest of ours.
FAR_DEARER = 1.5


class Saved(NamedTuple):
    warband: Warband
    recruit: Recruit

    def __str__(self) -> str:
        """As it is typed."""
        return f"{self.warband.name}: {self.recruit.name}"


async def on_offer(request: Request) -> list[Saved]:
    """The figures of the player's own Persia warbands, and then the built-in heroes."""
    own = await stored.owned(
        request.db, request.scope, request.user.id, GAME, limits.WARBANDS_OFFERED
    )
    built_in = _built_in()
    bands = own if any(fold(band.name) == fold(built_in.name) for band in own) else [*own, built_in]
    return [Saved(band, recruit) for band in bands for recruit in band.recruits]


async def find(request: Request, text: str) -> Saved | Typed:
    """A hero: by `Warband: Name`, by a figure's name or a warband's, or else as gear."""
    offered, key = await on_offer(request), fold(text)
    named = [one for one in offered if key in (fold(str(one)), fold(one.recruit.name))]
    found = [one for one in named if one.warband.owner] or named
    found = found or await _by_warband(request, text)
    if found[1:]:
        raise Question(
            f"{quoted(text)} could be {len(found)} figures. Which is your hero?",
            *(Button(str(one), request.call.but(hero=str(one))) for one in found[:_ASKED]),
        )
    if found:
        return found[0]
    try:
        [hero, *others] = read_fighters(await in_built_in_words(request, text), GAME)
    except Unreadable:
        if "(" not in text and (advice := did_you_mean(text, (o.recruit.name for o in offered))):
            raise Unreadable(f"You have no hero {quoted(text)}.{advice}") from None
        raise
    if others:
        raise Refusal("Each player brings one hero. Write it like: Rostam (heavy shield 7hp).")
    if {*hero.states} & {*PERSIA.passing_states}:
        raise Refusal("Who is hidden or surprised is for the game master to say. Leave that out.")
    return hero


def too_mighty(hero: Fighter) -> str:
    """Why a hero needs the game master's consent, if it does."""
    cost, usual = PERSIA.cost(hero), max(PERSIA.warband_cost([one]) for one in _built_in().recruits)
    if cost > FAR_DEARER * usual:
        return f"It costs {cost:,} points, and the dearest built-in hero {usual}."
    # One of ours flies, so only such a defence counts here.
    untouchable = PERSIA.defies_pricing(hero) and not hero.aloof
    return "Hand-to-hand attacks can hardly touch it." if untouchable else ""


def _built_in() -> Warband:
    return next(band for band in warbands.starters() if band.name == PERSIA.starters[0])


async def _by_warband(request: Request, text: str) -> list[Saved]:
    band_name, colon, name = text.rpartition(":")
    band = await warbands.find(request, band_name if colon else text, request.user.id)
    if band is None:
        return []
    warbands.check_game(band, GAME, "and a scene is Persia")
    found = [Saved(band, r) for r in band.recruits if not colon or fold(r.name) == fold(name)]
    if not found:
        advice = did_you_mean(name, (recruit.name for recruit in band.recruits))
        raise Unreadable(f"{band.name} has nobody called {quoted(name.strip())}.{advice}")
    return found


async def in_built_in_words(request: Request, figures: str, bestiary: Sequence[Typed] = ()) -> str:
    """Heroes or monsters with a server's own gear words written out. Their names are kept."""
    if not (taught := await defaults.words(request.db, request.scope)):
        return figures
    return Translation(Glossary(taught), None).of_arrivals(figures, "persia", bestiary)
