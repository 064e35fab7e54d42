import json
import shutil
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageFont
from rapidfuzz.distance import Levenshtein

from ocrner.page import Name, NamedPage, Page
from ocrner.training.learn_noise import FONTS, Evidence, degrade, differences, recognise, typeset
from ocrner.training.noise import add_noise
from ocrner.training.synthetic import generate_books

PAGES = [book[0] for book in generate_books(30, seed=0)]


def page_of(text, *names):
    spans = (Name(text.index(name), text.index(name) + len(name), entity=name) for name in names)
    return NamedPage(Page("p", text), tuple(spans))


def printed(named):
    return [named.page.text[name.start : name.end] for name in named.names]


def error_rate(letters):
    rng = Random(0)
    texts = ((named.page.text, add_noise(named, rng, letters).page.text) for named in PAGES)
    return sum(Levenshtein.normalized_distance(*pair) for pair in texts) / len(PAGES)


@st.composite
def odd_pages(draw):
    text = draw(st.text("AJSahnr ,.-\n³1राम", max_size=200))
    edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=12)))
    spans = zip(edges[::2], edges[1::2], strict=False)
    names = (Name(start, end) for start, end in spans if any(map(str.isalpha, text[start:end])))
    return NamedPage(Page("p", text), tuple(names))


def test_no_noise_changes_nothing():
    assert add_noise(PAGES[0], Random(0), 0) == PAGES[0]


def test_a_seed_fixes_the_noise():
    assert add_noise(PAGES[0], Random(1), 1, 0.5) == add_noise(PAGES[0], Random(1), 1, 0.5)


def test_errors_grow_with_the_scale():
    assert 0 < error_rate(0.3) < error_rate(1) < error_rate(3) < 0.2


@settings(deadline=None)
@given(odd_pages() | st.sampled_from(PAGES), st.integers(), st.floats(0, 50), st.floats(0, 1))
def test_names_survive_in_order(named, seed, letters, order):
    noisy = add_noise(named, Random(seed), letters, order)
    assert len(noisy.names) >= len(named.names)
    assert all(first.end <= second.start for first, second in pairwise(noisy.names))
    assert all(any(map(str.isalpha, name)) for name in printed(noisy))


def test_names_move_with_their_letters():
    rng = Random(0)
    pairs = [
        pair
        for named in PAGES
        for pair in zip(printed(named), printed(add_noise(named, rng, 1)), strict=True)
    ]
    errors = [Levenshtein.normalized_distance(a.lower(), b.lower()) for a, b in pairs]
    assert 0 < sum(errors) / len(errors) < 0.08
    assert all(name == name.strip(" \n,;") for _, name in pairs)


def test_small_capitals_and_superscripts_are_misread():
    named = page_of("12. SARAH³ was born", "SARAH")
    readings = [add_noise(named, Random(seed), 1) for seed in range(300)]
    assert {"SARAH", "Saran"} <= {printed(noisy)[0] for noisy in readings}
    assert any("?" in noisy.page.text for noisy in readings)
    assert {noisy.names[0].entity for noisy in readings} == {"SARAH"}


def test_reading_across_columns_tears_a_name_in_two():
    lines = [line.ljust(50, ".") for line in ("left foot", "right head", "right foot")]
    named = page_of("." * 46 + " Asa\nOrr " + "\n".join(lines), "Asa\nOrr")
    noisy = add_noise(named, Random(0), letters=0, order=1)
    assert printed(noisy) == ["Asa", "Orr"]
    assert "Asa right head" in noisy.page.text


def test_order_noise_keeps_every_word():
    for named in PAGES:
        noisy = add_noise(named, Random(0), letters=0, order=1)
        assert noisy.page.text.split() != named.page.text.split()
        assert sorted(noisy.page.text.split()) == sorted(named.page.text.split())


@pytest.mark.parametrize(
    ("source", "reading", "expected"),
    [
        ("Henry", "Heury", [("n", "u")]),
        ("Barnes", "Bames", [("rn", "m")]),
        ("Orr, b.", "Orr b.", [(",", "")]),
        ("John", "J ohn", [("J", "J ")]),
        ("a\nb", "a b", []),
    ],
)
def test_differences(source, reading, expected):
    assert list(differences(source, reading)) == expected


def test_each_kind_of_type_is_counted_apart():
    evidence = Evidence()
    evidence.add("SARAH³ and JOHN, of Henry", "Saran? and JOHN, of Heury", small_capitals=True)
    assert json.loads(evidence.to_json()) == {
        "lowered": 0.5,
        "misreadings": {
            "plain": {"n": [2, {"u": 1}]},
            "small_capitals": {"h": [1, {"n": 1}]},
            "superscripts": {"3": [1, {"?": 1}]},
        },
    }


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_degraded_page_is_still_legible():
    try:
        ImageFont.truetype(FONTS[0])
    except OSError:
        pytest.skip(f"needs the font {FONTS[0]}")
    text = "The town was settled by MICAJAH² HALE,\nwho came from Dorchester in 1654."
    reading = recognise(degrade(typeset(text, FONTS[0], small_capitals=True), Random(0)))
    assert Levenshtein.normalized_distance(text.lower(), reading.lower()) < 0.2
