"""/battle report, and its Replay, Story and More."""

from dataclasses import replace
from functools import partial

from bot.app.battle import current, replies
from bot.app.battle.seating import seating_of
from bot.app.commands import options
from bot.app.core.registry import command
from bot.app.core.request import Request
from bot.app.lookback import courses, stories
from bot.present.battle import story
from bot.present.card import Button, Call, Card, File, Moment
from bot.present.lookback import replay as replays
from bot.store.records import Battle
from rules.errors import Refusal


@command(
    "battle report", "Look back at a finished battle: its replay, story and review", heavy=True
)
async def report(request: Request, battle: options.BattleNumber = None) -> Card:
    shown = await current.shown(request, battle)
    if shown.state.outcome is None:
        raise Refusal("This battle is still running. /status shows where it stands.")
    seats = seating_of(shown).seats()
    title, footer = story.verdict(shown.state.outcome, shown.state), replies.footer(shown.state)
    card = await replies.ending(request, shown, Card(title, seats, footer=f"{footer} {shown.id}"))
    # It is asked for to see what the last card had no room for.
    sections = [replace(section, brief=None) for section in card.sections]
    files = [replace(file, spare=False) for file in card.files]
    return replace(card, ping=(), sections=sections, files=files)


@command("replay", heavy=True, repeatable=True)
async def replay(request: Request, battle: int) -> Card:
    shown = await _over(request, battle)
    narrator = seating_of(shown).game.narrator
    frames = replays.frames(narrator, await courses.of_battle(request, shown))
    if (film := narrator.film(frames)) is None:
        raise Refusal("Only a battle on a board has a replay. Story tells of any.")
    gif, kept = replays.animated(film, len(frames))
    title = f"Replay of {' v '.join(shown.state.sides)}"
    step = Call("replay-frame", {"battle": battle, "frame": 1})
    return Card(
        title,
        [f"It shows {kept} of {len(frames)} frames."] if kept < len(frames) else [],
        footer=f"Battle {battle}",
        buttons=[Button("Step through", step, "primary")],
        files=[File("replay.gif", partial(bytes, gif), f"{title}, phase by phase.")],
        data={"frames": len(frames)},
    )


@command("replay-frame", private=True, repeatable=True)
async def replay_frame(request: Request, battle: int, frame: int, turning: bool = False) -> Card:
    shown = await _over(request, battle)
    narrator = seating_of(shown).game.narrator
    frames = replays.frames(narrator, await courses.of_battle(request, shown))
    film, last, frame = narrator.film(frames), len(frames), min(max(frame, 1), len(frames))
    if film is None:
        raise Refusal("Only a battle on a board has a replay.")
    alt = f"{frames[frame - 1].heading}. {frames[frame - 1].caption}"
    # Going round keeps each button in its place under the thumb.
    steps = {"Next": frame % last + 1, "Back": (frame - 2) % last + 1}
    return Card(
        f"Frame {frame} of {last}",
        buttons=[
            Button(
                label,
                request.call.but(frame=to, turning=True),
                "primary" if label == "Next" else "secondary",
            )
            for label, to in steps.items()
        ],
        files=[File("frame.png", partial(bytes, film.still(frame - 1)), alt)],
        replaces=turning,
        data={"frame": frame, "frames": last, "caption": alt},
    )


@command("story", heavy=True, repeatable=True)
async def tell_story(request: Request, battle: int) -> Card:
    page, stem = await stories.of_battle(request, await _over(request, battle)), f"battle-{battle}"
    return Card(
        f"The story of {page.title}",
        [
            page.standfirst,
            "The page opens in any browser. The zip has it as Markdown, with its pictures.",
        ],
        footer=f"Battle {battle}",
        files=[File.of(f"{stem}.html", page.html()), File.of(f"{stem}.zip", page.zipped(stem))],
    )


@command("look-back", private=True, repeatable=True)
async def more(request: Request, battle: int) -> Card:
    shown = await current.shown(request, battle)
    named = {"Log": "battle log", "Luck": "luck", "Export": "battle export"}
    close = Button("Close battle", Call("battle end", at=Moment(battle, shown.revision)))
    return Card(
        f"Behind {' v '.join(shown.state.sides)}",
        ["Every action, each side's dice, and a file with which anyone can check them."],
        footer=f"Battle {battle}",
        buttons=[
            *(Button(label, Call(name, {"battle": battle})) for label, name in named.items()),
            *([] if shown.closed or shown.running else [close]),
        ],
    )


async def _over(request: Request, battle_id: int) -> Battle:
    battle = await current.shown(request, battle_id)
    if battle.running:
        raise Refusal("This battle is running again. /status shows where it stands.", "out-of-date")
    return battle
