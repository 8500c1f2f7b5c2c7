"""The actions of one interaction, applied and then committed together."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.app.battle import clock
from bot.app.battle.seating import seating_of
from bot.app.campaign import scoring
from bot.app.core.request import Person, Request
from bot.store import battles, clocks
from bot.store.engine.database import Change
from bot.store.log import Entry
from bot.store.records import Battle, Clock, timestamp
from rules import allies, standing
from rules.alliance import side_of
from rules.allies import AllyStep
from rules.dice import Dice, Die, EnteredDice, Recorder
from rules.errors import Refusal
from rules.fair import FairDice
from rules.games import RULES_VERSION, AnyAction, State, Undo, apply, ruleset_of
from rules.skirmish import Event
from rules.table.actions import Brief

T = TypeVar("T")


def throw(
    resolve: Callable[[Dice], T], entered: str | None, live: Dice
) -> tuple[T, tuple[Die, ...]]:
    """Resolve something with the faces entered, or else with live dice, and keep the dice."""
    table = None if entered is None else EnteredDice.read(entered)
    recorder = Recorder(table or live)
    result = resolve(recorder)
    if table:
        table.refuse_leftovers()
    return result, tuple(recorder.thrown)


class Run:
    """Actions in hand. `battle` is as they have left it, and nothing is stored until `commit`."""

    def __init__(self, request: Request, battle: Battle, by: Person | None = None) -> None:
        """Begin with no actions. They are logged as the requester's, or else as `by`'s."""
        self.request, self.before, self.battle = request, battle, battle
        self.entries: list[Entry] = []
        self._missed: tuple[int, ...] = ()
        self._changes: list[Change] = []
        self.player = self._number(by or request.user)
        self.approver = self._number(request.approver) if request.approver else None

    def play(
        self, action: AnyAction, entered: str | None = None, *, automatic: bool = False
    ) -> None:
        """Apply an action. Each has its own stream of dice, whose key includes its number."""
        battle = self.battle
        fair = FairDice(battle.secret, battle.revision + 1, self.request.interaction_id)
        (state, events), dice = throw(partial(apply, battle.state, action), entered, fair)
        self._add(action, state, events, dice, entered=entered is not None, automatic=automatic)

    def play_as_computer(self, action: AnyAction) -> None:
        """Play in the computer's own name if it has a seat, and otherwise in the author's."""
        seat, author = self.battle.computer, self.player
        self.player = seat.number if seat else author
        try:
            self.play(action, automatic=True)
        finally:
            self.player = author

    def undo(self, number: int, back_to: Entry) -> None:
        """Append the return to an earlier state, so nothing is hidden and no die is rewound."""
        self._add(Undo(number), back_to.state, live=back_to.live)

    def set_firing(self, sides: Sequence[int]) -> None:
        self.battle = replace(self.battle, firing=tuple(sides))
        self._changes.append(battles.set_firing(self.battle.id, sides))

    def fire_at_will(self) -> None:
        """Play the shooting phases that have come for bands with that standing order."""
        while self.battle.firing and self.has_room():
            state = self.battle.state
            bands = [band for band in self._awaited(state.active) if band in self.battle.firing]
            if not bands or standing.volley_due(state) is None:
                return
            self._fire_or_move_on(bands)

    def brief(self) -> None:
        """Have the computer ask its question or give its orders, at a table where it is to play."""
        if briefing := seating_of(self.battle).next_briefing():
            self.play_as_computer(Brief(briefing))

    def play_for(self, side: int) -> None:
        """Play a late side's phase: it fires if it can, and otherwise holds.

        Among allies it has missed the phase only if none of them has played.
        """
        state, phase = self.battle.state, _phase(self.battle)
        due = {figure.band for figure in ruleset_of(state).to_finish(state, side)}
        played = state.alliance and ({*self._awaited(side)} != due or side in self._own_sides)
        self._missed = () if played else (side,)
        while _phase(self.battle) == phase and self.has_room():
            self._fire_or_move_on(self._awaited(side) or [side])

    async def commit(self, *, closes: bool = False) -> None:
        await self.request.db.write(*await self.changes(closes=closes))

    async def changes(self, *, closes: bool = False) -> list[Change]:
        """What stores the entries, with everything that follows from them."""
        before, battle, changes = self.before, replace(self.battle, closed=closes), self._changes
        if battle.clock and self.entries:
            wound = await self._wound(battle.clock)
            changes.append(clocks.keep(battle.id, self.entries[0].number, battle.clock))
            changes.append(clocks.set_clock(battle.id, wound))
            battle = replace(battle, clock=wound)
        if reseated := seating_of(battle).reseated():
            battle = battle.with_players(reseated)
            changes += (battles.seat(battle.id, player) for player in reseated)
        if battle.running != before.running:
            changes += await scoring.consequences(self.request, battle)
        self.battle = battle
        return [*changes, battles.close(battle.id)] if closes else changes

    async def _wound(self, ticking: Clock) -> Clock:
        """The clock as these entries leave it."""
        request, battle, first = self.request, self.battle, self.entries[0]
        same_phase = _phase(battle) == _phase(self.before)
        if isinstance(first.action, Undo):
            number, later_by = first.action.number, 0
            if (was := await clocks.before(request.db, battle.id, number)) is None:
                return ticking
            if request.approver:  # they get back the time that was left
                [undone] = await battles.entries(request.db, battle.id, number, number)
                later_by = int(request.time - datetime.fromisoformat(undone.at).timestamp())
            return clock.rewound(ticking, was, later_by=later_by, same_phase=same_phase)
        own = self._own_sides
        if same_phase:
            return clock.came_back(ticking, own)
        wound = clock.after_phase(ticking, request.time, own, self._missed)
        return wound if battle.running else replace(wound, remind_at=None)

    @property
    def _own_sides(self) -> tuple[int, ...]:
        return self.battle.players[self.player - 1].sides

    def _awaited(self, side: int) -> list[int]:
        state = self.battle.state
        return allies.awaited(ruleset_of(state), state, side) if state.alliance else [side]

    def _fire_or_move_on(self, bands: Sequence[int]) -> None:
        state, side = self.battle.state, side_of(bands[0])
        if side == state.active and (volley := standing.volley_due(state)):
            with suppress(Refusal):
                among = tuple(bands) if state.alliance else ()
                return self.play(replace(volley, among=among), automatic=True)
        if {*self._awaited(side)} - {*bands}:
            return self.play(AllyStep("finished", tuple(bands)), automatic=True)
        return self.play(standing.moving_on(state, side), automatic=True)

    def has_room(self) -> bool:
        return len(self.entries) < battles.LONGEST_RUN

    def _add(
        self,
        action: AnyAction | Undo,
        state: State,
        events: Sequence[Event] = (),
        dice: tuple[Die, ...] = (),
        *,
        live: int = 0,
        entered: bool = False,
        automatic: bool = False,
    ) -> None:
        number = self.battle.revision + 1
        entry = Entry(
            number=number,
            live=live or number,
            player=self.player,
            approved_by=self.approver,
            interaction_id=self.request.interaction_id,
            at=timestamp(self.request.time),
            rules_version=RULES_VERSION,
            entered=entered,
            dice=dice,
            action=action,
            events=tuple(events),
            state=state,
            automatic=automatic,
            contested=seating_of(self.battle).contested,
        )
        self.entries.append(entry)
        self._changes.append(battles.append(self.battle.id, entry))
        self.battle = replace(self.battle, revision=number, live=entry.live, state=state)

    def _number(self, person: Person) -> int:
        """Their number among the battle's players. A moderator who steps in is added, seatless."""
        if (player := self.battle.as_player(person.member)) not in self.battle.players:
            self.battle = self.battle.with_players([player])
            self._changes.append(battles.seat(self.battle.id, player))
        return player.number


def _phase(battle: Battle) -> tuple[int, ...] | None:
    return battle.state.phase_key if battle.running else None
