"""/privacy."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from bot.app.core.questions import Question
from bot.app.core.registry import Help, command
from bot.app.core.request import Request
from bot.present.card import Button, Call, Card, Section
from bot.store import copies, erasure, hidden, installs
from bot.store.buttons import KEPT_DAYS
from rules.errors import Refusal

_PERSON = (
    f"Your name becomes “{erasure.FORMER_PLAYER}” in battles and results, you leave any running "
    "battle or league, and your warbands, wars, fields and prepared scenes are deleted. "
    "Your opponents' records and the battle logs stay."
)
_WARNINGS = {
    "me": f"Erase you from this place? {_PERSON}",
    "me everywhere": f"Erase you from every server and DM? {_PERSON}",
    "server": "Erase every battle, warband, field, campaign and setting of this server, for "
    "everyone? /campaign export keeps a copy first.",
}
_BEYOND_REACH = (
    "Posted cards, the names of threads, exported files and the host's backups are not changed."
)
_LINGERING = (
    "The referee no longer uses it, but can't wipe its files while something else, such as a "
    "backup, is reading them. It will as soon as that ends. Erase again later to check."
)
_UNDER_WAY = (
    "Nobody can see or use it now, but there are too many battles to delete at once. The referee "
    "is deleting them, and carries on after a restart. Erase again in a few minutes to check."
)


@command("privacy", "What the referee stores, and how to erase it", private=True)
async def privacy(
    request: Request,
    erase: Annotated[
        Literal["me", "me everywhere", "server"] | None, Help("What to erase; you are asked first")
    ] = None,
    confirmed: bool = False,
) -> Card:
    if erase is None:
        return _what_is_stored(request, await _copied(request))
    if erase == "server" and request.place.server is None:
        raise Refusal("That needs a server. Here, erase:me erases your DM's data.")
    if erase == "server" and not request.manager:
        raise Refusal("Erasing this server's data needs the Manage Server permission.")
    if not confirmed:
        sure = Button("Erase for good", request.call.but(confirmed=True), "danger")
        raise Question(f"{_WARNINGS[erase]}\nThis can't be undone.", sure)
    if erase == "server":
        gone = await erasure.erase_server(request.db, request.scope)
    else:
        here = erasure.Here(request.scope, request.place.channel) if erase == "me" else None
        gone = await erasure.erase_person(request.db, request.user.id, here)
    copied = await _copied(request)
    if gone:
        return Card("Erased, except from a copy" if copied else "Erased", [*copied, _BEYOND_REACH])
    erased = request.scope if erase == "server" else request.user.id
    why = _UNDER_WAY if await hidden.remains(request.db, erased) else _LINGERING
    return Card("Removed, but still on the host's disk", [why, *copied, _BEYOND_REACH])


async def _copied(request: Request) -> list[str]:
    """A line about the copy that an upgrade left, for as long as there is one."""
    if (until := await copies.kept_until(request.db)) is None:
        return []
    day = datetime.fromtimestamp(until, UTC)
    due = f"on {day.day} {day:%B %Y}" if until > request.time else "as soon as it can"
    return [
        "When the referee was upgraded, it kept a copy of everything that it had stored by then. "
        f"Erasing doesn't change that copy. The referee deletes it {due}."
    ]


def _what_is_stored(request: Request, copied: list[str]) -> Card:
    offers = {"Erase me here": "me", "Erase me everywhere": "me everywhere"}
    if request.manager and request.place.server:
        offers["Erase this server"] = "server"
    return Card(
        "What the referee stores",
        [
            "It sees only the commands and buttons that you use, and any message that you give "
            "to Import as warband.",
            *copied,
        ],
        [
            Section(
                "Until it is erased",
                [
                    "Battles: the channel's id, each player's id and display name, and every "
                    "action with its dice, time and interaction id.",
                    "In a scene, also who is game master and whose each hero is.",
                    "The scenes that you have prepared as a game master, with your id.",
                    "Warbands and fields, with their owner's id and display name. "
                    "/warband export and /field export give you a copy.",
                    "Campaigns, with their organiser's id and their results. A result that waits "
                    "to be confirmed also has who entered it, and the channel's id.",
                    "Warbands that grow, in a campaign or a war: each one's ledger, with its "
                    "owner's id and display name.",
                    "Leagues: each entrant's id, display name and registered warband, the "
                    "fixtures, any field, and the id of each round's channel.",
                    "This server's settings and the gear words taught here.",
                    "Any challenge that waits for an answer.",
                    "A battle's terms, clock and standing orders, and its requests for consent.",
                    "The computer's level and actions, in a battle against it.",
                    "Your id, if you have turned reminders off.",
                    f"The id of a server that has added the referee. If it is removed, the "
                    f"server's data is erased after {installs.KEPT_DAYS} days with no use there.",
                ],
            ),
            Section(
                f"For {KEPT_DAYS} days",
                [
                    "What a button does, with your id, if it names someone or is too long to fit.",
                    "That includes the text of a roster or field that was refused or asked about.",
                    "A warband that you have open in the editor, with your id and its pasted text.",
                    "More games keeps who asked, the warbands' names and the tally.",
                ],
            ),
            Section(
                "After an erasure",
                ["A short number made from the id, which is too short to identify anyone."],
            ),
            Section("Never", ["Quick rolls, apart from such a button."]),
        ],
        buttons=[Button(label, Call("privacy", {"erase": what})) for label, what in offers.items()],
    )
