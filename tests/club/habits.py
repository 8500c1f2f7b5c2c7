"""What the club's members try, fairly or not. Each habit gives moves that are made at once."""

from bot.present.card import Call
from tests.club import typist
from tests.club.club import Move
from tests.club.names import CHIEF, CREW, MATE, SWAB, fresh
from tests.club.world import teams

HABITS = {}
ROSTER = f"{CHIEF}: axe, armour, 3hp, hit +1; 2 archers; {MATE}: spear"
WARBANDS = (CREW,) * 6 + ("Pirates", "Freebooters")
ENDINGS = ("win", "win", "concede", "concede", "draw", "abandon")
FRIENDLIES = (
    {"mode": "remote", "game": "persia"},
    {"mode": "remote", "game": "deadwars", "field": "village", "scenario": "relic"},
    {"mode": "remote", "game": "deadwars", "scenario": "breakthrough"},
    {"computer": "easy", "scenario": "hold", "game": "deadwars"},
    {"computer": "normal", "game": "persia"},
    {"warband": "Heroes", "enemy": "Satrap"},
    {"warband": "Shamblers", "enemy": "Tombguard", "house": "starting-morale 6, naturals six"},
    {"computer": "normal", "mode": "table", "warband": CREW},
    {},
)


def habit(weight):
    def register(function):
        HABITS[function] = weight
        return function

    return register


def typing(person, channel, command, /, **options):
    return [Move(person, channel, Call(command, options))]


def pressing(person, offer):
    return [Move(person, offer.channel, offer.call, offer)] if person else []


def any_of(club, things):
    things = list(things)
    return club.random.choice(things) if things else None


def somewhere(club):
    return club.random.choice(club.channels)


def a_campaign(club, **wanted):
    running = (c for c in club.world.campaigns.values() if c.running)
    return any_of(club, (c for c in running if all(getattr(c, k) == v for k, v in wanted.items())))


def its_organiser(club, campaign):
    return any_of(club, filter(None, [*[club.person(campaign.organiser)] * 3, club.organiser]))


def a_battle(club, keep=lambda battle: True):
    """An open battle with one of its players, or now and then someone else."""
    battles = (b for b in club.world.battles.values() if club.reachable(b.channel) and keep(b))
    if battle := any_of(club, battles):
        seated = [club.person(user) for user in sorted(battle.players)]
        fair = seated and club.random.random() < 0.9
        return battle, club.random.choice(seated if fair else club.people)
    return None, None


def in_sight(club, offers):
    # Nobody erases the whole server, or the one member who can manage it.
    harmless = (
        o for o in offers if o.call.command != "privacy" or "confirmed" not in o.call.options
    )
    return [offer for offer in harmless if club.reachable(offer.channel)]


# Buttons


@habit(34)
def answer_a_new_card(club):
    messages = list(dict.fromkeys(o.message for o in club.offers[-30:] if o.meant_for))[-3:]
    message = any_of(club, [*messages, *messages[-1:] * 3])
    if not (offers := in_sight(club, (o for o in club.offers[-30:] if o.message == message))):
        return []
    offer = offers[0] if club.random.random() < 0.6 else any_of(club, offers)
    return pressing(club.person(any_of(club, offer.meant_for)), offer)


@habit(10)
def press_an_old_button(club):
    if not (offers := in_sight(club, club.offers[-club.random.choice([10, 40, 400]) :])):
        return []
    [offer] = club.random.choices(offers, [typist.weight(club, o.call.command) for o in offers])
    people = offer.meant_for if offer.private else [*offer.meant_for, any_of(club, club.people).id]
    return pressing(club.person(any_of(club, people)), offer)


@habit(6)
def try_something_new(club):
    untried = in_sight(club, (o for o in club.offers[-60:] if not club.worked[o.call.command]))
    offer = any_of(club, untried)
    return (
        pressing(club.person(any_of(club, [*offer.meant_for, *sorted(offer.behind)])), offer)
        if offer
        else []
    )


@habit(5)
def look_at_my_games(club):
    claim = any_of(club, club.world.claims.values())
    players = (
        [int(p["id"]) for s in claim["summary"]["sides"] for p in s["players"]] if claim else []
    )
    person = club.person(any_of(club, [*players, *players, club.organiser.id]))
    return typing(person or any_of(club, club.people), somewhere(club), "games")


# Campaigns


@habit(0.5)
def start_a_campaign(club):
    terms = club.random.choice(
        [{}, {"format": "swiss"}, {"format": "round-robin"}, {"format": "swiss", "rounds": 3}]
    )
    lasting = club.random.random() < 0.7
    terms |= {"recruits": club.random.choice([0, 3])} if terms and lasting else {}
    name, person = fresh(club), any_of(club, club.people[:7])
    if sum(campaign.running for campaign in club.world.campaigns.values()) > 3:
        return []
    return typing(person, somewhere(club), "campaign start", name=name, lasting=lasting, **terms)


@habit(2)
def look_after_a_warband(club):
    command, options = club.random.choice(
        [
            *[("warband recruit", {"text": f"{SWAB}: axe"})] * 3,
            *[("warband import", {"text": ROSTER})] * 2,
            ("warband import", {"text": f"{CHIEF}: axe; 3 archers"}),
            ("warband delete", {}),
        ]
    )
    return typing(any_of(club, club.people[:7]), somewhere(club), command, name=CREW, **options)


@habit(2)
def enter_or_leave_a_league(club):
    if not (league := a_campaign(club, league=True)):
        return []
    person, here = any_of(club, club.people[:7]), somewhere(club)
    if club.random.random() < 0.75:
        warband = any_of(club, WARBANDS)
        return typing(person, here, "campaign join", warband=warband, campaign=league.name)
    leaving = any_of(club, [person, its_organiser(club, league)])
    return typing(leaving, here, "campaign leave", player=person, campaign=league.name)


@habit(2)
def pair_a_round(club):
    if not (league := a_campaign(club, league=True)):
        return []
    busy = sum(fixture.campaign == league.id for fixture in club.world.unplayed) > 2
    command = "campaign fixtures" if busy else "campaign round"
    return typing(its_organiser(club, league), somewhere(club), command, campaign=league.name)


@habit(9)
def take_up_a_fixture(club):
    fixture = any_of(club, club.world.unplayed)
    if not (fixture and (person := club.person(any_of(club, fixture.players)))):
        return []
    mine, here = {"campaign": fixture.campaign, "round": fixture.round}, somewhere(club)
    if club.random.random() < 0.75:
        return typing(person, here, "play-fixture", remote=club.random.random() < 0.4, **mine)
    game = {"result": any_of(club, ["won", "drawn", "lost"]), "score": any_of(club, ["0 0", "1 2"])}
    return typing(person, here, "report-fixture", **mine, **game)


@habit(2)
def award_a_fixture(club):
    fought = {(battle.campaign, battle.fixture) for battle in club.world.at_stake}
    unplayed = club.world.unplayed
    fixture = any_of(club, [*unplayed, *[f for f in unplayed if f[:2] in fought] * 4])
    if not (fixture and (player := club.person(any_of(club, fixture.players)))):
        return []
    league = club.world.campaigns[fixture.campaign]
    result = any_of(club, ["wins", "loses", "both lose"])
    game = {"player": player, "result": result, "round": fixture.round, "campaign": league.name}
    return typing(its_organiser(club, league), somewhere(club), "campaign forfeit", **game)


@habit(2)
def report_a_game(club):
    if not (campaign := a_campaign(club, league=False)):
        return []
    first, second = club.random.sample(club.people[:7], 2)
    game = {
        "warband": any_of(club, WARBANDS),
        "enemy": any_of(club, WARBANDS),
        "opponent": second,
        "player": first,
        "result": any_of(club, ["won", "drawn", "lost"]),
        "kills": club.random.randrange(3),
        "losses": club.random.randrange(2),
    }
    reporter = any_of(club, [first, first, its_organiser(club, campaign)])
    return typing(reporter, somewhere(club), "campaign report", campaign=campaign.name, **game)


@habit(2)
def void_a_result(club):
    if not (result := any_of(club, list(club.world.results.values())[-8:])):
        return []
    campaign = club.world.campaigns[result.campaign]
    which = {"result": result.number, "campaign": campaign.name}
    return typing(its_organiser(club, campaign), somewhere(club), "campaign void", **which)


@habit(0.5)
def end_or_reopen_a_campaign(club):
    if not (campaign := any_of(club, club.world.campaigns.values())):
        return []
    organiser, here = its_organiser(club, campaign), somewhere(club)
    if not campaign.running:
        return typing(organiser, here, "reopen-campaign", campaign=campaign.id)
    return typing(organiser, here, "campaign end", campaign=campaign.name) * (
        club.random.random() < 0.3
    )


# Battles


@habit(5)
def challenge(club):
    first, second = club.random.sample(club.people[:7], 2)
    campaign = a_campaign(club, league=False)
    terms = {"warband": CREW, "enemy": any_of(club, WARBANDS), "opponent": second, "anyway": True}
    terms |= any_of(club, [{}, {}, {"mode": "remote"}, {"mode": "remote", "clock": 1}])
    if club.random.random() < 0.15:  # so that anyone may join
        terms = {"warband": CREW, "enemy": "Pirates", "mode": terms.get("mode", "table")}
    terms |= {"campaign": campaign.name if campaign else "none"}
    return typing(first, somewhere(club), "battle start", **terms)


@habit(1)
def start_a_friendly(club):
    terms = {**any_of(club, FRIENDLIES), "campaign": "none"}
    if "computer" not in terms and club.random.random() < 0.5:
        terms["opponent"] = any_of(club, club.players)
    return typing(any_of(club, club.players), somewhere(club), "battle start", **terms)


@habit(7)
def kill_a_figure(club):
    battle, person = a_battle(club, lambda b: not b.state.outcome and b.state.figures)
    if not battle:
        return []
    harm = {"state": "killed"} if battle.state.game == "deadwars" else {"health": 0}
    label = any_of(club, battle.state.figures).label
    return typing(person, battle.channel, "figure set", figure=label, **harm)


@habit(7)
def play_on(club):
    battle, person = a_battle(club, lambda b: b.state.waiting_on)
    if not battle:
        return []
    due = sorted(teams(battle)[any_of(club, battle.state.waiting_on)].players)
    person = club.person(any_of(club, due)) or person
    if battle.state.game == "deadwars" and club.random.random() < 0.3:
        return typing(person, battle.channel, "move", orders="all toward nearest")
    return typing(person, battle.channel, "next")


@habit(6)
def tap_at_a_table(club):
    """Two may press at once, as when each has a phone in hand."""
    battle, person = a_battle(club, lambda b: b.state.notepad and not b.state.outcome)
    if not battle:
        return []
    if not (offers := [o for o in club.offers[-200:] if o.channel == battle.channel][-12:]):
        return typing(person, battle.channel, "status")
    presses = (any_of(club, in_sight(club, offers)) for _ in range(any_of(club, [1, 1, 2])))
    return [move for offer in presses if offer for move in pressing(person, offer)]


@habit(4)
def undo(club):
    battle, person = a_battle(club, lambda b: b.state.outcome or b.deadline)
    return typing(person, battle.channel, "undo") if battle else []


@habit(7)
def end_a_battle(club):
    battle, person = a_battle(club)
    if not battle:
        return []
    side = {"side": any_of(club, battle.state.sides)} if club.random.random() < 0.3 else {}
    how = {} if battle.state.outcome else {"result": any_of(club, ENDINGS), **side}
    command, how = ("scene end", {}) if battle.state.scenario == "scene" else ("battle end", how)
    return typing(person, battle.channel, command, **how)


@habit(3)
def take_or_offer_a_seat(club):
    battle, player = a_battle(club, lambda b: not b.state.outcome and not b.fixture)
    if not battle:
        return []
    other = any_of(club, [club.bystander, *club.people])
    if club.random.random() < 0.3:
        return typing(player, battle.channel, "battle join", player=other)
    return typing(other, battle.channel, "battle join", side=any_of(club, battle.state.sides))


@habit(2)
def offer_to_be_an_ally(club):
    battle, _ = a_battle(club, lambda b: not b.state.outcome and b.revision < 4)
    if not battle:
        return []
    terms = {"side": any_of(club, battle.state.sides), "warband": any_of(club, WARBANDS)}
    return typing(any_of(club, club.people[:7]), battle.channel, "battle join", **terms)


@habit(4)
def use_the_clock(club):
    battle, person = a_battle(club, lambda b: b.deadline and not b.state.outcome)
    command = any_of(club, ["play-for-them", "play-for-them", "claim-win", "battle time"])
    return typing(person, battle.channel, command) if battle else []


@habit(0.3)
def delete_a_thread(club):
    if battle := any_of(club, (b for b in club.world.at_stake if b.channel in club.threads)):
        club.threads.remove(battle.channel)
        club.steps.append(f"Thread {battle.channel % 10**6} is deleted")
    return []


# Races that chance alone would seldom run


@habit(0.5)
def be_erased_in_mid_play(club):
    battle, person = a_battle(club, lambda b: not b.state.outcome)
    if not battle or person == club.organiser:
        return []
    others = [club.person(user) for user in sorted(battle.players - {person.id})]
    at_work = [
        *typing(any_of(club, others) or person, battle.channel, "battle end", result="concede"),
        *typing(person, battle.channel, "next"),
        *typing(person, somewhere(club), "warband import", name="Late", text=ROSTER),
    ]
    erasing = typing(person, somewhere(club), "privacy", erase="me", confirmed=True)
    return club.random.sample([*erasing, *club.random.sample(at_work, 2)], 3)


@habit(0.4)
def end_a_campaign_in_mid_play(club):
    battle, person = a_battle(club, lambda b: b.campaign and b.state.mode == "remote")
    if not battle:
        return []
    name = club.world.campaigns[battle.campaign].name
    last = Call("undo") if battle.state.outcome else Call("battle end", {"result": "concede"})
    ending = typing(club.organiser, somewhere(club), "campaign end", campaign=name, anyway=True)
    return [*ending, Move(person, battle.channel, last)]
