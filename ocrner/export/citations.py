"""Where each person is mentioned."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ocrner.page import NamedPage, Page


class Citation(NamedTuple):
    """A page, and one person's names as it prints them."""

    page: Page
    printed: list[str]


def citations(pages: Iterable[NamedPage]) -> dict[str | None, dict[str, list[Citation]]]:
    """The citations by person's id, then by book, in the order of the pages."""
    cited: dict[str | None, dict[str, list[Citation]]] = defaultdict(dict)
    for named in pages:
        page = named.page
        for name in named.names:
            in_book = cited[name.entity].setdefault(page.book, [])
            if not in_book or in_book[-1].page is not page:
                in_book.append(Citation(page, []))
            in_book[-1].printed.append(page.printed(name))
    return cited
