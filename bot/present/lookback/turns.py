"""One turn as a paragraph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.present.battle import scenarios
from bot.present.battle.story import AnyNarrator
from bot.present.english import grouped
from bot.present.lookback import phrases
from bot.present.lookback.happenings import Blow, Happening, Manoeuvre
from bot.present.lookback.voice import Voice, opening, spelled
from rules.course import Phase
from rules.games import State, scenario_of
from rules.scenarios.scenario import Feat
from rules.skirmish import SIDES, opponent

# With more deeds than this in one fight, its casualties are named without those who dealt them.
TOLD_SINGLY = 3
# A table's turn can hold a whole evening. Past this many stretches, like ones are told together.
MOST_STRETCHES = 8

Told = Happening | Feat


def happened(narrator: AnyNarrator, phase: Phase) -> list[Told]:
    told: list[Told] = []
    for event in phase.events:
        told += [event] if isinstance(event, Feat) else narrator.happenings(event, phase.before)
    return told


def paragraph(narrator: AnyNarrator, voice: Voice, phases: Sequence[Phase]) -> str:
    """What these phases did, and where that left the sides. Empty if nothing happened."""
    before, after = phases[0].before, phases[-1].after
    told = [happened(narrator, phase) for phase in phases]
    stretches = [list(run) for of_one in told for _, run in groupby(of_one, _sort)]
    if stretches[MOST_STRETCHES:]:
        stretches = list(grouped((one, _sort(one)) for of_one in told for one in of_one).values())
    sentences: list[str] = []
    for sameness, run in groupby(stretches, _sameness):
        alike = list(run)
        if sameness and len({_sort(stretch[0]) for stretch in alike}) == len(SIDES):
            sentences.append(voice.say(*phrases.BOTH[sameness]))
        else:
            sentences += (one for stretch in alike for one in _sentences(voice, stretch, after))
    if sentences and not after.outcome and all(map(after.roster, SIDES)):
        sentences += _standing(narrator, voice, before, after)
    return " ".join(f"{opening(sentence)}." for sentence in sentences)


def strength(narrator: AnyNarrator) -> str:
    """Its word within a sentence. Persia's Health keeps its capital."""
    return narrator.STRENGTH.replace("Morale", "morale")


def _sameness(stretch: Sequence[Told]) -> str:
    """What two sides' stretches in a row can share one sentence for, if anything."""
    if all(isinstance(x, Blow) and (x.manner, x.result) == ("shot", "foiled") for x in stretch):
        return "vain shots"
    moves = [one.what for one in stretch if isinstance(one, Manoeuvre)]
    return "advance" if moves.count("advance") > 2 and {*moves} <= {"advance", "shift"} else ""


def _sort(one: Told) -> tuple[object, ...]:
    """Neighbours of one sort are told together."""
    if isinstance(one, Blow):
        return ("shots", one.on.side) if one.manner == "shot" else ("blows",)
    return ("moves", one.who.side) if isinstance(one, Manoeuvre) else ("feat", one.what)


def _sentences(voice: Voice, stretch: Sequence[Told], battle: State) -> Iterator[str]:
    if blows := [one for one in stretch if isinstance(one, Blow)]:
        yield _fight(voice, blows, battle)
    if moves := [one for one in stretch if isinstance(one, Manoeuvre)]:
        yield _moves(voice, moves, battle)
    feats = [one for one in stretch if isinstance(one, Feat) and one.what in phrases.FEATS]
    labels = {label for feat in feats for label in feat.labels}
    if known := [figure for figure in battle.figures if figure.label in labels]:
        yield voice.say(*phrases.FEATS[feats[0].what], who=voice.names(known))


def _fight(voice: Voice, blows: Sequence[Blow], battle: State) -> str:
    # Of each figure, only the last harm is told.
    last_harm = {(b.on.label, b.on.name): b for b in blows if b.result != "foiled"}
    harms = [blow for blow in blows if last_harm.get((blow.on.label, blow.on.name)) is blow]
    if not harms:
        return _bloodless(voice, blows, battle)
    deeds = list(grouped((b, (b.by and b.by.label, b.manner, b.result)) for b in harms).values())
    if len(deeds) <= TOLD_SINGLY:
        *clauses, last = _clauses(voice, deeds)
        if clauses and len(deeds) == 2 and deeds[0][0].on.side != deeds[1][0].on.side:
            return voice.say("{a}, but {b}", "{a}, while {b}", a=clauses[0], b=last)
        return ", ".join([*clauses, f"and {last}" if clauses else last])
    fell, hurt = ([b.on for b in harms if b.result == result] for result in ("out", "hurt"))
    toll = [
        *([f"{voice.names(fell, 5)} fell"] if fell else []),
        *([f"{voice.names(hurt)} {'were' if hurt[1:] else 'was'} wounded"] if hurt else []),
    ]
    ways: Sequence[str] = (
        phrases.HEAVY_SHOOTING if blows[0].manner == "shot" else phrases.HEAVY_FIGHTING
    )
    known = all(blow.by and not blow.on.side_unknown for blow in harms)
    if known and len({blow.on.side for blow in harms}) == 1:
        ways = phrases.ONE_SIDED
    side = battle.sides[opponent(harms[0].on.side)]
    return voice.say(*ways, toll=", while ".join(toll), side=side)


def _clauses(voice: Voice, deeds: Sequence[Sequence[Blow]]) -> Iterator[str]:
    """Each deed, with two figures' blows at each other as one."""
    left = list(deeds)
    while left:
        first, *more = alike = left.pop(0)
        answers = (
            d for d in left if first.by and [(b.by, b.on) for b in d] == [(first.on, first.by)]
        )
        if more or not (answer := next(answers, None)):
            yield _deed(voice, alike)
            continue
        left.remove(answer)
        lesser, greater = sorted([first, answer[0]], key=lambda blow: blow.result == "out")
        ways = phrases.TRADED[lesser.result, greater.result]
        yield voice.say(*ways, by=voice.name(lesser.on), on=voice.name(greater.on))


def _deed(voice: Voice, alike: Sequence[Blow]) -> str:
    first, on = alike[0], voice.names(blow.on for blow in alike)
    by = first.by and voice.name(first.by)
    return voice.say(*phrases.DONE[first.manner, first.result], by=by, on=on)


def _bloodless(voice: Voice, blows: Sequence[Blow], battle: State) -> str:
    first, on = blows[0], voice.names(blow.on for blow in blows)
    if first.by is None:
        return f"{on} escaped a trap"
    shots = first.manner == "shot"
    one, many = (
        (phrases.VAIN_SHOT, phrases.VAIN_SHOTS)
        if shots
        else (phrases.VAIN_BLOW, phrases.VAIN_BLOWS)
    )
    return voice.say(
        *(many if blows[1:] else one),
        count=spelled(len(blows), "shot" if shots else "blow"),
        side=battle.sides[first.by.side],
        by=voice.names(blow.by for blow in blows if blow.by),
        on=on,
    )


def _moves(voice: Voice, moves: Sequence[Manoeuvre], battle: State) -> str:
    """The most common march, unless a charge says more, and then everything but marches."""
    kinds = grouped((move, move.what) for move in moves)
    marches = Counter({what: len(kinds[what]) for what in kinds if what in phrases.SIDE_MOVED})
    told, clauses = [what for what in kinds if what not in marches], []
    for what, count in marches.most_common(1):
        side = moves[0].who.side
        if 2 * count > max(len(battle.living(side)), 4):
            clauses.append(voice.say(*phrases.SIDE_MOVED[what], side=battle.sides[side]))
        elif not told:
            told.append(what)
    for what in told:
        who = voice.names(move.who for move in kinds[what])
        whom = voice.names(move.whom for move in kinds[what] if move.whom)
        clauses.append(voice.say(*phrases.MOVED[what], who=who, whom=whom))
    return ", and ".join(clauses)


def _standing(narrator: AnyNarrator, voice: Voice, before: State, after: State) -> list[str]:
    """The score if it has changed, or else the sides' strength if that has."""
    score = scenario_of(after).score(after)
    if score != scenario_of(before).score(before) and scenarios.words_of(after).score:
        what, values = "points", score
    elif narrator.strength(before) != narrator.strength(after):
        what, values = strength(narrator), narrator.strength(after)
    else:
        return []
    ahead, (low, high) = after.sides[values[1] > values[0]], sorted(values)
    ways = phrases.LEVEL if low == high else phrases.AHEAD
    return [voice.say(*ways, what=what, ahead=ahead, high=high, low=low)]
