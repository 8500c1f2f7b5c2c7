"""Persia's own kind of battle, the scene."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot.app.battle.seating.base import Seating
from bot.app.core.questions import Question
from bot.app.core.request import Request
from bot.app.games.persia.scene import buttons
from bot.app.games.persia.scene.cast import Cast
from bot.present.battle.report import Report
from bot.present.battle.story import Played
from bot.present.card import Button, Call, Card, Section
from bot.present.persia import crowd, narrator
from bot.present.persia import scene as wording
from bot.store.records import Battle, Player
from rules.errors import Refusal
from rules.games import AnyAction, State
from rules.persia import actions
from rules.persia.fighters import Fighter
from rules.persia.fights.reach import NOBODY_TO_FIGHT
from rules.persia.orders import Orders
from rules.persia.scene import FOES, PARTY, party
from rules.skirmish import SCENE, Event


class Scene(Cast, Seating):
    """Each player acts for their own hero. The game master may do anything, and asks nobody."""

    no_dice = "In a scene the referee throws all the dice."
    contested = True
    left_as = "scene"
    in_the_way = (
        "A scene is already running here. Its game master can close it with /scene end, "
        "or you can start yours in a thread."
    )

    def __init__(self, battle: Battle) -> None:
        Cast.__init__(self, battle)
        Seating.__init__(self, battle)

    @staticmethod
    def fits(battle: Battle) -> bool:
        return battle.state.scenario == SCENE

    def directs(self, request: Request) -> bool:
        """Whether this is the game master, or a moderator who has no seat."""
        player = self.battle.player(request.user.id)
        return player.role == "game master" if player and player.sides else request.moderator

    may_force = directs

    def check_game_master(self, request: Request) -> None:
        if self.directs(request):
            return
        if self.game_master.user_id is None and self.battle.running:
            lost = "That is for the game master, and this scene has lost its own."
            raise Question(lost, buttons.TAKE_OVER, key="not-game-master")
        raise Refusal(f"That is for the game master, {self.game_master.name}.", "not-game-master")

    def allowed(self, request: Request, action: AnyAction, dice: str | None) -> AnyAction:
        self.check_seated(request)
        if not self.directs(request):
            action = cast(AnyAction, self._for_own_heroes(request, action))
        if dice is not None:
            raise Refusal(self.no_dice, "entered-dice")
        return action

    def check_side(self, request: Request, side: int | None) -> None:
        if side not in (None, *self.battle.sides_of(request.user.id)):
            self.check_game_master(request)

    def check_directs(self, request: Request) -> None:
        self.check_seated(request)
        self.check_game_master(request)

    def check_can_end(self, request: Request) -> None:
        self.check_directs(request)
        end = Button("End the scene", Call("scene end"), "danger")
        raise Question("A scene has no winner.", end)

    def own_figures(self, request: Request, side: int) -> tuple[frozenset[str] | None, bool]:
        own = frozenset(hero.label for hero in self.played_by(request.user.id))
        return (own, self.directs(request)) if side == PARTY else (None, False)

    def check_has_orders(self, request: Request, side: int) -> None:
        if not self.directs(request):
            self.due(request)
        self.check_side(request, side)

    def due(self, request: Request) -> list[Fighter]:
        """The requester's own heroes that can act now. With none, the refusal says why."""
        state, own = self.state, self.played_by(request.user.id)
        if not own and self.directs(request):
            raise Refusal("You have no hero of your own. To act for a player's, press Orders.")
        if not own:
            raise Question("You have no hero in this scene.", buttons.JOIN)
        if not (standing := [hero for hero in own if not hero.out]):
            raise Question(f"{own[-1].title} is out. You can bring another hero.", buttons.JOIN)
        if PARTY in state.waiting_on and (ready := [h for h in standing if h in state.due()]):
            return ready
        if standing[0].label in state.acted and not state.lull:
            raise Refusal(f"{standing[0].title} has already acted this round.")
        raise Refusal(f"{standing[0].title} can't act now. {narrator.phase(state)}.")

    @property
    def lull(self) -> str:
        return NOBODY_TO_FIGHT if self.state.lull else ""

    def refuse_if_over(self) -> None:
        if not self.battle.running:
            ways = "/scene next goes on with its party, and /scene start opens another."
            raise Refusal(f"This scene is over. {ways}", "over")

    def way_in(self, request: Request) -> Call | None:
        options = request.call.options
        if options.get("player") and self.directs(request):
            return Call("offer-scene", {"to": options["player"]})
        if any(options.get(name) for name in ("side", "player", "warband")):
            raise Refusal("In a scene each player brings a hero, with /scene join.")
        return Call("hero-menu")

    def reseated(self) -> list[Player]:
        """The seats that change as a hero comes or goes, whether by an action or by its undoing."""
        playing = self.players()
        return [
            replace(player, sides=sides)
            for player in self.battle.players
            if FOES not in player.sides
            and player.sides != (sides := (PARTY,) if player in playing else ())
        ]

    def to_mention(self, before: Battle, presser: int) -> list[Player]:
        """Those to tell: all who have yet to act if play has moved on, or else any new ones."""
        was, now = ({p.user_id for p in Cast(one).awaited()} for one in (before, self.battle))
        told = now if before.state.phase_key != self.state.phase_key or was - now else now - was
        return [p for p in self.awaited() if p.user_id in told - {presser}]

    @property
    def title(self) -> str:
        return self.state.title or super().title

    def opponents(self, user: int) -> list[Player]:
        return []

    def seats(self) -> list[str]:
        heroes, master = party(self.state), self.game_master
        players = {hero.label: self.player_of(hero) for hero in heroes if hero.owner}
        names = {label: player.name for label, player in players.items() if player.user_id}
        return wording.seats(master.name if master.user_id else None, heroes, names)

    def with_roles(self, card: Card) -> Card:
        card = super().with_roles(card)
        master = {"gm": self.game_master.name} if "figures" in card.data else {}
        return replace(card, data={**card.data, **master})

    def shortened(self, report: Report, played: Sequence[Played], before: State) -> Card | None:
        events = [event for one in played for event in one.events]
        return None if crowd.fits(report) else crowd.brief(report, events, before, self.state)

    def in_play(self, card: Card, offered: Sequence[Button], undo: Sequence[Button]) -> Card:
        awaited = [p.name if p.user_id else wording.VACANCY for p in self.awaited()]
        now = Section("Now", [x for x in wording.now(self.state, awaited) if x != card.title])
        pressable, menus = buttons.next_steps_of(self)
        return replace(card, sections=[*card.sections, now], buttons=pressable, menus=menus)

    def with_choices(self, card: Card, events: Sequence[Event] | None) -> Card:
        return replace(card, menus=[*card.menus, *buttons.penalty_menus(self, events)])

    def at_a_glance(self, card: Card) -> Card:
        card = replace(card, title=self.title)
        return self.with_choices(card, None) if self.battle.running else card

    def summary(self) -> list[Section]:
        return wording.deeds(self.state, self.owners())

    def _for_own_heroes(self, request: Request, action: object) -> object:
        """A player's action, in which all means their own heroes."""
        if cast(AnyAction, action).needs_consent:
            self.check_game_master(request)
        match action:
            case actions.Pass():
                return Orders(holds=tuple(hero.label for hero in self.due(request)))
            case actions.Attack(attackers=()):
                return replace(action, attackers=tuple(hero.label for hero in self.due(request)))
            case actions.Attack() | actions.Close() | actions.ChoosePenalty() | Orders():
                self._check_own(request, action.ordered)
            case _:
                self.check_game_master(request)
        return action

    def _check_own(self, request: Request, fighters: Sequence[str]) -> None:
        for fighter in map(self.state.figure, fighters):
            if (player := self.player_of(fighter)).user_id != request.user.id:
                raise Refusal(f"That is for {player.name}, who plays {fighter.title}.", "not-yours")
