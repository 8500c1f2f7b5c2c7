"""The database as the model sees it. It reads the rows itself, and uses none of the app."""

import json
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.store.log import STATE
from bot.store.records import FIRST_ALIAS

parsed = lru_cache(4096)(json.loads)
state_of = lru_cache(256)(STATE.validate_json)


class Side(NamedTuple):
    """One warband's part. With no allies, that is its whole side's."""

    # The warband, as its owner and name, if the owner is playing it.
    warband: tuple[int, str] | None
    figures: list[str]
    # Those who have not been erased.
    players: set[int]
    dead: set[str]
    losses: int = 0
    side: int = 0


def teams(game):
    """The two sides of a battle or a result, each with its allies' players too."""
    players = ({p for one in game.sides if one.side == n for p in one.players} for n in (0, 1))
    return [first._replace(players=all_) for first, all_ in zip(game.sides, players, strict=False)]


class Result(NamedTuple):
    campaign: int
    number: int
    battle: int | None
    winner: int | None
    fixture: int | None
    forfeit: bool
    sides: list[Side]
    # Of each side, with the erased.
    credited: list[list[int]]
    # Where warbands grow: its name in their ledgers, and each one's owner and name.
    aftermath: str
    banners: list


class Battle(NamedTuple):
    id: int
    channel: int
    revision: int
    undone: bool
    state: object
    deadline: int | None
    campaign: int | None
    fixture: int | None
    sides: list[Side]
    banners: list

    @property
    def players(self):
        return {player for side in self.sides for player in side.players}

    @property
    def practice(self):
        return bool(teams(self)[0].players & teams(self)[1].players)

    @property
    def contested(self):
        return all(side.players for side in teams(self)) and not self.practice


class Campaign(NamedTuple):
    id: int
    name: str
    organiser: int | None
    running: bool
    lasting: bool
    league: bool
    points: tuple[int, int, int]


class Fixture(NamedTuple):
    campaign: int
    number: int
    round: int
    players: list[int]


def _key(banner):
    return banner["owner"] and int(banner["owner"]["id"]), banner["name"].casefold()


def _side(banner, players, state, side, dead=(), losses=0):
    owner = banner["owner"] and int(banner["owner"]["id"])
    figures = banner["figures"] or []
    band = banner.get("band", side)
    fallen = zip(figures, state.band(band), strict=False) if state else ()
    return Side(
        (owner, banner["name"].casefold()) if owner in players else None,
        figures,
        {player for player in players if player > FIRST_ALIAS},
        {*dead, *(id_ for id_, figure in fallen if figure.fallen)},
        losses,
        band % 2,
    )


def _brought(seats, state, band):
    allies = state.alliance.allies if state.alliance else ()
    own = {ally.player: ally.band for ally in allies if ally.band % 2 == band % 2}
    return [
        u for number, u, held in seats if band % 2 in held and own.get(number, band % 2) == band
    ]


_LAST = """JOIN actions a ON a.battle = b.id
           AND a.number = (SELECT max(number) FROM actions WHERE battle = b.id)"""
_NO_BANNERS = json.dumps([{"name": "", "owner": None, "figures": None}] * 2)


class World:
    """What is stored at one moment. `battles` are the open ones, and `results` those that count."""

    def __init__(self, raw, earlier=None):
        self.campaigns = {}
        for id_, organiser, running, text in raw.execute(
            "SELECT id, organiser, running, charter FROM campaigns"
        ):
            terms = parsed(text)
            points = terms["win"], terms["draw"], terms["loss"]
            self.campaigns[id_] = Campaign(
                id_,
                terms["name"],
                organiser,
                running,
                terms["lasting"],
                bool(terms["league"]),
                points,
            )
        self.claims = {
            id_: parsed(text) for id_, text in raw.execute("SELECT id, claim FROM claims")
        }
        self.entrants = {
            (campaign, number): (user, playing)
            for campaign, number, user, playing in raw.execute(
                "SELECT campaign, number, user_id, playing FROM entrants"
            )
        }
        self._fixtures = raw.execute("SELECT * FROM fixtures").fetchall()
        self.battles = dict(self._battles(raw))
        known = earlier._known if earlier else {}
        rows = raw.execute(
            "SELECT campaign, number, battle, summary FROM results WHERE campaign AND NOT void"
        )
        self._known = {row: known.get(row) or self._result(raw, *row) for row in rows.fetchall()}
        self.results = {row[:2]: result for row, result in self._known.items()}

    @cached_property
    def fixtures(self):
        return [
            Fixture(campaign, number, round_, [self.entrants[campaign, n][0] for n in seats if n])
            for campaign, number, round_, *seats in self._fixtures
        ]

    @cached_property
    def settled(self):
        return {(r.campaign, r.fixture) for r in self.results.values() if r.fixture}

    @cached_property
    def unplayed(self):
        games = (f for f in self.fixtures if f.players[1:] and self.campaigns[f.campaign].running)
        return [f for f in games if (f.campaign, f.number) not in self.settled]

    def claim_on(self, fixture):
        """The id of the result of this fixture that is waiting, if one is."""
        about = (
            (id_, c["campaign"], c["summary"].get("fixture")) for id_, c in self.claims.items()
        )
        return next((id_ for id_, *which in about if tuple(which) == fixture[:2]), None)

    @cached_property
    def at_stake(self):
        """The running battles that would count."""
        return [
            battle
            for battle in self.battles.values()
            if battle.campaign and self.campaigns[battle.campaign].running
            if not battle.state.outcome and (battle.campaign, battle.fixture) not in self.settled
        ]

    @staticmethod
    def _battles(raw):
        rows = raw.execute(
            f"""SELECT b.id, channel, a.number, a.live, state, json_extract(clock, '$.deadline'),
                       campaign, fixture, banners
                FROM battles b {_LAST} LEFT JOIN stakes s ON s.battle = b.id WHERE NOT closed"""
        )
        for id_, channel, revision, live, text, *terms, banners in rows.fetchall():
            seats = raw.execute(
                "SELECT number, user_id, sides FROM players WHERE battle = ?", (id_,)
            )
            seats, state = [(n, u, parsed(s)) for n, u, s in seats if u], state_of(text)
            sides = [
                _side(banner, _brought(seats, state, banner.get("band", side)), state, side)
                for side, banner in enumerate(parsed(banners or _NO_BANNERS))
            ]
            keys = list(map(_key, parsed(banners or _NO_BANNERS)))
            yield id_, Battle(id_, channel, revision, live < revision, state, *terms, sides, keys)

    @staticmethod
    def _result(raw, campaign, number, battle, text):
        game = parsed(text)
        last = raw.execute(
            f"SELECT state FROM battles b {_LAST} WHERE id = ?", (battle,)
        ).fetchone()
        bands = [*game["sides"], *game.get("allies", ())]
        credited = [[int(p["id"]) for p in side["players"]] for side in bands]
        sides = [
            _side(s["banner"], credited[n], last and state_of(last[0]), n, s["dead"], s["losses"])
            for n, s in enumerate(bands)
        ]
        outcome = game["winner"], game["fixture"], game["forfeit"]
        growth = game.get("aftermath", ""), [_key(side["banner"]) for side in bands]
        return Result(campaign, number, battle, *outcome, sides, credited, *growth)
