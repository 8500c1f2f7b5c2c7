"""The signs of how a Deadwars battle will end: strength, the blows in the offing, and the aim."""

from math import dist, log, sqrt, tanh

from rules.computer.deadwars.chances import NEAR, UNSEEN, harm, sight_line
from rules.computer.deadwars.runners import moves_for
from rules.computer.signs import Signs, urgency
from rules.deadwars.battle import PHASES, DeadwarsBattle, square_of
from rules.deadwars.board.lines import layout
from rules.deadwars.figures import Figure
from rules.deadwars.moves.allowance import allowance
from rules.deadwars.points import cost
from rules.deadwars.scenarios import SCENARIOS
from rules.deadwars.scenarios.board import BoardScenario
from rules.skirmish import SIDES, opponent

# What an unsaved hit takes on average, in morale or in Health.
_A_HIT = 1.5
_CONTACT = 1.5
# In squares.
_CLUTTER = 60


def signs(battle: DeadwarsBattle) -> tuple[Signs, Signs]:
    first, second = (_Army(battle, side) for side in SIDES)
    return first.signs(second), second.signs(first)


class _Army:
    """One side. A blow is the unsaved hits that can be expected."""

    def __init__(self, battle: DeadwarsBattle, side: int) -> None:
        self.battle, self.side = battle, side
        self.ours, self.theirs = battle.living(side), battle.enemies(side)
        kinds = [enemy.as_any for enemy in self.theirs]
        rows = {
            kind: [harm(kind, enemy, battle.house) for enemy in kinds]
            for kind in {figure.as_any for figure in self.ours}
        }
        self.harms = [rows[figure.as_any] for figure in self.ours]
        self.morale = (battle.morale or (1, 1))[side]
        self.bodies = sum(map(_hits_to_kill, self.ours))
        spare = sum(figure.reserve for figure in self.ours)
        # The hits that it can take before it routs, or has nobody left.
        self.stamina = min((self.morale + spare / 2) / _A_HIT + 0.3, self.bodies)
        self.on_board = battle.field is not None and battle.morale is not None
        self.engaged = {f.label for f in self.ours if self.on_board and battle.engaged(f)}
        self.next_to_move = _next_to_move(battle, side)

    def signs(self, enemy: "_Army") -> Signs:
        battle, late = self.battle, urgency(self.battle)
        length = sqrt((self.stamina + enemy.stamina) / 2)
        melee = sum(one.melee for row in self.harms for one in row) / len(self.theirs)
        shot = sum(one.shot[NEAR] for row in self.harms for one in row) / len(self.theirs)
        strength = {
            "stamina": log(self.stamina),
            "bodies": log(self.bodies),
            "power": log(melee + shot + 0.05),
            "points": log(sum(cost(f) * sqrt(f.health / f.full_health) for f in self.ours) + 1),
        }
        ahead = float(battle.setback(opponent(self.side)) - battle.setback(self.side))
        level = len({*SCENARIOS[battle.scenario].score(battle)}) == 1
        found = {
            **{f"strength {name}": value for name, value in strength.items()},
            **{f"strength {name}, long": value * length for name, value in strength.items()},
            **{f"strength {name}, late": value * late for name, value in strength.items()},
            "strength shooters": length * shot / (melee + shot + 0.05),
            "strength shooters, in cover": length * shot / (melee + shot + 0.05) * _cover(battle),
            "strength morale": self.morale / (2 * length),
            "strength number": log(len(self.ours)),
            "strength pace": log(sum(map(allowance, self.ours)) / len(self.ours)),
            "strength tie-break": tanh(ahead / 3) * late**2 * level,
            "turn next": self.next_to_move,
            "turn side A": float(battle.side_a == self.side),
        }
        return found | self._on_the_board(enemy, length) if self.on_board else found

    def _on_the_board(self, enemy: "_Army", length: float) -> Signs:
        battle = self.battle
        fighting, charging, shooting = self._melees(), self._charges(), self._shots(enemy)
        shoots_now = battle.shooting_phase and (battle.phase == 0 or battle.active == self.side)
        fights_now = not battle.shooting_phase and _has_moved(battle)
        # A shot comes before any move once the last side has moved, or is about to.
        sure = 1.0 if shoots_now else 0.6 * (battle.phase == PHASES - 1) + 0.4 * fights_now
        sure *= shoots_now or not battle.shooting_phase
        blows = {
            "melee now": [blow * fights_now for blow in fighting],
            "melee later": [blow * (not fights_now) for blow in fighting],
            "charge first": [blow * self.next_to_move for blow in charging],
            "charge second": [blow * (1 - self.next_to_move) for blow in charging],
            "shots first": [blow * sure for blow in shooting],
            "shots later": [blow * (1 - sure) for blow in shooting],
        }
        found = {name: sum(each) / length for name, each in blows.items()}
        found |= {f"{name}, fatal": tanh(sum(b) / enemy.stamina) for name, b in blows.items()}
        prizes = {prize.label for prize in SCENARIOS[battle.scenario].prizes(battle)}
        for place, target in enumerate(self.theirs):
            if target.label in prizes:
                found |= self._on_the_prize(place, target, enemy, sure, fights_now)
        return found | _aim(self, enemy)

    def _melees(self) -> list[float]:
        """The blows on each enemy of those in contact with it."""
        blows = [0.0] * len(self.theirs)
        for figure, row in zip(self.ours, self.harms, strict=True):
            if figure.label in self.engaged:
                foes = [n for n, f in enumerate(self.theirs) if self.battle.in_contact(figure, f)]
                for n in foes:
                    blows[n] += row[n].melee / len(foes)
        return blows

    def _charges(self) -> list[float]:
        """The blows on each enemy, if each free figure charged its best target in reach."""
        blows = [0.0] * len(self.theirs)
        for figure, row in zip(self.ours, self.harms, strict=True):
            near = [n for n, enemy in enumerate(self.theirs) if _in_reach(figure, enemy)]
            if near and figure.label not in self.engaged:
                best = max(near, key=lambda n: row[n].melee)
                blows[best] += row[best].melee
        return blows

    def _shots(self, enemy: "_Army") -> list[float]:
        blows = [0.0] * len(self.theirs)
        for place in range(len(self.ours)):
            if any(chances := self._shot(place, enemy)):
                blows[chances.index(max(chances))] += max(chances)
        return blows

    def _shot(self, place: int, enemy: "_Army") -> list[float]:
        """One figure's chance of harming each enemy, from where they stand."""
        battle, figure = self.battle, self.ours[place]
        spent = battle.shooting_phase and figure.label in battle.shot
        if not (battle.field and figure.can_shoot) or spent or figure.label in self.engaged:
            return [0.0] * len(self.theirs)
        terrain, here = layout(battle.field), square_of(figure)
        shielded = enemy.engaged if battle.house.shoot_engaged == "no" else ()
        return [
            one.shot[UNSEEN if f.label in shielded else sight_line(terrain, here, square_of(f))]
            for f, one in zip(self.theirs, self.harms[place], strict=True)
        ]

    def _on_the_prize(
        self, place: int, prize: Figure, enemy: "_Army", sure: float, fights_now: bool
    ) -> Signs:
        """The danger to a leader or the relic's bearer, at whom everyone would strike."""
        hits = _hits_to_kill(prize)
        ours = list(zip(self.ours, (row[place] for row in self.harms), strict=True))
        melee = sum(one.melee for f, one in ours if self.battle.in_contact(f, prize))
        charge = sum(one.melee for f, one in ours if _in_reach(f, prize))
        shot = sum(self._shot(n, enemy)[place] for n in range(len(ours)))
        gap = min(dist(square_of(f), square_of(prize)) for f in self.ours)
        return {
            "prize frail": log(sum(one.melee + one.shot[NEAR] for _, one in ours) / hits + 0.05),
            "prize hurt": 1 / hits,
            "prize near": 1 / (1 + gap / 6),
            "prize melee": tanh(melee * fights_now / hits),
            "prize charge first": tanh(charge / hits) * self.next_to_move,
            "prize charge second": tanh(charge / hits) * (1 - self.next_to_move),
            "prize shot first": tanh(shot / hits) * sure,
            "prize shot later": tanh(shot / hits) * (1 - sure),
        }


def _aim(army: _Army, enemy: _Army) -> Signs:
    """How near a side is to the ground that it is fighting for."""
    battle, side, late = army.battle, army.side, urgency(army.battle)
    if not isinstance(scenario := SCENARIOS[battle.scenario], BoardScenario):
        return {}
    points, needed = scenario.points(battle, side), scenario.to_win(battle) or 1
    found = {
        "aim points": points / needed,
        "aim points, squared": (points / needed) ** 2,
        "aim lead, late": late**2 * tanh(points - scenario.points(battle, enemy.side)),
    }
    bearers = [figure for figure in battle.figures if figure.bearer]
    if battle.markers and not bearers:
        held = len(scenario.holders(battle, side, battle.markers))
        ours, theirs = (
            [min(_moves(f, dist(square_of(f), m)) for f in one.ours) for m in battle.markers]
            for one in (army, enemy)
        )
        # A tie goes to whoever moves first.
        first = sum(
            a - army.next_to_move / 2 < b - enemy.next_to_move / 2
            for a, b in zip(ours, theirs, strict=True)
        )
        scores_now = battle.phase == PHASES - 1 and _has_moved(battle)
        found |= {
            "aim held": held,
            "aim held at the count": held * scores_now,
            "aim held to win": float(points + held >= needed),
            "aim stood on": ours.count(0),
            "aim first there": first,
            "aim near": sum(1 / (1 + moves) for moves in ours),
        }
    if (edge := scenario.finishes(battle, side)) and (not battle.markers or points):
        runners = [f for f in army.ours if f.bearer or not battle.markers]
        rows = {square.row for square in edge}
        walks = sorted(_moves(f, min(abs(square_of(f).row - row) for row in rows)) for f in runners)
        wanted = max(needed - points * (not battle.markers), 1)
        moves = walks[wanted - 1] if walks[wanted - 1 :] else 9
        left = (battle.last_turn or 0) - battle.turn + _still_to_move(battle, side)
        found |= {
            "aim run": 1 / max(moves, 1),
            "aim run, next": army.next_to_move / max(moves, 1),
            "aim last move": (moves <= 1) * army.next_to_move,
            "aim last move, this turn": (moves <= 1) * _still_to_move(battle, side),
            "aim in time": float(moves <= left),
            "aim runners": sum(1 / max(walk, 1) for walk in walks) / needed,
            "aim one in time, late": late * (walks[0] <= left),
        }
    return found


def _moves(figure: Figure, inches: float) -> int:
    return min(moves_for(figure, inches), 9)


def _hits_to_kill(figure: Figure) -> float:
    return max(figure.health / _A_HIT + 0.2, 1)


def _in_reach(figure: Figure, enemy: Figure) -> bool:
    return dist(square_of(figure), square_of(enemy)) <= allowance(figure) + _CONTACT - 0.5


def _has_moved(battle: DeadwarsBattle) -> bool:
    """Whether the side whose phase it is has moved, so that only its melees are left."""
    ordered = {*battle.moved, *battle.held}
    return any(figure.label in ordered for figure in battle.living(battle.active))


def _still_to_move(battle: DeadwarsBattle, side: int) -> bool:
    """In this turn."""
    own_phase = PHASES - 1 - (side == battle.side_a)
    return battle.phase < own_phase or (battle.phase == own_phase and not _has_moved(battle))


def _next_to_move(battle: DeadwarsBattle, side: int) -> float:
    """The chance that this side makes the next move."""
    for one in (battle.side_a, opponent(battle.side_a)):
        if _still_to_move(battle, one):
            return float(one == side)
    morale = battle.morale or (0, 0)
    return (1 + tanh((morale[side] - morale[opponent(side)]) / 2)) / 2


def _cover(battle: DeadwarsBattle) -> float:
    """About 1 on a field of ordinary clutter, and 0 on a bare one."""
    terrain = layout(battle.field) if battle.field else None
    return (terrain.woods | terrain.walls).bit_count() / _CLUTTER if terrain else 1
