"""Finding a warband by name."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.app.request import Request
from bot.rosters.names import fold
from bot.rosters.typed import read_fighters
from bot.store.warbands import Warband
from rules.muster import Recruit


@cache
def starters() -> tuple[Warband, ...]:
    games = tomllib.loads((files("bot.app") / "starters.toml").read_text("utf-8"))
    return tuple(
        Warband(
            name,
            game,
            tuple(Recruit(f.name, f.gear, f.health) for f in read_fighters(text, game)),
        )
        for game in ("deadwars", "persia")
        for name, text in games[game].items()
    )


async def find(request: Request, name: str, owner: int) -> Warband | None:
    return next((band for band in starters() if fold(band.name) == fold(name)), None)


async def names(request: Request, owner: int, game: str | None = None) -> list[str]:
    return [band.name for band in starters() if game in (None, band.game)]
