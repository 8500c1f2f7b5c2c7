"""The game master's private panel. Its buttons carry its whole state."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from bot.app.core.menus import paged
from bot.app.games.persia.bestiary import BESTIARY
from bot.app.games.persia.scene import adventure, buttons, preparation
from bot.app.games.persia.scene.cast import Cast
from bot.app.games.planning import ORDERS
from bot.present.card import Button, Call, Card, Choice, Menu, Moment, Section
from bot.present.persia import narrator
from bot.store.adventures import Prepared
from rules.muster import EXTRA
from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import TRAP_DAMAGE
from rules.persia.ruleset import PersiaRules
from rules.persia.scene import FOES, PARTY, party
from rules.skirmish import SIDES, opponent

# Discord allows five rows, and a blast needs one for its damage and one for buttons.
MOST_MENUS = 3
DAMAGES = (1, 2, 3, 4, 5, 6, 8, 10, 12)
# A correction offers each Health up to this far from the present one.
HEALTH_STEPS = 7
NAMES_LISTED = 6


@dataclass(frozen=True, slots=True)
class Picks:
    """What is picked so far. `who` is labels, or `all` and a side; `by` is an area's attacker."""

    view: str = ""
    who: str = ""
    by: str = ""
    damage: int = 0
    fire: bool = False

    def tapped(self, tap: str) -> "Picks":
        what, _, value = tap.partition(" ")
        if what == "who" and self.view in ("trap", "area") and not value.startswith("all "):
            # Picking a fighter again takes it off the list.
            labels = [] if self.who.startswith("all ") else self.who.split()
            labels = [one for one in labels if one != value] + [value] * (value not in labels)
            return replace(self, who=" ".join(labels))
        if what == "damage" and value.isdecimal():
            return replace(self, damage=int(value))
        return replace(self, who=value) if what == "who" else replace(self, by=value or self.by)

    @property
    def options(self) -> dict[str, object]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name))}


@dataclass(frozen=True)
class Panel:
    scene: Cast
    picks: Picks = Picks()
    # Those of whoever has opened it.
    prepared: Sequence[Prepared] = ()

    def card(self) -> Card:
        views = {
            "trap": self._blast,
            "area": self._blast if self.picks.by else self._attacker,
            "ambush": self._ambush,
            "correct": self._correction if self.picks.who else self._whom,
            "remove": self._removal,
            "hand": self._handing,
            "finish": self._finish,
        }
        card = views.get(self.picks.view, self._home)()
        back = [Button("Back", self._tap(Picks()))] if self.picks.view else []
        footer = f"{narrator.phase(self.scene.state)} · Only you see this. What you do is posted."
        return replace(card, buttons=[*card.buttons, *back], footer=footer, private=True)

    @property
    def _at(self) -> Moment:
        return Moment(self.scene.battle.id)

    def _home(self) -> Card:
        state, at = self.scene.state, self._at
        monsters = [
            Choice(_monster(PersiaRules().figure(EXTRA, FOES, beast)), beast.name)
            for beast in BESTIARY
        ]
        waves, upcoming = adventure.waves_left(self.prepared, state), self._upcoming
        playing = []
        if FOES in state.waiting_on:
            playing.append(Button(buttons.PLAY_FOES, self._do("play"), "primary"))
        if waves:
            playing.append(
                Button("Reveal", self._do("reveal"), "primary" if state.lull else "secondary")
            )
        if state.waiting_on:
            orders = "Order the foes" if state.active == FOES else "Act for a hero"
            playing.append(Button(orders, replace(ORDERS.call, at=at)))
            playing.append(Button("End phase", self._do("pass")))
        elif upcoming and not waves:
            playing.append(preparation.opener(upcoming, at))
        standing = [f for side in SIDES for f in state.living(side)]
        views = [
            ("Trap", "trap", standing),
            ("Area attack", "area", state.waiting_on),
            ("Ambush", "ambush", standing),
            ("Correct", "correct", state.figures),
            ("Remove a hero", "remove", party(state)),
            ("Hand the scene over", "hand", True),
        ]
        others = [Choice(label, view) for label, view, useful in views if useful]
        return Card(
            "Game master",
            [f"Next wave: {waves[0]}"] if waves else [],
            [Section(state.sides[side], self._strength(state.living(side))) for side in SIDES],
            menus=[
                Menu("Add a monster", monsters, Call("gm-do", {"do": "add"}, at, fills="what")),
                Menu("Trap, ambush, correct…", others, Call("gm-tap", at=at, fills="view")),
            ],
            buttons=[
                *playing,
                Button("Type monsters", Call("monster-form", at=at)),
                *[Button("Undo", self._do("undo"))] * (self.scene.battle.live > 1),
                Button("Prepare", Call("prepared", at=at)),
                Button("Next scene, or end", self._tap(Picks("finish"))),
            ],
        )

    @property
    def _upcoming(self) -> Prepared | None:
        return adventure.upcoming(self.prepared, self.scene.state)

    def _handing(self) -> Card:
        heir = Menu("Who takes over", (), Call("offer-scene", at=self._at, fills="to"), people=True)
        lines = ["They must accept. Your prepared scenes stay yours, and can be sent as a file."]
        saving = [Button("Save as a file", Call("adventure-file"))] if self.prepared else []
        return Card("Hand the scene over", lines, menus=[heir], buttons=saving)

    def _named(self, fighter: Fighter) -> str:
        """With its Health, and a hero's player, by which like figures can be told apart."""
        player = f" ({owner.name})" if (owner := self.scene.owner(fighter)) else ""
        return f"{fighter.title}{player} {fighter.health}/{fighter.full_health}"

    def _strength(self, fighters: Sequence[Fighter]) -> list[str]:
        if len(fighters) > NAMES_LISTED:
            return [", ".join(f"{fighter.label} {fighter.health}" for fighter in fighters)]
        return list(map(self._named, fighters)) or ["Nobody stands."]

    def _attacker(self) -> Card:
        state = self.scene.state
        due = [Choice(self._named(fighter), fighter.label) for fighter in state.due()]
        others = [c for c in self._standing() if c not in due]
        return Card(
            "Area attack",
            ["It is the attacker's action. Out of its turn, you are asked to force it."],
            menus=self._menus("Who attacks", [*due, *others], "by"),
        )

    def _blast(self) -> Card:
        picks, state = self.picks, self.scene.state
        attacker = next((f for f in state.figures if f.label == picks.by), None)
        enemy = state.sides[opponent(attacker.side) if attacker else PARTY]
        picks = replace(picks, who=picks.who or f"all {enemy}")
        damage = picks.damage or (attacker.deals if attacker else TRAP_DAMAGE)
        caught = [choice for choice in self._standing() if choice.value != picks.by]
        damages = [Choice(f"Damage {amount}", str(amount)) for amount in DAMAGES]
        blow = self._do(picks.view).but(**replace(picks, view="").options)
        controls = [Button("Strike" if attacker else "Spring it", blow, "primary")]
        if attacker:
            toggled = self._tap(replace(self.picks, fire=not picks.fire))
            controls.append(Button("Without fire" if picks.fire else "With fire", toggled))
        return Card(
            f"Area attack by {attacker.title}" if attacker else "Trap",
            [f"Catches: {picks.who}", f"Damage {damage}{', with fire' if picks.fire else ''}"],
            menus=[
                *self._menus("Who is caught: pick one by one", [*self._sides(), *caught], "who"),
                *self._menus("Damage", damages, "damage"),
            ],
            buttons=controls,
        )

    def _ambush(self) -> Card:
        state = self.scene.state
        return Card(
            "Ambush",
            [
                "A hidden attacker takes 1 off each of its target's bands.",
                "A surprised defender has −1 Dodge, no Counter, and only its armour's Block.",
            ],
            buttons=[
                Button(
                    f"{state.sides[side]} {word}",
                    self._do("set").but(who=f"all {state.sides[side]}", what=f"{word} yes"),
                )
                for side, word in (
                    (PARTY, "surprised"), (FOES, "hidden"), (FOES, "surprised"), (PARTY, "hidden"),
                )
                if state.living(side)
            ],
        )  # fmt: skip

    def _whom(self) -> Card:
        state = self.scene.state
        fallen = [Choice(f"{f.title}, out", f.label) for f in state.figures if f.fallen]
        choices = [*self._sides(), *self._standing(), *fallen]
        return Card("Correct", menus=self._menus("Whom", choices, "who"))

    def _correction(self) -> Card:
        who, state = self.picks.who, self.scene.state
        call = Call("gm-do", {"do": "set", "who": who}, self._at, fills="what")
        fighter = next((f for f in state.figures if f.label == who), None)
        states = [
            Choice("Hidden", "hidden yes"),
            Choice("In sight", "hidden no"),
            Choice("Surprised", "surprised yes"),
            Choice("Alert", "surprised no"),
            Choice("No damage penalty", "penalty none"),
        ]
        if fighter is None:
            return Card(f"Correct {who}", menus=[Menu("To what", states, call)])
        stats = replace(fighter, penalties=fighter.penalties[:-1]).open_stats
        states += [Choice(f"{stat.title()} −1", f"penalty {stat}") for stat in stats]
        near = range(fighter.health - HEALTH_STEPS, fighter.health + HEALTH_STEPS + 1)
        healths = [
            Choice(f"Health {health}", f"health {health}")
            for health in sorted({0, *near, fighter.full_health}, reverse=True)
            if 0 <= health <= fighter.full_health and health != fighter.health
        ]
        return Card(
            f"Correct {fighter.title}",
            [narrator.figure_line(fighter, state)],
            menus=[Menu("To what", [*healths, *([] if fighter.out else states)], call)],
            buttons=[]
            if fighter.out
            else [Button("Change gear", Call("gear-form", {"who": who}, self._at))],
        )

    def _removal(self) -> Card:
        choices = [
            Choice(f"Remove {hero.title} ({self.scene.player_of(hero).name})", hero.label)
            for hero in party(self.scene.state)
        ]
        call = Call("gm-do", {"do": "remove"}, self._at, fills="what")
        return Card(
            "Remove a hero",
            ["Its player then needs your consent to join this scene again."],
            menus=[Menu("Which hero", choices, call)] if choices else [],
        )

    def _finish(self) -> Card:
        return Card(
            "Next scene, or end",
            ["Each closes this scene for good, and reports the heroes' deeds."],
            buttons=[
                *(
                    preparation.opener(one, self._at, rest=rest)
                    for one in filter(None, [self._upcoming])
                    for rest in (False, True)
                ),
                Button(
                    "Next scene", self._do("next"), "secondary" if self._upcoming else "primary"
                ),
                Button("Rest, then next scene", self._do("rest")),
                Button("End the scene", self._do("end"), "danger"),
            ],
        )

    def _sides(self) -> list[Choice]:
        names = (self.scene.state.sides[side] for side in SIDES if self.scene.state.living(side))
        return [Choice(f"All of the {name.lower()}", f"all {name}") for name in names]

    def _standing(self) -> list[Choice]:
        return [
            Choice(self._named(f), f.label) for side in SIDES for f in self.scene.state.living(side)
        ]

    def _menus(self, prompt: str, choices: Sequence[Choice], what: str) -> list[Menu]:
        tap = self._tap(self.picks)
        return paged(prompt, choices, lambda n: tap.but(n=n, tap=what), "tap", MOST_MENUS)

    def _tap(self, picks: Picks) -> Call:
        return Call("gm-tap", picks.options, self._at)

    def _do(self, what: str) -> Call:
        return Call("gm-do", {"do": what, "seen": self.scene.battle.revision}, self._at)


def _monster(beast: Fighter) -> str:
    special = [tag for tag in beast.gear if tag != "armour"]
    return f"{beast.name}: {', '.join([f'{beast.health}hp', f'deals {beast.deals}', *special])}"
