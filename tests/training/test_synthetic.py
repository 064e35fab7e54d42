import re
import tomllib
from importlib.resources import files
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrner.training.grammar import Writer, parse
from ocrner.training.layout import Layout
from ocrner.training.synthetic import generate_book, generate_books, styles

each_style = pytest.mark.parametrize("style", styles(), ids=lambda style: style.name)


def table(name):
    return tomllib.loads((files("ocrner.training.styles") / f"{name}.toml").read_text("utf-8"))


def writer(seed=0, **rules):
    return Writer({name: parse(source) for name, source in rules.items()}, Random(seed))


def entries(source, count=200, **rules):
    book = writer(entry=source, **rules)
    return [book.entry("entry") for _ in range(count)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a|b\nc", {"a", "b", "c"}),
        ("a[b|]c", {"abc", "ac"}),
        ("0*a|b", {"b"}),
        ("{2-4}", {"2", "3", "4"}),
        ("[a]{1,2}", {"a", "aa"}),
        ("[{#n}!roman ]{4,4}", {"i ii iii iv "}),
        ("{11-11}!ordinal {21-21}!ordinal {3-3}!raised", {"11th 21st ³"}),
        ("[<ann> b.]!upper", {"<ANN> B."}),
        (r"\[sic\] 3 \| 4!", {"[sic] 3 | 4!"}),
    ],
)
def test_notation(source, expected):
    assert set(entries(source)) == expected


@pytest.mark.parametrize("source", ["[a", "a]", "{a", "a!shout", "{1,2}"])
def test_a_malformed_rule_is_refused(source):
    with pytest.raises(ValueError, match="in the rule"):
        parse(source)


@pytest.mark.parametrize("source", ["[=a|b|c]", "{=letter}"])
def test_a_habit_holds_through_a_book_and_differs_between_books(source):
    assert len(set(entries(source, letter="a|b|c"))) == 1
    books = (writer(seed, entry=source, letter="a|b|c") for seed in range(30))
    assert {book.entry("entry") for book in books} == {"a", "b", "c"}


def test_an_entry_keeps_its_own_value():
    assert set(entries("{@letter}{@letter}", letter="a|b")) == {"aa", "bb"}


def test_recurring_values_recur():
    assert 5 < len(set(entries("{~number}", number="{1-1000000}"))) < 60


@given(
    st.integers(), st.lists(st.sampled_from(["<Abner Whitcomb>", "of", "Hartford,"]), min_size=1)
)
def test_layout_changes_only_spaces_and_hyphens(seed, words):
    lines = Layout.draw(Random(seed), 12, 40).lines(" ".join(words))
    assert re.sub(r"[-¬\s]", "", "".join(lines)) == "".join(words).replace(" ", "")


def test_an_abbreviation_that_ends_a_sentence_keeps_the_one_stop():
    (line,) = Layout.draw(Random(0), 80, 80).lines("by <Asa Orr, Jr.>.")
    assert line.split() == ["by", "<Asa", "Orr,", "Jr.>"]


@each_style
def test_every_rule_is_defined_and_none_is_shadowed(style):
    own = table(style.name)["rules"]
    shared = {}
    for name in ("_names", "_places", "_words", "_prose"):
        shared |= table(name)
    assert own.keys() & shared.keys() <= {"running_head"}
    for region, rules in zip(table(style.name)["regions"], style.regional_rules, strict=True):
        sources = " ".join((shared | table("_regions")[region] | own).values())
        assert set(re.findall(r"\{[=@~]?([A-Za-z]\w*)\}", sources)) <= rules.keys()


@each_style
def test_names_follow_the_labelling_convention(style):
    pages = [named for seed in range(10) for named in generate_book(style, "book", Random(seed))]
    assert sum(len(named.names) for named in pages) > 2 * len(pages)
    for named in pages:
        assert not re.search("[<>{}¶]", named.page.text)
        assert all(first.end < second.start for first, second in pairwise(named.names))
        for name in named.names:
            printed = named.page.text[name.start : name.end]
            assert re.fullmatch(r"(?s)[^\W\d_](.*([^\W\d_]|[.:)]))?", printed)
            assert not re.search(r"[&;]|\s(and|of)\s|['’]s$", printed)


@settings(max_examples=10, deadline=None)
@given(st.integers())
def test_a_seed_fixes_the_books(seed):
    books = generate_books(3, seed)
    assert books[:2] == generate_books(2, seed)
    assert books[0][0].page.text != generate_books(1, seed + 1)[0][0].page.text


def test_books_have_a_few_full_pages_with_their_own_ids():
    books = generate_books(100, seed=1)
    pages = [named.page for book in books for named in book]
    assert {len(book) for book in books} == {1, 2, 3}
    assert len({page.id for page in pages}) == len(pages)
    assert all(150 <= len(page.text.split()) < 600 for page in pages)
