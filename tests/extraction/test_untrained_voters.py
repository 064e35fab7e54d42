import numpy as np
import pytest

from ocrner.extraction import clgin
from ocrner.extraction.adaptation import Habit
from ocrner.extraction.neig import Neig

DIRECTORY = "Tolland, Peter J., clerk\nTolman, Ruth, teacher\nVan Alst, Henry, Jr., mason"


def test_the_dictionary_finds_runs_of_listed_words_less_stop_and_place_words(names_in):
    text = "The Rev. John W. Holcomb went to Boston in March with Hannah."
    assert names_in(text, "dictionary") == ["Rev. John W. Holcomb", "Hannah"]


def test_the_dictionary_matches_in_any_case_only_what_the_page_has_capitalised(names_in):
    assert names_in("EZRA HOLCOMB died.", "dictionary") == []
    assert names_in("EZRA HOLCOMB, son of Ezra Holcomb.", "dictionary")[0] == "EZRA HOLCOMB"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as Capt. Zebulon Qwerk, Jr., said", ["Capt. Zebulon Qwerk, Jr."]),
        ("son of Amos and Ruth (Crane) Hale", ["Amos", "Ruth (Crane) Hale"]),
        ("signed by J. W. Orr at George Street", ["J. W. Orr"]),
        (DIRECTORY, ["Tolland, Peter J.", "Tolman, Ruth", "Van Alst, Henry, Jr."]),
    ],
)
def test_the_shipped_patterns(names_in, text, expected):
    assert names_in(text, "regex") == expected


def test_the_first_pass_tells_how_each_page_is_set(book_of):
    book = book_of(
        DIRECTORY, "He had seen Peter Tolland, Ruth Tolman, Henry Dow and all the rest go by."
    )
    firsts = book.tokens.page_starts[:2]
    assert book.adaptation.surname_first[firsts].tolist() == [True, False]
    assert book.adaptation.in_list[firsts].tolist() == [True, False]


def test_the_first_pass_learns_the_books_own_names_and_places(book_of):
    book = book_of("Mr. Qwerk lived at Zorp.", "Qwerk left Zorp")
    assert book.adaptation.as_name[-3:].tolist() == [Habit.MOSTLY, Habit.UNKNOWN, Habit.NEVER]
    assert book.adaptation.as_place[-3:].tolist() == [Habit.NEVER, Habit.UNKNOWN, Habit.MOSTLY]


@pytest.fixture
def hindi(book_of):
    everyday = "वह आज घर गया और खाना खाया ।"
    return book_of(*[everyday] * 9, f"मोहन दास {everyday} मोहन दास गया । मोहन दास खाया")


def test_neig_finds_words_that_come_in_bursts(hindi):
    found = [hindi.offsets(span) for span in Neig().vote(hindi)]
    assert [hindi.tokens.pages[-1].text[start:end] for start, end in found] == ["मोहन दास"] * 3


def test_clgin_prunes_common_words_and_adds_those_bound_to_a_name(book_of):
    everyday = "Monday was a day like the rest and nothing came of it ."
    burst = "Qwerk Zorp sold horses . Qwerk sold horses . Qwerk fed horses ."
    book = book_of(*[everyday] * 9, burst, "Then Qwerk Zorp slept .")
    evidence = clgin.evidence(book)
    assert np.unique(evidence[book.lexicon.reads("qwerk")]) == 3
    assert np.unique(evidence[book.lexicon.reads("horses")]) == 1
    assert np.unique(evidence[book.lexicon.reads("zorp")]) == 2
    assert np.unique(evidence[book.lexicon.reads("nothing")]) == 0
