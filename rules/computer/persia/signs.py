"""The signs of how a Persia battle will end, which is a race to put the other side out."""

from dataclasses import replace
from itertools import accumulate
from math import ceil, log, sqrt, tanh

from rules.computer.persia.chances import as_any, chances, stamina
from rules.computer.signs import Signs, urgency
from rules.persia.battle import PHASES, PersiaBattle
from rules.persia.scenarios import SCENARIOS
from rules.skirmish import SIDES, opponent

# Stands in for a rate of nothing, where a fighter can't be hurt at all.
_HARDLY = 0.01


def signs(battle: PersiaBattle) -> tuple[Signs, Signs]:
    first, second = (_Band(battle, side) for side in SIDES)
    return first.signs(second), second.signs(first)


class _Band:
    """One side. A rate is how much of putting an enemy out an attack can be expected to do."""

    def __init__(self, battle: PersiaBattle, side: int) -> None:
        self.battle, self.side = battle, side
        self.ours, self.theirs = battle.living(side), battle.enemies(side)
        targets = [(as_any(f), stamina(f, battle.house)) for f in self.theirs]
        kinds = [as_any(fighter) for fighter in self.ours]
        odds = {k: [chances(k, target, battle.house) for target, _ in targets] for k in {*kinds}}
        self.rates = [
            [
                one.hit / ceil(left / deals)
                for one, (_, left) in zip(odds[kind], targets, strict=True)
            ]
            for kind in kinds
            for deals in [kind.deals]
        ]
        self.counters = sum(one.backfire for k in kinds for one in odds[k] if not k.can_shoot)
        self.counters /= len(kinds) * len(targets)
        # An army attacks everyone at once.
        self.attacks = [len(targets) ** 0.7 if "army" in f.gear else 1.0 for f in self.ours]
        self.power = [
            attacks * sum(row) / len(row)
            for attacks, row in zip(self.attacks, self.rates, strict=True)
        ]
        # The attacks that it takes to put each enemy out.
        self.work = [
            sum(self.attacks) / (sum(map(float.__mul__, self.attacks, column)) + _HARDLY)
            for column in zip(*self.rates, strict=True)
        ]

    def signs(self, enemy: "_Band") -> Signs:
        battle, late = self.battle, urgency(self.battle)
        bulk, power = sum(enemy.work), sum(self.power) + _HARDLY
        length = sqrt(min(sqrt(bulk * sum(self.work)), 100)) / 4
        # The enemy takes the most dangerous for the least work first, while the rest strike.
        order = sorted(zip(self.power, enemy.work, strict=True), key=lambda one: -one[0] / one[1])
        lasts = accumulate(work for _, work in order)
        struck = sum(own * until for (own, _), until in zip(order, lasts, strict=True)) / power
        strength = {
            "bulk": log(bulk),
            "attacks": log(sum(self.attacks)),
            "lasting": log(struck + _HARDLY),
            "power": log(power / sum(self.attacks) * sum(self.work) / len(self.work)),
        }
        ours = list(zip(self.ours, self.power, strict=True))
        due = {f.label for f in battle.due()} if battle.active == self.side else set()
        shooters = [f for f in self.theirs if f.can_shoot]
        closing = sum(
            own * sum(battle.must_close(f, one) for one in shooters) / len(self.theirs)
            for f, own in ours
            if not f.can_shoot
        )
        later = (replace(battle, phase=phase) for phase in range(battle.phase, PHASES))
        to_come = {fighter.label for phase in later for fighter in phase.due()}
        unspent = sum(own for f, own in ours if f.label in to_come) / power
        ahead = float(battle.setback(opponent(self.side)) - battle.setback(self.side))
        untouched = not shooters and any(f.aloof for f in self.ours)
        found = {
            **{f"strength {name}": value for name, value in strength.items()},
            **{f"strength {name}, long": value * length for name, value in strength.items()},
            **{f"strength {name}, late": value * late for name, value in strength.items()},
            "strength health": log(sum(f.health for f in self.ours)),
            "strength countered": self.counters * length,
            "strength untouched": float(untouched),
            "strength aloof": sum(f.aloof for f in self.ours) / (1 + len(shooters)),
            "strength tie-break": tanh(4 * ahead) * late**2,
            "shots shooters": length * sum(own for f, own in ours if f.can_shoot) / power,
            "shots to close": closing / power,
            "turn now": tanh(sum(own for f, own in ours if f.label in due) / len(self.theirs)),
            "turn unspent": unspent,
            "turn unspent, short": tanh(unspent * power / len(self.theirs)),
            "turn first": float(battle.first == self.side),
        }
        return found | self._on_the_leader() if SCENARIOS[battle.scenario].prizes(battle) else found

    def _on_the_leader(self) -> Signs:
        """The rounds that it needs for the enemy's leader, and two thirds of the rest."""
        leader, *followers = self.battle.roster(opponent(self.side))
        work = dict(zip((f.label for f in self.theirs), self.work, strict=True))
        easiest = sorted(work.get(f.label, 0) for f in followers)[: ceil(2 * len(followers) / 3)]
        needed = work.get(leader.label, 0) + sum(easiest) * bool(self.battle.edition)
        rounds = (needed + 1) / sum(self.attacks)
        return {"prize rounds": log(rounds), "prize near": 1 / (1 + rounds)}
