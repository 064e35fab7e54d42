"""The corpus that the shipped model learns from. It is not distributed; see docs/training.md."""

import json
from dataclasses import replace
from pathlib import Path

from ocrner.files import read_text
from ocrner.page import Name, NamedPage, Page, by_book
from ocrner.pagefile import read_pages
from ocrner.training.synthetic import unmark

Book = list[NamedPage]

# Kept from the word lists and the voters while settings are chosen. None of these
# is among the unlabelled books, so they show how the model does on works that it never saw.
SET_ASIDE = frozenset(
    {
        "alumni-cantabrigienses",
        "barre-daily-times-1916",
        "boston-births-marriages-deaths",
        "copinger-manors-suffolk",
        "edinburgh-marriages",
        "glasgow-protocols",
        "monroe-city-democrat-1916",
        "nash-sketch-weymouth",
        "nyc-directory-1889-page",
        "pa-archives-berks-tax-lists",
        "pope-pioneers",
    }
)


def labelled_books(data: Path) -> tuple[list[Book], list[Book]]:
    """The labelled books to learn from, and those set aside."""
    books = by_book(read_pages(data / "genealogy/train.jsonl.gz"))
    return (
        [book for book in books if book[0].notes["work"] not in SET_ASIDE],
        [book for book in books if book[0].notes["work"] in SET_ASIDE],
    )


def unlabelled_books(data: Path) -> dict[str, Book]:
    """The whole books by name, less those that the development set draws on."""
    books = {}
    for source in json.loads(read_text(data / "books/sources.json")):
        if not source["in_dev"]:
            name = source["file"].removesuffix(".txt.gz")
            texts = enumerate(read_text(data / "books" / source["file"]).split("\f"), 1)
            books[name] = [NamedPage(Page(f"{name}/{n}", text, name, n)) for n, text in texts]
    return books


def excerpts(books: dict[str, Book], labels: Path) -> list[NamedPage]:
    """The passages of the unlabelled books that a file of offsets labels."""
    pages = []
    for label in map(json.loads, read_text(labels).splitlines()):
        page = books[label["book"]][label["page"] - 1].page
        start, end = label["excerpt"]
        excerpt = replace(page, id=f"{page.id}/{start}", text=page.text[start:end])
        pages.append(NamedPage(excerpt, tuple(Name(*span) for span in label["names"])))
    return pages


def written_books(folder: Path) -> list[Book]:
    """Invented pages with their names in ⟦ ⟧, parted by lines of `=====`. Each is its own book."""
    books = []
    for file in sorted(folder.glob("*.txt")):
        for number, marked in enumerate(read_text(file).split("=====\n")[1:], 1):
            text, names = unmark(marked, "⟦⟧")
            books.append([NamedPage(Page(f"{file.stem}/{number}", text), names)])
    return books
