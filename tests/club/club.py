"""A club of eight on one server, whose requests can overlap and be cut short by a restart."""

import asyncio
import re
from collections import Counter
from contextvars import ContextVar
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from bot.app.battle.reminders import take_due
from bot.app.core.refusals import refusal_card
from bot.app.core.registry import COMMANDS
from bot.app.core.request import Person, Place, Request
from bot.app.service import Referee
from bot.app.verify import check
from bot.present.card import Call
from bot.slash import components, fit, phone
from bot.store import battles
from bot.store.housekeeping import tidy
from bot.store.transfer.exports import BattleExport
from rules.errors import Refusal
from rules.skirmish import SCENE
from tests.club import wire
from tests.club.disk import Disk
from tests.club.model import Act, Broken, Model
from tests.club.names import DISPLAY_NAME, longest
from tests.club.typist import form_text
from tests.process.standin import limits

SERVER = 9 * 10**17
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Olga", "Zed")
# An answer to one of these carries on the agreement of those behind its card.
CONSENTS = ("allow", "countersign", "take-over")
ACT = ContextVar("act")
HOUSEKEEPING = Act(0, Call(""), frozenset())


class Offer(NamedTuple):
    """A button, or a menu or form with its answer, as Discord would send it back."""

    label: str
    call: Call
    data: dict
    channel: int
    message: int
    # Those who were mentioned, or the one person who can see it.
    meant_for: list[int]
    private: bool
    behind: frozenset[int]


class Move(NamedTuple):
    person: Person
    channel: int
    call: Call
    offer: Offer | None = None


class Club:
    """Six players, an organiser who can manage the server, and a bystander."""

    def __init__(self, path, seed):
        self.random, self.ids = Random(seed), count(10**18)
        self.people = [self._newcomer(name) for name in NAMES]
        self.disk = Disk(path, Random(f"{seed} disk"), self._committed)
        self.db, self.model = self.disk.db, Model(self.disk, self.organiser.id)
        self.referee, self.now = Referee(), 1_800_000_000
        # Channels, and then threads that have not been deleted.
        self.channels, self.threads = [next(self.ids) for _ in range(4)], []
        self.offers, self.files = [], [("crew.txt", b"Jo: axe\n2 archers")]
        self.steps, self.worked, self.broken = [], Counter(), None

    players = property(lambda self: self.people[:6])
    organiser = property(lambda self: self.people[6])
    bystander = property(lambda self: self.people[7])
    world = property(lambda self: self.model.world)

    def person(self, user):
        return next((person for person in self.people if person.id == user), None)

    def reachable(self, channel):
        return channel in (*self.channels, *self.threads)

    async def run(self, person, channel, command, /, **options):
        [card] = await self.play(Move(person, channel, Call(command, options)))
        return card

    async def press(self, person, *labels):
        """Press the newest button with each label in turn, if the last card had one."""
        card, cards = None, {offer.message for offer in self.offers[-1:]}
        for label in labels:
            found = [
                o for o in self.offers if o.label == label and (not card or o.message in cards)
            ]
            if found:
                [card] = await self.play(Move(person, found[-1].channel, found[-1].call, found[-1]))
                cards = {offer.message for offer in self.offers[-1:]}
        return card

    async def play(self, *moves, restart=False):
        """Make these requests at once, and then check what the referee says of the club."""
        first, tasks = len(self.steps), []
        for person, channel, call, offer in moves:
            request = await self.request(person, channel, call, offer and offer.message).arrived()
            tasks.append(asyncio.create_task(self._make(request, offer, first)))
        self.disk.crowded = restart or len(moves) > 1
        if restart:
            for _ in range(self.random.randrange(200)):
                await asyncio.sleep(0)
            for task in tasks:
                task.cancel()
            self.steps.append("The referee is killed, and starts again")
            self.model.reached["a restart cuts a request short"] += not all(t.done() for t in tasks)
        cards = await asyncio.gather(*tasks, return_exceptions=True)
        self.referee, self.disk.crowded = Referee() if restart else self.referee, False
        if self.broken:
            raise self.broken
        for card in cards:
            if isinstance(card, Exception):
                raise card
        await self._ask_around()
        return cards

    async def wait(self, seconds):
        self.now += seconds
        if seconds > 600:
            await tidy(self.db, self.now)
        async for _, channel, card in take_due(self.db, self.now):
            await self._post(card, self.request(Person(0, ""), channel, Call("")), frozenset())

    def request(self, person, channel, call, message=None):
        thread, staff = channel not in self.channels, person == self.organiser
        place = Place(channel, SERVER, self.channels[0] if thread else None, threads=not thread)
        number = next(self.ids)
        return Request(
            self.db, call, person, place, number, staff, staff, message,
            random=Random(number + self.random.getrandbits(32)), time=self.now,
        )  # fmt: skip

    async def _make(self, request, offer, first):
        """What the Discord layer does with an interaction."""
        person, channel, call = request.user, request.place.channel, request.call
        line = len(self.steps)
        how = f"presses {offer.label}," if offer else "types"
        told = re.sub(" at 0x[0-9a-f]+", "", str(call))
        beside = "  meanwhile " if line > first else ""
        self.steps.append(
            f"{beside}{person.name.split()[0]} in {channel % 10**6} {how} {told[:600]}"
        )
        behind = offer.behind if offer and call.command in CONSENTS else frozenset()
        ACT.set(act := Act(person.id, call, behind | {person.id}))
        try:
            call = await components.pressed(self.db, offer.data) if offer else call
            request = replace(request, call=call)
            card = await self.referee.run(request, self._open_thread)
        except Refusal as refusal:
            card = refusal_card(refusal)
        self.steps[line] += f"\n      {card.title}: {''.join(card.lines[:1])[:150]}"
        self.model.demand(card.refused != "failed", "crash", call)
        self.worked[call.command] += card.tone != "refusal" or "draft" in card.data
        if offer and COMMANDS[call.command].sealed and card.tone != "refusal":
            await components.spend(self.db, offer.data)
        ACT.set(HOUSEKEEPING)
        await self._post(card, request, act.agreeing)
        for other in filter(None, [card.settles, *(notice.card for notice in card.elsewhere)]):
            await self._painted(phone.fitted(other), request)
        return card

    async def _post(self, card, request, behind, message=None):
        channel, pick = card.thread or request.place.channel, self.random.choice
        card = phone.fitted(card)
        parts, form = await self._painted(card, request)
        answers, (menus, buttons, _, more) = [], fit.controls(card)
        for menu, part in zip(menus, parts, strict=False):
            if menu.people:
                person = pick(self.people)
                users = {str(person.id): {"username": person.name}}
                data = {"values": list(users), "component_type": 5, "resolved": {"users": users}}
                answers.append((menu.prompt, menu.call.filled(str(person)), part | data))
                continue
            pairs = list(zip(menu.choices, part["options"], strict=True))
            picks = self.random.sample(pairs, min(pick([1, 2, 2, 4]), menu.most, len(pairs)))
            text = " ".join(choice.value for choice, _ in picks)
            data = {"custom_id": part["custom_id"], "values": [o["value"] for _, o in picks]}
            answers.append((picks[0][0].label, menu.call.filled(text), data))
        pressable = zip(buttons, parts[len(menus) :], strict=False)
        answers += [(b.label, b.call, {"custom_id": part["custom_id"]}) for b, part in pressable]
        for button, option in zip(
            more, parts[-1]["options"] if more and parts else (), strict=False
        ):
            data = {"custom_id": components.MORE, "values": [option["value"]]}
            answers.append((button.label, button.call, data))
        if form:
            text = form_text(self.random, card.form.call)
            data = {"custom_id": form.custom_id, "values": [text]}
            answers.append((card.form.title, card.form.call.filled(text), data))
        meant_for = [request.user.id] if card.private else list(card.ping)
        where = channel, message or request.interaction_id, meant_for, card.private, behind
        self.offers += [Offer(*answer, *where) for answer in answers]
        self.files += [(f.name, f.make()) for f in card.files if f.name.endswith((".json", ".csv"))]
        if card.then:
            await self._post(card.then, request, behind, -request.interaction_id)

    async def _painted(self, card, request):
        """A card's menus, buttons and links, and its form, once Discord would take them all."""
        view = await components.view(card, request)
        form = card.form and await components.modal(card.form, request)
        try:
            wire.check(card, view)
            if form:
                limits.check_form(form.to_dict())
        except limits.Invalid as breach:
            raise Broken("fit", f"{card.title}: {breach}") from breach
        parts = [part for row in view.to_components() for part in row["components"]] if view else []
        sent = sum(len(part.get("options", "1")) for part in parts)
        whole = sum(len(m.choices) or 1 for m in card.menus) + len([*card.buttons, *card.links])
        # A card rightly has no buttons at all if they would store someone who has been erased.
        kept = sent == whole or (not sent and self.model.erased)
        self.model.demand(kept, "fit", f"{card.title} loses a button or a choice")
        return parts, form

    async def _open_thread(self, name):
        limits.check_thread(fit.clip(name, fit.THREAD_NAME))
        await self.disk.pause()
        self.threads.append(next(self.ids))
        return self.threads[-1]

    def _newcomer(self, name):
        number = next(self.ids)
        return Person(number, longest(f"{name[:3]}~{number % 10**6:06}", DISPLAY_NAME))

    def _committed(self):
        act = ACT.get(HOUSEKEEPING)
        if act.call.command == "privacy" and (person := self.person(act.user)):
            # Someone new takes their place, and files that name them are not brought back.
            self.model.reached["someone is erased while others' work is in hand"] += (
                self.disk.crowded
            )
            self.model.erased += [str(person.id), person.name.split()[0]]
            self.people[self.people.index(person)] = self._newcomer(person.name)
            del self.files[1:]
        try:
            self.model.committed(act)
        except Broken as broken:  # which the referee would only log
            self.broken = self.broken or broken

    async def _ask_around(self):
        """The checks that need the referee's own word. Nothing that they do is kept."""
        model, world, pick = self.model, self.world, self.random.choice
        while model.closed:
            await self._verify(model.closed.pop())
        for campaign in sorted(model.tables_to_check & world.campaigns.keys()):
            name = world.campaigns[campaign].name
            card = await self._try(
                self.channels[0], "campaign standings", campaign=name, by="player"
            )
            rows = sorted((r["played"], r["points"]) for r in card.data["rows"] if r["played"])
            model.reached["a table is added up"] += 1
            model.demand(rows == model.table(campaign), "table", f"{name} shows {rows}")
        model.tables_to_check.clear()
        running = [battle for battle in world.battles.values() if not battle.state.outcome]
        if world.unplayed and self.random.random() < 0.5:
            await self._try_to_settle(pick(world.unplayed))
        elif running:
            await self._try_to_end(pick(running))

    async def _verify(self, battle_id):
        [(channel,)] = await self.db.read(
            "SELECT max(channel) FROM battles WHERE id = ?", battle_id
        )
        if battle := await battles.find(self.db, battle_id, SERVER, channel):
            self.model.reached["a closed battle is verified"] += 1
            faults = check(BattleExport.of(battle, await battles.entries(self.db, battle_id)))
            self.model.demand(not faults, "verify", faults)

    async def _try_to_settle(self, fixture):
        name, here = self.world.campaigns[fixture.campaign].name, self.channels[0]
        if people := [person for person in map(self.person, fixture.players) if person]:
            game = {"player": people[0], "result": "wins", "round": fixture.round}
            card = await self._try(here, "campaign forfeit", campaign=name, **game)
        elif claim := self.world.claim_on(fixture):
            card = await self._try(here, "answer-claim", claim=claim, answer="confirm")
        else:
            card = await self._try(
                here, "walkover", campaign=fixture.campaign, fixture=fixture.number
            )
        self.model.reached["a fixture with an erased player is tried"] += len(people) < 2
        self.model.demand(card.tone != "refusal", "fixtures", f"{fixture}: {card.text}")

    async def _try_to_end(self, battle):
        if battle.state.scenario == SCENE:
            card = await self._try(battle.channel, "scene end")
        elif self.reachable(battle.channel):
            card = await self._try(battle.channel, "battle end", result="draw")
        elif battle in self.world.at_stake:
            self.model.reached["a battle whose thread has gone is tried"] += 1
            which = {"campaign": battle.campaign, "battle": battle.id}
            card = await self._try(self.channels[0], "call-off-battle", **which)
        else:
            return
        self.model.demand(card.tone != "refusal", "ending", f"battle {battle.id}: {card.text}")

    async def _try(self, channel, command, /, **options):
        """The card that a server manager who plays in nothing would get."""
        request = self.request(self.organiser, channel, Call(command, options))
        self.disk.trying = True
        card = await Referee().run(replace(request, user=Person(1, "Inspector")))
        self.disk.trying = False
        self.disk.written.clear()
        return card
