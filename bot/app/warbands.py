"""Finding a warband by name."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot import limits
from bot.app.core.questions import Question
from bot.app.core.request import Person, Request
from bot.app.games import GAMES
from bot.names import clean_name, did_you_mean, fold, is_blank, nearest, quoted, tidy
from bot.present.card import Button
from bot.present.english import listed
from bot.present.warband import recruit_line
from bot.rosters.fighters.typed import read_fighters
from bot.store import warbands as stored
from bot.store.warbands import Listing, Warband
from rules.errors import Ambiguous, OverLimit, Refusal, Unreadable
from rules.muster import EXTRA, GameName, Recruit


@cache
def starters() -> tuple[Warband, ...]:
    return _read("starters.toml")


@cache
def balanced() -> tuple[Warband, ...]:
    return _read("balanced.toml")


def built_in(name: str) -> Warband | None:
    return next((b for b in (*starters(), *balanced()) if fold(b.name) == fold(name)), None)


def recruits_in(text: str, game: GameName) -> tuple[Recruit, ...]:
    """Built-in figures, which are written as in a roll."""
    return tuple(
        Recruit(f.name, f.gear, f.health, stats=f.stats) for f in read_fighters(text, game)
    )


def _read(file: str) -> tuple[Warband, ...]:
    books = {game: files("bot.app.games") / game / file for game in GAMES}
    return tuple(
        Warband(name, game, recruits_in(text, game))
        for game, book in books.items()
        for name, text in tomllib.loads(book.read_text("utf-8")).items()
    )


async def side_name(request: Request, text: str, what: str) -> str:
    """A side's clean name, which can be invisible only if a warband is already saved under it."""
    if is_blank(fold(text)) and await stored.named(request.db, request.scope, fold(text)):
        return tidy(text)
    return clean_name(text, what)


async def find(request: Request, name: str, owner: int) -> Warband | None:
    """A warband by name: the owner's, else a starter, else the server's, else a balanced one."""
    saved = await stored.named(request.db, request.scope, fold(name))
    mine = [band for band in saved if band.owner and band.owner.id == owner]
    # Someone else's copy of a built-in warband doesn't stand in its way.
    others = [band for band in saved if not band.copied]
    found = mine or [band for band in starters() if fold(band.name) == fold(name)] or others
    if len(found) > 1:
        owners = listed([band.owner.name for band in found if band.owner])
        raise Ambiguous(f"{owners} each have a warband {found[0].name}. Its owner must choose it.")
    return found[0] if found else built_in(name)


async def own(request: Request, name: str, owner: int) -> Warband | None:
    saved = await stored.named(request.db, request.scope, fold(name))
    return next((band for band in saved if band.owner and band.owner.id == owner), None)


async def require(request: Request, name: str, owner: int) -> Warband:
    if band := await find(request, name, owner):
        return band
    advice = did_you_mean(name, await names(request, owner)) or " /warband list shows them all."
    raise Unreadable(f"There is no warband {quoted(name)} here.{advice}")


async def listings(request: Request, owner: int) -> list[Listing]:
    """Every warband here: the owner's first, then the built-in ones, then everyone else's."""
    saved = await stored.listed(request.db, request.scope)
    taken = {fold(band.name) for band in saved if not band.copied}
    ours = [*starters(), *(band for band in balanced() if fold(band.name) not in taken)]
    everyone = [*(Listing(b.name, b.game, len(b.recruits), None) for b in ours), *saved]
    return sorted(everyone, key=lambda band: not (band.owner and band.owner.id == owner))


async def names(request: Request, owner: int, game: str | None = None) -> list[str]:
    found = (band.name for band in await listings(request, owner) if game in (None, band.game))
    return list(dict.fromkeys(found))


async def offered(request: Request, owner: int, game: GameName) -> list[str]:
    """The names of a game's warbands, in the order in which a challenge offers them."""
    first = GAMES[game].for_challenges
    return sorted(await names(request, owner, game), key=lambda name: name not in first)


async def offered_to(request: Request, player: Person, game: GameName) -> list[str]:
    """The same where others will read them. In a group DM, a player's own are private."""
    theirs = request.with_scope_of(player)
    found = await offered(theirs, player.id, game)
    return [name for name in found if theirs.scope == request.scope or built_in(name)]


async def ask_if_near_miss(request: Request, option: str, name: str, as_typed: str) -> None:
    """Ask whether an unknown name meant a warband or two, unless `as_typed` lists this option."""
    if option in as_typed.split():
        return
    known, parts = await names(request, request.user.id), [p.strip() for p in name.split(",")]
    if parts[1:]:
        meant = [band for band in known if fold(band) in map(fold, parts)][:2]
        why = "A side is one warband or one name, and /figure add brings in more figures."
    else:
        meant = nearest(name, known, limit=1)
        why = f"Did you mean {meant[0]}?" if meant else ""
    if why:
        keep = request.call.but(as_typed=f"{as_typed} {option}".strip())
        raise Question(
            f"There is no warband {quoted(name)}. {why}",
            *(Button(f"Use {one}", request.call.but(**{option: one}), "primary") for one in meant),
            Button(f"Keep {name}, with no roster", keep),
        )


def figures_data(game: GameName, recruits: Sequence[Recruit]) -> list[dict[str, object]]:
    """Each recruit as it would take the field."""
    rules = GAMES[game]
    figures = (rules.fielded(EXTRA, 0, recruit) for recruit in recruits)
    return [
        rules.narrator.figure_data(figure) | {"notes": recruit.notes, "cost": rules.cost(figure)}
        for figure, recruit in zip(figures, recruits, strict=True)
    ]


def cost(band: Warband) -> int:
    return GAMES[band.game].warband_cost(band.recruits)


def priced_lines(game: GameName, recruits: Sequence[Recruit]) -> list[str]:
    return [f"{recruit_line(one)} · {GAMES[game].warband_cost([one]):,} pts" for one in recruits]


def check_room(saved: int, adding: int) -> None:
    if saved + adding > limits.WARBANDS_A_SERVER:
        raise OverLimit(f"The limit is {limits.WARBANDS_A_SERVER:,} warbands on a server.")


def check_game(band: Warband, game: GameName, but: str = "") -> None:
    if band.game != game:
        but = but or f"not a {game.title()} one"
        raise Refusal(f"{band.name} is a {band.game.title()} warband, {but}.")
