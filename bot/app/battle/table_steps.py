"""What can happen next at a real table. Each button works for as long as that is possible."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.app.games import AnyGame
from bot.present.battle import notepad
from bot.present.card import Button, Call, Choice, Menu, Section
from rules.games import State
from rules.skirmish import SIDES
from rules.table.notepad import KeptMelee, Sighting

# Any more are in a menu.
MELEE_BUTTONS = 4
MELEE_LINES = 8
FIGHT_ALL = Button("Fight all", Call("fight-all"), "primary")
BREAK_UP = Button("Break up", Call("pick-leavers"), spare=3)
CASUALTY = Button("Casualty", Call("pick-casualties"), spare=1)
SHOOT = Button("Shoot", Call("pick-shots"))


def buttons(game: AnyGame, state: State) -> list[Button]:
    """The fights of this phase, the likeliest first, and then its end."""
    customs, (shots, melees) = game.customs, game.customs.may(state)
    due, bare = customs.due(state), not all(map(state.roster, SIDES))
    steps = [FIGHT_ALL] if due else []
    if again := customs.possible(state, state.notes.sightings):
        steps.append(Button("Same shots", fire(again), "primary"))
    # Only the panel can pick gear, which a side with no roster needs.
    if shots and (bare or (customs.shooters(state) and customs.targets(state))):
        steps.append(replace(SHOOT, call=Call("panel", {"fight": "s"})) if bare else SHOOT)
    fresh = [Button("New melee", Call("panel") if bare else Call("pick-melees"))] * melees
    kept = state.notes.melees
    all_fought = kept and not any(customs.bouts(state, melee) for melee in kept)
    steps += [end_phase(state), *fresh] if all_fought else [*fresh, end_phase(state)]
    steps += game.aim_buttons(state)
    if 1 < len(due) <= MELEE_BUTTONS:
        steps += melee_buttons(due, state)
    return [*steps, BREAK_UP] if due else steps


def asides(state: State) -> list[Button]:
    casualty = [CASUALTY] if state.figures else []
    return [*casualty, Button("More", Call("table-more"))]


def menus(game: AnyGame, state: State, beyond: int = MELEE_BUTTONS) -> list[Menu]:
    """A menu of the melees that are due, if there are more than `beyond`."""
    due = game.customs.due(state)[: limits.MENU_CHOICES]
    choices = [Choice(notepad.short_name(one, state), " ".join(one.labels)) for one in due]
    menu = Menu("Fight one melee", choices, Call("fight-melee", fills="labels"))
    return [menu] if due[beyond:] else []


def sections(game: AnyGame, state: State) -> list[Section]:
    """What Fight all and Same shots would do."""
    due, shown = game.customs.due(state), []
    if melees := state.notes.melees:
        lines = [notepad.melee_line(one, state) + " · due" * (one in due) for one in melees]
        rest = [f"and {len(lines) - MELEE_LINES} more"] if lines[MELEE_LINES:] else []
        shown.append(Section("Melees", [*lines[:MELEE_LINES], *rest]))
    if again := game.customs.possible(state, state.notes.sightings):
        lines = notepad.shot_lines(again, state, ranges=bool(game.ranges))
        shown.append(Section("Last shots", lines))
    return shown


def end_phase(state: State) -> Button:
    return Button("End phase", Call("end-phase", {"phase": moment(state.phase_key)}))


def moment(numbers: Sequence[int]) -> str:
    return ".".join(map(str, numbers))


def melee_buttons(melees: Sequence[KeptMelee], state: State) -> list[Button]:
    return [
        Button(
            notepad.short_name(one, state),
            Call("fight-melee", {"labels": " ".join(one.labels)}),
            spare=2,
        )
        for one in melees[:MELEE_BUTTONS]
    ]


def fire(shots: Sequence[Sighting]) -> Call:
    """The call for these shots, each written like `P5>M1>6>c`. `read_shots` reads them back."""
    written = (
        f"{s.shooter}>{s.target}>{'' if s.inches is None else f'{s.inches:g}'}>{'c' * s.cover}"
        for s in shots
    )
    return Call("fire", {"shots": " ".join(written)})


def read_shots(text: str) -> list[Sighting]:
    parts = (shot.split(">") for shot in text.split())
    return [Sighting(who, at, float(far) if far else None, bool(c)) for who, at, far, c in parts]
