import pytest

from ocrner.page import Box, Name, NamedPage, Page, Word, by_book

PAGE = Page(
    "orr/1",
    "by John Quincy\nOrr, b. 1750",
    words=(
        Word(0, 2, Box(0.1, 0.1, 0.2, 0.2), 0, 0, 1),
        Word(3, 7, Box(0.3, 0.1, 0.4, 0.2), 0, 0, 1),
        Word(8, 14, Box(0.5, 0.1, 0.8, 0.25), 0, 0, 1),
        Word(15, 19, Box(0.1, 0.3, 0.2, 0.4), 1, 0, 1),
        Word(20, 22, Box(0.3, 0.3, 0.4, 0.4), 1, 0, 1),
    ),
)


def test_a_name_has_a_box_on_each_of_its_lines():
    assert PAGE.boxes(Name(3, 18)) == [Box(0.3, 0.1, 0.8, 0.25), Box(0.1, 0.3, 0.2, 0.4)]


def test_a_name_within_a_word_takes_that_word_only():
    assert PAGE.words_of(Name(15, 18)) == (PAGE.words[3],)


def test_plain_text_has_no_boxes():
    assert Page("1", "John Orr").boxes(Name(0, 8)) == []


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("John\n  Orr", "John Orr"),
        ("Ann Whit-\ncomb", "Ann Whitcomb"),
        ("ANN WHIT- \nCOMB", "ANN WHITCOMB"),
        ("Ann Smith-\nJones", "Ann Smith-Jones"),
        ("Ann Whit¬\ncomb", "Ann Whitcomb"),
        ("John³ McDonald", "John³ McDonald"),
    ],
)
def test_a_name_is_printed_on_one_line(text, printed):
    assert Page("1", text).printed(Name(0, len(text))) == printed


def test_pages_are_grouped_by_book_in_their_order():
    b1, a1, b2 = (NamedPage(Page(id_, "", id_[0])) for id_ in ("b1", "a1", "b2"))
    assert by_book([b1, a1, b2]) == [[b1, b2], [a1]]
