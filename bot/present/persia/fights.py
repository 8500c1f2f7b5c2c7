"""Attacks and Counters, blow by blow."""

from collections.abc import Mapping, Sequence

from bot.present.card import Strong
from bot.present.story import Passage
from bot.present.words import changed, reasons
from rules.persia.attacks import Blow, Clash
from rules.persia.defence import Band, Bands
from rules.persia.fighters import Fighter
from rules.persia.house import House

MARKS = {"melee": "⚔", "counter": "↩", "ranged": "🏹", "area": "💥", "trap": "🕳"}
BAND_NAMES = {"dodged": "Dodge", "blocked": "Block", "countered": "Counter", "hit": "hit"}


def gear(fighter: Fighter) -> str:
    return " ".join(fighter.gear) or "ordinary weapon"


def faces(bands: Bands) -> str:
    """Such as "Dodge 1–3 · Block 4–5 · Counter 6 · hit 7–12"."""
    return " · ".join(
        f"{BAND_NAMES[result]} {band[0]}{f'–{band[-1]}' if len(band) > 1 else ''}"
        for result, band in bands.faces.items()
    )


def clash(event: Clash, house: House) -> Passage:
    fighters = {f.label: f for f in (*event.attackers, *event.defenders)}
    lines = [_named(event.attackers) or "A trap", f"v {_named(event.defenders)}"]
    for blow in event.blows:
        lines += _blow(blow, fighters, house, fire=event.fire and blow.manner != "counter")
    if spared := {f.label for f in event.defenders} - {blow.defender for blow in event.blows}:
        lines.append(
            f"Not attacked: {', '.join(f.title for f in event.defenders if f.label in spared)}"
        )
    harmed = {blow.defender for blow in event.blows if blow.damage}
    fates = [(f.title, "out" if f.out else "hurt") for f in fighters.values() if f.label in harmed]
    return Passage(lines, fight=True, fates=fates)


def _named(fighters: Sequence[Fighter]) -> str:
    return ", ".join(f"{fighter.title} ({gear(fighter)})" for fighter in fighters)


def _blow(blow: Blow, fighters: Mapping[str, Fighter], house: House, *, fire: bool) -> list[str]:
    defender = fighters[blow.defender].title
    attacker = fighters[blow.attacker].title if blow.attacker else "The trap"
    if blow.result == "not made":
        fallen = defender if blow.health[0] == 0 else attacker
        return [f"· No attack by {attacker} on {defender}: {fallen} is already out"]
    verb = "strikes back at" if blow.manner == "counter" else "→"
    opening = f"{MARKS[blow.manner]} {attacker} {verb} {defender}{', with fire' if fire else ''}"
    cover = f"cover die {blow.cover_face} (misses on {house.cover_miss} or less)"
    if blow.result == "missed":
        return [Strong(f"{opening}: missed"), f"↳ {cover}"]

    lines: list[str] = [Strong(f"{opening}: {f'{blow.face}, ' if blow.face else ''}{blow.result}")]
    if blow.cover:
        lines.append(f"↳ {cover if blow.cover_face else 'cover needs the cover-miss house rule'}")
    lines += _defence(blow)
    if blow.damage or (blow.result == "blocked" and blow.manner == "area"):
        half = " (half)" if blow.result == "blocked" else ""
        before, after = blow.health
        lines.append(f"↳ {blow.damage} damage{half}: Health {changed(before, after)}")
        if after == 0:
            lines[-1] += ", out" if blow.damage >= before else ", out (no hero)"
    if blow.penalty:
        lines.append(f"↳ damage penalty: {blow.penalty.title()} −1")
    return lines


def _defence(blow: Blow) -> list[str]:
    if blow.bands is None:
        return ["↳ no defence against a Counter (house rule)"]
    lines = [f"↳ {faces(blow.bands) if blow.face else 'no defence left, so no die is thrown'}"]
    bands: dict[str, Band] = {"Dodge": blow.bands.dodge, "Block": blow.bands.block}
    if blow.manner == "melee":
        bands["Counter"] = blow.bands.counter
    for name, band in bands.items():
        if band.removed:
            lines.append(f"↳ no {name}: {band.removed}")
        elif band.modifiers:
            lines.append(f"↳ {name} {band.width}: {reasons(band.modifiers)}")
    return lines
