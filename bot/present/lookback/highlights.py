"""What a story picks out: the decisive fight, the turning point, a roll, and each figure's fate."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.present.battle.story import AnyNarrator
from bot.present.english import grouped, listed
from bot.present.lookback import turns
from bot.present.lookback.happenings import Blow
from bot.present.lookback.page import Block, Entries, Heading
from bot.present.lookback.voice import Voice, opening, percent, spelled
from rules.computer import chance
from rules.course import Course, Phase
from rules.games import State
from rules.muster import Combatant
from rules.skirmish import SIDES, opponent

# Of a larger fight, only the blows that did harm are told.
MOST_BLOWS = 10
UNLIKELY = 0.4
_HARM = {"out": 1, "hurt": 0.4, "foiled": 0}


class Highlights:
    def __init__(self, narrator: AnyNarrator, voice: Voice, course: Course) -> None:
        self.narrator, self.voice, self.course, self.end = narrator, voice, course, course.end
        self.winner = self.end.outcome.winner if self.end.outcome else None
        self._told, self._already = count(), list[Blow]()
        # Each fight or other harm, with when it came, such as "turn 3".
        self.fights: list[tuple[str, list[Blow]]] = []
        for phase in course.phases:
            for event in phase.events:
                told = narrator.happenings(event, phase.before)
                if blows := [one for one in told if isinstance(one, Blow)]:
                    self.fights.append((self._when(phase), blows))
        self.blows = [(when, blow) for when, blows in self.fights for blow in blows]

    def blocks(self) -> Iterator[Block]:
        yield from self._decisive_fight()
        yield from self._turning_point()
        yield from self._unlikeliest_roll()
        named = [f for side in SIDES for f in self.end.everyone(side) if not f.nameless]
        if named:
            yield Heading("What became of them")
        named.sort(key=lambda figure: figure.side_unknown)
        sides = ((f, "Others" if f.side_unknown else self.end.sides[f.side]) for f in named)
        for side, figures in grouped(sides).items():
            yield Heading(side, 3)
            fates = grouped((self.voice.name(f), self._fate(f)) for f in figures)
            yield Entries([(listed(names), fate) for fate, names in fates.items()])

    def _decisive_fight(self) -> Iterator[Block]:
        """The last of those that did most for the winner, or else the bloodiest."""
        outcome = self.end.outcome
        by_the_aim = outcome and outcome.how in ("aim", "score") and self.end.scenario != "leader"
        winner = (
            None if by_the_aim or any(b.on.side_unknown for _, b in self.blows) else self.winner
        )

        def weight(fight: tuple[str, Sequence[Blow]]) -> float:
            return sum(_HARM[b.result] * (-0.5 if b.on.side == winner else 1) for b in fight[1])

        thrown = [one for one in reversed(self.fights) if one[1][0].by and weight(one) > 0]
        if not thrown:
            return
        when, blows = max(thrown, key=weight)
        shown = [b for b in blows if b.result != "foiled" or not blows[MOST_BLOWS:]][-MOST_BLOWS:]
        self._already = shown
        who = self.voice.names([f for b in blows for f in (b.by, b.on) if f], 6)
        cut = f" Of its {spelled(len(blows), 'blow')}, these mattered." * (shown != blows)
        yield Heading("The bloodiest fight" if winner is None else "The decisive fight")
        yield " ".join([f"It came in {when}, and involved {who}.{cut}", *map(self._thrown, shown)])

    def _turning_point(self) -> Iterator[Block]:
        """The phase that most raised the winner's chance, or at a table their lead."""
        narrator, side = self.narrator, self.winner
        fought = [phase for phase in self.course.phases if turns.happened(narrator, phase)]
        if side is None or not fought:
            return

        def ahead(state: State) -> float:
            if state.mode == "remote":
                return chance(_unless_given_up(state), side)
            return narrator.strength(state)[side] - narrator.strength(state)[opponent(side)]

        def gain(phase: Phase) -> float:
            """The last phase counts for less, as it often settles what an earlier one decided."""
            return (ahead(phase.after) - ahead(phase.before)) / (2 if phase.after.outcome else 1)

        if gain(phase := max(fought, key=gain)) <= 0:
            return
        was, now, name = ahead(phase.before), ahead(phase.after), self.end.sides[side]
        if self.end.mode == "remote":
            to = "victory" if _unless_given_up(phase.after).outcome else percent(now)
            effect = (
                f"By the referee's estimate, {name} went from a chance of {percent(was)} to {to}."
            )
        else:
            effect = f"{name} gained {now - was:.0f} on the enemy in {turns.strength(narrator)}."
        yield Heading("The turning point")
        yield f"The battle swung furthest in {self._when(phase)}{self._cause(phase)}. {effect}"

    def _cause(self, phase: Phase) -> str:
        told = turns.happened(self.narrator, phase)
        harms = [one for one in told if isinstance(one, Blow) and one.on.side != self.winner]
        for result, what in (("out", "fall"), ("hurt", "wounding")):
            if figures := [blow.on for blow in harms if blow.result == result]:
                return f", with the {what} of {self.voice.names(figures)}"
        return ", though none of the losers was hurt then"

    def _unlikeliest_roll(self) -> Iterator[Block]:
        thrown = [(when, blow) for when, blow in self.blows if blow.chance < 1]
        if not thrown:
            return
        when, blow = min(thrown, key=lambda one: (round(one[1].chance, 6), -_HARM[one[1].result]))
        odds = f"its chance was about 1 in {1 / blow.chance:.0f}"
        yield Heading("The unlikeliest roll")
        if blow.chance > UNLIKELY:
            yield f"The dice held no surprise: even the least likely had {percent(blow.chance)}."
        elif blow.by and any(blow is one for one in self._already):
            by, on = self.voice.name(blow.by), self.voice.name(blow.on)
            how = {"out": "felled", "hurt": "hurt", "foiled": "failed against"}[blow.result]
            yield f"It was the one in that fight of {when} with which {by} {how} {on}: {odds}."
        else:
            yield f"{self._thrown(blow)} That was in {when}, and {odds}."

    def _fate(self, figure: Combatant) -> str:
        voice, outs = self.voice, [one for one in self.blows if one[1].result == "out"]
        felled = [blow.on for _, blow in outs if blow.by and _same(blow.by, figure)]
        falls = [(when, blow) for when, blow in outs if _same(blow.on, figure)]
        if figure.fallen and falls:
            when, blow = falls[-1]
            to = f" to {voice.name(blow.by)}" if blow.by else " to a trap" * (blow.manner == "trap")
            fate = f"fell{to} in {when}"
        elif figure.fallen:
            fate = "took no part, having already fallen"
        elif figure.out:
            fate = "broke through" if getattr(figure, "escaped", False) else "left the field alive"
        elif getattr(figure, "bearer", False):
            fate = "held the relic at the end"
        else:
            fate = "came through wounded" if figure.scathed else "came through unhurt"
        if not felled:
            return f"{fate}."
        ways = "{fate}, having felled {whom}.", "accounted for {whom}, and {fate}."
        return voice.say(*ways, fate=fate, whom=voice.names(felled))

    def _thrown(self, blow: Blow) -> str:
        by = blow.by and self.voice.name(blow.by)
        way = blow.told[next(self._told) % len(blow.told)]
        return opening(way.format(by=by, on=self.voice.name(blow.on)))

    def _when(self, phase: Phase) -> str:
        return f"{self.narrator.TURN} {phase.before.turn}"


def _same(one: Combatant, other: Combatant) -> bool:
    """An extra's label lasts for one roll, so only its name can tell."""
    return one.name == other.name if one.extra or other.extra else one.label == other.label


def _unless_given_up(state: State) -> State:
    """The position as it stood, if it ended by someone's word and not by the fighting."""
    said = state.outcome and state.outcome.how in ("concession", "agreement", "forfeit")
    return replace(state, outcome=None) if said else state
