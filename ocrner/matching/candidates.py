"""The pairs of records worth comparing: those with a like surname and the same initial."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from ocrner.linking.lexicon import root_of
from ocrner.linking.spelling import plain_spelling
from ocrner.matching.records import Record

Indexes = NDArray[np.intp]

_BATCH = 2000
_SHORT = 5


class Side(NamedTuple):
    """A file's records, a row for each surname that one bears. `owners` gives each row's record."""

    rows: list[Record]
    surnames: list[str]
    owners: Indexes

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Side":
        owned = [
            (owner, surname)
            for owner, record in enumerate(records)
            if record.given
            for surname in dict.fromkeys(record.surnames)
        ]
        owners = [owner for owner, _ in owned]
        return cls([records[i] for i in owners], [s for _, s in owned], np.array(owners, np.intp))


def candidate_pairs(left: Side, right: Side) -> Iterator[tuple[Indexes, Indexes]]:
    """Batches of rows of the left with rows of the right."""
    (left_names, left_bearers), (right_names, right_bearers) = _bearers(left), _bearers(right)
    alike = _alike(left_names, right_names)
    right_rows = _by_initial([root_of(row.given) for row in right.rows])
    for initial, rows in _by_initial([root_of(row.given) for row in left.rows]).items():
        if (others := right_rows.get(initial)) is not None:
            reachable = alike @ right_bearers[others].T
            for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
                ones, found = (left_bearers[batch] @ reachable).nonzero()
                yield batch[ones], others[found]


def _bearers(side: Side) -> tuple[list[str], csr_array]:
    """The distinct surnames, plainly spelt, and a matrix of which row bears which."""
    codes: dict[str, int] = {}
    columns = [codes.setdefault(plain_spelling(name), len(codes)) for name in side.surnames]
    return list(codes), csr_array((np.ones(len(columns), bool), (range(len(columns)), columns)))


def _by_initial(words: Sequence[str]) -> dict[str, Indexes]:
    groups = defaultdict(list)
    for index, word in enumerate(words):
        groups[word[:1]].append(index)
    return {initial: np.array(group) for initial, group in sorted(groups.items())}


def _alike(ones: list[str], others: list[str]) -> csr_array:
    """Which surnames start alike and are within two edits, or one if they are short."""
    rows, columns = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
    groups = _by_initial(others)
    for initial, group in _by_initial(ones).items():
        if (rivals := groups.get(initial)) is None:
            continue
        rival_names = [others[i] for i in rivals]
        for batch in np.split(group, range(_BATCH, len(group), _BATCH)):
            names = [ones[i] for i in batch]
            edits = cdist(names, rival_names, scorer=OSA.distance, score_cutoff=2, dtype=np.int8)
            allowed = np.array([1 + (len(name) >= _SHORT) for name in names])
            found = np.nonzero(edits <= allowed[:, None])
            rows.append(batch[found[0]])
            columns.append(rivals[found[1]])
    places = np.concatenate(rows), np.concatenate(columns)
    return csr_array((np.ones(len(places[0]), bool), places), shape=(len(ones), len(others)))
