import re

from hypothesis import given
from hypothesis import strategies as st

from ocrner.page import Box
from ocrner.reading.columns import split_columns
from ocrner.reading.layout import PlacedWord, compose

words = st.builds(
    lambda text, left, width: PlacedWord(text, Box(left, 0, left + width, 10)),
    st.text("Jo.", min_size=1, max_size=4),
    st.integers(-50, 600),
    st.integers(0, 100),
)
lines = st.lists(st.lists(words, min_size=1, max_size=4), min_size=1, max_size=12)


def typed(*rows):
    """Lines as a typewriter would place them."""
    return [
        [
            PlacedWord(word[0], Box(word.start() * 6, y * 15, word.end() * 6, y * 15 + 10))
            for word in re.finditer(r"\S+", row)
        ]
        for y, row in enumerate(rows)
    ]


def text_of(block):
    return compose(split_columns(block), 1000, 1000).text


def test_words_lines_and_blocks_are_set_apart():
    reading = compose([typed("John Orr", "b. 1750"), [], typed("Ann")], 100, 50)
    assert reading.text == "John Orr\nb. 1750\n\nAnn"
    assert reading.words[1].box == Box(0.3, 0, 0.48, 0.2)
    assert [word.line for word in reading.words] == [0, 0, 1, 1, 2]


@given(st.lists(lines, max_size=3))
def test_each_word_spans_its_own_text_and_lies_on_the_page(blocks):
    reading = compose(blocks, 500, 500)
    assert [reading.text[word.start : word.end] for word in reading.words] == [
        word.text for block in blocks for line in block for word in line
    ]
    assert all(0 <= edge <= 1 for word in reading.words for edge in word.box)


def test_columns_read_across_are_parted_between_their_heading_and_their_footnote():
    left = [f"{n}. Appling, William" for n in range(1, 7)]
    right = [f"{n}. Cummins, Stephen" for n in range(7, 12)]
    rows = [f"{a:26}{b}" for a, b in zip(left, [*right, ""], strict=True)]
    head, foot = (
        "The privates of the company, as mustered",
        "All of these men came home again in May.",
    )
    assert text_of(typed(head, *rows, foot)) == "\n\n".join(
        [head, "\n".join(left), "\n".join(right), foot]
    )


def test_three_columns_are_read_from_left_to_right():
    text = text_of(typed(*["Appling, William    Blackstock, John    Cummins, Stephen"] * 5))
    assert [block.split(",")[0] for block in text.split("\n\n")] == [
        "Appling",
        "Blackstock",
        "Cummins",
    ]


def test_a_speck_does_not_close_a_gutter():
    rows = ["Appling, William     Cummins, Stephen"] * 3
    assert text_of(typed(*rows, "Appling, William  .  Cummins, Stephen", *rows)).count("\n\n") == 1


def test_entry_numbers_and_dates_stay_beside_their_names():
    assert text_of(typed(*["161.    Ernest Taylor Lenox    1863"] * 8)).count("\n\n") == 0


def test_spaces_that_line_up_are_no_gutter():
    assert text_of(typed(*["He married Ann Orr.  She died at Rye in 1802."] * 8)).count("\n\n") == 0


@given(lines)
def test_parting_columns_loses_no_word(block):
    parted = [word for column in split_columns(block) for line in column for word in line]
    assert sorted(parted) == sorted(word for line in block for word in line)
