"""How crowded a name is, in its book and on the pages round it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from sys import intern
from typing import NamedTuple

from ocrner.linking.clues import given_sound
from ocrner.linking.lexicon import key_of
from ocrner.linking.mentions import Mention
from ocrner.linking.spelling import sound_of

# Mentions are taken in runs. A run's company is this many more on either side, its window more yet.
_RUN, _COMPANY, _WINDOW = 10, 5, 50
_NOBODY: frozenset[str] = frozenset()


class Crowd(NamedTuple):
    """The names round a mention, each as a `label` that it shares with its variants.

    `echoes` is the serial of the last mention to share its given name or, lacking one, its surname.
    `namesakes` is how many people of the book are known to bear the whole name, and
    `near_namesakes` the same for the pages round it, where `same_given` and `same_surname`
    different names share either half.
    """

    label: str
    company: frozenset[str]
    echoes: int
    namesakes: int
    near_namesakes: int
    same_given: int
    same_surname: int


def crowds(mentions: Sequence[Mention]) -> Iterator[Crowd]:
    """One for each mention of a book."""
    labels = [_label(mention) for mention in mentions]
    whole = [label if label[0] != " " != label[-1] else "" for label in labels]
    in_book = _namesakes(mentions, labels)
    latest: dict[str, int] = {}
    for i, (mention, label) in enumerate(zip(mentions, labels, strict=True)):
        if i % _RUN == 0:
            company = frozenset(filter(None, whole[max(i - _COMPANY, 0) : i + _RUN + _COMPANY]))
        if i % _WINDOW == 0:
            window = slice(max(i - _WINDOW, 0), i + 2 * _WINDOW)
            near = _namesakes(mentions[window], labels[window])
            halves = [name.split(" ") for name in set(whole[window]) if name]
            by_given, by_surname = (Counter(name[half] for name in halves) for half in (0, 1))
        given, surname = label.split(" ")
        echoes = latest.get(given or " " + surname, -1)
        latest[given] = latest[" " + surname] = mention.serial
        # In an alphabetical list, neighbours are strangers.
        is_listed = mention.is_ditto or (mention.parts.inverted and not mention.in_capitals)
        yield Crowd(
            label, _NOBODY if is_listed else company, echoes, in_book.get(label, 1),
            near.get(label, 1), by_given[given], by_surname[surname],
        )  # fmt: skip


def _label(mention: Mention) -> str:
    parts = mention.parts
    given = given_sound(parts.given[0]) if parts.given else ""
    surname = parts.surname or (mention.inferred.surname if mention.inferred else "")
    return intern(f"{given} {sound_of(key_of(surname))}")


def _namesakes(mentions: Sequence[Mention], labels: Sequence[str]) -> dict[str, int]:
    """The fewest people who can bear each name: each is born once, and heads one entry."""
    born: Counter[str] = Counter()
    heads: Counter[str] = Counter()
    has_elder: dict[str, int] = defaultdict(int)
    for mention, label in zip(mentions, labels, strict=True):
        if mention.brood is not None:
            born[label] += 1
        elif mention.heads_entry:
            heads[label] += 1
        father = mention.father if mention.parents else None
        if mention.parts.suffix or (father and _label(father) == label):
            has_elder[label] = 2
    return {label: max(born[label], heads[label], has_elder[label], 1) for label in labels}
