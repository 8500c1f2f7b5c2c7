"""Lines of a battle's log."""

from collections.abc import Sequence

from bot.present.story import Narrator, headline
from rules.games import Action, Event, Start, State, Undo


def entry_headline(
    narrator: Narrator, action: Action | Undo, events: Sequence[Event], state: State
) -> str:
    if isinstance(action, Undo):
        return f"Undid action {action.number}"
    if isinstance(action, Start):
        return f"Started {' v '.join(state.sides)}"
    return f"{action.kind.capitalize()}: {headline(narrator, events, state)}"
