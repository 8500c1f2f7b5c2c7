"""What must hold after every commit, judged from the rows and from who has said yes.

To add a check, write a method, list it in `CHECKS`, count its situation with `self.reached`,
and add a fault to faults.py that breaks it.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from bot.present.card import Call
from tests.club import ledgers
from tests.club.world import World, teams

# These rewrite a campaign's records whole, for those who have the power to.
WHOLESALE = ("privacy", "campaign delete", "campaign import")


class Broken(AssertionError):
    """A check has failed."""

    def __init__(self, check, why):
        super().__init__(check, why)
        self.check = check


class Act(NamedTuple):
    """A request, with its author and everyone else who has said yes to it."""

    user: int
    call: Call
    agreeing: frozenset[int]


class Model:
    def __init__(self, disk, staff):
        self.disk, self.staff = disk, staff
        self.world = World(disk.raw)
        self.reached = Counter()
        # Who has said yes to each waiting result.
        self.backers = {}
        # Of each battle: each phase's deadline, who has acted, and who has since they last missed.
        self.deadlines, self.acted, self.back = (
            defaultdict(dict),
            defaultdict(set),
            defaultdict(set),
        )
        # The ledgers that have been added up.
        self.ledgers = set()
        # The ids and names that must be nowhere.
        self.erased = []
        # What the club has yet to ask the referee about.
        self.tables_to_check, self.closed = set(), []

    def committed(self, act):
        self.before, self.world = self.world, World(self.disk.raw, self.world)
        if act.call.options.get("answer") == "confirm":
            act = act._replace(agreeing=act.agreeing | self.backers[act.call.options["claim"]])
        for claim in self.world.claims.keys() - self.before.claims.keys():
            game = self.world.claims[claim]["summary"]
            sides = [*game["sides"], *game.get("allies", ())]
            players = {int(player["id"]) for side in sides for player in side["players"]}
            self.backers[claim] = frozenset({act.user} & players)
        if act.call.options.get("answer") == "confirm":
            self.backers[act.call.options["claim"]] = act.agreeing
        self.closed += self.before.battles.keys() - self.world.battles.keys()
        for check in CHECKS:
            check(self, act)
        self.disk.written.clear()

    def demand(self, holds, check, why):
        if not holds:
            raise Broken(check, why)

    def has_agreed(self, act, side, game):
        """Whether this side has said yes, or has gone, or someone neutral with power has."""
        campaign = self.world.campaigns.get(game.campaign)
        officials = {self.staff, campaign and campaign.organiser}
        neutral = officials.difference(*(side.players for side in game.sides))
        return not side.players or bool(act.agreeing & (side.players | neutral))

    def changed_battles(self):
        for id_, new in self.world.battles.items():
            if (old := self.before.battles.get(id_)) and old != new:
                yield old, new

    # Records

    def new_results(self, act):
        for key, result in self.world.results.items():
            old = self.before.results.get(key)
            if old is result or act.call.command in WHOLESALE:
                continue
            self.tables_to_check.add(result.campaign)
            battle = self.before.battles.get(result.battle)
            if not old and battle and not battle.state.outcome and battle.state.mode == "remote":
                self.reached["a remote result counts"] += 1
                continue
            if not old:
                kind = (
                    "table result" if result.battle else "forfeit" if result.forfeit else "report"
                )
                self.reached[f"a {kind} counts"] += 1
                for n, side in enumerate(result.sides):
                    agreed = side.side == result.winner or self.has_agreed(act, side, result)
                    agreed = agreed or n in conceded(battle)
                    self.demand(agreed, "agreement", f"side {n} never agreed to {result}")
            if self.world.campaigns[result.campaign].lasting:
                self._deaths(act, old, result)

    def _deaths(self, act, old, result):
        fights = (b for b in self.before.at_stake if b.campaign == result.campaign)
        cut_short = next((b for b in fights if b.fixture and b.fixture == result.fixture), None)
        cut_short = None if result.battle else cut_short
        waiting = {death[1] for claim in self.world.claims.values() for death in claim["at_table"]}
        for n, side in enumerate(result.sides):
            fallen = cut_short.sides[n].dead if cut_short and cut_short.sides[n].warband else set()
            seen = fallen if cut_short and cut_short.state.mode == "remote" else set()
            if fallen:
                self.reached["a battle with deaths is cut short"] += 1
                self.demand(seen <= side.dead, "deaths", f"the dead rose in {result}")
                self.demand(fallen <= side.dead | waiting, "deaths", f"nobody asked: {result}")
            if side.warband and side.dead - seen - (old.sides[n].dead if old else set()):
                self.reached["deaths away from a remote battle stand"] += 1
                self.demand(self.has_agreed(act, side, result), "agreement", f"deaths: {result}")
            if side.warband and side.losses and not result.battle:
                self.reached["a lasting report has losses"] += 1
                self.demand(len(side.dead) == side.losses, "deaths", f"unnamed in {result}")

    def lost_results(self, act):
        for key in self.before.results.keys() - self.world.results.keys():
            result = self.before.results[key]
            self.tables_to_check.add(result.campaign)
            unpaired = act.call.command == "pair-again" and result.forfeit
            if unpaired or act.call.command in WHOLESALE or self._withdraws(act, result.battle):
                continue
            self.reached["a result is undone or voided"] += 1
            for n, side in enumerate(teams(result)):
                had_points = n == result.winner or (result.winner is None and not result.forfeit)
                # A result outlasts its erased players, so that side can't be taken to agree.
                gone = side if side.players else side._replace(players={0})
                agreed = not had_points or self.has_agreed(act, gone, result)
                self.demand(agreed, "agreement", f"side {n} never gave up {result}")

    def ended_campaigns(self, act):
        ended = {c.id for c in self.before.campaigns.values() if not c.running}
        changed = {
            campaign for campaign, _ in self.before.results.keys() ^ self.world.results.keys()
        }
        by_organiser = act.call.command in (
            *WHOLESALE,
            "campaign void",
            "organise-pick",
            "countersign",
        )
        self.demand(by_organiser or not ended & changed, "table", "an ended campaign changed")

    def abandoned_battles(self, act):
        for battle in self.before.at_stake:
            gone = battle.id not in self.world.battles and act.call.command not in WHOLESALE
            if gone and battle.contested and not self._withdraws(act, battle.id):
                self.reached["a battle that would count is abandoned"] += 1
                agreed = all(self.has_agreed(act, side, battle) for side in teams(battle))
                self.demand(agreed, "agreement", f"battle {battle.id} was abandoned alone")

    def _withdraws(self, act, battle_id):
        """Whether this may be a challenger who has yet to act, leaving a remote battle."""
        battle = self.before.battles.get(battle_id)
        fresh = battle and act.user in battle.sides[0].players - self.acted[battle_id]
        closes = fresh and battle_id not in self.world.battles and battle.state.mode == "remote"
        return act.call.command == "withdraw" or closes

    def seats(self, act):
        for old, new in self.changed_battles():
            pairs = zip(teams(old), teams(new), strict=True)
            joined = any(was.players and now.players - was.players for was, now in pairs)
            if joined and old in self.before.at_stake and not old.practice:
                self.reached["someone joins an occupied side"] += 1
                agreed = all(self.has_agreed(act, side, old) for side in teams(old))
                self.demand(agreed, "agreement", f"battle {old.id} was joined uninvited")

    def allies(self, act):
        """Remotely, nobody concedes for an ally, or moves their figures unasked."""
        for old, new in self.changed_battles():
            was, now = old.state, new.state
            if (
                not was.alliance
                or was.mode != "remote"
                or new.undone
                or act.user not in old.players
            ):
                continue
            away = {*was.alliance.yielded, *was.alliance.trusting}
            bands = dict(zip(was.bands, old.sides, strict=True))
            absent = {
                b for b, side in bands.items() if side.players and not side.players & act.agreeing
            }
            if not was.outcome and now.outcome and now.outcome.how == "concession":
                self.reached["a side with allies concedes"] += 1
                unasked = {b for b in absent if b % 2 != now.outcome.winner} - {
                    *was.alliance.yielded
                }
                self.demand(not unasked, "allies", f"battle {new.id} was conceded for {unasked}")
            if act.call.command in ("move", "plan-confirm") and was.game == "deadwars":
                self.reached["an ally moves"] += 1
                moved = {
                    a.band
                    for a, b in zip(was.figures, now.figures, strict=True)
                    if a.square != b.square
                }
                self.demand(
                    not moved & absent - away, "allies", f"another's figures moved in {new.id}"
                )

    def fixtures(self, act):
        counted = Counter((r.campaign, r.fixture) for r in self.world.results.values() if r.fixture)
        paired = {(fixture.campaign, fixture.number) for fixture in self.world.fixtures}
        self.demand(max(counted.values(), default=1) == 1, "fixtures", "one counts twice")
        self.demand(counted.keys() <= paired, "fixtures", "a result is of no fixture")
        if self.world.fixtures != self.before.fixtures:
            self.tables_to_check |= {fixture.campaign for fixture in self.world.fixtures[-1:]}

    def table(self, campaign):
        """Each row's games and points by player, in order."""
        (win, draw, loss), rows = self.world.campaigns[campaign].points, defaultdict(list)
        for result in (r for r in self.world.results.values() if r.campaign == campaign):
            paired = (f for f in self.world.fixtures if f[:2] == (campaign, result.fixture))
            entrants = [[player] for fixture in paired for player in fixture.players]
            for n, players in enumerate(entrants or result.credited):
                drawn = result.winner is None and not result.forfeit
                for player in players:
                    rows[player].append(
                        win if result.sides[n].side == result.winner else draw if drawn else loss
                    )
        for fixture in self.world.fixtures:
            if fixture.campaign == campaign and not fixture.players[1:]:
                rows[fixture.players[0]].append(win)
        return sorted((len(points), sum(points)) for points in rows.values())

    # Lasting casualties

    def the_dead(self, act):
        graves = defaultdict(set)
        for result in self.world.results.values():
            for side in result.sides:
                graves[result.campaign, side.warband] |= side.dead
        away, earlier = {}, {battle.id for battle in self.before.at_stake}
        for battle in self.world.at_stake:
            for side in battle.sides if self.world.campaigns[battle.campaign].lasting else ():
                if not side.warband:
                    continue
                dead = graves[battle.campaign, side.warband]
                if battle.id not in earlier:
                    self.reached["a lasting warband takes the field"] += 1
                    self.reached["it has dead to leave behind"] += bool(dead)
                self.demand(not dead & {*side.figures}, "the dead", f"fight in battle {battle.id}")
                for figure in side.figures:
                    other = away.setdefault((battle.campaign, side.warband, figure), battle.id)
                    self.demand(other == battle.id, "two battles", f"{other} and {battle.id}")

    # Tables

    def notepads(self, act):
        for old, new in self.changed_battles():
            state, labels = new.state, [figure.label for figure in new.state.figures]
            self.demand(len({*labels}) == len(labels), "notepad", f"labels repeat in {new.id}")
            named = {figure.label for figure in old.state.by_name()}
            self.demand(new.undone or named <= {*labels}, "notepad", f"{new.id} forgot a figure")
            fighting = [label for melee in state.notes.melees for label in melee.labels]
            self.demand(len({*fighting}) == len(fighting), "notepad", f"two melees in {new.id}")
            for melee in state.notes.melees:
                self.reached["a melee is kept"] += 1
                ends = [[*map(state.figure, end)] for end in (melee.attackers, melee.defenders)]
                sides = sorted(side for end in ends for side in {f.side for f in end})
                sound = sides == [0, 1] and not any(f.out for end in ends for f in end)
                self.demand(sound, "notepad", f"{melee} in battle {new.id}")

    # Clocks

    def clocks(self, act):
        for id_, battle in self.world.battles.items():
            if battle.deadline and id_ not in self.before.battles:
                self.deadlines[id_][battle.state.phase_key] = battle.deadline
        for old, new in self.changed_battles():
            moved, phase = new.revision > old.revision, new.state.phase_key
            self._attendance(act, old, new)
            if not new.deadline or new.state.outcome:
                continue
            held = self.deadlines[new.id]
            onward = moved and not new.undone and phase != old.state.phase_key
            if moved and new.undone and phase != old.state.phase_key:
                self.reached["an undo goes back a phase on the clock"] += 1
            if not onward and new.contested and new.deadline > held.get(phase, new.deadline):
                self.reached["a deadline moves later"] += 1
                late = [teams(new)[side].players for side in new.state.waiting_on]
                granted = all(act.agreeing - players for players in late)
                self.demand(granted, "clock", f"battle {new.id} gained time")
            held[phase] = new.deadline

    def _attendance(self, act, old, new):
        if new.revision == old.revision:
            return
        if act.call.command == "allow":
            self.acted[new.id] |= act.agreeing - {act.user}
        else:
            self.acted[new.id].add(act.user)
        own = {n for n, side in enumerate(teams(new)) if act.user in side.players}
        back = self.back[new.id]
        if act.call.command == "claim-win":
            self.reached["a win is claimed"] += 1
            self.demand(not back - own, "clock", f"a claim against someone who came back: {new.id}")
        if new.undone or act.call.command == "play-for-them":
            back.clear()
        elif act.call.command != "allow":
            back |= own

    # Erasure

    def erasure(self, act):
        erasing = act.call.command == "privacy"
        written = str(self.disk.written) if self.erased else ""
        if erasing or any(mark in written for mark in self.erased):
            tables = self.disk.raw.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for (table,) in tables.fetchall():
                rows = str(self.disk.raw.execute(f"SELECT * FROM {table}").fetchall())
                left = [mark for mark in self.erased if mark in rows]
                self.demand(not left, "erasure", f"{left} in {table}")


def conceded(battle):
    """The places, among a battle's warbands, of allies who have already conceded."""
    yielded = battle.state.alliance.yielded if battle and battle.state.alliance else ()
    return [list(battle.state.bands).index(band) for band in yielded]


CHECKS = (
    Model.new_results,
    Model.lost_results,
    Model.ended_campaigns,
    Model.abandoned_battles,
    Model.seats,
    Model.allies,
    Model.fixtures,
    Model.the_dead,
    ledgers.check,
    Model.notepads,
    Model.clocks,
    Model.erasure,
)
