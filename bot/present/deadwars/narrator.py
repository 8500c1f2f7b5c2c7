"""Deadwars' events and state in words, pictures and data."""

from collections.abc import Sequence
from functools import partial

from bot.present.battle.story import Passage, holding
from bot.present.card import File, Section
from bot.present.deadwars import fights, prose
from bot.present.deadwars.board.aims import Aims
from bot.present.deadwars.board.text import alt_text, text_board
from bot.present.deadwars.happenings import happenings as happenings
from bot.present.deadwars.outlook import figure_card as figure_card
from bot.present.english import SHORT_TRACK, changed, counted, inches, listed, signed, track
from bot.present.lookback.happenings import Film, Frame
from rules.deadwars import events
from rules.deadwars.battle import DeadwarsBattle, distance
from rules.deadwars.board.squares import Field
from rules.deadwars.fights.melee import Exchange
from rules.deadwars.fights.shooting import Volley
from rules.deadwars.figures import Figure
from rules.deadwars.morale import STARTING_CHANGE
from rules.deadwars.moves.orders import Step
from rules.skirmish import SIDES, Event, opponent

TITLE = "Deadwars"
TURN = "turn"
STRENGTH = "Morale"


def passage(event: Event, battle: DeadwarsBattle) -> Passage:
    match event:
        case Exchange():
            return fights.exchange(event)
        case Volley():
            return fights.volley(event)
        case events.MoraleRolled(faces, morale):
            base = int(battle.house.starting_morale)
            lines = [
                f"{battle.sides[side]} threw {faces[side]}: "
                f"{base} {signed(morale[side] - base)} = {morale[side]} morale"
                for side in SIDES
            ]
            return Passage(lines, " v ".join(battle.sides))
        case events.MoraleChanged(before, after, reason):
            side = int(before[0] == after[0])
            title = f"{battle.sides[side]}: morale {signed(after[side] - before[side])}"
            return Passage([f"Reason: {reason}"] if reason else [], title)
        case events.TurnBegun(turn, side_a):
            return Passage([f"Turn {turn} begins. Side A: {battle.sides[side_a]}."])
        case events.ShootingSkipped(side):
            return Passage([f"No shots for {battle.sides[side]}."])
        case events.Moved(steps):
            return Passage([_step(step, battle) for step in steps], _moves(steps, battle))
        case events.Held(labels):
            return holding(labels, battle)
        case events.FiguresPlaced(figures):
            side_name = battle.sides[figures[0].side]
            lines = [figure_line(figure, battle) for figure in figures]
            return Passage(lines, f"{side_name}: {counted(len(figures), 'figure')} placed")
        case events.Readied(side):
            return Passage(headline=f"{battle.sides[side]}: deployed and ready")
        case events.Harmed(figures, costs):
            harmed = zip(figures, costs, strict=True)
            lines = [
                f"{f.title}: {fights.fate(f)} by your dice{f', morale −{cost}' if cost else ''}"
                for f, cost in harmed
            ]
            return Passage(lines, fight=True, fates=[(f.title, fights.fate(f)) for f in figures])
        case events.FigureSet(was, now):
            changes = [(_condition(was), _condition(now)), (was.square, now.square)]
            what = ", ".join(changed(old, new) for old, new in changes if old != new)
            note = ["Morale is as it was; /morale changes it."] if was.state != now.state else []
            return Passage(note, f"Correction: {now.title}, {what}", change=(now.title, what))
    return Passage()


def in_words(event: Event) -> list[str]:
    return prose.told(event) if isinstance(event, Exchange | Volley) else []


def phase(battle: DeadwarsBattle) -> str:
    if battle.deploying:
        return f"Deployment: {listed([battle.sides[side] for side in battle.deploying])} to deploy"
    verb = "shoot" if battle.shooting_phase else "move and fight"
    return f"Turn {battle.turn}: {battle.sides[battle.active]} to {verb}"


def tracks(battle: DeadwarsBattle, told: Sequence[Event]) -> list[Section]:
    if battle.morale is None:
        fought = (event for event in told if isinstance(event, Exchange | Volley))
        losses = [_morale_lost(event) for event in fought if any(event.morale_lost)]
        return [Section("Morale lost", losses)] if losses else []
    falls = [event.before for event in told if isinstance(event, events.MoraleChanged)]
    before = falls[0] if falls else battle.morale
    full = int(battle.house.starting_morale) + max(STARTING_CHANGE.values())
    bars = [
        f"{track(min(battle.morale[s], full), full, SHORT_TRACK)} {battle.sides[s]}" for s in SIDES
    ]
    values = [changed(before[side], battle.morale[side]) for side in SIDES]
    side_a = f"Side A: {battle.sides[battle.side_a]}"
    if battle.field is None or battle.outcome:
        return [Section(f"Morale · {side_a}", [f"{bars[s]} {values[s]}" for s in SIDES])]
    # Beside a map there is no room for a heading of its own.
    first = "(A) morale" if before[battle.side_a] == battle.morale[battle.side_a] else "(A)"
    lines = [f"{bars[s]} {first if s == battle.side_a else 'morale'} {values[s]}" for s in SIDES]
    return [Section(phase(battle), lines if battle.begun else [*lines, side_a], "phase")]


def strength(battle: DeadwarsBattle) -> tuple[int, int]:
    return battle.morale or (0, 0)


def tie_break(battle: DeadwarsBattle) -> str:
    heroes = any(figure.full_reserve for figure in battle.figures)
    return "the side that has lost less morale" + " and heroes' Health" * heroes


def setback(battle: DeadwarsBattle, side: int) -> str:
    health = battle.shrugged_off(side)
    return f"{battle.setback(side) - health}{f' + {health} Health' if health else ''}"


def figure_line(figure: Figure, battle: DeadwarsBattle) -> str:
    if figure.escaped:
        return f"{figure.title}: through and away"
    if figure.out:
        return f"☠ {figure.title}: killed"
    parts = [f"{figure.title}: {fights.gear(figure, wounded=figure.hurt)}"]
    if figure.square:
        parts.append(f"at {figure.square}")
        if enemies := battle.enemies(figure.side):
            enemy = min(enemies, key=partial(distance, figure))
            gap = f"{inches(distance(figure, enemy))} from"
            parts[-1] += (
                f", {'fighting' if battle.in_contact(figure, enemy) else gap} {enemy.title}"
            )
    return "\n↳ ".join(parts)


def figure_data(figure: Figure) -> dict[str, object]:
    data: dict[str, object] = {
        "name": figure.name,
        "gear": figure.gear,
        "state": figure.state,
        "health": figure.health,
        "stats": dict(figure.stats),
    }
    if not figure.extra:
        data["label"] = figure.label
    if figure.escaped:
        data["escaped"] = True
    elif figure.square:
        data["square"] = str(figure.square)
    return data


def event_data(event: Event) -> dict[str, object]:
    return {"morale_lost": _by_role(event)} if isinstance(event, Exchange | Volley) else {}


def battle_data(battle: DeadwarsBattle) -> dict[str, object]:
    morale = dict(zip(battle.sides, strength(battle), strict=True))
    objectives = [str(square) for square in Aims.of(battle).squares]
    return {"morale": morale, "side_a": battle.sides[battle.side_a], "objectives": objectives}


def picture(battle: DeadwarsBattle, *, close_up: bool) -> tuple[list[File], str]:
    if battle.field is None:
        return [], ""
    aims = Aims.of(battle)
    alt = alt_text(battle.field, battle.figures, battle.sides, aims)
    file = File("map.png", partial(_draw, battle, battle.field, close_up), alt)
    return [file], text_board(battle.field, battle.figures, aims=aims)


def film(frames: Sequence[Frame]) -> Film | None:
    from bot.present.deadwars.board.film import BoardFilm

    return BoardFilm.of(frames)


def gear(figure: Figure) -> str:
    return fights.gear(figure.with_health(figure.full_health))


def _draw(battle: DeadwarsBattle, field: Field, close_up: bool) -> bytes:
    from bot.present.deadwars.board.picture import draw_map  # Pillow loads with the first map

    moves, zones = battle.last_moves, not battle.begun
    aims = Aims.of(battle)
    return draw_map(field, battle.figures, battle.sides, moves, zones, close_up=close_up, aims=aims)


def _condition(figure: Figure) -> str:
    return f"{figure.health} Health" if figure.full_reserve and figure.health > 1 else figure.state


def _by_role(event: Exchange | Volley) -> list[int]:
    side = event.attackers[0].side
    return [event.morale_lost[side], event.morale_lost[opponent(side)]]


def _morale_lost(event: Exchange | Volley) -> str:
    roles = "Attackers", "Targets" if isinstance(event, Volley) else "Defenders"
    losses = zip(roles, _by_role(event), strict=True)
    return " · ".join(f"{role} {lost}" for role, lost in losses if lost)


def _moves(steps: Sequence[Step], battle: DeadwarsBattle) -> str:
    first = battle.figure(steps[0].label)
    if len(steps) == 1:
        return f"{first.title} moves to {first.square}"
    return f"{battle.sides[first.side]}: {len(steps)} figures move"


def _step(step: Step, battle: DeadwarsBattle) -> str:
    figure = battle.figure(step.label)
    notes = [inches(step.inches), *(["rough −2″"] if step.rough else [])]
    enemies = () if figure.escaped else battle.enemies(figure.side)
    if met := [enemy.title for enemy in enemies if battle.in_contact(figure, enemy)]:
        notes.append(f"meets {listed(met)}")
    return f"{figure.title}: {' → '.join(map(str, step.path))} ({', '.join(notes)})"
