"""Bringing files into a library, reading only the pages that it does not hold yet."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from ocrner.errors import InputError
from ocrner.library import Library
from ocrner.parallel import as_finished
from ocrner.reading.books import Book, arrange
from ocrner.reading.ocr import Ocr
from ocrner.reading.sources import Source, open_source, read_scan
from ocrner.report import Report


def take_in(
    files: Sequence[Path], library: Library, ocr: Ocr, executor: Executor | None, report: Report
) -> list[Book]:
    """Add the files to the library, and return all its books, old and new."""
    sources = _open(files, library, ocr, report)
    library.update_sources(sources, removed=_superseded(library.sources(), sources))
    books = arrange(library.sources(), library.book_names(), report)

    given = set(sources)
    pages = (leaf.read for book in books for leaf in book.leaves if leaf.read.source in given)
    unread = [page for page in pages if not library.has_reading(page.key)]
    readings = as_finished(partial(read_scan, ocr), unread, executor)
    for page, reading in report.track("Reading pages", readings, len(unread)):
        if isinstance(reading, InputError):
            report.fail(reading)
        else:
            library.add_readings([(page.key, reading)])
    return books


def _open(files: Sequence[Path], library: Library, ocr: Ocr, report: Report) -> list[Source]:
    sources = []
    for path in report.track("Opening files", files, len(files)):
        try:
            source, readings = open_source(path, ocr)
        except InputError as error:
            report.fail(error)
            continue
        library.add_readings(zip((page.key for page in source.pages), readings, strict=False))
        sources.append(source)
    return sources


def _superseded(known: list[Source], given: list[Source]) -> list[Path]:
    """The files that have moved, and the pages deleted from a folder that is read again.

    Any other missing file stays in the library: it may be archived, or its disk unplugged.
    """
    digests = {source.digest for source in given}
    homes = {source.home for source in given}
    return [
        source.path
        for source in known
        if (source.digest in digests or source.home in homes) and not os.path.lexists(source.path)
    ]
