import gzip

import pytest

from ocrner.errors import InputError
from ocrner.reading.ocr import Ocr
from ocrner.reading.sources import open_source


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("a", ["a"]),
        ("a\fb", ["a", "b"]),
        ("a\fb\f\n", ["a", "b"]),
        ("\fa\f\fb", ["", "a", "", "b"]),
    ],
)
def test_a_form_feed_ends_a_page(write, text, pages):
    source, readings = open_source(write("book.TXT.gz", gzip.compress(text.encode())), Ocr())
    assert [reading.text for reading in readings] == pages
    assert source.page_count == len(pages)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", "", "the file is empty"),
        ("a.txt", " \n\f", "the file holds no text"),
        ("a.txt", b"PK\3\4\0\0\0", "not plain text"),
        ("a.txt", "a\f" * 100_001, "over 100,000 pages"),
        ("a.pdf", "John Orr", "damaged, or not a PDF"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_cause_and_remedy(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: {cause}.*; "):
        open_source(write(name, content), Ocr())


def test_the_language_is_part_of_the_key_of_a_scan_only(write, typeset):
    def keys(path):
        return {open_source(path, Ocr(lang))[0].pages[0].key for lang in ("eng", "deu")}

    assert len(keys(write("a.png", typeset("John")))) == 2
    assert len(keys(write("a.txt", "John"))) == 1
