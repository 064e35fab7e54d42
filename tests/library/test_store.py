import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ocrner.errors import OcrnerError
from ocrner.library import open_library
from ocrner.library.store import FORMAT_VERSION
from ocrner.linking import Linked, Person
from ocrner.page import Box, Name, NamedPage, Page, Word
from ocrner.reading.books import arrange
from ocrner.reading.layout import Reading
from ocrner.reading.sources import Source
from ocrner.report import Report

SCAN = Source(Path("/scans/orr.pdf"), "abc", 2, "tesseract")
[BOOK] = arrange([SCAN], {}, Report())
WORDS = (
    Word(0, 4, Box(0.1, 0.1, 0.2, 0.2), 0, 0, 0.9),
    Word(5, 8, Box(0.1, 0.3, 0.2, 0.4), 1, 0, 0.4, "Orr"),
)
READING = Reading("John\nOrn", WORDS)


def query(folder, sql):
    with closing(sqlite3.connect(folder / "library.sqlite")) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def library(tmp_path):
    with open_library(tmp_path) as library:
        library.add_readings([(SCAN.pages[1].key, READING)])
        yield library


def test_a_reading_is_there_for_others_at_once_and_whole(library, tmp_path):
    with open_library(tmp_path) as other:
        assert [other.has_reading(page.key) for page in SCAN.pages] == [False, True]
        assert other.pages(BOOK) == [Page("orr/2", "John\nOrn", "orr", 2, "/scans/orr.pdf", WORDS)]


def test_findings_are_replaced_and_readings_kept(library, tmp_path):
    [page] = library.pages(BOOK)
    named = NamedPage(page, (Name(0, 8, entity="p1"),), doubtful=(Name(5, 8, confidence=0.2),))
    person = Person("p1", "John Orn", "Orn, John", birth_year=1750)
    library.replace_findings([BOOK], Linked([named], [person]))
    assert query(tmp_path, "SELECT name, doubtful, person, boxes FROM mentions") == [
        ("John Orn", 0, "p1", "[[0.1,0.1,0.2,0.2],[0.1,0.3,0.2,0.4]]"),
        ("Orn", 1, None, "[[0.1,0.3,0.2,0.4]]"),
    ]
    assert json.loads(query(tmp_path, "SELECT facts FROM people")[0][0])["birth_year"] == 1750

    library.replace_findings([], Linked([], []))
    assert query(tmp_path, "SELECT * FROM mentions") == []
    assert library.pages(BOOK) == [page]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (f"PRAGMA user_version = {FORMAT_VERSION + 1}", "made by a newer ocrner"),
        ("PRAGMA application_id = 0", "not an ocrner library"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(library, tmp_path, change, message):
    query(tmp_path, change)
    before = (tmp_path / "library.sqlite").read_bytes()
    with pytest.raises(OcrnerError, match=message), open_library(tmp_path):
        pass
    assert (tmp_path / "library.sqlite").read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, write):
    path = write("library.sqlite", "My notes. " * 50)
    with pytest.raises(OcrnerError, match="not an ocrner library"), open_library(tmp_path):
        pass
    assert path.read_text() == "My notes. " * 50


def test_a_file_in_the_place_of_the_folder_is_a_clear_error(write):
    with pytest.raises(OcrnerError, match="cannot make"), open_library(write("out", "")):
        pass
