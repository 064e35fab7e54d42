from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner import Page
from ocrner.extraction.ballot import Vote
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.tokens import Span, Tokens
from ocrner.extraction.voting import Election

TOKENS = Tokens([Page("p", "w " * 12)])


def ballot(*spans, probability=1.0):
    return {Span(*span, "person"): Vote(probability) for span in spans}


def elect(ballots, threshold, grain="coarse", weights=None, soft=False):
    ensemble = Ensemble(weights or dict.fromkeys(ballots, 1), threshold, grain, soft)
    return [span[:2] for span in Election(TOKENS, ballots, ensemble).names(threshold, grain)]


@pytest.mark.parametrize(
    ("threshold", "expected"), [(1, [(0, 2), (3, 5), (6, 7)]), (2, [(0, 2), (3, 5)]), (3, [(0, 2)])]
)
def test_union_majority_and_intersection(threshold, expected):
    ballots = {
        "a": ballot((0, 2), (3, 5), (6, 7)),
        "b": ballot((0, 2), (3, 5)),
        "c": ballot((0, 2)),
    }
    assert elect(ballots, threshold) == expected


def test_overlaps_go_by_votes_then_confidence_then_length():
    short, long = ballot((0, 2)), ballot((0, 3))
    assert elect({"a": short, "b": long}, 1, weights={"a": 2, "b": 1}) == [(0, 2)]
    assert elect({"a": short, "b": ballot((0, 3), probability=0.6)}, 1) == [(0, 2)]
    assert elect({"a": short, "b": long}, 1) == [(0, 3)]


def test_a_soft_vote_counts_probabilities():
    ballots = {"a": ballot((0, 2), probability=0.6), "b": {Span(0, 2, "person"): Vote(0.4, False)}}
    assert elect(ballots, 1, soft=True) == [(0, 2)]
    assert elect(ballots, 1.01, soft=True) == []
    assert elect(ballots, 2) == []


def test_a_fine_vote_keeps_the_tokens_that_voters_share():
    ballots = {"a": ballot((0, 3)), "b": ballot((1, 4))}
    assert elect(ballots, 2) == []
    assert elect(ballots, 2, "fine") == [(1, 3)]


def test_a_fine_vote_does_not_fuse_neighbouring_names():
    apart = ballot((0, 2), (2, 4))
    assert elect({"a": apart, "b": apart, "c": ballot((0, 4))}, 2, "fine") == [(0, 2), (2, 4)]


spans = st.builds(
    lambda first, n: Span(first, first + n, "person"), st.integers(0, 8), st.integers(1, 4)
)
votes = st.builds(Vote, st.sampled_from([0.2, 0.5, 1.0]), st.booleans())
ballots = st.fixed_dictionaries({voter: st.dictionaries(spans, votes) for voter in "abc"})


@given(ballots, st.booleans(), st.sampled_from(["coarse", "fine"]))
def test_names_never_overlap_and_stricter_votes_nest_in_looser(ballots, soft, grain):
    results = [elect(ballots, threshold, grain, soft=soft) for threshold in (0.5, 1, 2, 3)]
    for names in results:
        assert all(first[1] <= second[0] for first, second in pairwise(names))
    if grain == "fine":
        results = [[token for name in names for token in range(*name)] for names in results]
    assert all(set(stricter) <= set(looser) for looser, stricter in pairwise(results))
