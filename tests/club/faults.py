"""Each fix, taken out again, to show that the club's check of it can fail."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

from bot.app.battle import clock, run
from bot.app.battle.seating.allies import Allies
from bot.app.battle.seating.campaign_table import CampaignTable
from bot.app.battle.seating.table import Table
from bot.app.campaign import casualties, claims, lookup, oversight, reports, standings
from bot.app.growth import aftermaths
from bot.app.league import settling, table
from bot.slash import fit
from bot.store.campaign import results
from bot.store.engine import tombstones
from bot.store.engine.database import Attempt, Change, Database
from rules.errors import Refusal
from rules.growth import company
from rules.table import melees
from tests.club.evening import hold

MOST_EVENINGS = 40


class Fault(NamedTuple):
    check: str
    # Each is an object, the name of one of its functions, and what takes its place.
    patches: list[tuple]

    @contextmanager
    def put_in(self):
        with ExitStack() as stack:
            for owner, name, value in self.patches:
                stack.enter_context(patch.object(owner, name, value))
            yield


def giving(value):
    return lambda *_, **__: value


def eventually(value):
    async def function(*_, **__):
        return value

    return function


def only_players(request, campaign, check=lookup.check_organiser):
    if request.call.command == "call-off-battle":
        raise Refusal("Finish that battle in its own channel.")
    check(request, campaign)


async def by_numbers_alone(*arguments, account=reports.account):
    return (await account(*arguments))._replace(candidates={})


def with_the_void(charter, played, by, standings=standings.standings):
    return standings(charter, [result._replace(void=False) for result in played], by)


def reopening_fixtures(*arguments, record=results.record):
    return [Change("DROP INDEX IF EXISTS one_result_a_fixture"), *record(*arguments)]


def wound_afresh(ticking, was, **_):
    return replace(was, deadline=max(ticking.deadline, was.deadline))


def from_another_secret(secret, *rest, dice=run.FairDice):
    return dice(secret[::-1], *rest)


def for_nothing(entry, paid_in=company.paid_in):
    return max(paid_in(entry), 0)


FAULTS = {
    "confirming a result": Fault("agreement", [(claims, "costs", giving([]))]),
    "consent to undo or abandon": Fault(
        "agreement", [(CampaignTable, "must_agree_to_drop", Table.must_agree_to_drop)]
    ),
    "consent to join": Fault("agreement", [(CampaignTable, "must_admit", Table.must_admit)]),
    "an organiser's opponent": Fault("agreement", [(oversight, "ask", giving(None))]),
    "one result a fixture": Fault(
        "fixtures",
        [(results, "record", reopening_fixtures), (results, "by_fixture", eventually({}))],
    ),
    "a walkover": Fault("fixtures", [(settling, "unable", eventually([]))]),
    "leaving out void results": Fault("table", [(table, "standings", with_the_void)]),
    "naming the dead": Fault("deaths", [(reports, "account", by_numbers_alone)]),
    "the deaths of a battle cut short": Fault(
        "deaths", [(settling, "unfinished", eventually(settling.Unfinished()))]
    ),
    "checking an undo for the dead": Fault(
        "the dead", [(casualties, "dead_among", eventually([]))]
    ),
    "taking back an aftermath": Fault(
        "ledger", [(aftermaths, "taking_back", eventually(([], [])))]
    ),
    "paying for a recruit": Fault("balance", [(company, "paid_in", for_nothing)]),
    "one battle at a time": Fault("two battles", [(casualties, "check_at_home", eventually(None))]),
    "repeating reads in the transaction": Fault("table", [(Attempt, "read", Database.read)]),
    "restoring the clock": Fault("clock", [(clock, "rewound", wound_afresh)]),
    "a claim's lapse": Fault("clock", [(clock, "came_back", lambda ticking, sides: ticking)]),
    "taking the fallen out of melees": Fault(
        "notepad", [(melees, "without", lambda battle, labels: battle)]
    ),
    "each ally's own concession": Fault(
        "allies", [(Allies, "_own_word", lambda self, request, finish: finish)]
    ),
    "tombstones": Fault("erasure", [(tombstones, "marks_in", giving(set()))]),
    "dice from the sealed secret": Fault("verify", [(run, "FairDice", from_another_secret)]),
    "calling off a battle from afar": Fault("ending", [(lookup, "check_organiser", only_players)]),
    "cutting labels": Fault("fit", [(fit, "label", lambda text, most: text)]),
    "counting an emoji twice": Fault("fit", [(fit, "length", len)]),
}


def first_failure(name):
    """The fault's own check, if it breaks, and after how many steps. Others may break first."""
    steps = 0
    with FAULTS[name].put_in():
        for seed in range(MOST_EVENINGS):
            evening = hold(str(seed))
            steps += len(evening.steps)
            if getattr(evening.failure, "check", None) == FAULTS[name].check:
                return FAULTS[name].check, steps
    return None, steps
