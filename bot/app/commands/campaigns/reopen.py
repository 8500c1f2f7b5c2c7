"""Reopening a campaign, with the battles that its end cut off. So ending it escapes none."""

from dataclasses import replace

from bot.app.campaign import casualties, claims, lookup, oversight, scoring
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.present.card import Card
from bot.present.english import some_of
from bot.store import battles
from bot.store.campaign import campaigns, results
from bot.store.campaign.campaigns import Campaign
from bot.store.campaign.claims import Claim
from bot.store.records import Battle, Member, ids
from rules.errors import Refusal


@command("reopen-campaign")
async def reopen(request: Request, campaign: int, seen: str = "") -> Card:
    reopening, db = await lookup.still_there(request, campaign), request.db
    lookup.check_organiser(request, reopening)
    if reopening.running:
        raise Refusal(f"The campaign {reopening.name} is already running.", "repeated")
    lookup.check_room_to_run(await lookup.of_server(request))
    cut_off = await campaigns.cut_off(db, campaign)
    found = [await battles.find(db, one, request.scope, at) for one, at in (cut_off or {}).items()]
    fought = [battle for battle in found if battle and not battle.practice]
    if asking := _ask_if_escaped(request, reopening, fought, seen):
        return asking

    fighting = await results.under_way(db, campaign)
    strays = [one for one in fighting if cut_off is not None and one.battle not in cut_off]
    resuming = [one for one in fighting if one not in strays]
    changes, notices = await scoring.resumed(request, reopening, resuming, None)
    decided = [claim for battle in fought if (claim := await _claim(request, reopening, battle))]
    await db.write(
        campaigns.set_running(campaign, running=True),
        *changes,
        *(results.unstake(one.battle) for one in strays),
        *(results.withdraw(claim.battle) for claim in decided if claim.battle),
        *map(claims.filed, decided),
    )
    told = oversight.told(request, *(claim.summary for claim in decided))
    card = Card(f"The campaign {reopening.name} is running again", ping=told, elsewhere=notices)
    return claims.with_list(card, decided)


def _ask_if_escaped(
    request: Request, campaign: Campaign, fought: list[Battle], seen: str
) -> Card | None:
    """Ask the opponents of an organiser whose own battle has been abandoned since the end."""
    user = request.user.id
    escaped = [battle for battle in fought if battle.sides_of(user) and _undecided(battle)]
    seated = [player for battle in escaped for player in battle.players if player.sides]
    others = [Member(p.user_id, p.name) for p in seated if p.user_id and p.user_id != user]
    titles = some_of([" v ".join(battle.state.sides) for battle in escaped])
    lines = [f"Reopen {campaign.name}, without {titles}, abandoned since it ended."]
    return oversight.ask(request, campaign, request.call, lines, others, ids(seated), seen)


def _undecided(battle: Battle) -> bool:
    """Whether it was abandoned, or closed when its channel was deleted."""
    outcome = battle.state.outcome
    return outcome.how == "abandoned" if outcome else battle.closed


async def _claim(request: Request, campaign: Campaign, battle: Battle) -> Claim | None:
    """The claim of a battle that was decided meanwhile, if its fixture is still open."""
    result = await results.of_battle(request.db, battle.id)
    if result is None or result.campaign:
        return None
    game = result.summary
    if game.fixture in await results.by_fixture(request.db, campaign.id):
        return None
    dead = casualties.fallen_in(campaign, game, battle.state)
    needs = tuple(claims.costs(game, dead))
    claim = claims.new(request, campaign, game, needs=needs, dead=dead, battle=battle.id)
    return replace(claim, id=f"{claim.id}.{battle.id}")
