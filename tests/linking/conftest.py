import re

import pytest

from ocrner.linking import link
from ocrner.linking.books import Book
from ocrner.linking.describe import describe
from ocrner.page import Name, NamedPage, Page


def marked_page(marked, book="book", number=1, type_="person"):
    """A page from text whose names stand in [brackets]."""
    text, names = "", []
    for index, piece in enumerate(re.split(r"[\[\]]", marked)):
        if index % 2:
            names.append(Name(len(text), len(text) + len(piece), type_))
        text += piece
    return NamedPage(Page(f"{book}/{number}", text, book, number), tuple(names))


@pytest.fixture(scope="session")
def page():
    return marked_page


@pytest.fixture(scope="session")
def mentions():
    """The mentions of a book whose pages are given as marked text."""

    def mentions(*texts):
        return describe(Book([marked_page(t, number=n) for n, t in enumerate(texts, 1)]))

    return mentions


@pytest.fixture(scope="session")
def identities():
    """A letter for each name of some one-page books, the same for the same person: "aba"."""

    def identities(*texts, type_="person", **options):
        pages = [marked_page(text, f"book{n}", type_=type_) for n, text in enumerate(texts)]
        letters = {}
        return " ".join(
            "".join(letters.setdefault(n.entity, chr(ord("a") + len(letters))) for n in named.names)
            for named in link(pages, **options).pages
        )

    return identities
