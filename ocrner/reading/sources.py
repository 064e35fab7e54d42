"""An input file, known by its content."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ocrner.errors import InputError
from ocrner.files import unreadable
from ocrner.reading.formats import SCAN_FORMATS, TEXT_FORMATS, suffix_of
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr

MAX_PAGES = 100_000
EMPTY_DIGEST = hashlib.sha256().hexdigest()


class ReadingKey(NamedTuple):
    """All that a reading depends on. A page with the same key need never be read again."""

    digest: str
    position: int
    settings: str


@dataclass(frozen=True, slots=True)
class Source:
    """`digest` is the SHA-256 of the file, and `settings` say how it is read: empty for text."""

    path: Path
    digest: str
    page_count: int
    settings: str = ""

    @property
    def is_scan(self) -> bool:
        return suffix_of(self.path) in SCAN_FORMATS

    @property
    def home(self) -> Path:
        """Its book: a file of many pages is one, and so are the single pages of a folder."""
        return self.path if self.page_count > 1 else self.path.parent

    @property
    def pages(self) -> list["SourcePage"]:
        return [SourcePage(self, position) for position in range(self.page_count)]


class SourcePage(NamedTuple):
    """A page of a file, counted from 0."""

    source: Source
    position: int

    @property
    def key(self) -> ReadingKey:
        return ReadingKey(self.source.digest, self.position, self.source.settings)


def open_source(path: Path, ocr: Ocr) -> tuple[Source, list[Reading]]:
    """A file, with its pages if it is text. Those of a scan are left to `read_scan`."""
    digest, suffix = _digest(path), suffix_of(path)
    if suffix in TEXT_FORMATS:
        readings = TEXT_FORMATS[suffix](path)
        source = Source(path, digest, len(readings))
    else:
        try:
            readings = []
            source = Source(path, digest, SCAN_FORMATS[suffix].count_pages(path), ocr.settings)
        except InputError as error:
            raise _blame(str(path), digest, error) from None
    if source.page_count > MAX_PAGES:
        raise InputError(f"{path}: over {MAX_PAGES:,} pages; split the file")
    return source, readings


def read_scan(ocr: Ocr, page: SourcePage) -> Reading | InputError:
    """A worker's task. The error is returned, so that it ends no other page's work."""
    path = page.source.path
    try:
        return SCAN_FORMATS[suffix_of(path)].read_page(path, page.position, ocr)
    except InputError as error:
        where = f"{path}, page {page.position + 1}" if page.source.page_count > 1 else str(path)
        return _blame(where, page.source.digest, error)


def _blame(where: str, digest: str, error: InputError) -> InputError:
    cause = "the file is empty; copy or download it again" if digest == EMPTY_DIGEST else error
    return InputError(f"{where}: {cause}")


def _digest(path: Path) -> str:
    try:
        str(path).encode()
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except UnicodeEncodeError:
        raise InputError(f"{str(path)!a}: the name is not valid Unicode; rename it") from None
    except OSError as error:
        raise unreadable(path, error) from None
