"""A book as one text, so that an entry runs on over a page's end and its running head."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from ocrner.linking.people import Place
from ocrner.page import NamedPage, by_book

_CAPITALS = r".{0,60}[A-Z]{3}\W{0,3}"
_TITLE = r"[A-Z][^\d,\n]{0,60}"
_RUNNING_HEAD = re.compile(
    r"\A\s{0,20}(?:[-\d. ]{1,12}\n"
    rf"|\d{{1,4}} (?:{_CAPITALS}\n|{_TITLE}\n\n)"
    rf"|{_CAPITALS} \d{{1,4}} ?\n|{_TITLE} \d{{1,3}} ?\n\n){{1,2}}"
)


class Book:
    """One book's pages in reading order. Its mentions are numbered from `first_serial`."""

    def __init__(self, pages: Sequence[NamedPage], first_serial: int = 0) -> None:
        self.name = pages[0].page.book
        self.pages = pages
        self.first_serial = first_serial
        self.starts = [0, *accumulate(len(named.page.text) + 1 for named in pages[:-1])]

    def place(self, offset: int) -> Place:
        index = bisect_right(self.starts, offset) - 1
        return Place(self.pages[index].page.id, offset - self.starts[index])

    def text(self) -> str:
        """The pages joined, each with its running head blanked out."""
        texts = (named.page.text for named in self.pages)
        return "\n".join(text[body_start(text) :].rjust(len(text)) for text in texts)


def body_start(text: str) -> int:
    """Where a page's running head ends, or 0."""
    head = _RUNNING_HEAD.match(text)
    return head.end() if head else 0


def books_of(pages: Iterable[NamedPage]) -> list[Book]:
    """The books in order of name, their mentions numbered through, however the pages came."""
    ordered = sorted(pages, key=lambda named: (named.page.book, named.page.number, named.page.id))
    books, serial = [], 0
    for of_book in by_book(ordered):
        books.append(Book(of_book, serial))
        serial += sum(len(named.names) for named in of_book)
    return books
