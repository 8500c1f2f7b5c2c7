"""Keeping the ledgers in step with the results: a game counts, is taken back, or is restored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from bot.app.core.request import Request
from bot.app.growth import books
from bot.present import growth as words
from bot.present.battle.status import SEAL_SHOWN
from bot.present.card import Button, Call, Card, Section, Strong
from bot.present.english import listed
from bot.store.campaign import claims, companies, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.companies import Book
from bot.store.campaign.results import Result, Showing, Summary
from bot.store.engine import tombstones
from bot.store.engine.database import Change, Database
from rules.alliance import side_of
from rules.errors import Refusal
from rules.fair import FairDice, seal
from rules.games import State
from rules.growth import aftermath as rules
from rules.growth.aftermath import Outing
from rules.growth.company import Company
from rules.growth.ledger import Aftermath, Ledger, Restored
from rules.growth.ledger import Result as Outcome
from rules.growth.taking_back import taken_back
from rules.skirmish import SIDES, opponent

# Reading more ledgers than this can hold up other people.
FEW_COMPANIES = 8
NOBODY: Mapping[int, Ledger] = MappingProxyType({})


def with_deeds(showing: Showing, state: State, band: int) -> Showing:
    """A company's showing with who fell and who killed. Any other warband's is left as it is."""
    if not books.numbers(ids := showing.banner.figures):
        return showing
    figures, outcome = list(zip(ids or (), state.band(band), strict=False)), state.outcome
    return replace(
        showing,
        dead=tuple(id_ for id_, figure in figures if figure.fallen),
        killers=tuple(id_ for id_, figure in figures for _ in range(figure.kills)),
        by_the_aim=bool(
            outcome and outcome.winner == side_of(band) and outcome.how in ("aim", "score")
        ),
    )


def outing(game: Summary, band: int) -> Outing:
    ours, side = game.bands[band], side_of(band)
    theirs = game.sides[opponent(side)]
    put_out = [
        sum(_put_out(one) for b, one in game.bands.items() if side_of(b) == s) for s in SIDES
    ]
    result: Outcome = "drawn" if game.winner is None else "won" if game.winner == side else "lost"
    return Outing(
        game.aftermath,
        theirs.banner.name,
        result,
        books.numbers(ours.banner.figures),
        books.numbers(ours.dead),
        books.numbers(ours.killers)[: put_out[opponent(side)]],
        by_the_aim=ours.by_the_aim,
        bloodless=not any(put_out),
        unfinished=game.forfeit,
        mark=tombstones.mark(theirs.banner.owner.id) if theirs.banner.owner else 0,
    )


def after(request: Request, book: Book, part: Outing) -> Book:
    """The book with a game's aftermath, and a new secret if that used its own."""
    secret = rules.secret_for(book.ledger, part, book.secret)
    entry = rules.aftermath(Company.of(book.ledger), part, secret, _stream)
    fresh = request.new_secret() if secret == book.secret else book.secret
    return replace(book, ledger=book.ledger.plus(entry), secret=fresh)


async def thrown(
    request: Request, campaign: Campaign, game: Summary, entering: Mapping[int, Ledger] = NOBODY
) -> tuple[Summary, list[Change]]:
    """A result that is about to count, named for its aftermath, and what stores that.

    `entering` has, by side, the ledger of any warband whose first game this is.
    """
    if not campaign.charter.growth:
        return game, []
    game = replace(game, aftermath=str(request.interaction_id))
    if await companies.count(request.db, campaign.id) > FEW_COMPANIES:
        request.leave_the_loop(in_play=True)
    found = await books_in(request.db, campaign.id, game)
    for side, ledger in entering.items():
        if side in found and found[side].ledger.entries[0] != ledger.entries[0]:
            raise Refusal(f"{ledger.name} has since entered with other figures. Report this again.")
        if (owner := game.sides[side].banner.owner) and not (side in found or owner.erased):
            found[side] = await books.new_book(request, campaign, owner, ledger)
    everyone = [*await companies.of_campaign(request.db, campaign.id), *found.values()]
    strongest = max((rules.worth(Company.of(book.ledger)) for book in everyone), default=0)
    changes = []
    for side, book in found.items():
        behind = strongest - rules.worth(Company.of(book.ledger))
        grown = after(request, book, replace(outing(game, side), outweighed=behind))
        changes.append(companies.keep(request.scope, grown))
    return game, changes


def without(book: Book, game: str, fighting: Sequence[int] = ()) -> tuple[Book, list[str]]:
    """The book once a game is taken back, and lines that say what that costs."""
    if (entry := taken_back(book.ledger, game, fighting)) is None:
        return book, []
    ledger, names = book.ledger.plus(entry), words.names_in(book.ledger)
    first, *rest = (book.ledger.entries[place] for place in entry.places)
    assert isinstance(first, Aftermath)
    raised = listed([names[deed.figure] for deed in first.deeds if deed.fate == "dead"])
    debt = -Company.of(ledger).treasury
    return replace(book, ledger=ledger), [
        f"{ledger.name} give back {first.income:,} points, and that game's experience and harm.",
        *([f"↳ alive again: {raised}"] if raised else []),
        *(f"↳ reversed: {words.entry_line(one, names)}" for one in rest),
        *([f"↳ {debt:,} still owed comes out of later income"] if debt > 0 else []),
    ]


async def taking_back(db: Database, result: Result | None) -> tuple[list[Change], list[str]]:
    """What takes back the aftermath of a result that counts, and what that will cost."""
    if not (result and result.campaign and result.summary.aftermath) or result.void:
        return [], []
    changes, lines = [], []
    away = [b for fight in await results.under_way(db, result.campaign) for b, _ in fight.fielded]
    waiting = await claims.of_campaign(db, result.campaign)
    away += (side.banner for claim in waiting for side in claim.summary.bands.values())
    for side, book in (await books_in(db, result.campaign, result.summary)).items():
        banner = result.summary.bands[side].banner
        fighting = (b.figures for b in away if (b.name, b.owner) == (banner.name, banner.owner))
        numbers = [number for figures in fighting for number in books.numbers(figures)]
        changed, cost = without(book, result.summary.aftermath, numbers)
        changes.append(companies.save(changed))
        lines += cost
    return changes, lines


async def restoring(db: Database, campaign: Campaign, game: Summary) -> list[Change]:
    found = (await books_in(db, campaign.id, game)).values() if game.aftermath else ()
    restored = Restored(game.aftermath)
    return [companies.save(replace(book, ledger=book.ledger.plus(restored))) for book in found]


async def added_to(db: Database, card: Card, campaign_id: int, game: Summary) -> Card:
    """The card of a result that counts, with what it did to both warbands."""
    found = (await books_in(db, campaign_id, game)).values() if game.aftermath else ()
    return told(card, list(found), game.aftermath)


def told(card: Card, kept: Sequence[Book], game: str) -> Card:
    if not (found := _of_game(kept, game)):
        return card
    among = {"among": " ".join(str(book.id) for book, _ in found)}
    buttons = [
        Button("Choose for me", Call("choose-for-me", among), "primary"),
        Button("My warband", Call("company", among)),
    ]
    return replace(
        card,
        sections=[*card.sections, *(_section(*pair) for pair in found)],
        buttons=[*buttons, *card.buttons],
        data={**card.data, "aftermath": [_data(*pair) for pair in found]},
    )


def in_prose(kept: Sequence[Book], game: str) -> list[Section]:
    return [
        Section(
            f"Aftermath: {b.ledger.name}", [words.aftermath_prose(one, words.names_in(b.ledger))]
        )
        for b, one in _of_game(kept, game)
    ]


def _of_game(kept: Sequence[Book], game: str) -> list[tuple[Book, Aftermath]]:
    return [(b, one) for b in kept for one in b.ledger.aftermaths().values() if one.game == game]


def next_seal(book: Book) -> str:
    return seal(book.secret)[:SEAL_SHOWN]


def _section(book: Book, aftermath: Aftermath) -> Section:
    company = Company.of(book.ledger)
    due = listed([figure.name for figure in company.choosing])
    lines = [
        *words.aftermath_lines(aftermath, words.names_in(book.ledger)),
        *([f"To advance: {due}"] if due else []),
        words.treasury_line(company),
    ]
    # The ledger has the rest.
    brief = [line for line in lines if isinstance(line, Strong) or line in lines[-1 - bool(due) :]]
    return Section(f"Aftermath: {company.name}", lines, brief=brief)


def _data(book: Book, aftermath: Aftermath) -> dict[str, object]:
    names = words.names_in(book.ledger)
    figures = [
        {"name": names[d.figure], "number": d.figure, "fate": d.fate, "experience": d.experience}
        | {"dice": d.dice}
        for d in aftermath.deeds
    ]
    return {
        "warband": book.ledger.name,
        "income": aftermath.income,
        "dice": aftermath.dice,
        "secret": aftermath.secret,
        "figures": figures,
    }


def _stream(secret: str, figure: int) -> FairDice:
    return FairDice(secret, figure, 0)


async def books_in(db: Database, campaign_id: int, game: Summary) -> dict[int, Book]:
    found = {b: await books.of_banner(db, campaign_id, one.banner) for b, one in game.bands.items()}
    return {side: book for side, book in found.items() if book}


def _put_out(showing: Showing) -> int:
    """Of a company, only its own figures count, since anyone can add others to a battle."""
    return len(showing.dead) if books.numbers(showing.banner.figures) else showing.losses
