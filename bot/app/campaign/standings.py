"""A campaign's results, one by one or as a table. Nothing else is stored, so a void is one row."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from bot.names import fold
from bot.present.campaign import Standing
from bot.present.english import listed
from bot.store.campaign.campaigns import Charter
from bot.store.campaign.results import Result, Showing, Summary
from rules.alliance import side_of
from rules.skirmish import opponent

By = Literal["warband", "player"]


class _Key(NamedTuple):
    """Whose row it is."""

    person: int | None
    warband: str = ""
    disbanded: str = ""


def standings(charter: Charter, results: Iterable[Result], by: By) -> list[Standing]:
    """The league table, ordered by points, then wins, then kills less losses."""
    rows: dict[_Key, Standing] = {}
    for result in results:
        if result.void:
            continue
        sides, winner = result.summary.sides, result.summary.winner
        for band, ours in result.summary.bands.items():
            side = side_of(band)
            for key, name, owner in _entrants(ours, by):
                # A campaign's own copy outlasts the saved warband.
                key = key._replace(disbanded="") if charter.growth else key
                row = rows.get(key) or rows.setdefault(key, Standing())
                row.name, row.owner, row.whose = name, owner, (key.person, key.warband)
                for player in ours.players:
                    row.players[player.id] = player.name
                row.won += winner == side
                row.drawn += winner is None
                row.lost += winner == opponent(side)
                row.kills += sides[opponent(side)].losses if ours.kills is None else ours.kills
                row.losses += ours.losses
                row.points = (
                    row.won * charter.win + row.drawn * charter.draw + row.lost * charter.loss
                )
                row.history.append((result.number, row.points))

    _date_the_disbanded(rows)
    tell_apart(list(rows.values()))
    ranked = sorted(rows.values(), key=lambda row: (_rank(row), row.name))
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(_rank(row), place)
    return ranked


def tell_apart(rows: Sequence[Standing]) -> None:
    """Add their owners' names to rows that share a name."""
    uses = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if row.owner and uses[row.name.casefold()] > 1:
            row.name = f"{row.name} ({row.owner})"


def _date_the_disbanded(rows: Mapping[_Key, Standing]) -> None:
    """Add when a deleted warband last played, where its owner has used its name again."""
    uses = Counter((key.person, key.warband) for key in rows)
    for key, row in rows.items():
        if key.disbanded and uses[key.person, key.warband] > 1:
            row.name = f"{row.name}, until result {row.history[-1][0]}"


def _rank(row: Standing) -> tuple[int, ...]:
    return -row.points, -row.won, row.losses - row.kills


def _entrants(side: Showing, by: By) -> list[tuple[_Key, str, str]]:
    """The key, name and owner of each row that a side's result goes to."""
    if by == "player":
        return [(_Key(player.id), player.name, "") for player in side.players]
    # A built-in warband or a bare name is its player's, and so is one row with any they save later.
    name, whose = side.banner.name, side.banner.owner or next(iter(side.players), None)
    key = _Key(whose.id if whose else None, fold(name), side.banner.disbanded)
    return [(key, name, whose.name if whose else "")]


def result_line(summary: Summary, by: By = "warband") -> str:
    def side(showing: Showing) -> str:
        players = listed([player.name for player in showing.players])
        if players and by == "player":
            return players
        return f"{showing.banner.name} ({players})" if players else showing.banner.name

    first, second = summary.whole_sides[:: -1 if summary.winner else 1]
    if summary.forfeit and summary.winner is None:
        return f"{side(first)} and {side(second)} both lost by forfeit"
    if summary.forfeit:
        return f"{side(first)} beat {side(second)} by forfeit"
    verb = "drew with" if summary.winner is None else "beat"
    return f"{side(first)} {verb} {side(second)}, kills {second.losses}–{first.losses}"
