"""Persia's events as blows and manoeuvres."""

from collections.abc import Iterator, Mapping
from typing import Literal

from bot.present.lookback.happenings import Blow, Happening, Manoeuvre
from rules.persia import events
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter
from rules.persia.fights import attacks
from rules.persia.fights.defence import D12
from rules.skirmish import Event

_MANNERS: Mapping[str, Literal["melee", "shot", "counter", "blast", "trap"]] = {
    "melee": "melee",
    "ranged": "shot",
    "counter": "counter",
    "area": "blast",
    "trap": "trap",
}
_OPENINGS = {
    "melee": ("{by} attacked {on}", "{by} went for {on}"),
    "ranged": ("{by} shot at {on}", "{by} loosed at {on}"),
    "counter": ("{by} struck back at {on}",),
    "area": ("{by} caught {on} in a blast",),
    "trap": ("A trap caught {on}",),
}


def happenings(event: Event, before: PersiaBattle) -> Iterator[Happening]:
    match event:
        case attacks.Clash():
            fighters = {f.label: f for f in (*event.attackers, *event.defenders)}
            yield from (_blow(one, fighters) for one in event.blows if one.result != "not made")
        case events.Closed(fighter, target):
            yield Manoeuvre(fighter, "close", target)
        case events.FightersAdded(added):
            yield from (Manoeuvre(fighter, "arrive") for fighter in added)
        case events.FighterSet(_, now) if now.removed:
            yield Manoeuvre(now, "leave")
        case events.FighterSet(was, now) if now.damage > was.damage:
            yield Blow(None, now, "marked", "out" if now.out else "hurt")
        case events.FighterSet(was, now) if was.fallen and not now.fallen:
            yield Manoeuvre(now, "rise")


def _blow(blow: attacks.Blow, fighters: Mapping[str, Fighter]) -> Blow:
    bands = blow.bands.faces.items() if blow.bands and blow.face else ()
    faces = sum(len(band) for result, band in bands if result == blow.result)
    return Blow(
        fighters[blow.attacker] if blow.attacker else None,
        fighters[blow.defender],
        _MANNERS[blow.manner],
        "foiled" if not blow.damage else "hurt" if blow.health[1] else "out",
        [f"{opening}{_outcome(blow)}." for opening in _OPENINGS[blow.manner]],
        faces / D12 or 1,
    )


def _outcome(blow: attacks.Blow) -> str:
    if blow.result == "missed":
        return ", but the cover spoiled the shot"
    face = f"{'an' if blow.face in (8, 11) else 'a'} {blow.face}"
    if not blow.damage:
        return f", who {blow.result} with {face}" if blow.result != "hit" else ", to no effect"
    left = f"was left with {blow.health[1]} Health" if blow.health[1] else "fell"
    if not blow.face:
        return f", who had no defence and {left}"
    if blow.result == "blocked":
        return f", who blocked half of it with {face} and {left}"
    return f", who threw {face}, took {blow.damage} damage and {left}"
