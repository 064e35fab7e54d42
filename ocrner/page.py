"""The frozen types that all stages share. Everything is a span over a page's unchanged text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

PERSON = "person"

_BROKEN_WORD = re.compile(r"(?<=\w)[-¬\u00ad][^\S\n]*\n\s*(?=\w)")


class Box(NamedTuple):
    """A rectangle in fractions of the upright page's width and height, from its top left.

    Fractions, unlike pixels, still hold when the page is read again at another scale.
    """

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))


class Word(NamedTuple):
    """Where `text[start:end]` is printed. Lines and blocks are numbered through the page."""

    start: int
    end: int
    box: Box
    line: int
    block: int
    confidence: float
    second_reading: str | None = None


@dataclass(frozen=True, slots=True)
class Name:
    """One mention: `text[start:end]` of its page. Names with equal `entity` are one person."""

    start: int
    end: int
    type: str = PERSON
    confidence: float = 1.0
    voters: tuple[str, ...] = ()
    entity: str | None = None


@dataclass(frozen=True, slots=True)
class Page:
    """A page as it was read. `number` counts from 1 in its book; plain text has no `words`."""

    id: str
    text: str
    book: str = ""
    number: int = 1
    file: str = ""
    words: tuple[Word, ...] = ()

    def words_of(self, name: Name) -> tuple[Word, ...]:
        first = bisect_right(self.words, name.start, key=attrgetter("end"))
        return self.words[first : bisect_left(self.words, name.end, key=attrgetter("start"))]

    def boxes(self, name: Name) -> list[Box]:
        """One box for each line that the name covers."""
        lines = groupby(self.words_of(name), attrgetter("line"))
        return [Box.around(word.box for word in words) for _, words in lines]

    def printed(self, name: Name) -> str:
        """The name on one line, with a word broken at a line end made whole."""
        return " ".join(_BROKEN_WORD.sub(self._mend, self.text[name.start : name.end]).split())

    @staticmethod
    def _mend(hyphen: re.Match[str]) -> str:
        # In Smith-⏎Jones the hyphen is part of the name; in Whit-⏎comb and WHIT-⏎COMB it is not.
        before, after = hyphen.string[hyphen.start() - 1], hyphen.string[hyphen.end()]
        return "-" if before.islower() and after.isupper() else ""


@dataclass(frozen=True, slots=True)
class NamedPage:
    """A page with its names, in order and never overlapping.

    `doubtful` holds the candidates that got too few votes, and `notes` any further fields of a
    page file, such as `genre`, which only training and evaluation may read.
    """

    page: Page
    names: tuple[Name, ...] = ()
    doubtful: tuple[Name, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)


def by_book(pages: Iterable[NamedPage]) -> list[list[NamedPage]]:
    """The pages of each book, both in their given order."""
    books: dict[str, list[NamedPage]] = {}
    for named in pages:
        books.setdefault(named.page.book, []).append(named)
    return list(books.values())
