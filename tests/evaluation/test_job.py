import pytest

import ocrner
from ocrner import OcrnerError

GOLD = """\
{"id": "1", "book": "<b>a", "genre": "x", "text": "<i>Ann Orr</i> met Eli Dow.",\
 "names": [{"start": 3, "end": 10}, {"start": 19, "end": 26}]}
{"id": "2", "book": "b", "genre": "y", "text": "Mr. Asa Reed", "names": [{"start": 0, "end": 12}]}
"""
PREDICTED = '{"id": "1", "names": [{"start": 3, "end": 10}, {"start": 19, "end": 22}]}'


@pytest.fixture
def files(write):
    return write("gold.jsonl", GOLD), write("predicted.jsonl", PREDICTED)


def test_predictions_need_no_text_of_their_own(files):
    result = ocrner.evaluate(*files, by="genre")
    assert result.scores.rates["coarse"] == pytest.approx((50, 100 / 3))
    assert {genre: s.rates["coarse"].f for genre, s in result.by_group.items()} == {"x": 50, "y": 0}
    assert [(error.kind, error.name) for error in result.errors] == [
        ("wrong", "Eli"),
        ("missed", "Eli Dow"),
        ("missed", "Asa Reed"),
    ]
    assert result.unanswered == ["2"]


def test_the_report_marks_every_ensemble_and_keeps_text_as_text(files, tmp_path):
    ocrner.evaluate(*files, report=tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text("utf-8")
    for name in ("balanced", "precise", "exhaustive", "union", "neural", "regex"):
        assert html.count(f"<title>{name}</title>") == 2
    assert "&lt;/i&gt; met <mark>Eli Dow</mark>" in html
    assert "<b>a" not in html


def test_files_of_other_pages_are_refused(files, write):
    with pytest.raises(OcrnerError, match="has no page of"):
        ocrner.evaluate(files[0], write("other.jsonl", '{"id": "9", "text": "x"}'))


def test_a_type_that_nobody_uses_is_refused(files):
    with pytest.raises(OcrnerError, match="no name of type 'ship'"):
        ocrner.evaluate(*files, type="ship")
