"""Runs each request: in order within a battle, never twice, with refusals as cards."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import bot.app.commands  # noqa: F401  (registers the commands)
from bot import limits
from bot.app import offload
from bot.app.battle import answer
from bot.app.core.holds import Hold
from bot.app.core.refusals import form_card, refusal_card, refused, tied, ways_forward
from bot.app.core.registry import COMMANDS, Command, carry_out
from bot.app.core.request import NeedsWorker, NewThread, NextSlice, Place, Reply, Request, Work
from bot.app.translation import in_built_in_words
from bot.present.card import Card, Choice
from bot.workers.pool import Workers
from rules.errors import Refusal

log = logging.getLogger(__name__)

REMEMBERED = 8192
# For another press on the same card to finish, or a request about the same game to open its thread.
PATIENCE_SECONDS = 6
STILL_IN_HAND = "An earlier press on this card is still being carried out. Its answer will follow."
THREAD_ON_ITS_WAY = "That game's thread is being opened. You will be mentioned there."

# Given a name, opens a thread where a request was made. Gives its id, or None if it can't.
Opener = Callable[[str], Awaitable[int | None]]


class Referee:
    def __init__(self, workers: Workers | None = None) -> None:
        """With no workers, slow commands hold up the loop, which suits a single player."""
        self._workers = workers
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        # A quick roll writes nothing, so only this stops a double tap from rolling it twice.
        self._done: dict[Hashable, None] = {}

    async def run(self, request: Request, opener: Opener | None = None) -> Card:
        """The reply to a request, which is a refusal if anything goes wrong."""
        plain, translation = request, None
        try:
            plain, translation = await in_built_in_words(await request.arrived())
            return await self._one_press_at_a_time(plain, opener)
        except Refusal as refusal:
            buttons = await tied(request, ways_forward(refusal, plain.call))
            card = refused(request, refusal, buttons)
            notes = translation.notes(str(refusal)) if translation else []
            return replace(card, lines=[*card.lines, *notes])
        except Exception:
            log.exception(
                "/%s failed, interaction %d", request.call.command, request.interaction_id
            )
            return failure(request.interaction_id)

    async def suggest(self, request: Request, option: str, typed: str) -> Sequence[Choice]:
        texts = (typed, *(v for v in request.call.options.values() if isinstance(v, str)))
        if len(typed) > limits.SUGGESTION_LENGTH or max(map(len, texts)) > limits.LIST_LENGTH:
            return []
        help_ = COMMANDS[request.call.command].options[option].help
        return await help_.suggest(request, typed) if help_ and help_.suggest else []

    async def _one_press_at_a_time(self, request: Request, opener: Opener | None) -> Card:
        command = COMMANDS[request.call.command]
        if request.call.fills:
            return form_card(request.call)
        if command.repeatable or not request.message_id:
            return await self._once(command, request, opener)
        # A press that is refused must not make one that comes with it look like a repeat.
        async with self._soon(("card", request.message_id), STILL_IN_HAND):
            return await self._once(command, request, opener)

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())

    @asynccontextmanager
    async def _soon(self, key: Hashable, otherwise: str) -> AsyncIterator[None]:
        """Take a lock whose holder may be waiting for Discord, or else refuse."""
        lock = self._lock(key)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await lock.acquire()
        except TimeoutError:
            raise Refusal(otherwise, "busy") from None
        try:
            yield
        finally:
            lock.release()

    async def _once(self, command: Command, request: Request, opener: Opener | None) -> Card:
        keys: list[Hashable] = [request.interaction_id]
        # A card offers one use of each command, and a sealed card's buttons are all one question.
        # Where its revision already guards an action, that use is each person's, for allies' sake.
        guarded = command.acts and request.call.at and request.call.at.revision
        card_of = request.message_id, request.user.id if guarded else 0
        if request.message_id and not command.repeatable:
            keys += [
                (card_of, "" if command.sealed else command.name),
                (card_of, str(request.call)),
            ]
        if any(key in self._done for key in keys):
            raise Refusal(
                "That has already been done. The newest card has fresh buttons.", "repeated"
            )
        self._done.update(dict.fromkeys(keys))
        try:
            lane = "study" if command.weighs(request.call) else ""
            card = await self._card(request, carry_out, lane, opener)
        except BaseException:
            for key in keys:
                self._done.pop(key, None)
            raise
        # It may be turned down, or be waiting for its dice, and then its button must work again.
        if (card.pending or card.form) and not command.sealed:
            for key in keys[1:]:
                self._done.pop(key, None)
        while len(self._done) > REMEMBERED:
            del self._done[next(iter(self._done))]
        return replace(card, private=True) if command.private else card

    async def _in_a_thread(
        self, request: Request, wanted: NewThread, opener: Opener | None
    ) -> Card:
        """Open the thread first, since a battle is keyed on its channel."""
        here = request.place
        async with self._soon(("subject", wanted.subject or object()), THREAD_ON_ITS_WAY):
            if wanted.unless and (card := await wanted.unless(request)):
                return card
            thread = await opener(wanted.name) if opener and here.threads else None
            if thread is None:
                return await self._card(request, wanted.then)
            there = replace(request, place=Place(thread, here.server, parent=here.channel))
            return replace(await self._card(there, wanted.then), thread=thread)

    async def _card(
        self, request: Request, work: Work, lane: str = "", opener: Opener | None = None
    ) -> Card:
        """The work's card, in any thread that it wants and with any answer of the computer's."""
        hold = Hold(self._lock(request.place.channel))
        try:
            reply = await self._attempted(request, hold, work, lane)
            while isinstance(reply, NextSlice):
                reply = await self._attempted(request, hold, reply.then, "long")
            if isinstance(reply, Card):
                return await self._answered(request, hold, reply) if reply.unanswered else reply
        finally:
            hold.give_up()
        return await self._in_a_thread(request, reply, opener)

    async def _answered(self, request: Request, hold: Hold, card: Card) -> Card:
        """The player's action is committed, so whatever befalls the computer, it gets a card."""
        await hold.take()
        try:
            reply = await self._attempted(
                request, hold, partial(answer.answered, card=card), "play"
            )
            assert isinstance(reply, Card)
            return reply
        except Refusal as refusal:
            # Its own words say that nothing changed, and the player's action stands.
            why = "The referee is restarting." if refusal.key == "restarting" else str(refusal)
            return answer.cut_short(card, why)
        except Exception:
            log.exception("The computer failed, interaction %d", request.interaction_id)
            cause = f"The host can find the cause in the log under {request.interaction_id}."
            return answer.cut_short(card, cause)

    async def _attempted(self, request: Request, hold: Hold, work: Work, lane: str) -> Reply:
        """Attempt the work until nobody overtakes it: on the loop, or in a lane of workers."""
        workers = self._workers
        here = replace(request, shares_loop=bool(workers), hold=hold)
        for tries in range(limits.ATTEMPTS):
            try:
                if workers and lane == "play":
                    reply = await offload.run_in(workers.play, request, work)
                elif workers and lane:
                    hold.give_up()  # play must not wait in this queue
                    reply = await offload.run_in(workers.study, request, work, long=lane == "long")
                elif tries and not hold.held:
                    # Otherwise each of a crowd would overtake all the rest.
                    async with self._lock(("overtaken", request.place.channel)):
                        reply = await offload.attempt(here, work)
                else:
                    reply = await offload.attempt(here, work)
            except NeedsWorker as slow:
                reply, lane = None, "play" if slow.in_play else "study"
            if reply:
                return reply
        raise Refusal("Others kept changing this, so nothing was done. Please try again.", "busy")


def failure(interaction_id: int) -> Card:
    message = (
        "Something went wrong on our side. /battle log shows whether an action was saved.\n"
        f"The host can find the cause in the log under {interaction_id}."
    )
    return refusal_card(Refusal(message, "failed"))
