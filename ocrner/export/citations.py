"""Where each person is mentioned."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ocrner.page import Name, NamedPage, Page

PASSAGE_CHARACTERS = 60  # On each side of the name.


class Citation(NamedTuple):
    """A page, and one person's mentions on it."""

    page: Page
    names: list[Name]


def citations(pages: Iterable[NamedPage]) -> dict[str | None, dict[str, list[Citation]]]:
    """The citations by person's id, then by book, in the order of the pages."""
    cited: dict[str | None, dict[str, list[Citation]]] = defaultdict(dict)
    for named in pages:
        page = named.page
        for name in named.names:
            in_book = cited[name.entity].setdefault(page.book, [])
            if not in_book or in_book[-1].page is not page:
                in_book.append(Citation(page, []))
            in_book[-1].names.append(name)
    return cited


def passage(page: Page, name: Name) -> str:
    """The whole words round a name, on one line."""
    start, end = max(name.start - PASSAGE_CHARACTERS, 0), name.end + PASSAGE_CHARACTERS
    words = page.text[start:end].split()
    return " ".join(words[start > 0 : len(words) - (end < len(page.text))])
