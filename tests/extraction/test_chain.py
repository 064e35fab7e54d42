from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner.extraction import chain, tags
from ocrner.extraction.linear import Memm
from ocrner.extraction.tokens import Span

TYPES = ["person"]
COUNT = tags.tag_count(TYPES)
ALLOWED = tags.allowed_steps(COUNT)


def well_formed(length):
    """Every tagging of a text, as pairs of steps from the outside and back to it."""
    for path in product(range(COUNT), repeat=length):
        steps = list(zip((0, *path), (*path, 0), strict=True))
        if all(ALLOWED[step] for step in steps):
            yield path, steps


def spans_of(path):
    firsts = [n for n, tag in enumerate(path) if tag in (tags.FIRST, tags.ONLY)]
    lasts = [n for n, tag in enumerate(path) if tag in (tags.LAST, tags.ONLY)]
    return {Span(first, last + 1, "person") for first, last in zip(firsts, lasts, strict=True)}


@given(st.integers(0, 1000))
def test_a_ballot_agrees_with_trying_every_tagging(book_of, seed):
    rng = np.random.default_rng(seed)
    scores, steps = rng.normal(0, 2, (4, COUNT)), rng.normal(0, 1, (COUNT, COUNT))
    weights = {
        path: np.exp(scores[range(4), path].sum() + sum(steps[step] for step in pairs))
        for path, pairs in well_formed(4)
    }
    ballot = chain.ballot(book_of("a b c d").tokens, scores, steps, TYPES)

    chosen = {span for span, vote in ballot.items() if vote.chosen}
    assert chosen == spans_of(max(weights, key=weights.get))
    for span in {span for path in weights for span in spans_of(path)}:
        share = sum(w for path, w in weights.items() if span in spans_of(path)) / sum(
            weights.values()
        )
        found = ballot[span].probability if span in ballot else 0
        assert found == pytest.approx(share, abs=1e-6 if span in ballot else 0.01)


def test_the_memm_is_normalised_at_each_token(book_of):
    rng = np.random.default_rng(0)
    sums, steps = rng.normal(0, 2, (4, COUNT)), rng.normal(0, 1, (COUNT, COUNT))

    class Fixed:
        def sums(self, book):
            return sums

    def step_by_step(path):
        chances = np.exp(sums + steps[[0, *path[:-1]]]) * ALLOWED[[0, *path[:-1]]]
        return np.log(chances[range(4), path] / chances.sum(1)).sum()

    scores = Memm(TYPES, Fixed(), steps).scores(book_of("a b c d"))
    differences = [
        scores[range(4), path].sum() + sum(steps[step] for step in pairs[:-1]) - step_by_step(path)
        for path, pairs in well_formed(4)
    ]
    assert np.ptp(differences) < 1e-9


def test_a_name_never_crosses_a_page_or_ends_in_a_mark(book_of):
    tokens = book_of("a b", "c d .").tokens
    eager = np.tile([0.0, 5, 9, 5, 0], (len(tokens), 1))
    ballot = chain.ballot(tokens, eager, np.zeros((COUNT, COUNT)), TYPES)
    assert {span[:2] for span, vote in ballot.items() if vote.chosen} == {(0, 2), (2, 4)}
