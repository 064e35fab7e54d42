"""How well predicted identities match the labelled ones."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb
from operator import attrgetter
from typing import NamedTuple

from ocrner.metrics.counts import Counts, Rates


class Mention(NamedTuple):
    """A labelled name. Identities are labelled, and so compared, only within a `group`."""

    true: Hashable
    predicted: Hashable
    group: Hashable
    book: Hashable
    work: Hashable


def b_cubed(mentions: Sequence[Mention]) -> Rates:
    """The mean, over mentions, of how pure and how complete each one's cluster is."""
    agreeing = _sizes(mentions, "group", "true", "predicted")
    true, predicted = _sizes(mentions, "group", "true"), _sizes(mentions, "group", "predicted")
    precision = recall = 0.0
    for mention in mentions:
        shared = agreeing[mention.group, mention.true, mention.predicted]
        precision += shared / predicted[mention.group, mention.predicted]
        recall += shared / true[mention.group, mention.true]
    return Rates(100 * precision / len(mentions), 100 * recall / len(mentions))


def pairwise(mentions: Sequence[Mention], *sharing: str) -> Counts:
    """The linked pairs, among those that share a group and any further fields named."""
    sides = (("true", "predicted"), ("predicted",), ("true",))
    return Counts(*(_pairs(mentions, "group", *sharing, *side) for side in sides))


def across_books(mentions: Sequence[Mention]) -> Counts:
    every, within = pairwise(mentions), pairwise(mentions, "book")
    return Counts(
        every.right - within.right, every.found - within.found, every.wanted - within.wanted
    )


def strays(mentions: Sequence[Mention]) -> float:
    """The percentage of predicted pairs that share neither a group nor a work."""
    linked = _pairs(mentions, "predicted")
    related = _pairs(mentions, "predicted", "group") + _pairs(mentions, "predicted", "work")
    related -= _pairs(mentions, "predicted", "group", "work")
    return 100 * (linked - related) / max(linked, 1)


def _sizes(mentions: Sequence[Mention], *fields: str) -> Counter[Hashable]:
    return Counter(map(attrgetter(*fields), mentions))


def _pairs(mentions: Sequence[Mention], *fields: str) -> int:
    return sum(comb(size, 2) for size in _sizes(mentions, *fields).values())
