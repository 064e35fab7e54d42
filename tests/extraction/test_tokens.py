import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner import Name, Page
from ocrner.extraction.tokens import Gap, Span, Tokens


def forms(text):
    tokens = Tokens([Page("p", text)])
    return [tokens.forms[form] for form in tokens.form_ids]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Levi* Stone (Seth3, John³)",
            ["Levi", "*", "Stone", "(", "Seth", "3", ",", "John", "³", ")"],
        ),
        ("Whit-\ncomb and WHIT-\nCOMB", ["Whitcomb", "and", "WHITCOMB"]),
        ("Smith-\nJones", ["Smith", "-", "Jones"]),
        ("O'Brien's Sam'l d'Arc", ["O'Brien", "'", "s", "Sam'l", "d", "'", "Arc"]),
        ("महात्मा गांधी।", ["महात्मा", "गांधी", "।"]),
        ("孔子曰", ["孔", "子", "曰"]),
        (" \n", []),
    ],
)
def test_forms(text, expected):
    assert forms(text) == expected


def test_gaps():
    tokens = Tokens([Page("1", "a, b\tc\nd \n\ne"), Page("2", ""), Page("3", " f")])
    expected = [Gap.PAGE, Gap.NONE, Gap.SPACE, Gap.WIDE, Gap.LINE, Gap.PARAGRAPH, Gap.PAGE]
    assert tokens.gaps.tolist() == expected
    assert tokens.page_ids.tolist() == [0] * 6 + [2]


def test_labels_become_spans_without_marks_at_their_edges():
    tokens = Tokens([Page("1", "x"), Page("2", "(Wm. Orr, Jr.) AsaDow")])
    names = [Name(0, 14), Name(15, 18), Name(18, 21)]
    assert tokens.spans([[], names]) == [Span(2, 7, "person"), Span(9, 10, "person")]


@given(st.text("aB'-\n .3é\u0301¬"))
def test_tokens_cover_all_that_is_printed_once(text):
    tokens = Tokens([Page("p", text)])
    pieces = (text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True))
    assert "".join("".join(pieces).split()) == "".join(text.split())
