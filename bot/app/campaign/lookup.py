"""Finding a server's campaign, and who may run it."""

from collections.abc import Sequence
from typing import Annotated

from bot import limits
from bot.app.core.matching import matching
from bot.app.core.questions import Question
from bot.app.core.registry import Help
from bot.app.core.request import Request
from bot.names import clean_name, did_you_mean, fold, quoted
from bot.present.card import Button, Call, Choice
from bot.store.campaign import campaigns
from bot.store.campaign.campaigns import Campaign
from rules.errors import OverLimit, Refusal, Unreadable

NONE = "none"


async def suggest(request: Request, typed: str) -> Sequence[Choice]:
    return matching(
        (c.name for c in reversed(await campaigns.of(request.db, request.scope))), typed
    )


Name = Annotated[str | None, Help("The campaign; the running one if left out", suggest)]


def check_server(request: Request) -> None:
    if request.place.server is None:
        raise Refusal("A campaign needs a server. Battles and warbands work here too.")


async def of_server(request: Request) -> list[Campaign]:
    check_server(request)
    return await campaigns.of(request.db, request.scope)


async def by_id(request: Request, campaign_id: int | None) -> Campaign | None:
    known = await of_server(request) if campaign_id else []
    return next((campaign for campaign in known if campaign.id == campaign_id), None)


async def still_there(request: Request, campaign_id: int) -> Campaign:
    if campaign := await by_id(request, campaign_id):
        return campaign
    raise Refusal("This server no longer has that campaign.")


async def chosen(request: Request, name: str | None) -> Campaign:
    """The campaign named, else the running one, else the latest."""
    known = await of_server(request)
    if name is not None:
        return _named(name, known)
    if not known:
        raise Refusal("This server has no campaign. /campaign start begins one.")
    return _only_running(request, known) or known[-1]


async def for_new_battle(request: Request, name: str | None) -> Campaign | None:
    if (name is None and request.place.server is None) or fold(name or "") == NONE:
        return None
    known = await of_server(request)
    if name is None:
        # A league counts only its fixtures, and is returned just so that the battle can say so.
        leagues = [c for c in known if c.running and c.charter.league]
        none = Button("No campaign", request.call.but(campaign=NONE))
        found = _only_running(request, [c for c in known if not c.charter.league], none)
        return found or next(iter(leagues), None)
    return still_running(_named(name, known))


def still_running(campaign: Campaign) -> Campaign:
    if not campaign.running:
        raise Refusal(f"The campaign {campaign.name} has ended.")
    return campaign


def runs(request: Request, campaign: Campaign) -> bool:
    return request.manager or request.user.id == campaign.organiser


def organise(campaign: Campaign) -> Button:
    return Button("Organise", Call("organise", {"campaign": campaign.name}))


def organisers_only(campaign: Campaign) -> str:
    return f"That is for the organiser of {campaign.name}, or someone with Manage Server."


def check_organiser(request: Request, campaign: Campaign) -> None:
    if not runs(request, campaign):
        raise Refusal(organisers_only(campaign), "not-organiser")


def free_name(name: str, known: Sequence[Campaign], *, running: bool) -> str:
    """The name for a new campaign, if there is room for one."""
    name = clean_name(name, "A campaign's name")
    if fold(name) == NONE:
        raise Refusal("A battle opts out with campaign:none, so a campaign can't be called that.")
    if fold(name) in (fold(campaign.name) for campaign in known):
        raise Refusal(f"The name {quoted(name)} is taken. Choose another, with name.")
    if len(known) >= limits.CAMPAIGNS_A_SERVER:
        raise OverLimit(f"The limit is {limits.CAMPAIGNS_A_SERVER} campaigns on a server.")
    if running:
        check_room_to_run(known)
    return name


def check_room_to_run(known: Sequence[Campaign]) -> None:
    if sum(campaign.running for campaign in known) >= limits.RUNNING_CAMPAIGNS:
        raise OverLimit(
            f"The limit is {limits.RUNNING_CAMPAIGNS} running campaigns. End one first."
        )


def _named(name: str, known: Sequence[Campaign]) -> Campaign:
    for campaign in known:
        if fold(campaign.name) == fold(name):
            return campaign
    advice = did_you_mean(name, (campaign.name for campaign in known))
    raise Unreadable(f"This server has no campaign {quoted(name)}.{advice}")


def _only_running(request: Request, known: Sequence[Campaign], *more: Button) -> Campaign | None:
    running = [campaign for campaign in known if campaign.running]
    if len(running) > 1:
        buttons = [Button(c.name, request.call.but(campaign=c.name)) for c in running]
        raise Question("Several campaigns are running. Which one?", *buttons, *more)
    return running[0] if running else None
