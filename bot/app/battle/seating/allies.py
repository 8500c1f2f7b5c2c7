"""A battle with allies, which can be of any other kind but a scene or practice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import cast

from bot.app.battle.seating.base import Seating, pinned
from bot.app.core.request import Request
from bot.present.battle import allies as wording
from bot.present.card import Button, Call, Card, Moment, Section
from bot.present.english import listed
from bot.store.log import Entry
from bot.store.records import Battle, Player
from rules import allies
from rules.alliance import Alliance, side_of
from rules.allies import AllyStep
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.games import AnyAction, State, apply
from rules.skirmish import SIDES, Bout, Fight, Finish, Forceable, opponent

ALLIES = Button("Allies", Call("allies"))
# With this many buttons, that one would take another row of a phone.
CROWDED = 5


@cache
def with_allies(kind: type[Seating]) -> type[Seating]:
    return cast("type[Seating]", type(f"Allied{kind.__name__}", (Allies, kind), {}))


class Allies(Seating):
    """Each player orders their own warband, and nobody ends the battle for another.

    The warband of someone who has conceded or been erased passes to the first ally who is left.
    At a table, where one phone may do it all, only conceding is each player's own.
    """

    @property
    def alliance(self) -> Alliance:
        return self.battle.state.alliance or Alliance()

    def commanders(self, band: int) -> list[Player]:
        friends = [band, *(one for one in self.battle.state.bands if side_of(one) == side_of(band))]
        return next(filter(None, map(self._present, friends)), [])

    def own_bands(self, request: Request) -> tuple[int, ...]:
        return self._bands_of(request.user.id)

    def acting_bands(self, request: Request) -> tuple[int, ...]:
        """Their own until those have finished, and then any that trust them."""
        own, awaited = self.own_bands(request), self.awaited_bands()
        lent = tuple(band for band in self._in_hand(request) if band in awaited)
        return own if {*own} & {*awaited} or not lent else lent

    def awaited_bands(self) -> list[int]:
        state = self.battle.state
        return [b for side in state.waiting_on for b in allies.awaited(self.game, state, side)]

    # Acting

    def allowed(self, request: Request, action: AnyAction, dice: str | None) -> AnyAction:
        action, state = super().allowed(request, action, dice), self.battle.state
        mine = self.battle.sides_of(request.user.id)
        if not mine or isinstance(action, AllyStep):
            return action
        if isinstance(action, Finish):
            return self._own_word(request, action)
        side = action.owner(state)
        if state.mode == "table" or (side not in mine and not isinstance(action, Forceable)):
            return action
        if not (acting := self.acting_bands(request)):
            raise Refusal("You have conceded. Allies, on /status, brings you back.")
        if side in state.waiting_on and action == self.game.next(state, mine):
            others = {*allies.awaited(self.game, state, side)} - {*acting}
            return AllyStep("finished", acting) if others else action
        if isinstance(action, Forceable) and side not in self.battle.vacant:
            action = replace(action, among=acting)
        self._check_own(request, action.ordered)
        if isinstance(action, Bout) and action.hand_to_hand and self.game.has_board(state):
            self._check_own(request, self._drawn_in(action))
        return action

    def must_agree_to_play(self, request: Request, action: AnyAction) -> int | None:
        """Remotely, everyone has already agreed to an end that gets this far."""
        voted = isinstance(action, Finish) and self.battle.state.mode == "remote"
        return None if voted else super().must_agree_to_play(request, action)

    def check_can_undo(self, request: Request, author: Player) -> None:
        theirs = {*self._bands_of(author.user_id)} - {*self._in_hand(request)}
        if not theirs and author.user_id not in (None, request.user.id):
            theirs = {b for b in self.alliance.yielded if author in self.battle.brought(b)}
        allied = {*author.sides} & {*self.battle.sides_of(request.user.id)}
        if allied and theirs and self.battle.state.mode == "remote":
            raise Refusal(f"The last action is for {author.name} to undo.", "not-yours")

    def answers_for(self, author: Player, side: int) -> Player | None:
        own = self.battle.state.mode == "remote" and side in author.sides
        return author if own and author.user_id else None

    def leaves_alone(self, request: Request, entry: Entry, since: State) -> bool:
        """Allies press the same card, each for their own figures."""
        author, user = self.battle.players[entry.player - 1], request.user.id
        by_an_ally = author.user_id != user and author.sides == self.battle.sides_of(user)
        same_phase = since.mode == "remote" and entry.state.phase_key == since.phase_key
        return (by_an_ally and same_phase) or super().leaves_alone(request, entry, since)

    def own_figures(self, request: Request, side: int) -> tuple[frozenset[str] | None, bool]:
        if side not in self.battle.sides_of(request.user.id):
            return None, False
        acting = self.acting_bands(request)
        return frozenset(f.label for f in self.battle.state.roster(side) if f.band in acting), False

    # Cards

    def awaited(self) -> list[Player]:
        players = (player for band in self.awaited_bands() for player in self.commanders(band))
        return list(dict.fromkeys(players)) or super().awaited()

    def to_mention(self, before: Battle, presser: int) -> list[Player]:
        """All who are awaited when a phase begins, and after that those whom others wait for."""
        now, then = self.alliance, before.state.alliance or Alliance()
        if now.offer and (now.offer, now.agreed) != (then.offer, then.agreed):
            return self._undecided(self.alliance.offer)
        was = type(self)(before).awaited() if before.running else []
        news = before.state.phase_key != self.battle.state.phase_key or was != self.awaited()
        return [p for p in self.awaited() if news and p.user_id not in (None, presser)]

    def seats(self) -> list[str]:
        state = self.battle.state
        players = {band: [p.name for p in self.battle.brought(band)] for band in state.bands}
        seats = wording.seat_lines(state, players, on_a_map=self.game.has_board(state))
        return [*seats, *super().seats()[len(SIDES) :]]

    def owners(self) -> dict[str, str]:
        state = self.battle.state
        names = {band: listed([p.name for p in self.battle.brought(band)]) for band in state.bands}
        return {figure.label: names[figure.band] for figure in state.figures}

    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        card = super().in_play(card, offered, undo)  # type: ignore[safe-super]
        offer, at = self.alliance.offer, self.battle.id
        # A button that names figures would name those of several players.
        shared = [b for b in card.buttons if b.call.command != "move" or _is_for_all(b.call)]
        card = replace(card, buttons=shared)
        card = self._with_allies(card) if len(shared) < CROWDED else card
        if not offer:
            return card
        waiting = listed([player.name for player in self._undecided(offer)])
        heading = f"Proposed: {wording.offer_words(offer, self.battle.state)}"
        asked = Section(heading, [f"It waits for {waiting}, and lapses with this phase."])
        agree = Button("Agree", Call("agree", {"offer": offer}, Moment(at)))
        return replace(card, sections=[*card.sections, asked], buttons=[*card.buttons, agree])

    def at_a_glance(self, card: Card) -> Card:
        card = super().at_a_glance(card)
        return self._with_allies(card) if self.battle.running else card

    def _with_allies(self, card: Card) -> Card:
        [button] = pinned([ALLIES], Moment(self.battle.id))
        wanted = self.battle.state.mode == "remote" and button not in card.buttons
        return replace(card, buttons=[*card.buttons, button]) if wanted else card

    def after_the_end(self) -> list[Button]:
        return [b for b in super().after_the_end() if b.call.command == "play-again"]

    def _present(self, band: int) -> list[Player]:
        """Someone who has conceded is away only while an ally is left to play on."""
        if band in self.alliance.yielded and self._playing_on(side_of(band)):
            return []
        return self._unerased(band)

    def _playing_on(self, side: int) -> dict[int, list[Player]]:
        bands = (b for b in self.battle.state.bands if b not in self.alliance.yielded)
        return {b: players for b in bands if side_of(b) == side and (players := self._unerased(b))}

    def _unerased(self, band: int) -> list[Player]:
        return [player for player in self.battle.brought(band) if player.user_id or player.level]

    def _bands_of(self, user: int | None) -> tuple[int, ...]:
        bands = self.battle.state.bands
        return tuple(
            b for b in bands if any(user and p.user_id == user for p in self.commanders(b))
        )

    def _in_hand(self, request: Request) -> tuple[int, ...]:
        """Their own bands, and those of allies who let them act."""
        own = self.own_bands(request)
        trusting = (p for band in self.alliance.trusting for p in self._present(band))
        lent = (band for player in trusting for band in self._bands_of(player.user_id))
        return tuple(sorted({*own, *(b for b in lent if side_of(b) in map(side_of, own))}))

    def _check_own(self, request: Request, labels: Iterable[str]) -> None:
        mine, in_hand = self.battle.sides_of(request.user.id), self._in_hand(request)
        for figure in map(self.battle.state.figure, labels):
            if figure.side in mine and figure.band not in in_hand:
                who = listed([player.name for player in self.commanders(figure.band)], "or")
                raise Refusal(f"That is for {who}, who plays {figure.title}.", "not-yours")

    def _drawn_in(self, melee: AnyAction) -> list[str]:
        """Those whom an early melee would cost their move."""
        state = self.battle.state
        events, awaited = apply(state, melee, RandomDice(Random(0)))[1], self.awaited_bands()
        fights = (event for event in events if isinstance(event, Fight))
        return [f.label for one in fights for f in one.attackers if f.band in awaited]

    def _own_word(self, request: Request, finish: Finish) -> AnyAction:
        """An end to the battle once everyone whom it needs has said so, and until then a step."""
        user, outcome, state = request.user.id, finish.outcome, self.battle.state
        brought = tuple(b for b in state.bands if any(p.user_id == user for p in self._present(b)))
        if outcome.how == "concession":
            losing = [b for b in state.bands if side_of(b) == opponent(outcome.winner or 0)]
            left = self._playing_on(opponent(outcome.winner or 0))
            others = [p for b, players in left.items() for p in players if b not in brought]
            if others and not {*brought} & {*losing}:
                names = listed([player.name for player in others])
                raise Refusal(f"That is for {names}: nobody concedes for another.", "not-yours")
            return AllyStep("yields", brought) if others else finish
        if state.mode == "table":
            return finish
        offer = wording.offer_of(outcome)
        if all(player.user_id == user for player in self._undecided(offer)):
            return finish
        if not brought:
            raise Refusal("You have conceded, so that is for those who play on.", "not-yours")
        return AllyStep("agrees", brought, offer)

    def _undecided(self, offer: str) -> list[Player]:
        agreed = self.alliance.agreed if self.alliance.offer == offer else ()
        if self.battle.computer:  # nothing is at stake, so whoever may act for them decides
            agreed += self.alliance.trusting
        bands = (band for band in self.battle.state.bands if band not in agreed)
        return [player for band in bands for player in self._present(band) if player.user_id]


def _is_for_all(move: Call) -> bool:
    return str(move.options.get("orders", "")).startswith("all ")
