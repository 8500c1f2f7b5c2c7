"""Short scripts that lead where chance seldom would. What they leave is then played with."""

from unittest.mock import patch

from bot.app.battle import computer
from bot.present.card import Call
from rules.errors import OverLimit
from tests.club import typist
from tests.club.club import Move
from tests.club.habits import ROSTER, a_campaign, pressing
from tests.club.names import CHIEF, CREW, GROWING, HOST, LEAGUE, MATE, OPEN, SWAB, fresh, longest

PIECES = []
FRIENDLY = {"campaign": "none", "anyway": True}


def piece(function):
    PIECES.append(function)
    return function


def new_thread(club):
    club.threads.append(next(club.ids))
    return club.threads[-1]


async def found(club):
    """Everyone has a warband. A player runs a lasting league, and someone an open campaign."""
    here, random = club.channels[0], club.random
    for person in club.people[:7]:
        await club.run(person, here, "warband import", name=CREW, text=ROSTER)
    await club.run(random.choice(club.people[:7]), here, "campaign start", name=OPEN, lasting=True)
    organiser, *others = random.sample(club.players, random.randint(4, 6))
    terms = {"format": random.choice(["swiss", "round-robin"]), "recruits": random.choice([0, 3])}
    await club.run(organiser, here, "campaign start", name=LEAGUE, lasting=True, **terms)
    for person in (organiser, *others):
        await club.press(person, "Join")
    await club.run(organiser, here, "campaign round")


@piece
async def accept_two_challenges_at_once(club):
    first, *others = club.random.sample(club.players, 3)
    campaign, accepts = a_campaign(club, league=False), []
    for other in others if campaign else ():
        terms = {"warband": CREW, "enemy": "Pirates", "campaign": campaign.name}
        card = await club.run(first, new_thread(club), "battle start", opponent=other, **terms)
        if card.pending:
            accepts += pressing(
                other, next(o for o in reversed(club.offers) if o.label == "Accept")
            )
    if accepts[1:]:
        club.model.reached["one warband's two challenges are accepted at once"] += 1
        await club.play(*accepts)


@piece
async def outwait(club):
    """One player misses two phases, and may then come back."""
    (late, prompt), here = club.random.sample(club.players, 2), new_thread(club)
    terms = {"mode": "remote", "warband": "Pirates", "opponent": prompt, "clock": 1}
    await club.run(late, here, "battle start", **terms, **FRIENDLY)
    await club.press(prompt, "Accept")
    await club.press(prompt, "Ready")
    returns = club.random.random() < 0.6
    for missed in range(4):
        await club.wait(7200)
        for command in ("play-for-them", "next"):
            await club.run(prompt, here, command)
        if returns and missed > 1:
            card = await club.run(late, here, "move", orders="P1 toward nearest")
            if card.tone != "refusal":
                break
    await club.run(prompt, here, "claim-win")
    for command in ("next", "undo"):
        await club.wait(1800)
        await club.run(late, here, command)


@piece
async def look_back(club):
    """A short battle is thrown away, and then looked at from every side."""
    person, here = club.random.choice(club.players), new_thread(club)
    await club.run(person, here, "battle start", computer="easy", game="deadwars")
    await club.run(person, here, "battle end", result="concede")
    for label in ("Story", "More", "Replay", "Step through", "Next"):
        await club.press(person, label)
    if club.model.reached["a moment is tried again"]:
        return  # a review is slow
    await club.run(person, here, "battle start", computer="easy", game="persia")
    for _ in range(4):
        await club.run(person, here, "next")
    await club.run(person, here, "battle end", result="concede")
    for label in ("Review", "Moment 1", "Try it from here"):
        await club.press(person, label)
    club.model.reached["a moment is tried again"] += 1


@piece
async def fight_as_allies(club):
    """Two against two, for a campaign. One may trust the other, and then they end it or not."""
    people, here = club.random.sample(club.players, 4), new_thread(club)
    terms = {"mode": club.random.choice(["remote", "remote", "table"]), "campaign": OPEN}
    await club.run(
        people[0],
        here,
        "battle start",
        opponent=people[1],
        warband="Pirates",
        enemy="Mummies",
        **terms,
    )
    await club.press(people[1], "Accept")
    await club.press(people[2], "Join as an ally")
    for ally, side, warband in zip(
        people[2:], ("Pirates", "Mummies"), (CREW, "Shamblers"), strict=True
    ):
        await club.run(ally, here, "battle join", side=side, warband=warband)
        for player in people[:2]:
            await club.press(player, "Allow")
    for offer in [o for o in club.offers[-8:] if o.call.command == "suit-the-size"]:
        await club.play(*pressing(people[0], offer))
        await club.press(people[1], "Allow")
    for command in ("next", "next", "move"):
        orders = {"orders": "all toward nearest"} if command == "move" else {}
        for player in people:
            await club.run(player, here, command, **orders)
    await club.press(people[3], "Allies", "Let my allies act for me")
    await club.run(people[0], here, "battle end", result="draw")
    await club.press(people[1], "Agree")
    for player in people[:: club.random.choice([2, 4])]:
        await club.run(player, here, "battle end", result="concede")


@piece
async def run_an_adventure(club):
    (master, hero), here = club.random.sample(club.players, 2), new_thread(club)
    await club.run(master, here, "run-adventure")
    await club.run(hero, here, "scene join", hero=f"{MATE} (heavy 99hp)")
    await club.press(master, "Allow", "Game master", "Reveal")
    await club.run(master, here, "reveal", wave=1)
    await club.run(master, here, "gear-form", who="P1")
    await club.run(master, here, "rearm", who="P1", gear="bow")
    await club.run(master, here, "scene-form")
    text = f"Scene: {fresh(club)}\nFoes: {CHIEF} (block 4 9hp)"
    await club.run(master, here, "keep-scenes", text=text)
    await club.press(master, "Save as a file")
    await club.run(master, here, "prepared")
    for offer in [o for o in club.offers[-6:] if o.call.command == "prepared"]:
        await club.play(*pressing(master, offer))
    await club.press(master, "Open it now")
    await club.run(master, here, "drop-scene")
    await club.press(master, "Delete it")
    await club.run(master, here, "offer-scene", to=hero)
    await club.press(hero, "Be game master")
    await club.run(hero, here, "scene end")


@piece
async def set_up_by_taps(club):
    staff, here = club.organiser, club.channels[0]
    for command in ("set-up-challenge", "set-up-campaign"):
        await club.run(staff, here, command)
    await club.run(staff, here, "organise", campaign=LEAGUE)
    picks = [o for o in club.offers[-14:] if o.call.command == "organise-pick"]
    for offer in club.random.sample(picks, min(len(picks), 1)):
        await club.play(*pressing(staff, offer))


@piece
async def outnumber(club):
    """A challenge is answered with a much dearer warband."""
    (first, second), here = club.random.sample(club.players, 2), new_thread(club)
    await club.run(second, here, "warband import", name=HOST, text="9 musketeers")
    terms = {"mode": "remote", "warband": "Freebooters", "opponent": second, "campaign": OPEN}
    await club.run(first, here, "battle start", **terms)
    await club.run(second, here, "battle join", warband=HOST)
    await club.press(first, "Withdraw")


@piece
async def wound_many(club):
    """Enough fighters are hurt at once for their penalties to share a menu."""
    person, here, name = club.players[0], new_thread(club), fresh(club)
    await club.run(
        person, here, "warband import", name=name, text=f"12x {SWAB} (axe 9hp)", game="persia"
    )
    await club.run(
        person, here, "battle start", mode="remote", warband=name, enemy=name, **FRIENDLY
    )
    await club.run(person, here, "attack-with-all")
    for offer in [o for o in club.offers[-10:] if o.call.command == "pick-penalty"][-1:]:
        await club.play(*pressing(person, offer))
    await club.run(person, here, "battle end", result="abandon")


@piece
async def gather(club):
    """A party is seated, and its game master may be erased."""
    (master, first, second), here = club.random.sample(club.players, 3), new_thread(club)
    await club.run(master, here, "scene start", enemy="Div, Sorcerer")
    await club.run(first, here, "scene join", hero="Rostam")
    await club.run(second, here, "hero-menu")
    for choice in ("P1 dodge", "P1 block"):
        await club.run(master, here, "trap", targets="Party")
        await club.run(first, here, "hero-penalty", choice=choice)
    for presser in (first, master) * 2:
        await club.run(master, here, "status" if presser == first else "scene panel")
        acts = [o for o in club.offers[-12:] if o.call.command in ("hero-act", "play-foes")]
        for offer in acts[-1:]:
            await club.play(*pressing(presser, offer))
    for _ in range(3):
        await club.run(master, here, "gm-do", do="pass")
        for state in [b.state for b in club.world.battles.values() if b.channel == here]:
            await club.run(master, here, "play-foes", turn=state.turn, phase=state.phase)
    await club.run(master, here, "scene panel")
    for offer in [o for o in club.offers[-12:] if o.call.command == "gm-tap"][-1:]:
        await club.play(*pressing(master, offer))
    await club.run(master, here, "monster-form")
    await club.run(second, here, "hero-form")
    command, options = club.random.choice([("scene next", {}), ("scene remove", {"hero": "P1"})])
    await club.run(master, here, command, **options)
    if club.random.random() < 0.3:
        await club.run(master, here, "privacy", erase="me", confirmed=True)
        await club.run(club.bystander, here, "take-scene")


@piece
async def interrupt_the_computer(club):
    """Continue is offered only after a fault."""
    person, here = club.players[1], new_thread(club)
    with patch.object(computer, "play", side_effect=OverLimit("The queue is full.")):
        await club.run(person, here, "battle start", computer="easy", game="deadwars")
        await club.run(person, here, "next")
    await club.press(person, "Continue")
    await club.run(person, here, "figure add", figures="Dracula")
    await club.run(person, here, "battle end", result="concede")
    await club.run(person, here, "play-rung", game="deadwars", rung=0)


@piece
async def move_house(club):
    """A campaign is imported where the house rules have changed."""
    staff, here = club.organiser, club.channels[0]
    if len(club.world.campaigns) < 6 and (campaign := a_campaign(club)):
        await club.run(staff, here, "settings houserule", name="starting-morale", value="10")
        await club.run(staff, here, "campaign export", campaign=campaign.name)
        await club.run(staff, here, "settings houserule", name="starting-morale", value="12")
        copy = {"file": typist.upload(*club.files[-1]), "name": fresh(club)}
        await club.play(Move(staff, here, Call("campaign import", copy)))
        await club.press(staff, "Use its house rules")
        await club.run(staff, here, "campaign end", campaign=copy["name"], anyway=True)
        await club.press(staff, "Reopen")
        if club.random.random() < 0.7:
            await club.run(staff, here, "campaign delete", campaign=copy["name"])
            await club.press(staff, "Delete")


@piece
async def undo_an_earlier_game(club):
    """A warband fights twice and loses a figure, and then its first game is undone."""
    (first, second), threads = club.random.sample(club.players, 2), []
    terms = {"warband": CREW, "enemy": "Pirates", "opponent": second, "campaign": OPEN}
    for dying in ([], ["C1"]):
        threads.append(here := new_thread(club))
        await club.run(first, here, "battle start", **terms)
        await club.run(second, here, "battle join")
        for label in dying:
            await club.run(first, here, "figure set", figure=label, state="killed")
        await club.run(first, here, "battle end", result="concede")
    club.model.reached["an earlier game is undone after a death"] += 1
    if (await club.run(first, threads[0], "undo")).pending:
        await club.press(second, "Allow")


@piece
async def odds_and_ends(club):
    """Commands that need just the right moment."""
    person, here = club.players[2], new_thread(club)
    await club.run(
        person, here, "field import", name=longest("Moor"), text=typist.GRIDS[-1].join("\n" * 25)
    )
    await club.run(person, here, "field delete", name=longest("Moor"))
    await club.press(person, "Delete")
    await club.run(person, here, "odds battle", warband="Heroes", enemy="Satrap")
    await club.press(person, "More games")
    await club.run(person, here, "odds shoot", shooters="bow", targets="shield")
    await club.run(person, here, "battle start", mode="remote", game="deadwars", **FRIENDLY)
    await club.run(person, here, "battle deploy", orders="P1 to A2")
    await club.run(person, here, "battle end", result="abandon")
    await club.run(person, here, "battle start", warband="Heroes", enemy="Satrap", **FRIENDLY)
    await club.run(person, here, "figure add", figures="Archer (bow)", side="Satrap")
    await club.run(person, here, "close", fighter="H1", target="Archer")
    await club.run(person, here, "trap", targets="H1", dice="12")
    await club.run(club.organiser, here, "settings game", game="deadwars")
    await club.run(club.organiser, here, "settings word", word="lasgun", means="musket")


_DETOURS = ("battle end", "details", "panel", "take-seat", "undo")
TABLES = (
    {"warband": CREW, "enemy": "Mummies", "scenario": "hold", "computer": "normal"},
    {"warband": "Heroes", "enemy": "Satrap", "computer": "normal"},
    {"warband": "Pirates", "enemy": CREW, "scenario": "relic"},
    {"warband": "Pirates", "enemy": "Mummies", "computer": "normal"},
    {"warband": CREW, "game": "deadwars"},
)


@piece
async def play_by_thumb(club):
    """A while at a table, mostly by the newest card, and first by whatever has yet to work."""
    person, here, random = club.random.choice(club.players), new_thread(club), club.random
    await club.run(
        person, here, "melee", attackers="sword", defenders="9hp", game="persia", dice="12"
    )
    await club.play(*pressing(person, club.offers[-3]))
    await club.run(person, here, "battle start", mode="table", **random.choice(TABLES), **FRIENDLY)
    await club.run(person, here, "melee", attackers="C1", defenders=f"2 swords, {SWAB} (axe)")
    for _ in range(45):
        newest = [offer for offer in club.offers if offer.message == club.offers[-1].message]
        newest = [o for o in newest if o.channel == here and o.call.command not in _DETOURS]
        if not newest:
            await club.run(person, here, "status")
            continue
        weights = [1 if club.worked[offer.call.command] else 8 for offer in newest]
        club.model.reached["a table's button is pressed"] += 1
        await club.play(*pressing(person, random.choices(newest, weights)[0]))


@piece
async def edit_a_warband(club):
    """Two drafts of one warband, or a new one and a doubtful list, tapped at random."""
    person, here, random = club.random.choice(club.players), club.channels[0], club.random
    await club.run(person, here, "warband import", name=CREW, text=f"{SWAB} (25)\nCook (12)")
    await club.press(person, "Edit")
    await club.run(person, here, "warband import", name=CREW, text=f"{SWAB} (25)\nCook (12)")
    await club.press(person, "These are counts")
    await club.run(person, here, "Import as warband", text=ROSTER)
    for command, label in (("help", "Build a warband"), *[("warband show", "Edit")] * 2):
        await club.run(person, here, command, **({"name": CREW} if label == "Edit" else {}))
        await club.press(person, label)
        for _ in range(8):
            newest = [offer for offer in club.offers if offer.message == club.offers[-1].message]
            club.model.reached["the editor is tapped"] += 1
            await club.play(*pressing(person, random.choice(newest)))
        await club.press(person, "Save")


@piece
async def obey_the_referee(club):
    person, here = club.random.choice(club.players), new_thread(club)
    for terms in (TABLES[1], TABLES[3]):
        await club.run(person, here, "battle start", mode="table", **terms, **FRIENDLY)
        for _ in range(6):
            card = await club.run(person, here, "next")
            await club.press(person, *{b.label for b in card.buttons} & {"Yes", "Carry them out"})
        await club.run(person, here, "melee", attackers="P7", defenders="M7", force=True)
        await club.run(person, here, "next")
        await club.run(person, here, "fight-melee", labels="P7 M7")
        await club.run(person, here, "battle end", result="abandon")
    await club.run(person, here, "battle start", warband="Pirates", **FRIENDLY)
    await club.run(person, here, "melee", attackers="P7", defenders="2 swords")
    await club.press(person, "Undo, for two figures")


async def _tap_at_random(club, person, taps, but=()):
    """Follow the newest card's buttons, and first those that have yet to work."""
    for _ in range(taps):
        newest = [offer for offer in club.offers if offer.message == club.offers[-1].message]
        if newest := [offer for offer in newest if offer.call.command not in but]:
            weights = [1 if club.worked[offer.call.command] else 20 for offer in newest]
            await club.play(*pressing(person, club.random.choices(newest, weights)[0]))


@piece
async def grow(club):
    """Games in a campaign whose warbands grow. Each is spent, and may then be taken back."""
    staff, random, here = club.organiser, club.random, club.channels[0]
    (first, second), terms = random.sample(club.players, 2), {"campaign": GROWING}
    league = {"format": "swiss"} if random.random() < 0.3 else {}
    await club.run(staff, here, "campaign start", name=GROWING, growth=True, budget=130, **league)
    for person in (first, second):
        await club.run(person, here, "campaign join", warband=CREW, **terms)
    for _ in range(3):
        await club.run(staff, here, "campaign round", **terms)
        sides, thread = {"warband": CREW, "enemy": CREW, "opponent": second}, new_thread(club)
        if random.random() < 0.5:
            await club.run(first, thread, "battle start", **sides, **terms)
            await club.press(second, "Accept")
            await club.run(first, thread, "figure set", figure="C2 R2 R3", state="killed")
            await club.run(first, thread, "battle end", result="win")
        else:
            picks = {"we_fell": "G2", "they_fell": "G1 G3", "we_killed": "G1 G4", "sent": True}
            await club.run(first, here, "campaign report", result="won", **sides, **picks, **terms)
            await club.press(first, "It was another game")
        await club.press(second, "Confirm", "Choose for me")
        await club.press(staff, "My warband", "Correct")
        await _tap_at_random(club, staff, 3)
        await club.press(first, "My warband")
        await _tap_at_random(club, first, 5)
        if random.random() < 0.3:
            await club.run(first, thread, "undo")
            await club.press(first, "Undo it")
            await club.press(second, "Allow")
    number = random.randint(1, 3)
    await club.run(staff, here, "campaign void", result=number, **terms)
    await club.press(staff, "Void it", *["Restore"] * random.randint(0, 1))


@piece
async def go_to_war(club):
    person, here = club.random.choice(club.players), new_thread(club)
    await club.run(person, here, "campaign start", name=CREW, format="solo")
    await _tap_at_random(club, person, 1)
    await club.press(person, "Give it up")
    for _ in range(club.random.choice([2, 6])):
        await club.run(person, here, "war")
        for offer in [o for o in club.offers[-7:] if o.call.command == "march"][:1]:
            if club.random.random() < 0.3:
                await club.run(person, here, "fight-sortie", **offer.call.options)
            await club.play(*pressing(person, offer))
        await club.run(person, here, "figure set", figure="C2", health=0)
        await club.run(
            person, here, "battle end", result=club.random.choice(["win", "win", "abandon"])
        )
        await club.press(person, "My warband")
        await _tap_at_random(club, person, 2, but=("war",))
        if club.random.random() < 0.2:
            await club.run(person, here, "undo")
            await club.press(person, "Undo it")
