"""Persia's events and state in words and data."""

from collections import Counter
from collections.abc import Sequence

from bot.present.battle.markers import PHONE_LINE
from bot.present.battle.story import Passage, holding
from bot.present.card import Card, File, Section
from bot.present.english import SHORT_TRACK, changed, counted, track
from bot.present.lookback.happenings import Film, Frame
from bot.present.persia import fights, prose
from bot.present.persia.happenings import happenings as happenings
from rules.persia import events
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter
from rules.persia.fights.attacks import Clash
from rules.persia.fights.defence import Threat, bands
from rules.persia.scene import FOES, PARTY, party
from rules.skirmish import SCENE, Event

TITLE = "Persia"
TURN = "round"
STRENGTH = "Health"
# How many of a phone's lines a list of fighters may take.
NAME_ROWS = 2


def passage(event: Event, battle: PersiaBattle) -> Passage:
    match event:
        case Clash():
            return fights.clash(event, battle.house)
        case events.RoundBegun(turn):
            first = f"Round {turn} begins. First side: {battle.sides[battle.first]}."
            return Passage([first], " v ".join(battle.sides) if turn == 1 else "")
        case events.Closed(fighter, target):
            line = f"{fighter.label} spends its action, and now stays in reach of {target.label}."
            return Passage([line], f"{fighter.title} closes with {target.title}")
        case events.FightersHeld(labels):
            return holding(labels, battle)
        case events.FightersAdded([hero]) if hero.owner:
            return Passage([figure_line(hero, battle)], f"{hero.title} joins the party")
        case events.FighterSet(_, after) if after.removed:
            return Passage([], f"{after.title} leaves the scene")
        case events.FightersAdded(fighters):
            side = battle.sides[fighters[0].side]
            lines = [figure_line(fighter, battle) for fighter in fighters]
            return Passage(lines, f"{side}: {counted(len(fighters), 'fighter')} added")
        case events.FighterSet(before, after):
            pairs = zip(_condition(before), _condition(after), strict=True)
            what = ", ".join(changed(old, new) for old, new in pairs if old != new)
            return Passage(
                [figure_line(after, battle)], f"{after.title}: {what}", change=(after.title, what)
            )
    return Passage()


def in_words(event: Event) -> list[str]:
    return prose.told(event) if isinstance(event, Clash) else []


def phase(battle: PersiaBattle) -> str:
    if battle.mode != "remote":
        return f"Round {battle.turn}"
    if battle.lull:
        return f"Round {battle.turn}: {_lull(battle)}"
    spears = ", spears" if battle.spears_phase else ""
    return f"Round {battle.turn}: {battle.sides[battle.active]} to act{spears}"


def tracks(battle: PersiaBattle, told: Sequence[Event]) -> list[Section]:
    clashes = [event for event in told if isinstance(event, Clash)]
    fought = {f.label: f for clash in clashes for f in (*clash.attackers, *clash.defenders)}
    if _told_briefly(battle):  # the list may be cut short, so fresh wounds come first
        struck = (blow.defender for clash in clashes for blow in clash.blows if blow.damage)
        fought = {label: fought[label] for label in (*struck, *fought)}
    # A short card may leave out the blows, so it says what they took.
    blows = [blow for clash in clashes for blow in clash.blows] * _told_briefly(battle)
    was = {blow.defender: blow.health[0] for blow in reversed(blows)}
    hurt = (fighter for fighter in fought.values() if fighter.damage)
    lines = [health_line(f, was.get(f.label)) + _movable_penalty(f, battle) for f in hurt]
    sections = [Section(STRENGTH, lines, "health")] if lines else []
    if battle.outcome:
        return sections
    if battle.stalemate:
        draw = "" if battle.scenario == SCENE else " Call it a draw?"
        sections.append(Section("Stalemate", [f"Neither side can hurt the other.{draw}"]))
    if battle.waiting_on:
        sections.append(Section("Yet to act", [roll_call(battle.due())]))
    elif battle.notepad and (ready := battle.ready()):
        sections.append(Section(f"To act: {battle.sides[battle.active]}", [roll_call(ready)]))
    return sections


def health_line(fighter: Fighter, was: int | None = None) -> str:
    left, full = fighter.health, fighter.full_health
    numbers = f"{left}/{full}" if was in (None, left) else changed(was, left)
    return f"{track(left, full, SHORT_TRACK)} {fighter.title} {numbers}"


def strength(battle: PersiaBattle) -> tuple[int, int]:
    return sum(f.health for f in battle.roster(0)), sum(f.health for f in battle.roster(1))


def tie_break(battle: PersiaBattle) -> str:
    return "the side that has lost the smaller share of its Health"


def setback(battle: PersiaBattle, side: int) -> str:
    return f"{float(battle.setback(side)):.0%}"


def figure_line(fighter: Fighter, battle: PersiaBattle) -> str:
    if fighter.removed:
        return f"{fighter.title}: has left"
    if fighter.out:
        return f"☠ {fighter.title}: out"
    states = [
        f"Health {fighter.health}/{fighter.full_health}",
        *(f"{stat.title()} −1" for stat in fighter.penalties),
        *(["hidden"] if fighter.hidden else []),
        *(["surprised"] if fighter.surprised else []),
    ]
    met = {label for pair in battle.in_reach if fighter.label in pair for label in pair}
    if closed := [enemy.label for enemy in battle.enemies(fighter.side) if enemy.label in met]:
        states.append(f"closed with {' '.join(closed)}")
    melee = fights.faces(bands(fighter, Threat("melee"))).partition(" · hit")[0]
    return f"{fighter.title}: {fights.gear(fighter)}\n↳ {', '.join(states)}\n↳ {melee}"


def figure_data(fighter: Fighter) -> dict[str, object]:
    data: dict[str, object] = {
        "name": fighter.name,
        "gear": fighter.gear,
        "health": fighter.health,
        "stats": dict(fighter.stats),
        "penalties": fighter.penalties,
        "hidden": fighter.hidden,
        "surprised": fighter.surprised,
    }
    data |= {"removed": True} if fighter.removed else {}
    return data if fighter.extra else data | {"label": fighter.label}


def event_data(event: Event) -> dict[str, object]:
    return {}


def battle_data(battle: PersiaBattle) -> dict[str, object]:
    return {"stalemate": battle.stalemate}


def picture(battle: PersiaBattle, *, close_up: bool) -> tuple[list[File], str]:
    return [], ""


def film(frames: Sequence[Frame]) -> Film | None:
    return None


def gear(figure: Fighter) -> str:
    return fights.gear(figure)


def figure_card(fighter: Fighter, battle: PersiaBattle) -> Card:
    if fighter.out:
        return Card(f"{fighter.title} {'has left' if fighter.removed else 'is out'}")
    _, *states = figure_line(fighter, battle).split("\n↳ ")
    shot = fights.faces(bands(fighter, Threat("ranged"))).partition(" · hit")[0]
    lines = [fights.gear(fighter), states[0], f"In melee: {states[1]}", f"When shot at: {shot}"]
    if not battle.outcome and not fighter.extra:
        acted = fighter.label in battle.acted
        lines.append(f"{'Has acted' if acted else 'Yet to act'} in round {battle.turn}.")
    return Card(fighter.title, lines)


def roll_call(fighters: Sequence[Fighter]) -> str:
    """By name, else by kind, else by label, else as a number: the first that is short enough."""
    kinds = Counter(f.name.rstrip("0123456789").strip() or f.name for f in fighters)
    ways = (
        ", ".join(fighter.title for fighter in fighters),
        ", ".join(f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items()),
        ", ".join(fighter.label for fighter in fighters),
    )
    short = (way for way in ways if len(way) <= NAME_ROWS * PHONE_LINE)
    return next(short, counted(len(fighters), "fighter"))


def _told_briefly(battle: PersiaBattle) -> bool:
    return battle.mode != "quick" and battle.scenario != SCENE


def _movable_penalty(fighter: Fighter, battle: PersiaBattle) -> str:
    """A battle's card may leave out the blow, and yet offer another stat "instead"."""
    movable = fighter.may_choose and not fighter.out
    return f", {fighter.penalties[-1].title()} −1" if movable and _told_briefly(battle) else ""


def _lull(battle: PersiaBattle) -> str:
    if not battle.living(PARTY):
        return "the party has fallen" if party(battle) else "the party gathers"
    return "the foes are beaten" if battle.roster(FOES) else "no foes yet"


def _condition(fighter: Fighter) -> list[str]:
    return [
        fights.gear(fighter),
        f"Health {fighter.health}",
        " ".join(f"{stat.title()} −1" for stat in fighter.penalties) or "no penalty",
        "hidden" if fighter.hidden else "in sight",
        "surprised" if fighter.surprised else "alert",
    ]
