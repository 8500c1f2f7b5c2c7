"""One entry of a roster while it is being read. What isn't understood becomes a note."""

import re
from collections.abc import Sequence

from bot import limits
from bot.names import clean_name, figure_name, quoted, shorten, tidy
from bot.rosters.dialects import DIALECTS
from bot.rosters.fighters.implied import add_from_name, add_grips
from bot.rosters.fighters.kit import Kit, check_count, other_game
from bot.rosters.fighters.lexicon import tag_in
from bot.rosters.fighters.scanning import Word, scan
from bot.rosters.fighters.strays import corrected, is_aside, is_harmless, runs
from bot.rosters.numbers.costs import take_costs
from bot.rosters.numbers.lots import Lot, find_lots
from bot.rosters.numbers.shares import counts_figures, share_out
from bot.rosters.roster import Doubt
from rules.errors import Ambiguous, OverLimit
from rules.muster import GameName, Recruit

_LONGEST_GEAR = 4_000
_MOST_LOTS = 30
_DECORATION = re.compile(r'[_`~"“”]|(?<![0-9])\*(?! ?[0-9])')
HEALTH = "health"
_UNMISTAKABLE = ("chariot", "dual")


class Sketch:
    """A name, a count and gear, for one figure or a group."""

    def __init__(self, name: str, game: GameName, line: int, count: int | None = None) -> None:
        if count is not None:
            check_count(count)
        self.name = name
        self.line = self.last_line = line
        self.role = ""  # a table's Type column, which may name a trade
        self.count = count
        self.suffixes: list[str] = []  # from a range: Swab 1-3
        self.kit = Kit(game)
        self.lots: list[Lot] = []  # what they count depends on the rest of the entry and list
        self.words: list[Word] = []
        self.labelled: list[tuple[str, int]] = []  # stats that may be another game's
        self.like_a_roll = False  # written Name (gear)
        self.nameless = False  # called after its gear
        self.apart = False  # a colon, dash or bracket ends its name
        self.vouched_for = False  # its layout says that it is a figure, and what its name is
        self.headed = False  # it is under a heading such as Name
        self.priced = False
        self.notes: list[str] = []
        self.unknown: list[str] = []
        self.corrections: list[tuple[str, str]] = []
        self.set_aside: list[str] = []  # the unknown that isn't known to be harmless
        self.doubts: list[Doubt] = []
        self.remarks: list[str] = []
        self._length = 0

    @property
    def lines(self) -> range:
        return range(self.line, self.last_line + 1)

    @property
    def states_gear(self) -> bool:
        return bool(self.kit.health or self.kit.numbers) or any(w.entry for w in self.words)

    def has(self, word: Word) -> bool:
        """Whether it has been given what a gear word would give."""
        tag = word.entry and tag_in(self.kit.game, word.entry)
        return word.kind == "lack" or not tag or tag in self.kit.tags

    def doubt(self, why: str, line: int | None = None) -> None:
        self.doubts.append(Doubt(line or self.last_line, why))

    def set_count(self, count: int) -> None:
        if self.count not in (None, count):
            raise Ambiguous(f"There are two counts, {self.count} and {count}. Keep one.")
        check_count(count)
        self.count = count

    def describe(self, text: str) -> None:
        """Add the gear that a text gives."""
        self._length += len(text)
        if self._length > _LONGEST_GEAR:
            raise OverLimit(f"A figure's gear can have at most {_LONGEST_GEAR:,} characters.")
        text, costs = take_costs(tidy(_DECORATION.sub(" ", text)))
        text, slips = corrected(text, self.kit.game)
        self.corrections += slips
        words = scan(text)
        strays = {word for at, word in enumerate(words) if is_aside(words, at)}
        labelled = [word for word in words if self._is_a_label(word)]
        self.labelled += [(w.stat if w.role == "stat" else HEALTH, w.number) for w in labelled]
        kept = [word for word in words if word not in strays and word not in labelled]
        for lot in find_lots(kept, text):
            self._add_lot(lot, words)
            taken = {lot.figure, *lot.words}
            kept = [word for word in kept if word not in taken]
            strays.update(Kit(self.kit.game).read(lot.words) if lot.gear else lot.words)
            strays.update([lot.figure] if lot.words and not lot.gear else [])
        strays.update(self.kit.read(kept))
        self.words += [word for word in words if word.role in ("gear", "unknown")]
        for run in runs(words, strays):
            self._settle(run, words, text)
        if any(word.kind == "trade" and (word.plural or self.count) for word in words):
            self.doubt(f"{quoted(text)} could be about other figures.")
        for first, link, second in zip(words, words[1:], words[2:], strict=False):
            if link.text == "/" and all(w.plural and w.kind == "hand" for w in (first, second)):
                self.doubt(f"{quoted(text)} could mean either, or both.")
        self.price(costs)

    def price(self, costs: Sequence[str]) -> None:
        self.priced |= bool(costs)
        self.notes += costs
        self.unknown += costs

    def take_as_cost(self, lot: Lot) -> None:
        self.lots.remove(lot)
        self.kit.read(lot.words)
        self.price([f"cost {lot.number}"])

    def recruits(self) -> list[Recruit]:
        if len(name := tidy(self.name)) > limits.NAME_LENGTH:
            self.doubt(f"A name can have at most {limits.NAME_LENGTH} characters.", self.line)
            self.notes.insert(0, name)
        name = figure_name(shorten(name, limits.NAME_LENGTH - len("".join(self.suffixes[-1:]))))
        self._find_count()
        names = [clean_name(name + end) for end in self.suffixes] or [name] * (self.count or 1)
        kits, doubt = share_out(self.kit, self.lots, name, len(names))
        if doubt:
            self.doubt(doubt)
        if len(notes := tidy(", ".join(self.notes))) > limits.NOTES_LENGTH:
            self.doubt(f"Notes can have at most {limits.NOTES_LENGTH:,} characters.", self.line)
            notes = shorten(notes, limits.NOTES_LENGTH)
        for kit in {id(kit): kit for kit in kits}.values():
            self.remarks += add_grips(kit, name, self.words, like_a_roll=self.like_a_roll)
            self.remarks += add_from_name(kit, name, self.role)
        if self.kit.left is not None:
            self.remarks.append(f"{quoted(name)} has full Health, since a roster holds no wounds.")
        return [
            Recruit(name, kit.gear(), kit.health, notes, stats=kit.stats())
            for name, kit in zip(names, kits, strict=True)
        ]

    def set_stat(self, stat: str, value: int) -> None:
        if stat == HEALTH:
            self.kit.set_health(value)
        else:
            self.kit.set_stat(stat, value)

    def take_labelled(self) -> None:
        """Any that is out of range is surely another game's, and becomes a note."""
        for stat, value in self.labelled:
            try:
                self.set_stat(stat, value)
            except OverLimit:
                self.notes.append(f"{stat} {value}")

    def _is_a_label(self, word: Word) -> bool:
        """Whether a stat is written as other games' lists have it: "Health 5", "Move: 6"."""
        dialect = DIALECTS[self.kit.game]
        if word.role == "health":
            return dialect.profiles and not word.text.lower().endswith("hp")
        ours = word.role == "stat" and word.stat in dialect.stats
        return ours and dialect.profiles and any(mark in word.text for mark in ":=")

    def _add_lot(self, lot: Lot, words: Sequence[Word]) -> None:
        if lot.words and not lot.gear and lot.figure.role == "number":
            return  # 2 potions
        if len(self.lots) == _MOST_LOTS:
            raise OverLimit(f"A figure's gear can have at most {_MOST_LOTS} numbers.")
        first = next(word for word in words if word.role not in ("stop", "filler"))
        lot.beside_name = first is lot.figure and not (self.words or self.lots)
        if lot.form == "after" and not lot.words:
            self.set_count(lot.number)
        else:
            self.lots.append(lot)

    def _find_count(self) -> None:
        counted = self.count is not None
        for lot in self.lots:
            counts = not lot.words or (not counted and counts_figures(lot, self.name))
            if counts:
                self.set_count(lot.number)
            elif counts is None:
                self.doubt(f"{quoted(lot.text)} could count figures, or what one figure has.")

    def _settle(self, run: list[Word], words: Sequence[Word], text: str) -> None:
        """Deal with neighbouring words that the kit had no use for."""
        game = self.kit.game
        for word in run:
            if word.meaning in _UNMISTAKABLE:
                raise other_game(word.text, game)
            if word.entry and word.entry.kind == "state" and tag_in(game, word.entry):
                self.remarks.append(f"{quoted(word.text)} is only a note: figures start fresh.")
        phrase = text[run[0].start : run[-1].end]
        phrase += ")" * (phrase.count("(") - phrase.count(")"))
        if all(word.role == "not" for word in run) and phrase.isalpha():
            raise Ambiguous(f"Nothing follows {quoted(phrase)}. Write it like: no shield.")
        if len(run) == 1 and run[0].role == "or":
            self.doubt(f"{quoted(text)} offers a choice.")
            return
        if any(character.isalnum() for character in phrase):
            self.unknown.append(shorten(phrase, limits.NAME_LENGTH))
            self.set_aside += [] if is_harmless(run, words, phrase) else [phrase]
        self.notes.append(phrase)
