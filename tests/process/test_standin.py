"""The stand-in refuses what Discord refuses. If it didn't, the other tests would prove little."""

import time

import pytest

from tests.process.standin import limits, payloads
from tests.process.standin.exchange import Exchange, Refused

HELLO = {"type": 4, "data": {"content": "Hello"}}


def sent(seconds_ago):
    exchange = Exchange(payloads.interaction(2, {}, payloads.in_server()), deadline=3)
    exchange.sent_at = time.perf_counter() - seconds_ago
    return exchange


def row(*ids):
    return {"components": [{"type": 2, "custom_id": custom_id, "label": "Go"} for custom_id in ids]}


def test_an_interaction_takes_one_callback_within_three_seconds():
    with pytest.raises(Refused, match="10062"):
        sent(3.1).respond(HELLO)
    exchange = sent(0)
    exchange.respond(HELLO)
    with pytest.raises(Refused, match="40060"):
        exchange.respond(HELLO)


@pytest.mark.parametrize(
    ("message", "saying"),
    [
        ({"embeds": [{"title": "x" * 257}]}, "title"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "6000"),
        ({"embeds": [{"fields": [{"name": "x", "value": " "}]}]}, "value"),
        ({"components": [row("x" * 101)]}, "custom id"),
        ({"components": [row("a"), row("a")]}, "repeated"),
        ({"components": [row(*"abcdef")]}, "a row"),
        ({"attachments": [{"size": 10 * 2**20 + 1}]}, "10 MiB"),
    ],
)
def test_a_message_past_a_limit_is_invalid(message, saying):
    with pytest.raises(limits.Invalid, match=saying):
        limits.check_message(message)


def test_too_many_choices_or_too_long_a_command_is_invalid():
    choice = {"name": "x" * 100, "value": "x" * 100}
    with pytest.raises(limits.Invalid, match="choices"):
        limits.check_choices([choice] * 26)
    option = {"name": "a", "description": "A", "choices": [choice] * 20}
    with pytest.raises(limits.Invalid, match="8000"):
        limits.check_commands([{"name": "b", "description": "B", "options": [option] * 2}], [0])
