"""A company, its ledger and its aftermaths in words."""

from collections.abc import Mapping, Sequence

from bot.present.card import Strong
from bot.present.english import counted, grouped, listed, signed, some_of
from bot.present.warband import recruit_line
from rules.growth import ledger as entries
from rules.growth.aftermath import FIND, FOUND, INCOME, MISHAP
from rules.growth.company import ADVANCES_AT, Company, Veteran
from rules.growth.ledger import Aftermath, Corrected, Deed, Entry, Founded, Ledger, Recruited
from rules.muster import Step

_FATES = {"dead": "dead", "rests": "misses a game", "recovers": "recovers"}
_TOLD: Mapping[str | None, str] = {
    "dead": "did not survive",
    "rests": "had to miss the next game",
    "recovers": "recovered",
}
# By the first of the income's dice.
_FINDS = (
    "a purse under a flagstone", "a grateful village", "a silver chalice",
    "an enemy's pay chest", "a wreck's cargo", "a tomb that nobody had robbed",
)  # fmt: skip
_MISHAPS = (
    "a thief in the night", "a mule lost at a ford", "spoiled stores",
    "a toll at the bridge", "false coin", "a surgeon's bill",
)  # fmt: skip
_RESULTS = {"won": "Beat", "drawn": "Drew with", "lost": "Lost to"}
VETERANS_SHOWN = 5


def step_words(step: Step) -> str:
    return f"{step[0].capitalize()} {signed(step[1])}"


def treasury_line(company: Company) -> str:
    purse = f"In debt by {-company.treasury:,}" if company.treasury < 0 else ""
    return f"{purse or f'Treasury {company.treasury:,}'} · cost {company.cost:,}"


def figure_lines(figure: Veteran) -> list[str]:
    to_come = next((needed for needed in ADVANCES_AT if needed > figure.experience), None)
    notes = [
        f"experience {figure.experience}{f' of {to_come}' if to_come else ''}",
        *([counted(figure.kills, "kill")] if figure.kills else []),
        *([f"injured: {_steps(figure.injuries)}"] if figure.injuries else []),
        *(["misses the next game"] if figure.rests else []),
    ]
    line = f"{recruit_line(figure.recruit)} · {figure.cost:,} pts"
    return [line, f"↳ {' · '.join(notes)}"] if figure.games or figure.experience else [line]


def career(figure: Veteran) -> str:
    deeds = [counted(figure.games, "game"), counted(figure.kills, "kill")]
    return ", ".join(
        [*deeds, *([counted(len(figure.advances), "advance")] if figure.advances else [])]
    )


def veterans(figures: Sequence[Veteran]) -> list[Veteran]:
    """The most experienced of the living."""
    seasoned = (one for one in figures if one.experience and not one.dead)
    return sorted(seasoned, key=lambda one: -one.experience)[:VETERANS_SHOWN]


def names_in(ledger: Ledger) -> dict[int, str]:
    """The latest name of everyone who has ever been in it."""
    names: dict[int, str] = {}
    for entry in ledger.entries:
        if isinstance(entry, Founded):
            names |= {number: one.name for number, one in enumerate(entry.recruits, 1)}
        elif isinstance(entry, Recruited | entries.Renamed):
            names[entry.figure] = entry.recruit.name if isinstance(entry, Recruited) else entry.name
    return names


def aftermath_lines(aftermath: Aftermath, names: Mapping[int, str]) -> list[str]:
    """Each die, and what came of it."""
    fates = ((f"{names[d.figure]} ({_thrown(d)})", _fate(d)) for d in aftermath.deeds if d.fate)
    taught = grouped((names[d.figure], d.experience) for d in aftermath.deeds if d.experience)
    gains = [f"{listed(who)} +{gain}" for gain, who in sorted(taught.items(), reverse=True)]
    return [
        *(
            Strong(f"☠ {listed(who)}: dead") if fate == "dead" else f"{listed(who)}: {fate}"
            for fate, who in grouped(fates).items()
        ),
        f"Experience: {'; '.join(gains) or 'none'}",
        *(_income_lines(aftermath) if aftermath.income else ()),
    ]


def aftermath_prose(aftermath: Aftermath, names: Mapping[int, str]) -> str:
    """The same for a story, without the dice."""

    def fate(deed: Deed) -> str:
        return (
            f"took a lasting injury ({_steps([deed.injury])})" if deed.injury else _TOLD[deed.fate]
        )

    fates = grouped((names[deed.figure], fate(deed)) for deed in aftermath.deeds if deed.fate)
    told = [f"{listed(who)} {what}." for what, who in fates.items()]
    if most := max((deed.experience for deed in aftermath.deeds), default=0):
        best = [names[deed.figure] for deed in aftermath.deeds if deed.experience == most]
        told.append(f"{some_of(best)} gained the most experience, with {most}.")
    if aftermath.income:
        first, _, fortune = aftermath.dice
        luck = {MISHAP: f", after {_MISHAPS[first - 1]}", FIND: f", helped by {_FINDS[first - 1]}"}
        told.append(f"The warband came away with {aftermath.income:,}{luck.get(fortune, '')}.")
    return " ".join(told) or "Nothing changed."


def entry_line(entry: Entry, names: Mapping[int, str]) -> str:
    who = names.get(getattr(entry, "figure", 0), "")
    match entry:
        case Founded(recruits, treasury):
            return f"Founded with {counted(len(recruits), 'figure')}, and {treasury:,} to spend"
        case Aftermath():
            return f"{_RESULTS[entry.result]} {entry.rival}: {signed(entry.income)}"
        case entries.Advanced(_, step):
            return f"{who} advances: {step_words(step)}"
        case Recruited(_, recruit, price):
            return f"Recruited {recruit_line(recruit)}, for {price:,}"
        case entries.Equipped(_, gear, price):
            return f"{who} now has {' '.join(gear) or 'a hand weapon'}, for {price:,}"
        case entries.Renamed(_, name):
            return f"A figure is renamed {name}"
        case entries.Moved(_, to):
            return f"{who} {'now leads' if to == 'lead' else 'is dismissed'}"
        case Corrected(what, _, amount):
            done = {
                "treasury": f"treasury {signed(amount)}",
                "experience": f"{who}, experience {signed(amount)}",
                "healed": f"{who} is alive and well",
                "dead": f"{who} is dead",
            }
            return f"Corrected by the organiser: {done[what]}"
        case entries.TakenBack():
            return "A game no longer counts"
    return "A game counts again"


def _steps(steps: Sequence[Step]) -> str:
    return ", ".join(step_words(step).lower() for step in steps)


def _thrown(deed: Deed) -> str:
    return f"🎲{deed.dice[0]}{f', {deed.dice[1]}' if deed.injury else ''}"


def _fate(deed: Deed) -> str:
    return f"injured, {_steps([deed.injury])}" if deed.injury else _FATES.get(deed.fate or "", "")


def _income_lines(aftermath: Aftermath) -> list[str]:
    first, second, fortune = aftermath.dice
    luck = {
        MISHAP: f"🎲{fortune}, a mishap: {_MISHAPS[first - 1]} takes half",
        FIND: f"🎲{fortune}, a find: {_FINDS[first - 1]}, +{FOUND}",
    }
    parts = [
        f"{INCOME[aftermath.result]} + 🎲{first} + 🎲{second}",
        luck.get(fortune, f"🎲{fortune}, no find"),
        *([f"underdog +{aftermath.underdog}"] if aftermath.underdog else []),
        *([f"prize +{aftermath.prize}"] if aftermath.prize else []),
    ]
    return [f"Income {aftermath.income:,}: {'; '.join(parts)}"]
