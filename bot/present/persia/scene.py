"""A scene in words: its cast, what it waits for, and each hero's deeds.

`owners` has the name of each hero's player, by the hero's label.
"""

from collections.abc import Mapping, Sequence

from bot.present.card import Section
from bot.present.english import counted, grouped, listed
from bot.present.persia.narrator import phase
from rules.persia.battle import PersiaBattle
from rules.persia.fighters import Fighter
from rules.persia.scene import FOES, PARTY, party, sat_out

VACANCY = "a new game master"


def seats(
    game_master: str | None, heroes: Sequence[Fighter], owners: Mapping[str, str]
) -> list[str]:
    played = (
        f"{owners[hero.label]} plays {hero.title}{', who is out' if hero.out else ''}."
        for hero in heroes
        if hero.label in owners
    )
    master = f"{game_master} is the game master." if game_master else "Nobody is game master."
    return [master, *played]


def now(battle: PersiaBattle, awaited: Sequence[str]) -> list[str]:
    """The phase, and what the scene waits for."""
    if not awaited:
        return [phase(battle), "Press Join to bring a hero."]
    if not battle.lull:
        return [phase(battle), f"Waiting for {listed(awaited)}."]
    could = "bring in foes, or move on" if battle.living(PARTY) else "heal them, or move on"
    who = VACANCY.capitalize() if VACANCY in awaited else listed(awaited)
    return [phase(battle), f"{who} can {could}."]


def deeds(battle: PersiaBattle, owners: Mapping[str, str]) -> list[Section]:
    lines = []
    for hero in party(battle):
        lines.append(f"{hero.title}, {owners.get(hero.label, 'an ally')}")
        if sat_out(battle, hero):
            lines.append("↳ out since an earlier scene")
            continue
        tally = f"{counted(hero.kills, 'kill')}, {counted(hero.wounds_dealt, 'wound')} dealt"
        fate = "fell" if hero.out else f"Health {hero.health}/{hero.full_health}"
        lines.append(f"↳ {tally} · {fate}")
    foes = battle.roster(FOES)
    beaten = f"{battle.losses(FOES)} of {len(foes)} beaten, in {counted(battle.turn, 'round')}."
    return [
        Section("Deeds", lines or ["No hero came."]),
        Section("Foes", [beaten if foes else "None came."]),
    ]


def whole_adventure(scenes: Sequence[PersiaBattle]) -> list[Section]:
    """Each scene, and each hero's deeds in them all. A hero is known by its name."""
    heroes = grouped(((scene, hero), hero.name) for scene in scenes for hero in party(scene))
    lines = []
    for name, parts in heroes.items():
        played = [hero for scene, hero in parts if not sat_out(scene, hero)]
        kills, falls = sum(hero.kills for hero in played), sum(hero.out for hero in played)
        fell = f", fell {'once' if falls == 1 else f'{falls} times'}" * bool(falls)
        lines.append(f"{name}: {counted(kills, 'kill')} in {counted(len(played), 'scene')}{fell}")
    told = [
        f"{scene.title or 'Untitled'}: "
        f"{scene.losses(FOES)} of {counted(len(scene.roster(FOES)), 'foe')} beaten"
        for scene in scenes
    ]
    return [Section("The adventure", told), Section("In all", lines)]
