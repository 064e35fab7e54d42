"""One book as arrays of tokens, so that work on a word is done once, however often it occurs."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from ocrner.page import Name, Page

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
_Scalar = TypeVar("_Scalar", bound=np.generic)

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_LETTERS = rf"[[\p{{L}}\p{{M}}\u200c\u200d]--[{_UNSPACED}]]++"
_TOKEN = regex.compile(
    rf"""(
        {_LETTERS} (?: (?:
            (?<! \b\p{{Ll}} ) ['’] (?! [sS]\b )  # O'Brien, Sam'l; not Orr's or d'Arc
            | [-¬\xad] \s{{1,12}}+ (?= \p{{Ll}} ) (?! and\b )  # Whit-⏎comb
            | (?<= \p{{Lu}}{{2}} ) [-¬\xad] \ ?\n (?= \p{{Lu}}{{2}} )  # WHIT-⏎COMB
        ) {_LETTERS} )*+
        | \d++
        | \S\p{{M}}*+
    )""",
    regex.VERBOSE | regex.VERSION1,
)
_BREAK = regex.compile(r"[-¬\xad]\s+")


class Gap(IntEnum):
    """What stands before a token."""

    NONE = 0
    SPACE = 1
    WIDE = 2
    LINE = 3
    PARAGRAPH = 4
    PAGE = 5


class Span(NamedTuple):
    """The tokens from `first` up to `stop`, as a name of some type."""

    first: int
    stop: int
    type: str


class Tokens:
    """The tokens of a book's pages, end to end. Token `i` reads `forms[form_ids[i]]`."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        printed: dict[str, int] = {}
        columns: list[Ints] = [np.empty((4, 0), np.intp)]
        for page in pages:
            pieces = _TOKEN.split(page.text)[:-1]  # a gap, a token, a gap, a token...
            offsets = np.cumsum(list(map(len, pieces)), dtype=np.intp)
            gaps = [Gap.PAGE.value, *map(_gap, pieces[2::2])] if pieces else []
            ids = [printed.setdefault(token, len(printed)) for token in pieces[1::2]]
            columns.append(np.array([ids, offsets[::2], offsets[1::2], gaps], np.intp))
        self.forms = [form if form.isalnum() else _BREAK.sub("", form) for form in printed]
        self.form_ids, self.starts, self.ends, self.gaps = np.concatenate(columns, axis=1)
        # Page p holds the tokens from page_starts[p] up to page_starts[p + 1].
        self.page_starts = np.cumsum([column.shape[1] for column in columns])
        self.page_ids = np.repeat(np.arange(len(pages)), np.diff(self.page_starts))
        self.is_word = np.array([form[0].isalnum() for form in self.forms], bool)[self.form_ids]

    def __len__(self) -> int:
        return len(self.form_ids)

    def trimmed(self, first: int, stop: int, type_: str) -> Span | None:
        """The span less the marks at its edges, on which neither labels nor voters agree."""
        while first < stop and not self.is_word[first]:
            first += 1
        while first < stop and not self.is_word[stop - 1]:
            stop -= 1
        return Span(first, stop, type_) if first < stop else None

    def spans(self, names_by_page: Iterable[Iterable[Name]]) -> list[Span]:
        """The tokens that the names touch. A token in two names goes to the first."""
        spans: list[Span] = []
        for page, names in enumerate(names_by_page):
            low, high = self.page_starts[page : page + 2]
            for name in names:
                first = low + self.ends[low:high].searchsorted(name.start, "right")
                stop = low + self.starts[low:high].searchsorted(name.end)
                free = spans[-1].stop if spans else 0
                if span := self.trimmed(max(int(first), free), int(stop), name.type):
                    spans.append(span)
        return spans


def shifted(values: NDArray[_Scalar], by: int) -> NDArray[_Scalar]:
    """For each token, the value of the token `by` places later; zero beyond the book."""
    moved = np.zeros(len(values), values.dtype)
    source, target = (slice(by, None), slice(-by)) if by > 0 else (slice(by), slice(-by, None))
    moved[target] = values[source]
    return moved


def runs(inside: Flags, joined: Flags) -> Iterable[tuple[int, int]]:
    """The first and stop of each run of tokens `inside` that are `joined` to the one before."""
    joined = joined & inside & shifted(inside, -1)
    firsts, lasts = np.flatnonzero(inside & ~joined), np.flatnonzero(inside & ~shifted(joined, 1))
    return zip(firsts.tolist(), (lasts + 1).tolist(), strict=True)


@lru_cache(1024)
def _gap(space: str) -> int:
    """A plain number, which goes into an array much faster than a member of Gap."""
    if lines := space.count("\n"):
        return int(Gap.LINE if lines == 1 else Gap.PARAGRAPH)
    if len(space) > 2 or "\t" in space:
        return int(Gap.WIDE)
    return int(Gap.SPACE if space else Gap.NONE)
