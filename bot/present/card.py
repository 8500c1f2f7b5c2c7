"""The one kind of reply. Discord paints it as an embed, and the terminal with Rich.

All text in a card is plain: each painter escapes it, so no player's words can format or ping.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from bot.present.english import day_and_time

Style = Literal["primary", "secondary", "danger"]


class Strong(str):
    """A line that is shown in bold."""

    __slots__ = ()


class Dated(str):
    """A line that ends in a time, which Discord shows in each reader's own zone."""

    label: str
    at: int

    @classmethod
    def of(cls, label: str, at: int) -> "Dated":
        line = cls(f"{label}: {day_and_time(at)}")
        line.label, line.at = label, at
        return line


class Moment(NamedTuple):
    """The battle that a button belongs to, and the revision at which it stops working, if any."""

    battle: int
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Call:
    """A command with its options: what is typed, or what a button does.

    `fills` names an option that a menu's choice or a form's text is added to.
    """

    command: str
    options: Mapping[str, object] = field(default_factory=dict)
    at: Moment | None = None
    fills: str = ""

    def but(self, **options: object) -> "Call":
        return Call(self.command, {**self.options, **options}, self.at)

    def filled(self, text: str) -> "Call":
        return self.but(**{self.fills: f"{self.options.get(self.fills, '')} {text}".strip()})

    def __str__(self) -> str:
        return " ".join([f"/{self.command}", *(f"{k}:{v}" for k, v in self.options.items())])


@dataclass(frozen=True, slots=True)
class Button:
    """A button. If its call `fills` an option, it opens a form for that option's text."""

    label: str
    call: Call
    style: Style = "secondary"
    # Above 0, it can be had another way. A crowded card leaves out those with the highest first.
    spare: int = field(default=0, compare=False)


class Link(NamedTuple):
    """A button that opens a web page."""

    label: str
    url: str


class Choice(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    choices: Sequence[Choice]
    call: Call
    # How many can be picked at once, and the values that already are. The call gets all the picks.
    most: int = 1
    picked: Collection[str] = ()
    # It offers the people who are here, in place of choices.
    people: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    prompt: str
    call: Call
    long: bool = False
    # What the form holds when it opens.
    text: str = ""


@dataclass(frozen=True, slots=True)
class File:
    """An attachment, which is a picture if it has `alt` text. `make` runs off the event loop."""

    name: str
    make: Callable[[], bytes]
    alt: str = ""
    # A picture that such a card can do without.
    spare: bool = False

    @classmethod
    def of(cls, name: str, data: bytes) -> "File":
        """A file that is already made."""
        return cls(name, partial(bytes, data))


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: Sequence[str]
    # For one that another part of the card adds to or stands in for, whatever its heading.
    key: Literal["", "phase", "health"] = ""
    # What is left of it on a card that would pass a phone's screen. A button leads to the rest.
    brief: Sequence[str] | None = field(default=None, compare=False)


class Notice(NamedTuple):
    """A card that the referee posts by itself, where it can."""

    channel: int
    card: "Card"


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    footer: str = ""
    tone: Literal["plain", "harm", "victory", "refusal"] = "plain"
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    # Of a refusal: why, as its key.
    refused: str = ""
    # For the terminal alone: the machine-readable result, and a board in fixed-width text.
    data: Mapping[str, object] = field(default_factory=dict)
    diagram: str = ""
    private: bool = False
    ping: Sequence[int] = ()
    # Takes the place of the card whose button was pressed.
    replaces: bool = False
    # Opens in place of the card, where the front end can.
    form: Form | None = None
    # It asks someone else, who may yet say no, so nothing has happened.
    pending: bool = False
    # It seats a second player, or offers a seat to one.
    seating: bool = False
    links: Sequence[Link] = ()
    # The card whose button was pressed turns into this one, and this card is posted as well.
    settles: "Card | None" = None
    # A private card that is posted after this one, so that it stays within reach.
    then: "Card | None" = None
    # It promises reminders, which the bot must be able to post by itself.
    reminds: bool = False
    # The thread that was opened for it. It is posted there, and the reply leads to it.
    thread: int | None = None
    # For those in other channels whom it affects.
    elsewhere: Sequence[Notice] = ()
    # The computer is to play next, so this card is posted only if its answer fails to come.
    # The answer retells the actions, and keeps just the lines, sections and buttons given here.
    unanswered: "Card | None" = None

    @property
    def text(self) -> str:
        parts = [self.title, *self.lines]
        for section in self.sections:
            parts += ["", section.heading, *section.lines]
        return "\n".join([*parts, "", self.footer]).strip()
