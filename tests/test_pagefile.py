import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrner.errors import InputError
from ocrner.page import Name, NamedPage, Page
from ocrner.pagefile import read_pages, write_pages


@given(
    text=st.text(st.characters(exclude_categories=["Cs"]) | st.just("\ud800"), min_size=1),
    suffix=st.sampled_from([".jsonl", ".jsonl.gz"]),
)
def test_any_page_is_read_back_as_it_was_written(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"pages{suffix}"
    page, name = Page("orr/3", text, "orr", 3), Name(0, len(text), "place", 0.5, ("crf",), "p1")
    write_pages([NamedPage(page, (name,))], path)
    assert [(named.page, named.names) for named in read_pages(path)] == [(page, (name,))]


def test_other_fields_are_kept_and_none_is_invented(write):
    record = {"id": 7, "genre": "roster", "text": "John Orr", "names": []}
    path = write("pages.jsonl", json.dumps(record))
    write_pages(read_pages(path), path)
    assert json.loads(path.read_text()) == record


def test_a_page_without_text_takes_that_of_its_namesake(write):
    path = write("pages.jsonl", '{"id": "a", "names": [{"start": 0, "end": 4}]}')
    assert read_pages(path, [Page("a", "John")])[0].page.text == "John"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "no pages"),
        ("John Orr", "line 1: not JSON"),
        ("[" * 100_000, "line 1: not JSON"),
        ("[]", "expected a JSON object"),
        ('{"id": "a"}', '"text" must be given'),
        ('{"id": "a", "text": "", "page": "iv"}', '"page" must be given, as a whole number'),
        ('{"id": "a", "text": ""}\n' * 2, "line 2: the id 'a' is used twice"),
        ('{"id": "a", "text": "Jo", "names": [{"start": 0, "end": 3}]}', "not within the text"),
        (
            '{"id": "a", "text": "Jo", "names": [{"start": 0, "end": 2}, {"start": 1, "end": 2}]}',
            "overlap",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_is_refused_with_the_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        read_pages(write("pages.jsonl", content))
