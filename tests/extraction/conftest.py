import pytest

from ocrner import Extractor, Page, wordlists
from ocrner.extraction.book import Book


@pytest.fixture(scope="session")
def book_of():
    def book_of(*texts):
        return Book([Page(str(n), text) for n, text in enumerate(texts)], wordlists.load())

    return book_of


@pytest.fixture(scope="session")
def names_in():
    """The names that an extractor with these settings finds in one text."""

    def names_in(text, *arguments, **settings):
        (named,) = Extractor(*arguments, **settings).extract([Page("p", text)])
        return [text[name.start : name.end] for name in named.names]

    return names_in
