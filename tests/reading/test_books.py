from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from ocrner.reading.books import arrange, natural_order
from ocrner.reading.sources import Source
from ocrner.report import Report


def source(path, pages=1, digest=None):
    return Source(Path(path), digest or path, pages)


def contents(sources, names=None, report=None):
    books = arrange(sources, names or {}, report or Report())
    return {book.name: [leaf.shown.source.path.name for leaf in book.leaves] for book in books}


def test_a_file_of_many_pages_is_a_book_and_so_are_the_single_pages_of_a_folder():
    sources = [source("/orr/p10.png"), source("/orr/will.v2.pdf", 2), source("/orr/P2.jpg")]
    assert contents(sources) == {"orr": ["P2.jpg", "p10.png"], "will.v2": ["will.v2.pdf"] * 2}


@given(st.lists(st.text("p1²٣0", max_size=5)))
def test_any_names_can_be_put_in_natural_order(names):
    ordered = sorted([*names, "q10", "q9"], key=natural_order)
    assert ordered.index("q9") < ordered.index("q10")


@given(st.permutations(["/a/x/vol1/p.png", "/b/x/vol1/p.png", "/c/x/Vol1/p.png", "/d/vol1/p.png"]))
def test_namesake_books_get_distinct_names_in_any_order(paths):
    books = arrange(map(source, paths), {}, Report())
    names = [book.name for book in sorted(books, key=lambda book: book.home)]
    assert names == ["vol1", "vol1 (x)", "Vol1 (2)", "vol1 (d)"]


def test_a_book_keeps_its_name_when_a_namesake_is_added():
    sources = [source("/a/vol1/new.png"), source("/b/vol1/old.png")]
    names = {Path("/b/vol1"): "vol1"}
    assert contents(sources, names) == {"vol1": ["old.png"], "vol1 (a)": ["new.png"]}


def test_text_beside_an_image_is_the_same_page():
    image, text = source("/orr/p1.tif"), source("/orr/p1.txt")
    [book] = arrange([text, image], {}, Report())
    assert [(leaf.shown.source, leaf.read.source) for leaf in book.leaves] == [(image, text)]


def test_namesake_files_that_cannot_be_paired_are_both_kept_and_announced():
    report = Report()
    assert len(contents([source("/a/orr.pdf", 3), source("/a/orr.txt", 2)], report=report)) == 2
    assert "/a/orr.pdf and /a/orr.txt are each counted" in report.notes[0]


def test_a_copy_of_a_book_is_counted_once_but_a_repeated_blank_page_is_kept():
    report = Report()
    sources = [source(f"/{book}/p{n}.png", digest="blank") for book in "ab" for n in (1, 2)]
    assert contents(sources, report=report) == {"a": ["p1.png", "p2.png"]}
    assert report.notes == ["/b is a copy of /a, and is counted once"]
