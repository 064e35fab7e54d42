import re

import pytest

from ocrner import Name, NamedPage, OcrnerError, Page
from ocrner.metrics import score
from ocrner.metrics.counts import Counts
from ocrner.metrics.intervals import f_interval
from ocrner.metrics.scoring import errors, pair_up


def page(marked, id="p", **notes):
    """Names are in brackets, perhaps with an identity: [John Orr|a]."""
    text, names = "", []
    for plain, name, entity in re.findall(r"([^\[]*)(?:\[([^|\]]+)\|?(\w*)\])?", marked):
        text += plain + name
        if name:
            names.append(Name(len(text) - len(name), len(text), entity=entity or None))
    return NamedPage(Page(id, text), tuple(names), notes=notes)


def test_titles_and_suffixes_count_only_in_the_titled_score():
    rates = score([page("[Rev. John Orr, Jr.]'s")], [page("Rev. [John Orr], Jr.'s")]).rates
    assert (rates["coarse"].f, rates["fine"].f, rates["titled"].f) == (100, 100, 0)


def test_half_a_name_counts_only_at_the_fine_grain():
    rates = score([page("[John Orr] and [Ann]")], [page("[John] Orr [and] [Ann]")]).rates
    assert rates["coarse"] == pytest.approx((100 / 3, 50))
    assert rates["fine"] == pytest.approx((200 / 3, 200 / 3))


def test_a_page_left_out_is_all_missed():
    scores = score([page("[Ann]"), page("[Eli]", "q")], [page("[Ann]")])
    assert (scores.names, scores.rates["coarse"]) == (2, (100, 50))
    assert "b3" not in scores.rates


def test_identities():
    gold = [page("[A|a] [B|a] [C|b]", book="1"), page("[D|a] [E]", "q", book="2")]
    predicted = [page("[A|x] B [C|x]"), page("[D|x] [E|x]", "q")]
    rates = score(gold, predicted).rates
    assert rates["pairwise"] == pytest.approx((100 / 3, 100 / 3))
    assert rates["across"] == (50, 50)
    assert rates["b3"] == pytest.approx((100 * (2 / 3 + 1 + 1 / 3 + 2 / 3) / 4,) * 2)


def test_links_between_unrelated_works_are_strays():
    gold = [page("[A|a] [B|a]", group="1", work="1"), page("[C|b]", "q", group="2", work="2")]
    scores = score(gold, [page("[A|x] [B|x]"), page("[C|x]", "q")])
    assert scores.rates["pairwise"] == (100, 100)
    assert scores.strays == pytest.approx(200 / 3)


def test_errors_come_with_their_context():
    found = errors(pair_up([page("to\n[Ann Orr].")], [page("to\n[Ann] Orr.")]))
    assert list(found) == [
        ("wrong", "p", "to⏎", "Ann", " Orr."),
        ("missed", "p", "to⏎", "Ann Orr", "."),
    ]


def test_a_changed_text_is_refused():
    with pytest.raises(OcrnerError, match="texts differ"):
        score([page("[Ann]")], [page("[Anna]")])


def test_the_interval_narrows_with_more_pages():
    pages = [Counts(9, 10, 10), Counts(7, 10, 10)]
    (low, high), (narrow_low, narrow_high) = f_interval(pages * 2), f_interval(pages * 50)
    assert 70 <= low < narrow_low < 80 < narrow_high < high <= 90
