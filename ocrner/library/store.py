"""Reading and writing the library. Each method that writes is one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

from ocrner.errors import OcrnerError
from ocrner.linking import Link, Linked, Person, Place
from ocrner.page import Box, NamedPage, Page, Word
from ocrner.reading.books import Book
from ocrner.reading.layout import Reading
from ocrner.reading.sources import ReadingKey, Source

FILE_NAME = "library.sqlite"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OCRN")
SECONDS_TO_WAIT_FOR_A_LOCK = 60
NOT_A_LIBRARY = "damaged, or not an ocrner library; move it away, or choose another output folder"

_WITH_KEY = "FROM readings WHERE digest = ? AND position = ? AND settings = ?"


class Library:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def has_reading(self, key: ReadingKey) -> bool:
        return self._db.execute(f"SELECT 1 {_WITH_KEY}", key).fetchone() is not None

    def add_readings(self, readings: Iterable[tuple[ReadingKey, Reading]]) -> None:
        rows = ((*key, reading.text, _json(reading.words)) for key, reading in readings)
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO readings VALUES (?, ?, ?, ?, ?)", rows)

    def sources(self) -> list[Source]:
        rows = self._db.execute("SELECT path, digest, page_count, settings FROM sources")
        return [Source(Path(path), *rest) for path, *rest in rows]

    def update_sources(self, added: Iterable[Source], removed: Iterable[Path]) -> None:
        rows = ((str(s.path), s.digest, s.page_count, s.settings) for s in added)
        with self._db:
            self._db.executemany("DELETE FROM sources WHERE path = ?", zip(map(str, removed)))
            self._db.executemany("INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?)", rows)

    def book_names(self) -> dict[Path, str]:
        return {Path(home): name for name, home in self._db.execute("SELECT name, home FROM books")}

    def pages(self, book: Book) -> list[Page]:
        """Those pages of a book that have been read."""
        pages = []
        for number, leaf in enumerate(book.leaves, 1):
            for text, stored in self._db.execute(f"SELECT text, words {_WITH_KEY}", leaf.read.key):
                rows = json.loads(stored)
                words = tuple(Word(start, end, Box(*box), *rest) for start, end, box, *rest in rows)
                file = str(leaf.shown.source.path)
                pages.append(Page(f"{book.name}/{number}", text, book.name, number, file, words))
        return pages

    def people(self) -> list[Person]:
        rows = self._db.execute("SELECT id, type, name, heading, facts FROM people")
        return [_person(*row) for row in rows]

    def replace_findings(self, books: Sequence[Book], linked: Linked) -> None:
        """Put these books, with their names and people, in the place of the last run's."""
        leaves = {book.name: book.leaves for book in books}
        pages = (
            (
                page.id,
                page.book,
                page.number,
                page.file,
                *leaves[page.book][page.number - 1].read.key,
            )
            for page in (named.page for named in linked.pages)
        )
        with self._db:
            for table in ("mentions", "people", "pages", "books"):
                self._db.execute(f"DELETE FROM {table}")
            self._db.executemany(
                "INSERT INTO books VALUES (?, ?)", ((book.name, str(book.home)) for book in books)
            )
            self._db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", pages)
            self._db.executemany(
                "INSERT INTO people VALUES (?, ?, ?, ?, ?)", map(_person_row, linked.people)
            )
            self._db.executemany(
                "INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (row for named in linked.pages for row in _mention_rows(named)),
            )


@contextmanager
def open_library(folder: Path) -> Iterator[Library]:
    """The library in a folder. Both are made if they are missing."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OcrnerError(f"cannot make {folder}: {error.strerror}; choose another place") from None
    try:
        with closing(sqlite3.connect(path, SECONDS_TO_WAIT_FOR_A_LOCK)) as connection:
            _prepare(connection, path)
            yield Library(connection)
    except sqlite3.OperationalError as error:
        raise OcrnerError(
            f"{path}: {error}; check its permissions, the free space, and that no other program "
            "is using it"
        ) from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        raise OcrnerError(f"{path}: {NOT_A_LIBRARY}") from None


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        schema = files("ocrner.library").joinpath("schema.sql").read_text("utf-8")
        connection.executescript(
            f"BEGIN IMMEDIATE; {schema} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
        )
    elif application != APPLICATION_ID:
        raise OcrnerError(f"{path}: {NOT_A_LIBRARY}")
    elif version > FORMAT_VERSION:
        raise OcrnerError(
            f"{path}: made by a newer ocrner (format {version}; this one reads {FORMAT_VERSION}); "
            "upgrade ocrner"
        )
    connection.execute("PRAGMA foreign_keys = ON")


def _person_row(person: Person) -> tuple[object, ...]:
    facts = asdict(person)
    return *(facts.pop(column) for column in ("id", "type", "name", "heading")), _json(facts)


def _person(id_: str, type_: str, name: str, heading: str, stored: str) -> Person:
    facts = json.loads(stored)
    facts |= {key: tuple(value) for key, value in facts.items() if isinstance(value, list)}
    if evidence := facts["surname_evidence"]:
        facts["surname_evidence"] = Place(*evidence)
    facts["links"] = tuple(
        Link(Place(*mention), Place(*to), probability, tuple(reasons))
        for mention, to, probability, reasons in facts["links"]
    )
    return Person(id_, name, heading, type_, **facts)


def _mention_rows(named: NamedPage) -> Iterator[tuple[object, ...]]:
    page = named.page
    for doubtful, names in ((False, named.names), (True, named.doubtful)):
        for name in names:
            span = page.id, name.start, name.end, name.type, page.printed(name)
            vote = name.confidence, _json(name.voters)
            yield *span, *vote, _json(page.boxes(name)), doubtful, name.entity


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
