"""Deadwars' events as blows and manoeuvres."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Literal

from bot.present.lookback.happenings import Blow, Happening, Manoeuvre
from rules.deadwars import events
from rules.deadwars.battle import DeadwarsBattle, square_of
from rules.deadwars.fights.melee import Exchange
from rules.deadwars.fights.shooting import Volley
from rules.deadwars.fights.strike import KILLS_ON, Roll, Strike
from rules.deadwars.figures import Figure
from rules.deadwars.moves.orders import Step
from rules.skirmish import Event

# A move that changes the gap to the enemy by less than this neither advances nor retreats.
_A_STRIDE = 1.5
_WORDS = {1: "a one", 2: "a two", 3: "a three", 4: "a four", 5: "a five", 6: "a six"}


def happenings(event: Event, before: DeadwarsBattle) -> Iterator[Happening]:
    """`before` is the battle as the event's phase began."""
    match event:
        case Exchange() | Volley():
            figures = {f.label: f for f in (*event.attackers, *event.defenders)}
            shot = isinstance(event, Volley)
            yield from (_blow(one, figures, shot=shot) for one in event.strikes if one.hit)
        case events.Moved(steps):
            known = {figure.label for figure in before.figures}
            yield from (_move(step, before) for step in steps if step.label in known)
        case events.FiguresPlaced(figures_placed):
            known = {figure.label for figure in before.figures}
            yield from (Manoeuvre(f, "arrive") for f in figures_placed if f.label not in known)
        case events.Harmed(harmed):
            yield from (Blow(None, f, "marked", "out" if f.out else "hurt") for f in harmed)
        case events.FigureSet(was, now) if now.health < was.health:
            yield Blow(None, now, "marked", "out" if now.out else "hurt")
        case events.FigureSet(was, now) if was.fallen and not now.fallen:
            yield Manoeuvre(now, "rise")


def _move(step: Step, before: DeadwarsBattle) -> Manoeuvre:
    figure, field = before.figure(step.label), before.field
    enemies, start, end = before.enemies(figure.side), step.path[0], step.path[-1]
    for enemy in enemies:
        there = square_of(enemy)
        if field and field.in_contact(end, there) and not field.in_contact(start, there):
            return Manoeuvre(figure, "charge", enemy)
    was, now = (min((dist(at, square_of(f)) for f in enemies), default=0) for at in (start, end))
    if abs(was - now) < _A_STRIDE:
        return Manoeuvre(figure, "shift")
    return Manoeuvre(figure, "advance" if now < was else "retreat")


def _blow(strike: Strike, figures: Mapping[str, Figure], *, shot: bool) -> Blow:
    result: Literal["foiled", "hurt", "out"] = "hurt" if strike.effect else "foiled"
    chance = _chance(strike.hit) * _chance(strike.save) * (0.5 if strike.effect else 1)
    return Blow(
        figures[strike.attacker],
        figures[strike.target or ""],
        "shot" if shot else "melee",
        "out" if strike.result == "killed" else result,
        _told(strike, shot=shot),
        chance,
    )


def _chance(roll: Roll | None) -> float:
    return 1 if roll is None else float(roll.chance if roll.passed else 1 - roll.chance)


def _told(strike: Strike, *, shot: bool) -> list[str]:
    hit, save, tried = strike.hit, strike.save, "shot at" if shot else "struck at"
    if hit is None or hit.face is None:
        return ["{by} had no hope of hitting {on}."]
    face, needs = _WORDS[hit.face], _WORDS.get(hit.needs, "anything")
    if save is None:
        return [
            f"{{by}} {tried} {{on}} and missed with {face}.",
            f"{{by}} needed {needs} against {{on}}, and threw {face}.",
            f"{face.capitalize()} was not enough for {{by}} to touch {{on}}.",
        ]
    if save.face and save.passed:
        kept = _WORDS[save.face]
        return [
            f"{{by}} hit with {face}, but {{on}} saved with {kept}.",
            f"{{on}} threw {kept} to turn aside a hit from {{by}}.",
        ]
    failed = f"failed the save with {_WORDS[save.face]}" if save.face else "had no save"
    effect = _WORDS[strike.effect or 1]
    fate = {
        "killed": "killed" if (strike.effect or 0) >= KILLS_ON else "finished off",
        "wounded": "wounded",
    }.get(strike.result, "grazed")
    return [
        f"{{by}} hit with {face}, and {fate} {{on}} with {effect}: the defender {failed}.",
        f"With {face} to hit and {effect} for the effect, {{by}} {fate} {{on}}, who {failed}.",
        f"{{by}} needed {needs} and threw {face}. {{on}} {failed}, and was {fate} by {effect}.",
    ]
