"""A scene's crowded action in few enough lines for a phone. Details has the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.present.battle.markers import PHONE_LINE
from bot.present.battle.report import Report
from bot.present.card import Card, Section
from bot.present.persia.narrator import STRENGTH, health_line, roll_call
from rules.games import State
from rules.persia.battle import PersiaBattle
from rules.persia.events import Closed, FightersAdded, FighterSet
from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import Clash
from rules.persia.scene import FOES, PARTY
from rules.skirmish import Event

# One attack and its Counter usually take no more, and are told in full.
MOST_ROWS = 16
OTHERS_TRACKED = 3

_ATTACKS = {"melee": "Melee", "ranged": "Shots", "area": "Area attack"}


def fits(report: Report) -> bool:
    rows = (row for line in report.lines for row in line.split("\n"))
    return sum(1 + len(row) // PHONE_LINE for row in rows) <= MOST_ROWS


def brief(report: Report, events: Sequence[Event], before: State, after: PersiaBattle) -> Card:
    """Who did what, who fell, and each hero's Health."""
    assert isinstance(before, PersiaBattle)
    was = {fighter.label: fighter.health for fighter in before.figures}
    changed = [f for f in after.figures if f.health != was.get(f.label, f.health)]
    groups = _doers(events)
    for side in (PARTY, FOES):
        groups[f"{after.sides[side]} out"] = [f for f in changed if f.out and f.side == side]
    lines = [f"{what}: {roll_call(who)}" for what, who in groups.items() if who]
    card = replace(report, standing=[s for s in report.standing if s.key != "health"]).brief(lines)
    return replace(card, sections=[*_health(changed, was), *card.sections])


def _doers(events: Sequence[Event]) -> dict[str, list[Fighter]]:
    groups: defaultdict[str, list[Fighter]] = defaultdict(list)
    for event in events:
        match event:
            case Clash():
                what = _ATTACKS[event.manner] if event.attackers else "A trap"
                groups[f"{what}{' with fire' * event.fire}"] += event.attackers or event.defenders
            case Closed(fighter):
                groups["Closing"].append(fighter)
            case FightersAdded(fighters):
                groups[f"{fighters[0].label} to {fighters[-1].label}"] += fighters
            case FighterSet(_, fighter):
                groups["Changed"].append(fighter)
    return {what: list({f.label: f for f in who}.values()) for what, who in groups.items()}


def _health(changed: Sequence[Fighter], was: Mapping[str, int]) -> list[Section]:
    """Each player needs their hero's, however many foes and allies there are."""
    heroes, others = [f for f in changed if f.owner], [f for f in changed if not f.owner]
    few = len(others) <= OTHERS_TRACKED
    lines = [health_line(f, was[f.label]) for f in (*heroes, *others * few)]
    lines += [] if few else [f"Details has {len(others)} more."]
    return [Section(STRENGTH, lines)] if lines else []
