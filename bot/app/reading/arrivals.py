"""Reinforcements as they were typed: gear, or the names of a bestiary."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.names import did_you_mean, fold, number_duplicates, quoted, split_list, tidy
from bot.present.english import listed
from bot.rosters.fighters.kit import check_count
from bot.rosters.fighters.lexicon import plural_of
from bot.rosters.fighters.scanning import scan, whole_number
from bot.rosters.fighters.typed import read_fighters, write_fighter
from rules.errors import OverLimit, Unreadable
from rules.games import RULESETS
from rules.muster import GameName, Typed
from rules.ruleset import Ruleset
from rules.skirmish import B, F

_COUNTED = re.compile(r"(?:([0-9]++) ?[x×]? |an? )?(.*?)(?: ?[x×] ?([0-9]++))?")
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)


def read_arrivals(text: str, game: GameName, bestiary: Sequence[Typed]) -> list[Typed]:
    """The figures of a list such as `Div, 3 hidden ghuls, Anne (spear)`."""
    arrivals: list[Typed] = []
    for item in split_list(tidy(text)) or [""]:
        monsters = monsters_named(item, game, bestiary)
        for count, figure in monsters or [(1, typed) for typed in _as_gear(item, game, bestiary)]:
            check_count(count)
            arrivals += [figure] * count
            check_count(len(arrivals))
    return arrivals


def monsters_named(item: str, game: GameName, bestiary: Sequence[Typed]) -> list[tuple[int, Typed]]:
    """How many of which, if an item names only monsters. Among gear, "and" joins one kit."""
    known = _by_name(bestiary)
    parts = [_parts(part, game) for part in _AND.split(item) if part]
    if any(name not in known for _, name, _ in parts):
        return []
    return [(count, replace(known[name], states=states)) for count, name, states in parts]


def namesakes(arrivals: Sequence[Typed], bestiary: Sequence[Typed]) -> list[str]:
    """A warning for each figure that has a monster's name, but none of its stats."""
    known = _by_name(bestiary)
    beasts = (known.get(fold(figure.name)) for figure in arrivals if not figure.stats)
    return [
        f"{beast.name} has only what you typed. The bestiary's is {write_fighter(beast)}."
        for beast in dict.fromkeys(beasts)
        if beast and beast.stats
    ]


def _as_gear(item: str, game: GameName, bestiary: Sequence[Typed]) -> list[Typed]:
    try:
        return read_fighters(item, game)
    except Unreadable:
        if beast := mentioned(item, bestiary):
            takes = listed(["a count", *RULESETS[game].passing_states], "or")
            raise Unreadable(
                f"In {quoted(item)}, the bestiary's {beast.name} takes only {takes}. "
                f"To change it, write it out: {write_fighter(beast)}."
            ) from None
        if advice := did_you_mean(_parts(item, game)[1], (beast.name for beast in bestiary)):
            raise Unreadable(f"{quoted(item)} is not in the bestiary.{advice}") from None
        raise


def mentioned(item: str, bestiary: Sequence[Typed]) -> Typed | None:
    """Any monster whose name is among the words of an item with no brackets."""
    words = "" if "(" in item else f" {fold(item)} "
    return next((beast for key, beast in _by_name(bestiary).items() if f" {key} " in words), None)


def _by_name(bestiary: Sequence[Typed]) -> Mapping[str, Typed]:
    names = {fold(beast.name): beast for beast in bestiary}
    forms = ((name, plural_of(name), re.sub("lf$", "lves", name)) for name in names)
    return {form: names[each[0]] for each in forms for form in each}


def _parts(item: str, game: GameName) -> tuple[int, str, tuple[str, ...]]:
    """An item's count, its name and its state words, supposing that it is a monster."""
    words, passing = fold(item).split(), RULESETS[game].passing_states
    rest = [word for word in words if word not in passing]
    if rest and [first.role for first in scan(rest[0])] == ["number"]:
        rest[0] = str(scan(rest[0])[0].number)
    found = _COUNTED.fullmatch(" ".join(rest))
    if found is None or (found[1] and found[3]) or "(" in item:
        return 1, "", ()
    states = tuple(state for state in passing if state in words)
    return whole_number(found[1] or found[3] or "1"), found[2], states


def arriving(game: Ruleset[B, F], battle: B, side: int, typed: Sequence[Typed]) -> tuple[F, ...]:
    """Reinforcements as figures, each with a label and a name of its own on its side."""
    if (size := len(battle.roster(side))) + len(typed) > limits.FIGURES_A_SIDE:
        raise OverLimit(
            f"The limit is {limits.FIGURES_A_SIDE} figures a side, the fallen included, "
            f"and {battle.sides[side]} has {size}."
        )
    known = [figure.name for figure in battle.everyone(side) if not figure.nameless]
    names = number_duplicates([*known, *(one.name or "Recruit" for one in typed)])[len(known) :]
    each = zip(battle.next_labels(side, len(typed)), names, typed, strict=True)
    return tuple(game.figure(label, side, replace(one, name=name)) for label, name, one in each)
