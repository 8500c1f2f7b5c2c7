"""Parts of a fight that can't affect each other are worked out apart, so they don't multiply."""

from collections.abc import Iterable, Sequence


def linked(links: Iterable[Sequence[str]]) -> dict[str, frozenset[str]]:
    """Each label's group: all the labels that a chain of these links joins it to."""
    groups: dict[str, frozenset[str]] = {}
    for link in links:
        if not groups.get(link[0], frozenset()).issuperset(link):
            group = frozenset(link).union(*(groups.get(label, ()) for label in link))
            groups.update(dict.fromkeys(group, group))
    return groups
