import json

import pytest

from ocrner.errors import OcrnerError
from ocrner.linking import link
from ocrner.linking.judge import Judge
from ocrner.metrics import score
from ocrner.training.linker import fit_linker, invented_pages

PAGES = list(invented_pages())


def test_a_fitted_judge_links_its_books_and_survives_saving():
    judge = Judge.from_json(fit_linker(PAGES).to_json())
    precision, recall = score(PAGES, link(PAGES, judge=judge).pages).rates["pairwise"]
    assert min(precision, recall) > 70


def test_a_class_of_evidence_can_be_left_out():
    weights = fit_linker(PAGES[:2], without="kin").weights
    assert {weight for name, weight in weights.items() if name.startswith("kin:")} == {0}


def test_a_model_of_another_format_is_refused():
    with pytest.raises(OcrnerError, match="another version"):
        Judge.from_json(json.dumps({"format": 2}))
