import json
import pickle
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner import Extractor, OcrnerError, Page, read_pages
from ocrner.extraction.model import SHIPPED, Model

CASES = read_pages(Path(__file__).parents[1] / "cases.jsonl")
BALANCED = Extractor()
EVERY = [Extractor(name) for name in Model().ensembles]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.page.id)
def test_the_faults_of_other_tools(case):
    (named,) = BALANCED.extract([case.page])
    found, wanted = ([case.page.text[n.start : n.end] for n in p.names] for p in (named, case))
    assert found == wanted


def test_a_name_says_how_sure_it_is_and_who_voted():
    (named,) = Extractor("majority").extract(
        [Page("p", "It was sold to Mr. Henry Dunlap in 1811.")]
    )
    (name,) = named.names
    assert name.voters == ("dictionary", "memm", "regex")
    assert 0.8 < name.confidence < 1


def test_candidates_with_too_few_votes_are_kept_apart():
    (named,) = Extractor("intersection").extract([Page("p", "It was sold to Mr. Qwerk Zorp.")])
    assert named.names == ()
    assert [named.page.printed(name) for name in named.doubtful] == ["Mr. Qwerk Zorp"]


def test_an_extractor_can_be_sent_to_a_worker():
    pages = [CASES[0].page]
    assert pickle.loads(pickle.dumps(BALANCED)).extract(pages) == BALANCED.extract(pages)


pieces = st.sampled_from(["John", "Orr", "Mrs", "J", "of", "3", *" \n.,-('\0\ud800é", "\n\n", " "])


@pytest.mark.parametrize("extractor", EVERY, ids=lambda extractor: extractor.ensemble)
@given(st.lists(st.lists(pieces, max_size=30).map("".join), max_size=3))
def test_names_lie_in_order_on_their_pages_whatever_the_text(extractor, texts):
    pages = [Page(str(n), text) for n, text in enumerate(texts)]
    for page, named in zip(pages, extractor.extract(pages), strict=True):
        edges = [0, *(e for name in named.names for e in (name.start, name.end)), len(page.text)]
        assert all(first <= second for first, second in pairwise(edges))
        assert all(name.voters and 0 <= name.confidence <= 1 for name in named.names)


def test_an_ensemble_file(write, names_in):
    text = "Sold to Mr. Qwerk Zorp."
    settings = "threshold = 2\ngrain = 'fine'\n[weights]\nregex = {}\ndictionary = 1"
    assert names_in(text, write("a.toml", settings.format(2))) == ["Mr. Qwerk Zorp"]
    assert names_in(text, write("b.toml", settings.format(1))) == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("weights = ", "not valid TOML"),
        ("threshold = 1", "`weights`"),
        ("weights = {crf = nan}\nthreshold = 1", "`weights`"),
        ("weights = {crf = 1}\nthreshold = 2", "at most the sum"),
        ("weights = {crf = 1}\ntreshold = 1", "unknown setting `treshold`"),
        ("weights = {crf = 1}\nthreshold = 1\ngrain = 'rough'", "`grain`"),
        ("weights = {crf = 1}\nthreshold = 1\ncalibration = 3", "`calibration`"),
        ("weights = {spacy = 1}\nthreshold = 1", "no voter 'spacy'"),
    ],
)
def test_a_bad_ensemble_file(write, settings, cause):
    with pytest.raises(OcrnerError, match=cause):
        Extractor(write("e.toml", settings)).check()


def test_an_unknown_ensemble_lists_the_known():
    with pytest.raises(OcrnerError, match="balanced, precise"):
        Extractor("best").check()


@pytest.mark.parametrize("file", ["model.json", "crf.npz", "neural.npz", "neural.onnx"])
def test_a_damaged_model(tmp_path, file):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / file).write_bytes((folder / file).read_bytes()[:500])
    with pytest.raises(OcrnerError, match="damaged"):
        Extractor(model=folder).check()


def test_a_newer_model_is_refused(write):
    with pytest.raises(OcrnerError, match="newer"):
        Extractor(model=write("m/model.json", json.dumps({"format": 99})).parent).check()


def test_a_book_longer_than_any_batch_loses_no_name_at_the_seams():
    pages = [Page(str(n), "He sold the farm to Mr. Henry Dunlap in 1811. " * 40) for n in range(40)]
    for named in BALANCED.extract(pages):
        assert [named.page.printed(name) for name in named.names] == ["Mr. Henry Dunlap"] * 40
