import pytest

from ocrner.errors import OcrnerError
from ocrner.linking import tell_apart

FORGE = [
    "shod horses at his forge, and mended iron ploughs on the anvil.",
    "bought iron and charcoal for the forge, where horses waited all day.",
    "hammered nails on the anvil, and kept the forge hot with charcoal.",
    "made iron hinges at the forge, and shod horses for the stage.",
]
PULPIT = [
    "preached a sermon on grace, and the congregation filled the church.",
    "led the congregation in prayer, and printed the sermon afterwards.",
    "read scripture from the pulpit of the church, and closed with prayer.",
    "left the pulpit after a farewell sermon to a weeping congregation.",
]
IN_TURN = [context for pair in zip(FORGE, PULPIT, strict=True) for context in pair]


@pytest.mark.parametrize("k", [2, None])
def test_two_trades(k):
    assert tell_apart(IN_TURN, k) == [0, 1] * 4


def test_one_trade_is_one_bearer():
    assert tell_apart(FORGE) == [0] * 4


def test_a_second_corpus_joins_contexts_that_share_no_word():
    contexts = ["anvil", "pulpit", "hammer", "organ"]
    corpus = ["anvil rang", "hammer rang", "pulpit hymn", "organ hymn"] * 2
    assert tell_apart(contexts, 2, corpus=corpus, own_bigrams=False) == [0, 1, 0, 1]


def test_too_little_to_go_on():
    assert tell_apart([]) == tell_apart([], 2) == []
    assert tell_apart(["", "the", ""], 5) == [0, 0, 0]
    with pytest.raises(OcrnerError, match="give 1 or more"):
        tell_apart(FORGE, 0)


@pytest.mark.parametrize("between", [" ", "\n\n"])
def test_the_linker_tells_namesakes_in_prose_apart(identities, between):
    assert identities(between.join(f"[John Smith] {said}" for said in IN_TURN)) == "abababab"
    assert identities(between.join(f"[John Smith] {said}" for said in FORGE[:3])) == "aaa"
