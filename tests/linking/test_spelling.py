import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner.linking.lexicon import key_of
from ocrner.linking.spelling import Likeness, given_likeness, surname_likeness


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("wm", "william", Likeness.VARIANT),
        ("jno", "johannes", Likeness.VARIANT),
        ("heury", "henry", Likeness.VARIANT),
        ("saran", "sarah", Likeness.VARIANT),
        ("polly", "mary", Likeness.NICKNAME),
        ("eliph", "eliphalet", Likeness.NICKNAME),
        ("j", "james", Likeness.INITIAL),
        ("mary", "mark", Likeness.DIFFERENT),
        ("john", "jane", Likeness.DIFFERENT),
        ("francis", "frances", Likeness.DIFFERENT),
    ],
)
def test_given_names(one, other, likeness):
    assert given_likeness(one, other) is likeness


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("clark", "clarke", Likeness.VARIANT),
        ("duulap", "dunlap", Likeness.VARIANT),
        ("whiteman", "whitman", Likeness.NEAR),
        ("hale", "dale", Likeness.DIFFERENT),
        ("horton", "morton", Likeness.DIFFERENT),
    ],
)
def test_surnames(one, other, likeness):
    assert surname_likeness(one, other) is likeness


def test_keys_ignore_case_accents_and_the_spelling_of_mac():
    assert key_of("McKenzie") == key_of("M'Kenzie") == key_of("MACKENZIE")
    assert key_of("Brontë") == "bronte"
    assert key_of("राम") != key_of("रम")


@given(*[st.text("aehlnrsuy", min_size=1, max_size=7)] * 2)
def test_likeness_is_mutual(one, other):
    assert given_likeness(one, other) is given_likeness(other, one)
    assert surname_likeness(one, other) is surname_likeness(other, one)
