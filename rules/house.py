"""House rules: named choices, each a field of a game's `House` whose default is the first value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, get_args


def house_rule(default: str, means: str) -> Any:
    """`means` says what the values other than the default do."""
    return field(default=default, metadata={"means": means})


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    values: tuple[str, ...]
    means: str


@dataclass(frozen=True, slots=True)
class HouseRules:
    @classmethod
    def offered(cls) -> list[HouseRule]:
        return [
            HouseRule(_public(rule.name), get_args(rule.type), rule.metadata["means"])
            for rule in fields(cls)
        ]

    @classmethod
    def chosen(cls, choices: Mapping[str, str]) -> Self:
        """This game's house rules from a server's choices, which cover both games."""
        names = (rule.name for rule in fields(cls))
        return cls(**{name: choices[_public(name)] for name in names if _public(name) in choices})

    def changed(self) -> dict[str, str]:
        return {
            _public(rule.name): value
            for rule in fields(self)
            if (value := getattr(self, rule.name)) != rule.default
        }


def _public(name: str) -> str:
    return name.replace("_", "-")
