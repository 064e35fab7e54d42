from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrner.linking import Place, link
from ocrner.pagefile import read_pages

CASES = read_pages(Path(__file__).parents[1] / "cases.jsonl")


def partition(names, labelled):
    groups = {}
    for name, label in zip(names, labelled, strict=True):
        if label.entity:
            groups.setdefault(name.entity, []).append(name.start)
    return sorted(groups.values())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.page.id)
def test_cases(case):
    for pages in [case], CASES:
        linked = link(pages).pages[pages.index(case)]
        assert partition(linked.names, case.names) == partition(case.names, case.names)


@settings(max_examples=5)
@given(st.permutations(CASES))
def test_input_order_changes_nothing(pages):
    linked, expected = link(pages), link(CASES)
    assert linked.people == expected.people
    assert linked.pages == [expected.pages[CASES.index(named)] for named in pages]


def test_an_executor_changes_nothing():
    with ProcessPoolExecutor(2) as executor:
        assert link(CASES, executor) == link(CASES)


def test_given_identities_are_not_read():
    blank = [replace(p, names=tuple(replace(n, entity="x") for n in p.names)) for p in CASES]
    assert link(blank) == link(CASES)


def test_no_pages_and_no_names(page):
    assert link([]).people == []
    assert link([page("Nobody.")]).pages == [page("Nobody.")]


def test_a_person(page):
    linked = link(
        [
            page(
                "[JOEL TARBOX] married [Ruth Lyman].\nChildren:\n"
                "i. [Mercy], b. 4 May, 1802; m. [Asa McDow]; d. 1880.\n"
            )
        ]
    )
    ruth, asa, joel, mercy = linked.people
    assert [p.heading for p in (ruth, asa, joel)] == ["Lyman, Ruth", "McDow, Asa", "Tarbox, Joel"]
    assert (mercy.name, mercy.other_headings) == ("Mercy Tarbox", ("McDow, Mercy",))
    assert (mercy.sex, mercy.birth_year, mercy.death_year) == ("F", 1802, 1880)
    assert (mercy.parents, mercy.spouses) == ((joel.id, ruth.id), (asa.id,))
    assert (mercy.surname_evidence, joel.surname_evidence) == (Place("book/1", 0), None)


def test_the_best_spelling_names_the_person_and_each_link_says_why(page):
    text = "[Wm. Duulap], b. 4 May, 1740, kept the mill. Then [William Dunlap], b. 4 May, 1740."
    (person,) = link([page(text)]).people
    (why,) = person.links
    assert person.name == "William Dunlap"
    assert (why.to, why.probability > 0.9) == (Place("book/1", 0), True)
    assert "same day of birth" in why.reasons


def test_an_id_outlasts_other_pages_and_is_never_shared(page):
    first = page("[Asa Reed] kept the mill.")
    later = page("[Asa Reed] sold it to [Ann Case].", number=2)
    assert link([first]).pages == link([first, later]).pages[:1]
    twice = page("Children:\n" + "[John], b. 1750.\n" * 12)
    assert len({person.id for person in link([twice]).people}) == 12


@pytest.mark.parametrize(
    "text",
    [
        "[John Orr, Jr.] sold the mill. [John Orr, Sr.] sold the farm.",
        "[John Orr], son of [John Orr], sold the mill.",
        "[John Orr] died in 1750. [John Orr] was born in 1760.",
        "[John Orr] was born in 1700. [John Orr] died in 1850.",
        "[John A. Orr] sold the mill. [John B. Orr] sold the farm.",
        "[Miss Orr] sold the mill. [Mrs. Orr] sold the farm.",
        "[J. B. Orr] sold the mill. [Mrs. Orr] sold the farm.",
        "[Orr, John], 6 Elm street [Orr, Jno.], wright, 42 Yardheads",
        "[Orr, Mrs.], 6 Elm street\n[Orr, Mrs.], 42 Yardheads",
        "[Mr. Orr] sold the mill. [Mrs. Orr] sold the farm.",
    ],
)
def test_vetoes(identities, text):
    assert identities(text) == "ab"


@given(st.lists(st.text('Jo Or.,;:\n()1bmd-"AMrs', max_size=9), max_size=14))
def test_every_name_of_any_text_gets_a_person(page, pieces):
    text = "".join(f"[{p}]" if i % 2 and p else p for i, p in enumerate(pieces))
    linked = link([page(text), page(text, "other")])
    entities = {name.entity for named in linked.pages for name in named.names}
    assert entities == {person.id for person in linked.people}


@pytest.mark.parametrize(
    ("clause", "deaths"),
    [
        (" in 1774, and died in 1799.", [None, 1799]),
        (", of Hull, and died 3 May, 1799.", [None, 1799]),
        (", who was born in 1752 and died in 1799.", [1799, None]),
    ],
)
def test_and_died_goes_on_with_the_subject_of_the_sentence(page, clause, deaths):
    people = link([page(f"[Joel Tarbox] was born in 1750. He married [Ruth Lyman]{clause}")]).people
    assert [person.death_year for person in people] == deaths


@pytest.mark.parametrize(
    ("entry", "year"),
    [("b 1531 e 18th.", None), ("b 1600 Lake av.", None), ("b 1750 at Hull.", 1750)],
)
def test_where_one_boards_is_no_year_of_birth(page, entry, year):
    (person,) = link([page(f"[Dow George N], {entry}")]).people
    assert person.birth_year == year
