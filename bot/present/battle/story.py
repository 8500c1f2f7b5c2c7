"""Events and positions in words, by way of each game's narrator."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from bot.present.battle import allies, notepad, scenarios
from bot.present.card import Card, File, Section
from bot.present.english import counted, grouped, listed, some_of
from bot.present.lookback.happenings import Film, Frame, Happening
from rules.allies import AllyStep
from rules.computer import Decision
from rules.dice import Die
from rules.games import AnyAction, Start, State, Undo, ruleset_of, scenario_of
from rules.muster import Combatant
from rules.scenarios.scenario import Feat
from rules.skirmish import SIDES, B_contra, Event, Fight, Outcome, opponent
from rules.table.actions import TableEvent
from rules.umpire import Decided, Remark, RollOff

# More names than this are counted in a title rather than listed.
NAMES_IN_TITLE = 3
_NOTE = "\n↳ "

F_contra = TypeVar("F_contra", bound=Combatant, contravariant=True)


class Played(NamedTuple):
    """An action, with its events and the state that it left."""

    action: AnyAction | Undo
    events: Sequence[Event]
    state: State
    dice: Sequence[Die] = ()
    entered: bool = False
    # Its place in the log, which a quick roll is not in.
    number: int | None = None
    # Its player's name, and the computer's decision if that is who played it.
    by: str = ""
    decision: Decision[State] | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """One event. `fates` pairs a figure's title with what became of it, such as "killed"."""

    lines: Sequence[str] = ()
    headline: str = ""
    fight: bool = False
    fates: Sequence[tuple[str, str]] = ()
    # Who is in a fight, and with what.
    line_up: Sequence[str] = ()
    # What a fight is called on a card with others. Without it, they are numbered.
    heading: str = ""
    # Of a correction: the figure's title, and what changed.
    change: tuple[str, str] | None = None


class Narrator(Protocol[B_contra, F_contra]):
    """What a game's presenter module provides, for that game's battles and figures."""

    TITLE: str
    STRENGTH: str
    # What it calls a turn.
    TURN: str

    def passage(self, event: Event, battle: B_contra) -> Passage: ...

    def in_words(self, event: Event) -> list[str]: ...

    def phase(self, battle: B_contra) -> str: ...

    def tracks(self, battle: B_contra, events: Sequence[Event]) -> list[Section]: ...

    def strength(self, battle: B_contra) -> tuple[int, int]: ...

    def tie_break(self, battle: B_contra) -> str: ...

    def setback(self, battle: B_contra, side: int) -> str: ...

    def figure_line(self, figure: F_contra, battle: B_contra) -> str: ...

    def figure_data(self, figure: F_contra) -> dict[str, object]: ...

    def event_data(self, event: Event) -> dict[str, object]: ...

    def battle_data(self, battle: B_contra) -> dict[str, object]: ...

    def picture(self, battle: B_contra, *, close_up: bool) -> tuple[list[File], str]: ...

    def figure_card(self, figure: F_contra, battle: B_contra) -> Card: ...

    def happenings(self, event: Event, before: B_contra) -> Iterator[Happening]: ...

    def gear(self, figure: F_contra) -> str: ...

    def film(self, frames: Sequence[Frame]) -> Film | None: ...


AnyNarrator = Narrator[State, Combatant]


def holding(labels: Sequence[str], battle: State) -> Passage:
    titles, side = [battle.figure(label).title for label in labels], battle.figure(labels[0]).side
    who = f"{battle.sides[side]}: {len(titles)} hold" if titles[1:] else f"{titles[0]} holds"
    return Passage([f"Holding: {', '.join(titles)}"], who)


def headline(narrator: AnyNarrator, events: Sequence[Event], battle: State) -> str:
    """An action in one line."""
    line = title_of(narrator, passages_of(narrator, events, battle), battle)
    if battle.outcome and line != (result := verdict(battle.outcome, battle)):
        return f"{line}. {result}"
    return line


def log_line(narrator: AnyNarrator, played: Played) -> str:
    """An action in one line that says what the player did, as well as what came of it."""
    action, events, state = played.action, played.events, played.state
    if isinstance(action, Undo):
        return f"Undid action {action.number}"
    if isinstance(action, Start):
        return f"Started {' v '.join(state.sides)}"
    line = headline(narrator, events, state)
    # A fight's casualties, or the phase that follows, don't say what the player did.
    unclear = line == narrator.phase(state) or any(isinstance(event, Fight) for event in events)
    return f"{action.kind.capitalize()}: {line}" if unclear else line


def verdict(outcome: Outcome, battle: State) -> str:
    if outcome.how == "abandoned":
        return "The battle is abandoned"
    if outcome.how == "scene":
        return "The scene is over"
    if outcome.winner is None and outcome.how == "tie-break":
        return "A draw: level on the aim, and on losses"
    if outcome.winner is None:
        return "A draw, by agreement" if outcome.how == "agreement" else "A draw: both sides fall"
    winner, loser = battle.sides[outcome.winner], battle.sides[opponent(outcome.winner)]
    how = {
        "rout": f"{loser} routed",
        "wipe-out": f"{loser} wiped out",
        "concession": f"{loser} conceded",
        "agreement": "by agreement",
        "forfeit": f"{loser} ran out of time",
        "aim": scenarios.words_of(battle).won,
        "score": scenarios.words_of(battle).ahead,
        "tie-break": "the lighter losses",
    }
    return f"Victory for {winner}: {how[outcome.how]}"


def terms(narrator: AnyNarrator, battle: State) -> list[str]:
    """What a battle is fought for, if that is more than the authors' rules say."""
    if battle.last_turn is None:
        return []
    words = scenarios.words_of(battle)
    return [
        f"{words.title}. {scenarios.aim(battle)} {' '.join(scenarios.details(battle))}".strip(),
        _at_the_limit(narrator, battle),
    ]


def stakes(narrator: AnyNarrator, battle: State, *, in_full: bool = False) -> list[Section]:
    """The aim, the score and the turns left. The tie-break is told once it is near."""
    if battle.last_turn is None:
        return []
    words, left = scenarios.words_of(battle), battle.last_turn - battle.turn + 1
    points = scenario_of(battle).score(battle)
    score = [f"{battle.sides[side]} {points[side]}" for side in SIDES]
    lost = [f"{battle.sides[side]} {narrator.setback(battle, side)}" for side in SIDES]
    level_start = in_full and battle.turn == 1 and not any(points)
    near = left == 1 or not words.won
    lines = [
        "" if battle.outcome else scenarios.aim(battle),
        *(scenarios.details(battle) if in_full and not battle.outcome else ()),
        scenarios.prizes(battle) if in_full or words.marker else "",
        scenarios.on_markers(battle),
        f"{words.score}: {' · '.join(score)}" if words.score and not level_start else "",
        _last_answer(battle, points),
        _at_the_limit(narrator, battle) if (left == 1 or in_full) and not battle.outcome else "",
        f"{narrator.STRENGTH} lost: {' · '.join(lost)}" if near else "",
    ]
    remaining = f"last {narrator.TURN}" if left == 1 else f"{counted(left, narrator.TURN)} left"
    heading = words.title if battle.outcome else f"{words.title} · {remaining}"
    shown = [line for line in lines if line]
    # What is known from the first card, or will be told again when it matters.
    known = _at_the_limit(narrator, battle) * (left > 1) if in_full else lines[0]
    brief = [line for line in shown if line != known] or None
    return [Section(heading, shown, brief=brief)] if shown else []


def _last_answer(battle: State, points: tuple[int, int]) -> str:
    """Why it goes on, when one side has the points that win."""
    needed, behind = scenario_of(battle).to_win(battle), battle.sides[points[0] > points[1]]
    pending = needed and min(points) < max(points) >= needed and not battle.outcome
    return f"{behind} have the rest of this turn to catch up." if pending else ""


def _at_the_limit(narrator: AnyNarrator, battle: State) -> str:
    first = scenarios.words_of(battle).at_limit
    level = narrator.tie_break(battle)
    rule = f"{first}; if level, {level}" if first else f"{level} wins"
    return f"After {narrator.TURN} {battle.last_turn}, {rule}."


def battle_data(narrator: AnyNarrator, battle: State) -> dict[str, object]:
    winner = battle.outcome.winner if battle.outcome else None
    return {
        "game": battle.game,
        "turn": battle.turn,
        "phase": narrator.phase(battle),
        "to_act": battle.sides[battle.active],
        "over": battle.outcome is not None,
        "winner": None if winner is None else battle.sides[winner],
        "scenario": battle.scenario,
        "last_turn": battle.last_turn,
        "score": dict(zip(battle.sides, scenario_of(battle).score(battle), strict=True)),
        "objectives": [],
        "figures": [figure_data(narrator, f, battle) for f in battle.figures if not f.unlisted],
        "named": [figure_data(narrator, figure, battle) for figure in battle.by_name()],
        **(_table_data(narrator, battle) if battle.notepad else {}),
        **narrator.battle_data(battle),
    }


def figure_data(narrator: AnyNarrator, figure: Combatant, battle: State) -> dict[str, object]:
    side = None if figure.side_unknown else battle.sides[figure.side]
    return narrator.figure_data(figure) | {"side": side}


def _table_data(narrator: AnyNarrator, battle: State) -> dict[str, object]:
    due = [] if battle.outcome else ruleset_of(battle).customs.due(battle)
    return {
        "nameless": [figure_data(narrator, f, battle) for f in battle.figures if f.nameless],
        "melees": [
            {"attackers": melee.attackers, "defenders": melee.defenders, "due": melee in due}
            for melee in battle.notes.melees
        ],
    }


def rosters(narrator: AnyNarrator, battle: State) -> list[Section]:
    bare = "Nobody yet." if battle.mode == "remote" else "No roster: type its gear in each roll."
    sections = []
    for side, name in enumerate(battle.sides):
        figures = [figure for figure in battle.everyone(side) if not figure.side_unknown]
        standing = f"{name}: {sum(not f.out for f in figures)} of {len(figures)} standing"
        lines = _sharing([narrator.figure_line(figure, battle) for figure in figures])
        heading, hurt = standing if battle.roster(side) else name, [f for f in figures if f.hurt]
        brief = [f"Hurt: {some_of([f.label for f in hurt])}" if hurt else "None of them is hurt."]
        sections.append(Section(heading, lines or [bare], brief=brief if lines[2:] else None))
    strays = [narrator.figure_line(f, battle) for f in battle.figures if f.side_unknown]
    return [*sections, Section("Side not yet known", strays)] if strays else sections


def _sharing(entries: Sequence[str]) -> list[str]:
    """Entries in a row that end in the same note, such as Persia's bands, give it once."""
    lines = []
    for note, run in groupby(entries, lambda entry: entry.rpartition(_NOTE)[2]):
        *others, last = run
        each = "each: " if others else ""
        lines += [entry.removesuffix(_NOTE + note) for entry in others]
        lines.append(last.replace(_NOTE + note, f"{_NOTE}{each}{note}"))
    return lines


def passages_of(narrator: AnyNarrator, events: Sequence[Event], battle: State) -> list[Passage]:
    passages = []
    for event in events:
        if isinstance(event, RollOff):
            throws = ", then ".join(f"{first} v {second}" for first, second in event.throws)
            passages.append(Passage([f"Roll-off: {throws}, to {battle.sides[event.winner]}"]))
        elif isinstance(event, Decided):
            passages.append(Passage(headline=verdict(event.outcome, battle)))
        elif isinstance(event, Feat):
            passages.append(Passage([scenarios.feat(event, battle)]))
        elif isinstance(event, AllyStep):
            passages.append(Passage(headline=allies.headline(event, battle)))
        elif isinstance(event, TableEvent):
            passages.append(Passage(headline=notepad.headline(event)))
        elif not isinstance(event, Remark):
            passages.append(narrator.passage(event, battle))
    return _corrections_as_one(passages)


def _corrections_as_one(passages: list[Passage]) -> list[Passage]:
    """Of several figures' corrections, only the changes and the lines that all share are told."""
    changes = dict(passage.change for passage in passages if passage.change)
    if len(changes) < 2:
        return passages
    first, *others = (passage for passage in passages if passage.change)
    shared = [line for line in first.lines if all(line in other.lines for other in others)]
    lines = [f"{listed(titles)}: {what}" for what, titles in grouped(changes.items()).items()]
    alike = len(lines) == 1 and len(changes) <= NAMES_IN_TITLE
    title = lines.pop() if alike else f"{len(changes)} figures are corrected"
    return [Passage([*lines, *shared], title), *(p for p in passages if not p.change)]


def title_of(narrator: AnyNarrator, passages: Sequence[Passage], battle: State) -> str:
    if fights := [passage for passage in passages if passage.fight]:
        return casualties(list(fates_in(fights).items()))
    return next((p.headline for p in passages if p.headline), "") or narrator.phase(battle)


def fates_in(fights: Iterable[Passage]) -> dict[str, str]:
    return {title: fate for fight in fights for title, fate in fight.fates}


def casualties(fates: Sequence[tuple[str, str]]) -> str:
    groups = grouped(dict(fates).items()).items()
    if len(fates) > NAMES_IN_TITLE:
        return ", ".join(f"{len(names)} {fate}" for fate, names in groups)
    told = (f"{listed(who)} {'is' if len(who) == 1 else 'are'} {fate}" for fate, who in groups)
    return " · ".join(told) or "Nobody is hurt"
