import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner.linking.names import NameParts, parse_name


@pytest.mark.parametrize(
    ("printed", "given_names", "surname"),
    [
        ("John Orr", "John", "Orr"),
        ("Tolland, Peter J.", "Peter J.", "Tolland"),
        ("Abbott Geo W", "Geo W", "Abbott"),
        ("Van Alst, Dirck, Jr.", "Dirck", "Van Alst"),
        ("John A. Van Keuren", "John A.", "Van Keuren"),
        ("Aubrey de Vere", "Aubrey", "de Vere"),
        ("Levi* Stone", "Levi", "Stone"),
        ("Mary Ann", "Mary Ann", ""),
        ("Ruth-Maria", "Ruth Maria", ""),
        ("Ben jamin", "Benjamin", ""),
        ("Asa N, Orr", "Asa N", "Orr"),
        ("Barnabas Horton I.", "Barnabas", "Horton"),
        ("Rev, J, Canfield", "J", "Canfield"),
        ("Philip King", "Philip", "King"),
        ("King, Thomas", "Thomas", "King"),
        ("Sir William", "William", ""),
        ("Mr. Hull", "", "Hull"),
        ("LOTHROP, CAPT. THOMAS", "THOMAS", "LOTHROP"),
        ("Zoë O'Brien", "Zoë", "O'Brien"),
    ],
)
def test_given_names_and_surname(printed, given_names, surname):
    parts = parse_name(printed)
    assert (" ".join(parts.given), parts.surname) == (given_names, surname)


def test_every_part():
    assert parse_name('Rev. John³ "Jack" Orr, Jun.') == NameParts(
        ("Rev.",), ("John",), "Jack", "", "Orr", "Jr.", generation=3, sex="M"
    )


def test_brackets_hold_a_maiden_name_or_a_nickname():
    assert parse_name("Lydia (Crane) Webb").maiden == "Crane"
    assert parse_name("Lydia Webb, née Crane").maiden == "Crane"
    assert parse_name("Mary (Polly) Webb").nickname == "Polly"


def test_a_wife_under_her_husbands_name():
    parts = parse_name("Mrs. Owen Tate")
    assert (parts.given, parts.husband, parts.sex) == ((), ("Owen",), "F")
    assert parse_name("Mrs. Ruth Tate").given == ("Ruth",)


def test_a_list_may_put_surnames_first_without_commas():
    assert parse_name("Allen Thomas", surname_first=True).surname == "Allen"
    assert parse_name("Allen Thomas").surname == "Thomas"


@given(st.text("AaJrMs .,()-'\"2d³é", max_size=20), st.booleans())
def test_any_text_gives_parts_made_of_its_own_letters(text, surname_first):
    parts = parse_name(text, surname_first)
    assert set("".join(parts.given) + parts.surname) <= set(text + " ")
