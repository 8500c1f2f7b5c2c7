"""The kinds of battle. Each is one policy, which says who may do what and what they are offered."""

from bot.app.battle.seating.allies import with_allies
from bot.app.battle.seating.base import Seating
from bot.app.battle.seating.campaign_table import CampaignTable
from bot.app.battle.seating.duel import Duel
from bot.app.battle.seating.persia import Scene
from bot.app.battle.seating.remote import Remote
from bot.app.battle.seating.solo import Solo
from bot.app.battle.seating.solo_table import SoloTable
from bot.app.battle.seating.table import Table
from bot.store.records import Battle

# The most particular first.
KINDS = (Scene, Solo, SoloTable, Duel, Remote, CampaignTable, Table)


def seating_of(battle: Battle) -> Seating:
    """The battle's policy. It is derived afresh, since a change of seats can change the kind."""
    kind = next(kind for kind in KINDS if kind.fits(battle))
    return (with_allies(kind) if battle.state.alliance else kind)(battle)
