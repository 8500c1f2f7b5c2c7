"""Checking an exported battle offline. docs/players/dice.md says what that proves."""

from collections.abc import Iterator, Sequence, Set
from pathlib import Path

from bot import limits
from bot.names import shorten, tidy
from bot.present.english import counted
from bot.store.log import Entry
from bot.store.transfer.exports import BATTLE_FORMAT, BattleExport
from rules.alliance import BANDS
from rules.dice import EnteredDice, Recorder
from rules.errors import OverLimit, Refusal, Unreadable
from rules.fair import FairDice, seal
from rules.games import RULES_VERSION, Start, State, Undo, apply, ruleset_of
from rules.skirmish import SIDES
from rules.table.older import with_notepad
from rules.table.unlisted import MOST_NAMED, MOST_NAMELESS

FAULTS_SHOWN = 20
LINE_LENGTH = 300
# A die is drawn from one byte.
MOST_SIDES = 256

UNPLAYABLE = "it can't be played from the position before it"
STILL_SECRET = (
    "Its dice can't be checked until the battle is closed, which reveals their secret. "
    "Close it with /battle end and export it again."
)


def verify_file(path: Path) -> tuple[bool, list[str]]:
    """Whether the export is sound, and the lines that say why."""
    from bot.store.transfer.export_reader import from_json  # the bot itself needs no msgspec

    try:
        export = from_json(BattleExport, read(path), BATTLE_FORMAT)
    except Refusal as refusal:
        return False, [printable(str(refusal))]
    faults = check(export)
    return not faults, [printable(line) for line in _report(export, faults)]


def check(export: BattleExport) -> list[str]:
    """Each fault of an export, in words."""
    log, secret = export.actions, export.secret
    faults = list(_numbering_faults(log))
    # Out of order, every later action would fail too and bury the one real fault.
    in_order = not faults
    if secret is not None and not (secret.isascii() and seal(secret) == export.seal):
        faults.append("The secret does not match the seal.")
        secret = None
    computers = {player.number for player in export.players if player.role == "computer"}
    for entry in log:
        fault = _dice_fault(entry, secret) or _player_fault(entry, export)
        if fault or (in_order and (fault := _result_fault(entry, log, computers))):
            faults.append(f"Action {entry.number}: {fault}.")
    if export.secret is None:
        faults.append(STILL_SECRET)
    elif log and log[-1].state.outcome is None:
        faults.append("The battle is closed, but its last action does not end it.")
    return faults


def _numbering_faults(log: Sequence[Entry]) -> Iterator[str]:
    if not log:
        yield "The log has no actions."
    for place, entry in enumerate(log, 1):
        if entry.number != place:
            yield f"Action {place} is missing or out of order: action {entry.number} is there."
            break
    # Only an automatic action shares the interaction of the one before it.
    ids = [
        entry.interaction_id
        for place, entry in enumerate(log)
        if not (place and entry.automatic and entry.interaction_id == log[place - 1].interaction_id)
    ]
    if len(set(ids)) < len(ids):
        yield "Two actions have the same interaction id."


def _dice_fault(entry: Entry, secret: str | None) -> str | None:
    if entry.entered and (entry.contested or entry.automatic):
        return "its dice are marked as entered, but only the referee could throw them"
    fair = None
    if secret is not None and not entry.entered:
        fair = FairDice(secret, entry.number, entry.interaction_id)
    for place, (sides, face) in enumerate(entry.dice, 1):
        if not 1 <= face <= sides <= MOST_SIDES:
            return f"die {place} is a d{sides} showing {face}, which the referee never throws"
        if fair and face != (due := fair.throw(sides, "the check")):
            return f"die {place} is recorded as {face}, but the secret gives {due}"
    return None


def _player_fault(entry: Entry, export: BattleExport) -> str | None:
    for number in (entry.player, entry.approved_by):
        if number is not None and not 1 <= number <= len(export.players):
            return f"there is no player {number}"
    solo = any(player.role == "computer" for player in export.players)
    if entry.entered and solo and entry.state.mode == "remote":
        return "its dice are marked as entered, but the battle was against the computer"
    return None


def _result_fault(entry: Entry, log: Sequence[Entry], computers: Set[int]) -> str | None:
    action = entry.action
    if isinstance(action, Start) != (entry.number == 1):
        return "the first action, and no other, must start the battle"
    if isinstance(action, Undo):
        return _undo_fault(entry, action, log, computers)
    if entry.live != entry.number:
        return f"it claims the result of action {entry.live}, but it is not an undo"
    if isinstance(action, Start) and action.resumed and not computers:
        return "only practice against the computer can begin at a given position"
    if entry.rules_version != RULES_VERSION:
        return None

    before = action.battle if isinstance(action, Start) else log[entry.number - 2].state
    if not (_playable(before) and ruleset_of(before).in_bounds((before, action))):
        return UNPLAYABLE
    dice = Recorder(EnteredDice(die.face for die in entry.dice))
    try:
        # A battle that was running at an upgrade has a notepad from its next action on.
        before = with_notepad(before) if entry.state.notepad else before
        state, events = apply(before, action, dice)
    except Refusal as refusal:
        return f"the rules refuse it: {str(refusal).rstrip('.')}"
    except Exception:
        # The rules trust their input, and a file can hold a position that play never reaches.
        return UNPLAYABLE
    for what, replayed, recorded in (
        ("dice", tuple(dice.thrown), entry.dice),
        ("events", tuple(events), entry.events),
        ("state", state, entry.state),
    ):
        if replayed != recorded:
            return f"replaying it does not give the recorded {what}"
    return None


def _playable(state: State) -> bool:
    """Whether a position is one in which the rules would find someone to act."""
    manned = not state.waiting_on or all(map(state.living, SIDES))
    unlisted = MOST_NAMED + MOST_NAMELESS if state.notepad else 0
    sized = len(state.figures) <= len(SIDES) * limits.FIGURES_A_SIDE + unlisted
    bands = {ally.band for ally in state.alliance.allies} if state.alliance else set()
    banded = bands <= {*BANDS} and all(f.ally in (0, *bands) for f in state.figures)
    return bool(manned) and banded and sized and state.phase >= 0 and state.active in SIDES


def _undo_fault(entry: Entry, undo: Undo, log: Sequence[Entry], computers: Set[int]) -> str | None:
    live = log[entry.number - 2].live
    first = 0 < live < entry.number and _first_of_run(log, live)
    # The computer's answer goes with what it answered, even if Continue came between.
    while first > 1 and log[first - 1].player in computers and 0 < log[first - 2].live < first:
        first = _first_of_run(log, log[first - 2].live)
    if undo.number != first or undo.number < 2:
        return f"action {undo.number} is not the one that could be undone"
    before = log[undo.number - 2]
    if (entry.state, entry.live) != (before.state, before.live):
        return f"the undo does not return to the position before action {undo.number}"
    return "an undo has no dice or events" if entry.dice or entry.events else None


def _first_of_run(log: Sequence[Entry], number: int) -> int:
    """An undo takes back an action together with the automatic ones that it set off."""
    while number > 1 and log[number - 2].interaction_id == log[number - 1].interaction_id:
        number -= 1
    return number


def _unchecked(log: Sequence[Entry]) -> Iterator[str]:
    """What a check has to take on trust, which is no fault."""
    for entry in log:
        if entry.entered and entry.dice:
            faces = " ".join(str(die.face) for die in entry.dice)
            yield f"Action {entry.number}: dice entered by a player are unchecked: {faces}."
    skipped: dict[int, list[str]] = {}
    for entry in log:
        if entry.rules_version != RULES_VERSION and not isinstance(entry.action, Undo):
            skipped.setdefault(entry.rules_version, []).append(str(entry.number))
    for version, numbers in skipped.items():
        age = "an older" if version < RULES_VERSION else "a newer"
        yield (
            f"Replay was skipped for {counted(len(numbers), 'action')} from {age} rules version "
            f"({version}; this release has {RULES_VERSION}): {', '.join(numbers)}."
        )


def _report(export: BattleExport, faults: list[str]) -> Iterator[str]:
    log, unchecked = export.actions, list(_unchecked(export.actions))
    if faults == [STILL_SECRET]:
        yield f"Not verified. {STILL_SECRET}"
    elif faults:
        yield f"Failed, with {counted(len(faults), 'fault')}."
        yield from faults[:FAULTS_SHOWN]
        if faults[FAULTS_SHOWN:]:
            yield f"… and {len(faults) - FAULTS_SHOWN} more."
        return
    else:
        verdict = "Verified in part" if unchecked else "Verified"
        thrown = sum(len(entry.dice) for entry in log if not entry.entered)
        played = [entry for entry in log if not isinstance(entry.action, Undo)]
        replayed = sum(entry.rules_version == RULES_VERSION for entry in played)
        yield f"{verdict}: {' v '.join(log[0].state.sides)}, {counted(len(log), 'action')}."
        yield "The secret matches the seal."
        if isinstance(start := log[0].action, Start) and start.resumed:
            yield f"It is practice that began at a given position, in turn {start.battle.turn}."
        yield f"Dice that come from the secret, undone ones included: {thrown}."
        yield f"Actions replayed to the recorded result: {replayed} of {len(played)}."
    yield from unchecked
    yield f"The battle's first card has the start of this seal: {export.seal}"


def read(path: Path) -> bytes:
    try:
        # Also keeps out pipes and devices, which might never end.
        if not path.is_file():
            raise Unreadable(f"There is no file {path}.")
        with path.open("rb") as file:
            data = file.read(limits.IMPORT_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{path.name} can't be read: {error.strerror}.") from error
    if len(data) > limits.IMPORT_BYTES:
        raise OverLimit(f"That file is over the limit of {limits.IMPORT_BYTES // 10**6} MB.")
    return data


def printable(line: str) -> str:
    """One short line with no control characters, since it may quote the file being checked."""
    return tidy(shorten(line, LINE_LENGTH))
