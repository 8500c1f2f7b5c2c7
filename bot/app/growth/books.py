"""Finding a player's company, entering a new one, and adding to its ledger."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import limits
from bot.app import warbands
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.names import fold
from bot.present.card import Button, Call
from bot.present.english import listed
from bot.store.campaign import campaigns, companies
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.companies import Book
from bot.store.campaign.results import Banner
from bot.store.engine.database import Change, Database
from bot.store.records import Member
from bot.store.warbands import Warband
from rules.alliance import BANDS
from rules.errors import OverLimit, Refusal
from rules.growth import spending
from rules.growth.company import Company, figure_number
from rules.growth.ledger import Entry, Ledger
from rules.muster import GameName


class Fielding(NamedTuple):
    """A company as it takes the field, with what stores it if this is its first game."""

    band: Warband
    lines: Sequence[str] = ()
    changes: Sequence[Change] = ()


def usual_budget(game: GameName) -> int:
    return next(warbands.cost(band) for band in warbands.balanced() if band.game == game)


def opener(book: Book, label: str) -> Button:
    return Button(label, Call("company", {"among": str(book.id)}))


async def among(request: Request, ids: str) -> Book:
    """The requester's own, of the companies that a button is for, or else the first."""
    wanted = (int(one) for one in ids.split()[: len(BANDS)] if one.isdecimal() and len(one) < 19)
    found = [
        book for one in wanted if (book := await companies.by_id(request.db, request.scope, one))
    ]
    if not found:
        raise Refusal("That warband's campaign or war is no longer here.", "out-of-date")
    return next((book for book in found if book.owner.id == request.user.id), found[0])


async def own(request: Request, ids: str) -> Book:
    """The same, for its owner to change."""
    book = await among(request, ids)
    if book.owner.id != request.user.id:
        raise Refusal(f"That is for {book.owner.name}, whose warband it is.", "not-yours")
    if (campaign := await campaign_of(request, book)) and not campaign.running:
        raise Refusal(f"The campaign {campaign.name} has ended.")
    return book


async def campaign_of(request: Request, book: Book) -> Campaign | None:
    known = await campaigns.of(request.db, request.scope) if book.campaign else []
    return next((campaign for campaign in known if campaign.id == book.campaign), None)


async def of_banner(db: Database, campaign_id: int, banner: Banner) -> Book | None:
    """None once its owner has been erased."""
    owner = banner.owner
    return await companies.named(db, campaign_id, owner.id, fold(banner.name)) if owner else None


def numbers(ids: Sequence[str] | None) -> list[int]:
    return [number for id_ in ids or () if (number := figure_number(id_))]


def extended(book: Book, entries: Sequence[Entry]) -> Book:
    """The book with entries that a person has asked for."""
    _check_room(book, len(entries))
    return replace(book, ledger=book.ledger.plus(*entries))


async def usual_name(request: Request, campaign: Campaign, player: int, place: int) -> str:
    """The warband that a player fields if they name none: their newest, or a balanced one."""
    assert campaign.charter.growth
    theirs = await companies.owned(request.db, campaign.id, player)
    return theirs[-1].ledger.name if theirs else GAMES[campaign.charter.growth.game].balanced[place]


async def fielding(
    request: Request, campaign: Campaign, band: Warband, player: Member, *, afresh: bool
) -> Fielding:
    """The player's company of this name, or a new one made from the warband.

    With `afresh`, one to which nothing has happened yet is made anew.
    """
    book = await found_or_new(request, campaign, band, player)
    if not book.id:
        line = f"{band.name} enter {campaign.name}, which keeps its own copy of them."
        return Fielding(as_warband(book), [line], [companies.create(request.scope, book)])
    if afresh and band.recruits and len(book.ledger.entries) == 1:
        book = replace(book, ledger=founded(campaign, band))
        return on_the_field(book)._replace(changes=[companies.save(book)])
    return on_the_field(book)


async def found_or_new(request: Request, campaign: Campaign, band: Warband, player: Member) -> Book:
    book = await companies.named(request.db, campaign.id, player.id, fold(band.name))
    return book or await new_book(request, campaign, player, founded(campaign, band))


async def new_book(request: Request, campaign: Campaign, player: Member, ledger: Ledger) -> Book:
    """One that has yet to be stored, if the campaign has room for it."""
    if await companies.count(request.db, campaign.id) >= limits.COMPANIES_A_CAMPAIGN:
        raise OverLimit(f"The limit is {limits.COMPANIES_A_CAMPAIGN} warbands in one campaign.")
    return Book(0, campaign.id, player, fold(ledger.name), request.new_secret(), ledger)


def on_the_field(book: Book) -> Fielding:
    _check_room(book, 1)
    company = Company.of(book.ledger)
    if not company.living:
        raise Question(
            f"All of {company.name} have died.", opener(book, "Recruit more"), key="dead"
        )
    fielded = company.fielded
    absent = listed([one.name for one in company.living if one not in fielded])
    lines = [f"{company.name} march without {absent}, who must rest."] if absent else []
    return Fielding(_warband(company, book.owner), lines)


def as_warband(book: Book) -> Warband:
    return _warband(Company.of(book.ledger), book.owner)


def _warband(company: Company, owner: Member) -> Warband:
    recruits = tuple(figure.recruit for figure in company.fielded)
    return Warband(company.name, company.game, recruits, owner)


def founded(campaign: Campaign, band: Warband) -> Ledger:
    growth = campaign.charter.growth
    assert growth
    if not band.recruits:
        raise Refusal(
            f"Warbands grow in {campaign.name}, so {band.name} needs a roster. "
            "Name a saved or built-in warband."
        )
    warbands.check_game(band, growth.game)
    return spending.founded(band.name, band.game, band.recruits, growth.budget)


def _check_room(book: Book, more: int) -> None:
    if len(book.ledger.entries) + more > limits.LEDGER_ENTRIES:
        raise OverLimit(
            f"The ledger of {book.ledger.name} is full: the limit is "
            f"{limits.LEDGER_ENTRIES:,} entries. Enter another warband."
        )
