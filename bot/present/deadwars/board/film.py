"""A battle's frames on one steady view, as stills and as a GIF."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import wrap
from typing import cast

from PIL import Image, ImageDraw

from bot.present.deadwars.board.aims import Aims
from bot.present.deadwars.board.palette import indexed
from bot.present.deadwars.board.picture import draw_action, png
from bot.present.deadwars.board.tokens import token
from bot.present.deadwars.board.view import crop
from bot.present.drawing.lettering import drawable, font, shortened
from bot.present.drawing.sketch import INK, PAPER, SIDE_COLOURS, stamp
from bot.present.lookback.happenings import Frame
from rules.deadwars import events
from rules.deadwars.battle import DeadwarsBattle
from rules.deadwars.board.squares import Field
from rules.deadwars.fights.melee import Exchange
from rules.deadwars.fights.shooting import Volley
from rules.deadwars.scenarios import SCENARIOS
from rules.skirmish import SIDES

# Twice a phone's width, less its margins.
WIDTH = 720
_MARGIN, _LINE, _TYPE = 14, 38, 31
_CAPTION_LINES, _CAPTION_LETTERS = 2, 40
# In milliseconds.
_QUIET, _EVENTFUL, _LAST = 1100, 1900, 4000


class BoardFilm:
    def __init__(self, field: Field, frames: Sequence[Frame]) -> None:
        self._field, self._frames = field, frames
        self._battles = [cast(DeadwarsBattle, frame.state) for frame in frames]
        figures = (f for battle in self._battles for f in battle.figures if not f.escaped)
        squares = {f.square for f in figures if f.square} | {*self._battles[0].markers}
        moved = (e for frame in frames for e in frame.events if isinstance(e, events.Moved))
        self._shown = crop(squares | {at for e in moved for step in e.steps for at in step.path})
        self._scores = [SCENARIOS[battle.scenario].score(battle) for battle in self._battles]

    @classmethod
    def of(cls, frames: Sequence[Frame]) -> "BoardFilm | None":
        field = cast(DeadwarsBattle, frames[0].state).field
        return cls(field, frames) if field else None

    def still(self, place: int) -> bytes:
        return png(self._captioned(place))

    def map(self, place: int) -> bytes:
        return png(self._board(place))

    def animated(self, places: Sequence[int]) -> bytes:
        first, *rest = (indexed(self._captioned(place)) for place in places)
        pauses = [_EVENTFUL if self._fights(place) else _QUIET for place in places[:-1]]
        first.save(
            file := BytesIO(),
            "GIF",
            save_all=True,
            append_images=rest,
            duration=[*pauses, _LAST] if rest else _LAST,
            loop=0,
        )
        return file.getvalue()

    def side_by_side(self) -> bytes:
        """Wide close-ups go one above another, which leaves them twice as large on a phone."""
        boards = [self._board(place) for place in range(len(self._frames))]
        stacked = boards[0].height < 0.8 * WIDTH
        face = font(_TYPE if stacked else 2 * _TYPE, bold=True)
        top = round(1.6 * face.size)
        width, height = WIDTH + _MARGIN, top + boards[0].height + _MARGIN
        across, down = (1, len(boards)) if stacked else (len(boards), 1)
        picture = Image.new("RGB", (across * width, down * height), PAPER)
        for place, board in enumerate(boards):
            x, y = place % across * width, place // across * height
            middle = x + width / 2, y + top / 2
            ImageDraw.Draw(picture).text(middle, self._frames[place].heading, INK, face, "mm")
            picture.paste(board, (x, y + top))
        return png(picture)

    def _fights(self, place: int) -> list[Exchange | Volley]:
        return [e for e in self._frames[place].events if isinstance(e, Exchange | Volley)]

    def _board(self, place: int) -> Image.Image:
        battle, shots, killed = self._battles[place], [], []
        for fight in self._fights(place):
            figures = {f.label: f for f in (*fight.attackers, *fight.defenders) if f.square}
            for strike in fight.strikes:
                by, on = figures.get(strike.attacker), figures.get(strike.target or "")
                if by and on:
                    killed += [on] * (strike.result == "killed")
                    shots += [(by, on)] * isinstance(fight, Volley)
        moved = (e for e in self._frames[place].events if isinstance(e, events.Moved))
        moves = [step for event in moved for step in event.steps]
        board = draw_action(
            self._field, battle.figures, moves, shots, killed, Aims.of(battle), self._shown
        )
        return board.resize((WIDTH, board.height * WIDTH // board.width), Image.Resampling.BOX)

    def _captioned(self, place: int) -> Image.Image:
        frame, board = self._frames[place], self._board(place)
        top, room = (1 + _CAPTION_LINES) * _LINE + _MARGIN, WIDTH - 2 * _MARGIN
        picture = Image.new("RGB", (WIDTH, top + board.height + 2 * (_LINE + _MARGIN)), PAPER)
        picture.paste(board, (0, top))
        caption = wrap(drawable(frame.caption), _CAPTION_LETTERS, max_lines=_CAPTION_LINES)
        for row, line in enumerate([drawable(frame.heading), *caption]):
            face, at = font(_TYPE, bold=not row), (_MARGIN, _MARGIN / 2 + row * _LINE)
            ImageDraw.Draw(picture).text(at, shortened(line, face, room), INK, face)
        for side in SIDES:
            self._standing(
                picture, place, side, top + board.height + _MARGIN + (side + 0.5) * _LINE
            )
        return picture

    def _standing(self, picture: Image.Image, place: int, side: int, y: float) -> None:
        """A side's token, name, morale and any score, on one line."""
        battle, draw, face = self._battles[place], ImageDraw.Draw(picture), font(_TYPE, bold=True)
        letter = next((figure.label[0] for figure in battle.roster(side)), "")
        stamp(
            picture, token(letter, side, (), hurt=False, size=_LINE - 2), (_MARGIN + _LINE / 2, y)
        )
        score = f"score {self._scores[place][side]} · " * any(map(any, self._scores))
        numbers = f"{score}morale {(battle.morale or (0, 0))[side]}"
        draw.text((WIDTH - _MARGIN, y), numbers, INK, face, "rm")
        room = WIDTH - _LINE - 4 * _MARGIN - face.getlength(numbers)
        name = shortened(drawable(battle.sides[side]), face, room)
        draw.text((_LINE + 1.5 * _MARGIN, y), name, SIDE_COLOURS[side], face, "lm")
