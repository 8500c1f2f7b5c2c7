"""Putting a battle's cards together, from its log and what its seating offers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.battle import withdrawal
from bot.app.battle.run import Run
from bot.app.battle.seating import seating_of
from bot.app.battle.seating.base import UNDO, pinned
from bot.app.campaign import scoring
from bot.app.core.request import Request
from bot.app.games import GAMES
from bot.present.battle import brief, report, story
from bot.present.battle import status as wording
from bot.present.battle.ending import strength_chart
from bot.present.battle.report import Report
from bot.present.battle.status import SEAL_SHOWN
from bot.present.battle.story import Played
from bot.present.card import Button, Call, Card, Moment, Section
from bot.present.english import evenly_spread
from bot.store import battles
from bot.store.log import Entry
from bot.store.records import Battle, Player, ids
from rules.allies import AllyStep
from rules.dice import Die
from rules.games import State
from rules.skirmish import Event, Fight
from rules.table.actions import Brief

RECAP_LINES = 3
RECAPPED_ACTIONS = 6
# A longer battle is sampled, so that ending one takes no longer.
CHARTED_ACTIONS = 150


def footer(state: State, entered: Sequence[Die] | None = None) -> str:
    return wording.footer(GAMES[state.game].narrator, state, entered)


def played(entry: Entry) -> Played:
    return Played(entry.action, entry.events, entry.state, entry.dice, entry.entered, entry.number)


def report_of(*entries: Entry) -> Report:
    return report.of_actions(GAMES[entries[0].state.game].narrator, list(map(played, entries)))


def log_line(entry: Entry) -> str:
    return story.log_line(GAMES[entry.state.game].narrator, played(entry))


def details_button(battle: Battle, entries: Sequence[Entry]) -> Button:
    span = {"battle": battle.id, "first": entries[0].number, "last": entries[-1].number}
    return Button("Details", Call("details", span))


async def after_run(
    run: Run,
    offered: Sequence[Button] = (),
    *,
    opening: tuple[str, Sequence[str]] | None = None,
    lead: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Card:
    """The one card for all that an interaction did.

    The command's own lines go before and after it. An `opening` is a title and lines for the run.
    """
    request, before, after = run.request, run.before, run.battle
    # The computer's orders are shown for as long as they stand, and not as news.
    entries = [entry for entry in run.entries if not isinstance(entry.action, Brief)]
    events = [event for entry in entries for event in entry.events]
    seating, whole = seating_of(after), report_of(*entries)
    short = seating.shortened(whole, list(map(played, entries)), before.state)
    card = short or whole.full()
    allowed = [f"Allowed by {request.approver.name}."] if request.approver else []
    title, first = opening or (card.title, ())
    card = replace(card, title=title, lines=[*first, *card.lines, *allowed])

    if after.running:
        card = await in_play(request, after, card, offered)
        awaited = seating.to_mention(before, request.presser.id)
        missed = await _recap(run, awaited) if awaited and seating.recaps else []
        card = replace(card, lines=[*missed, *card.lines], ping=ids(awaited))
    else:
        card = await ending(request, after, card)
        if await withdrawal.stands(request.db, after):
            card = withdrawal.offered(after, card)
    if after.running != before.running:
        card = replace(
            card, ping=ids((p for p in after.players if p.sides), but=request.presser.id)
        )
    # After an undo it waits for Continue, or a second undo could never get further back.
    answers = seating.computer_due and after.live == after.revision
    more = short or any(isinstance(event, Fight) for event in events)
    card = replace(
        card,
        lines=[*lead, *card.lines, *notes],
        buttons=[*card.buttons, *([details_button(after, entries)] if more else [])],
        unanswered=Card("", [*lead, *notes]) if answers else None,
    )
    return seating.with_choices(card, events) if after.running else card


async def in_play(
    request: Request, battle: Battle, card: Card, offered: Sequence[Button] = ()
) -> Card:
    """A running battle's card with whose phase it is, the map, and what to press next."""
    # The computer's opening is in the log, but is not the player's to take back.
    first = await battles.first_to_undo(request.db, battle) if battle.computer else battle.live
    seating = seating_of(battle)
    return seating.in_play(seating.with_roles(card), offered, [UNDO] if first > 1 else [])


async def ending(request: Request, battle: Battle, card: Card) -> Card:
    """A finished battle's card with what it counts toward, its casualties and its chart."""
    numbers = await battles.standing(request.db, battle.id)
    charted = evenly_spread(len(numbers), CHARTED_ACTIONS)
    states = await battles.states(request.db, battle.id, [numbers[place] for place in charted])
    chart = strength_chart(GAMES[battle.state.game].narrator, states)
    card = replace(card, sections=[*card.sections, *await scoring.credit(request, battle)])
    return await _finished(request, battle, replace(card, files=chart))


async def status(request: Request, battle: Battle, *, first: bool = False) -> Card:
    """The battle at a glance. A remote one's `first` card keeps the rosters a tap away."""
    state, seating = battle.state, seating_of(battle)
    narrator, close_up = seating.game.narrator, first and state.mode == "remote"
    card = wording.status_card(narrator, state, battle.id, seating.seats(), rosters=not close_up)
    if battle.running:
        card = await in_play(request, battle, card, seating.between_rolls())
    else:
        card = replace(await _finished(request, battle, card), ping=())
    files, diagram = narrator.picture(state, close_up=close_up)
    details = Button("Rosters" if close_up else "Details", Call("details", {"battle": battle.id}))
    card = seating.at_a_glance(with_seal(battle, card) if first else card)
    return replace(
        card,
        buttons=[*card.buttons, details],
        files=files,
        diagram=diagram,
        data={**card.data, "seal": battle.seal},
    )


def with_seal(battle: Battle, card: Card) -> Card:
    """A battle's first card, with enough of its seal to hold the referee to its dice."""
    return replace(card, footer=f"{card.footer} · seal {battle.seal[:SEAL_SHOWN]}")


def revealed(battle: Battle | None, card: Card) -> Card:
    """The card with the secret of a battle that is now closed, if there is one."""
    if not (battle and battle.secret):
        return card
    brief = None if card.data.get("battle", battle.id) == battle.id else ()  # its log has it too
    proof = Section(f"Dice secret of battle {battle.id}, now closed", [battle.secret], brief=brief)
    data = {**card.data, "secret": battle.secret}
    return replace(card, sections=[*card.sections, proof], data=data)


def clock_buttons(battle: Battle, now: float) -> list[Button]:
    if not (battle.clock and battle.running):
        return []
    late = [Button("Play for them", Call("play-for-them"))] if now >= battle.clock.deadline else []
    return pinned([*late, Button("More time", Call("battle time"))], Moment(battle.id))


def looking_back(battle: Battle) -> list[Button]:
    seating = seating_of(battle)
    ways = {
        "Replay": "replay" * seating.game.has_board(battle.state),
        "Story": "story",
        "Review": "review" * seating.reviewable,
        "More": "look-back",
    }
    return [
        Button(label, Call(name, {"battle": battle.id})) for label, name in ways.items() if name
    ]


async def _finished(request: Request, battle: Battle, card: Card) -> Card:
    seating = seating_of(battle)
    sections, buttons = [*card.sections, *seating.summary()], seating.after_the_end()
    close, undo = seating.for_now([Button("Close battle", Call("battle end"), spare=1), UNDO])
    buttons += [*looking_back(battle), *([] if battle.closed else [close, undo])]
    card = replace(seating.with_roles(card), sections=sections, tone="victory", buttons=buttons)
    card = revealed(battle, card) if battle.closed else card
    return await scoring.with_claim(request, battle, card)


async def _recap(run: Run, players: Sequence[Player]) -> list[str]:
    """What these players missed between their own last action and this run."""
    battle, since = run.battle, run.entries[0].number
    unseen = max(await battles.last_act(run.request.db, battle.id, players) + 1, 2)
    first = max(unseen, since - RECAPPED_ACTIONS)
    news = [
        played(entry)
        for entry in await battles.entries(run.request.db, battle.id, first, since - 1)
        if entry.live != entry.number or not _plain_to_see(battle.state, entry.events)
    ]
    return brief.recap(
        GAMES[battle.state.game].narrator, news, RECAP_LINES, cut_short=first > unseen
    )


def _plain_to_see(state: State, events: Sequence[Event]) -> bool:
    """A card says who is awaited, so that an ally has finished is no news."""
    news = [e for e in events if not (isinstance(e, AllyStep) and e.step == "finished")]
    return bool(events and not news) or GAMES[state.game].plain_to_see(state, news)
