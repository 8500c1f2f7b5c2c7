import pytest

from bot.slash import components
from rules.errors import Refusal
from tests.slash.thumb import menus
from tests.support import accepted, labels, refused, text

pytestmark = pytest.mark.slow  # most cards draw a map


async def challenge(club, **terms):
    terms.setdefault("warband", "Heroes" if terms.get("game") == "persia" else "Pirates")
    card = await club.ok(club.ann, "battle start", mode="remote", opponent=club.bob, **terms)
    assert card.content == f"<@{club.bob.id}>"
    return card


def waited_for(club, card):
    return club.ann if "Waiting for Ann" in text(card) else club.bob


@pytest.fixture
async def duel(club):
    """A Deadwars battle in its first phase: the card, who acts, and who waits."""
    card = await club.press(club.bob, await challenge(club), "Accept")
    await club.press(club.ann, card, "Ready")
    card = await club.press(club.bob, card, "Ready")
    active = waited_for(club, card)
    return card, active, club.bob if active is club.ann else club.ann


@pytest.mark.parametrize(
    "terms", [{"field": "ruins"}, {"game": "persia"}], ids=["deadwars", "persia"]
)
async def test_two_people_play_a_whole_battle_by_buttons_across_a_restart(club, terms):
    card = await club.press(club.bob, await challenge(club, **terms), "Accept")
    pinged = set()
    for taps in range(1, 1000):
        player = waited_for(club, card)
        pressed = next(label for label in labels(card) if label != "Orders")
        card = await club.press(player, card, pressed)
        if "Close battle" in labels(card):
            break
        other = waited_for(club, card)
        assert card.content in ("", f"<@{other.id}>")
        if other is not player and pressed != "Ready":
            assert card.content
            pinged.add(other.id)
        if taps == 5:
            await club.restart()
    print(f"{terms}: 1 command and {taps + 1} taps")
    assert taps > 5, "It ended before the restart."
    assert pinged == {club.ann.id, club.bob.id}
    assert "Best fighter" in text(card)
    assert (await club.ok(club.ann, "battle report")).embeds[0].image.url


async def test_only_the_challenged_accepts_with_a_warband_of_their_choice(club):
    card = await challenge(club, warband="Mummies")
    refused(await club.cat.click(card, label="Accept"), "someone else")
    await club.refused(club.cat, "battle join", "someone else")
    started = accepted(await club.bob.select(card, ["Mummies"]))
    assert started.embeds[0].title == "Mummies v Rival Mummies"
    assert started.attachments[0].description
    await club.refused(club.bob, "battle join", "You already play")


async def test_a_challenge_can_be_declined(club):
    await club.press(club.bob, await challenge(club), "Decline")
    await club.refused(club.bob, "battle join", "no battle")


async def test_both_sides_deploy_before_play(club):
    await club.press(club.bob, await challenge(club), "Accept")
    await club.refused(club.bob, "move", "That is for Ann", orders="P1 to A1")
    await club.ok(club.bob, "move", orders="M1 to A24")
    await club.ok(club.bob, "next")
    await club.refused(club.bob, "next", "You are ready")
    assert "Turn 1" in text(await club.ok(club.ann, "next"))


async def test_only_the_active_player_acts_and_never_with_their_own_dice(club, duel):
    card, active, waiting = duel
    refused(await waiting.click(card, label="End phase"), "That is for")
    refused(await club.cat.click(card, label="Fire all"), "Only this battle's players")
    await club.refused(
        active, "shoot", "throws all the dice", shooters="all", targets="nearest", dice="6"
    )


async def test_a_hand_over_pings_the_next_player(club, duel):
    _, active, waiting = duel
    await club.ok(active, "next")
    await club.ok(waiting, "next")
    assert not (await club.ok(active, "move", orders="all toward nearest")).content
    card = await club.ok(active, "next")
    assert card.content == f"<@{waiting.id}>"
    assert "Earlier" not in text(card), "The map's arrows tell the move."
    assert labels(card) == ["Orders", "Advance all", "End phase", "Advance, shooters hold", "Undo"]


async def test_undoing_dice_needs_consent_and_stays_in_the_log(club, duel):
    card, active, waiting = duel
    ask = await club.press(active, await club.press(active, card, "Fire all"), "Undo")
    assert ask.content == f"<@{waiting.id}>"
    for outsider in (active, club.cat):
        refused(await outsider.click(ask, label="Allow"), "can answer")
    await club.restart()
    assert "is undone" in text(await club.press(waiting, ask, "Allow"))
    log = text(await club.ok(club.cat, "battle log"))
    assert "· undone" in log
    assert "allowed by" in log


async def test_a_side_undoes_its_own_diceless_action_freely_but_not_the_others(club, duel):
    _, active, waiting = duel
    await club.ok(active, "next")
    assert "asks for consent" in text(await club.ok(waiting, "undo"))
    assert "is undone" in text(await club.ok(active, "undo"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("morale", {"side": "Pirates", "change": 3}),
        ("figure set", {"figure": "M1", "state": "killed"}),
        ("figure add", {"figures": "bow"}),
        ("shoot", {"shooters": "P1", "targets": "M1", "force": True}),
        ("battle end", {"result": "draw"}),
        ("battle end", {"result": "abandon"}),
    ],
)
async def test_corrections_wait_for_the_opponent_or_a_moderator(club, duel, command, options):
    before = text(await club.ok(club.cat, "status"))
    await club.press(club.bob, await club.ok(club.ann, command, **options), "Refuse")
    ask = await club.ok(club.ann, command, **options)
    assert text(await club.ok(club.cat, "status")) == before
    assert "Allowed by Mod" in text(await club.press(club.mod, ask, "Allow"))
    assert "allowed by Mod" in text(await club.ok(club.cat, "battle log"))


async def test_one_concedes_only_ones_own_side(club, duel):
    await club.refused(club.ann, "battle end", "That is for Bob", result="concede", side="Mummies")
    assert "Victory for Mummies" in text(await club.ok(club.ann, "battle end", result="concede"))


async def test_seats_are_shared_by_invitation_and_handed_over(club, duel):
    ask = await club.ok(club.cat, "battle join", side="Pirates")
    refused(await club.bob.click(ask, label="Allow"), "player of Pirates")
    assert "played by Ann and Cat" in text(await club.press(club.ann, ask, "Allow"))
    offer = await club.ok(club.bob, "battle join", player=club.dan)
    assert "Mummies: played by Bob" in text(await club.ok(club.bob, "status"))
    refused(await club.cat.click(offer, label="Take the seat"), "offered to Dan")
    assert "Mummies: played by Dan" in text(await club.press(club.dan, offer, "Take the seat"))
    await club.refused(club.bob, "next", "Only this battle's players")
    assert "practice game" in text(await club.ok(club.dan, "battle join", player=club.ann))
    offer = await club.ok(club.mod, "battle join", side="Mummies", player=club.bob)
    assert "Mummies: played by Bob" in text(await club.press(club.bob, offer, "Take the seat"))


async def test_a_seat_left_by_erasure_is_free_and_nobody_waits_for_it(club, duel):
    await club.press(
        club.bob, await club.refused(club.bob, "privacy", erase="me"), "Erase for good"
    )
    assert "asks for consent" not in text(
        await club.ok(club.ann, "morale", side="Pirates", change=1)
    )
    assert "Cat plays Mummies" in text(await club.ok(club.cat, "battle join"))


async def test_a_refused_request_cannot_then_be_allowed(club, duel):
    ask = await club.ok(club.ann, "battle end", result="win")
    allow = ask.components[0]["components"][0]["custom_id"]
    await club.press(club.bob, ask, "Refuse")
    with pytest.raises(Refusal, match="answered"):
        await components.pressed(club.bot._serving[0], {"custom_id": allow})


async def test_in_persia_hazards_need_consent_and_ones_own_penalty_does_not(club):
    await club.press(club.bob, await challenge(club, game="persia"), "Accept")
    card = None
    while card is None or not menus(card):
        card = await club.press(club.ann, await club.ok(club.bob, "trap", targets="H1"), "Allow")
    refused(await club.bob.select(card, ["H1 dodge"]), "Ann")
    assert "Block −1 → Dodge −1" in text(accepted(await club.ann.select(card, ["H1 dodge"])))
