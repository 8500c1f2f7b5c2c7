"""A player's action and the computer's answer, in few enough lines for a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.present.battle import brief, report, story
from bot.present.battle.story import AnyNarrator, Played
from bot.present.card import Card
from rules.computer import Decision, Reason
from rules.games import State
from rules.skirmish import Fight
from rules.umpire import Remark

# After "The referee". The first is for a decision that names a figure, and the second if not.
_WHY = {
    Reason.DEPLOY: ("has deployed",) * 2,
    Reason.BEST_ODDS: ("picks {who}: the best odds", "takes the nearest targets"),
    Reason.FINISH_OFF: ("tries to finish off {who}", "goes for the hurt"),
    Reason.GANG_UP: ("gangs up on {who}", "gangs up"),
    Reason.CHARGE: ("goes for {who}", "attacks"),
    Reason.SILENCE: ("goes for {who}, a shooter", "goes for the shooters"),
    Reason.PRIZE: ("goes for {who}, to win the battle", "goes for the prize"),
    Reason.OBJECTIVE: ("sends {who} for the objective", "makes for the objective"),
    Reason.WITHDRAW: ("pulls {who} out of a bad melee", "pulls out of a bad melee"),
    Reason.TAKE_AIM: ("moves for a shot at {who}", "moves for a shot"),
    Reason.KEEP_AWAY: ("keeps its distance",) * 2,
    Reason.ADVANCE: ("advances",) * 2,
    Reason.HOLD: ("holds its ground",) * 2,
    Reason.PENALTY: ("moves the penalty of {who}", "moves a penalty"),
    Reason.STALEMATE: ("sees that nobody can be hurt",) * 2,
    Reason.DONE: ("ends its phase",) * 2,
}
_WHY_FIRE = {
    Reason.BEST_ODDS: "the best odds",
    Reason.FINISH_OFF: "already hurt",
    Reason.SILENCE: "a shooter",
    Reason.PRIZE: "to win the battle",
}
# What these do is never the point of a phase in which anything else is done.
_MINOR = (Reason.DONE, Reason.PENALTY)
_MANOEUVRES = ("move", "orders", "close")
_DID = {
    "shoot": "fires",
    "melee": "fights",
    "attack": "attacks",
    "orders": "gives orders",
    "deploy": "has deployed",
}


def card(narrator: AnyNarrator, acts: Sequence[Played], *, beside_a_map: bool) -> Card:
    """The outcome, then a line for each side's part in it."""
    state = acts[-1].state
    # Which of the computer's figures stayed put is no news to the player.
    events = [e for act in acts for e in act.events if not (act.decision and isinstance(e, Remark))]
    whole = report.of_events(narrator, events, state)
    lines = [line for part in _parts(acts) for line in _lines(narrator, part, beside_a_map)]
    title = narrator.phase(state) if whole.tone == "plain" else whole.title
    return replace(whole, title=title).brief(lines)


def _parts(acts: Sequence[Played]) -> Iterator[list[Played]]:
    """Each side's actions in a row, and of the computer's, each phase's."""
    began = [acts[0].state, *(act.state for act in acts)]
    keys = (began[n].phase_key if act.decision else act.action.kind for n, act in enumerate(acts))
    for _, part in groupby(zip(keys, acts, strict=True), key=lambda pair: pair[0]):
        yield [act for _, act in part]


def _heading(narrator: AnyNarrator, part: Sequence[Played]) -> str:
    first = part[0]
    if decisions := [act.decision for act in part if act.decision]:
        chief = min(decisions, key=lambda decision: decision.reason in _MINOR)
        return f"The referee {reason_for(chief, first.state)}"
    if did := _DID.get(first.action.kind):
        return f"{first.by} {did}"
    return story.headline(narrator, first.events, first.state)


def reason_for(decision: Decision[State], state: State) -> str:
    who = state.figure(decision.label).title if decision.label else None
    if decision.action.kind == "shoot":
        why = _WHY_FIRE.get(decision.reason)
        return f"fires at {who or 'the nearest'}{f' ({why})' if who and why else ''}"
    named, unnamed = _WHY[decision.reason]
    return named.format(who=who) if who else unnamed


def _lines(narrator: AnyNarrator, part: Sequence[Played], beside_a_map: bool) -> list[str]:
    state, events = part[-1].state, [event for act in part for event in act.events]
    heading, feats = _heading(narrator, part), brief.feats(events, state)
    if any(isinstance(event, Fight) for event in events):
        if part[-1].action.kind != "end phase":
            return [*brief.harm(narrator, events, state, heading), *feats]
        # Either side can be hurt in these, so they are not told as its doing.
        melees = brief.harm(narrator, events, state, "Melee")
        return [*([heading] if part[0].decision else []), *melees, *feats]
    if part[0].action.kind in (("deploy",) if part[0].decision else ("end phase", "pass")):
        return feats
    if beside_a_map:  # its arrows tell the moves
        return [heading, *feats]
    chosen = (act for act in part if act.decision and act.action.kind in _MANOEUVRES)
    done = brief.manoeuvres(narrator, [event for act in chosen for event in act.events], state)
    return [heading, *(f"↳ {line}" for line in done), *feats]
