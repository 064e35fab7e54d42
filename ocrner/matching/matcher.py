"""Two lists of people -> the pairs that are one person."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from ocrner.errors import OcrnerError
from ocrner.export.tables import to_csv
from ocrner.files import AnyPath, replacing
from ocrner.linking.lexicon import given_share, sex_of, surname_share
from ocrner.linking.spelling import given_likeness, surname_likeness
from ocrner.matching.belief import probabilities, weight
from ocrner.matching.candidates import Indexes, Side, candidate_pairs
from ocrner.matching.fields import Comparison, Field, Values, Words, Years
from ocrner.matching.records import Record
from ocrner.matching.sources import read_records

T = TypeVar("T")

THRESHOLD = 0.5
# A pair that years, place and sex speak against by this many log-odds is dropped unread.
_HOPELESS = -2.5
# By degree of likeness, from different to the same.
_SURNAME_RATES = 0.02, 0.05, 0.001, 0.001, 0.13, 0.8
_GIVEN_RATES = 0.01, 0.01, 0.04, 0.04, 0.1, 0.8
_RELATIVE_RATES = 0.1, 0.01, 0.02, 0.04, 0.1, 0.73


class Match(NamedTuple):
    left_id: str
    right_id: str
    probability: float


def match(
    left: AnyPath, right: AnyPath, output: AnyPath | None = None, *, threshold: float = THRESHOLD
) -> list[Match]:
    """Match two CSV files, GEDCOM trees or libraries, and write the pairs to `output` as CSV."""
    if output is not None and Path(output).resolve() in (
        Path(left).resolve(),
        Path(right).resolve(),
    ):
        raise OcrnerError(f"{output} is one of the inputs; choose another file for the pairs")
    matches = match_records(read_records(Path(left)), read_records(Path(right)), threshold)
    if output is not None:
        with replacing(Path(output)) as file:
            file.write(to_csv(Match._fields, matches).encode())
    return matches


def match_records(
    left: Sequence[Record], right: Sequence[Record], threshold: float = THRESHOLD
) -> list[Match]:
    """The pairs likelier than `threshold`, likeliest first, each record in one at most."""
    if not 0 <= threshold <= 1:
        raise OcrnerError(f"the threshold {threshold} is no probability; give one from 0 to 1")
    left, right = (sorted(records, key=attrgetter("id")) for records in (left, right))
    sides = Side.of(left), Side.of(right)
    if not (sides[0].rows and sides[1].rows):
        return []
    facts, names = _fact_fields(*sides), _name_fields(*sides)
    rows = _hopeful_pairs(*sides, facts)
    if not len(rows[0]):
        return []
    comparisons = [field.compare(*rows) for field in (*facts, *names)]
    expected = [field.expected for field in (*facts, *names)]
    ones, others = sides[0].owners[rows[0]], sides[1].owners[rows[1]]
    # A woman may meet her match under two surnames: the better counts.
    by_merit = np.argsort(-sum(map(weight, comparisons, expected)), kind="stable")
    kept = by_merit[np.unique((ones * len(right) + others)[by_merit], return_index=True)[1]]
    ones, others = ones[kept], others[kept]
    comparisons = [Comparison(levels[kept], chances[kept]) for levels, chances in comparisons]
    belief = probabilities(ones, others, comparisons, expected, (len(left), len(right)))
    matches: dict[int, Match] = {}
    taken = set()
    for pair in np.argsort(-belief, kind="stable")[: np.count_nonzero(belief > threshold)]:
        one, other = ones[pair], others[pair]
        if one not in matches and other not in taken:
            matches[one] = Match(left[one].id, right[other].id, round(float(belief[pair]), 4))
            taken.add(other)
    return list(matches.values())


def _fact_fields(left: Side, right: Side) -> list[Field]:
    """The fields that are quick to compare."""

    def both(value: Callable[[Record], T]) -> tuple[list[T], list[T]]:
        return list(map(value, left.rows)), list(map(value, right.rows))

    return [
        Years(*both(lambda row: row.birth_year)),
        Years(*both(lambda row: row.death_year)),
        Values(*both(lambda row: row.birth_place), lambda _: 0.01, (0.15, 0.85)),
        Values(
            *both(lambda row: row.sex or sex_of(row.given) or ""), lambda _: 0.5, (0.005, 0.995)
        ),
        Values(*both(lambda row: row.middle[:1]), given_share, (0.07, 0.93)),
    ]


def _name_fields(left: Side, right: Side) -> list[Field]:
    surnames = Values(left.surnames, right.surnames, surname_share, _SURNAME_RATES)
    fields: list[Field] = [Words(surnames, surname_likeness)]
    for name in "given", "father", "mother", "spouse":
        ones, others = (list(map(attrgetter(name), side.rows)) for side in (left, right))
        if any(ones) and any(others):
            rates = _GIVEN_RATES if name == "given" else _RELATIVE_RATES
            fields.append(Words(Values(ones, others, given_share, rates), given_likeness))
    return fields


def _hopeful_pairs(left: Side, right: Side, facts: Sequence[Field]) -> tuple[Indexes, Indexes]:
    kept = [np.zeros((2, 0), np.intp)]
    for rows in candidate_pairs(left, right):
        merit = sum(weight(field.compare(*rows), field.expected) for field in facts)
        kept.append(np.stack(rows)[:, merit > _HOPELESS])
    ones, others = np.concatenate(kept, axis=1)
    return ones, others
