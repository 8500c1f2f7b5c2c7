"""A battle's frames and their captions."""

from collections.abc import Sequence

from bot.present.battle import scenarios, story
from bot.present.battle.story import AnyNarrator
from bot.present.english import counted, evenly_spread
from bot.present.lookback.happenings import Blow, Film, Frame, Manoeuvre
from rules.course import Course, Phase
from rules.games import State
from rules.scenarios.scenario import Feat

# A longer battle drops frames, and so does one whose GIF would be too large to post.
MOST_FRAMES = 36
GIF_BYTES = 9_000_000


def frames(narrator: AnyNarrator, course: Course) -> list[Frame]:
    """The sides as they were deployed, each phase in which anything happened, and the end."""
    start, end = deployed(course), course.end
    found = [Frame(start, (), " v ".join(end.sides), scenarios.aim(start))]
    for phase in course.phases:
        if caption := _caption(narrator, phase):
            found.append(Frame(phase.after, phase.events, narrator.phase(phase.before), caption))
    if end.outcome:
        found.append(Frame(end, (), "The end", story.verdict(end.outcome, end)))
    return found


def deployed(course: Course) -> State:
    """The first position in which nobody is still deploying."""
    positions = (course.start, *(phase.after for phase in course.phases))
    return next((one for one in positions if one.in_play), course.end)


def animated(film: Film, count: int) -> tuple[bytes, int]:
    """The GIF of a film with this many frames, and how many of them it holds."""
    most = MOST_FRAMES
    while len(gif := film.animated(places := evenly_spread(count, most))) > GIF_BYTES:
        most = len(places) // 2
    return gif, len(places)


def _caption(narrator: AnyNarrator, phase: Phase) -> str:
    happened = [one for event in phase.events for one in narrator.happenings(event, phase.before)]
    blows = [one for one in happened if isinstance(one, Blow)]
    moves = [one for one in happened if isinstance(one, Manoeuvre)]
    parts = [scenarios.feat(e, phase.after) for e in phase.events if isinstance(e, Feat)]
    if blows:
        passages = story.passages_of(narrator, phase.events, phase.after)
        fates = story.fates_in(passage for passage in passages if passage.fight)
        parts.insert(0, story.casualties(list(fates.items())) if fates else _nothing(blows))
    elif moves:
        parts.insert(0, _moves(moves))
    return " · ".join(parts)


def _nothing(blows: Sequence[Blow]) -> str:
    if all(blow.manner == "marked" for blow in blows):
        return "A correction"
    what = "shot" if all(blow.manner == "shot" for blow in blows) else "blow"
    return f"{counted(len(blows), what)}, and nobody is hurt"


def _moves(moves: Sequence[Manoeuvre]) -> str:
    kind, *others = {move.what for move in moves}
    verb = kind if kind in ("advance", "retreat", "arrive") and not others else "move"
    return f"{len(moves)} figures {verb}" if moves[1:] else f"{moves[0].who.title} {verb}s"
