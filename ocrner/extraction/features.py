"""What the taggers see of each token, as 64-bit keys worked out for whole arrays at a time.

A column gives each token a number. A template such as `kind[-1] word[0]` joins columns of nearby
tokens into one feature. Models store their templates, and their keys depend on the columns'
values: to change what a column means, give it a new name.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ocrner.extraction import clgin
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Gap

Keys = NDArray[np.uint64]

_COUNTED_LISTS = ("given", "surnames", "places", "words")
# In order of precedence, for a word that is in several.
_CLOSED_LISTS = (
    *("titles", "suffixes", "prepositions", "dates", "kin", "stop"),
    *("abbreviations", "landmarks", "offices", "particles"),
)
_LISTS = (*_COUNTED_LISTS, *_CLOSED_LISTS, "male", "female")
_SPELLINGS = ("word", "shape", "start2", "start3", "start4", "end1", "end2", "end3", "end4")
_HABITS = ("as_name", "as_place", "as_common_word")

# All that is known of a token by itself: what the neural voter reads.
OWN = (
    *(f"{column}[0]" for column in (*_SPELLINGS, "kind", "gap", "style")),
    *(f"{column}[0] case[0]" for column in (*_LISTS, *_HABITS, "length")),
    "gap[1]",
)
# The MEMM's and the CRF's.
IN_CONTEXT = (
    *OWN,
    *(f"word[{offset}]" for offset in (-2, -1, 1, 2)),
    *(f"kind[{offset}]" for offset in (-3, -2, -1, 1, 2, 3)),
    *(f"{column}[{offset}] case[{offset}]" for column in _HABITS for offset in (-1, 1)),
    *("word_before[0] case[0]", "word_after[0] case[0]", "word[-2] word[-1]", "word[1] word[2]"),
    *("kind[-1] gap[0] kind[0]", "kind[0] gap[1] kind[1]", "kind[-2] kind[-1]", "kind[1] kind[2]"),
    *("word[-1] kind[0]", "kind[0] word[1]", "word[0] gap[0] gap[1]"),
    *("kind_before[0] kind[0] style[0]", "kind[0] kind_after[0] style[0]"),
    *("kind_before[0] kind[0] kind_after[0]", "case[-1] case[0] case[1]"),
    *("column[0] case[0] style[0]", "gap[0] kind[0] style[0]", "gap[1] case[1] style[0]"),
)
# The columns that come from the first pass over the book.
ADAPTED = (*_HABITS, "style")
CLGIN = tuple(f"clgin[{offset}]" for offset in (-1, 0, 1))

EVERY_TOKEN = slice(None)

_PART = re.compile(r"(\w+)\[(-?[0-3])\]")
_REACH = 3
_TOKENS_AT_ONCE = 2048
_MIX = np.uint64(0x9E3779B97F4A7C15)
_PLACE_VALUES = np.array([1, 0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35], np.uint32)


class Templates:
    def __init__(self, templates: Sequence[str]) -> None:
        self.templates = tuple(templates)
        parts = [_PART.findall(template) for template in templates]
        self._names = sorted({name for template in parts for name, _ in template})
        self._salts = np.array([[_hash(template)] for template in templates], np.uint64) * _MIX
        # Round n mixes in the n-th part of each template that has one.
        self._rounds = [
            np.array(
                [
                    (row, self._names.index(template[n][0]), int(template[n][1]) + _REACH)
                    for row, template in enumerate(parts)
                    if len(template) > n
                ]
            ).T
            for n in range(max(map(len, parts)))
        ]

    def keys(self, book: Book, within: slice = EVERY_TOKEN) -> Iterator[Keys]:
        """Each template's key (rows) for each token (columns), a stretch of the book at a time."""
        columns = [_column(book, name) for name in self._names]
        start, stop, _ = within.indices(len(book.tokens))
        for first in range(start, stop, _TOKENS_AT_ONCE):
            reach = slice(first, min(first + _TOKENS_AT_ONCE, stop) + 2 * _REACH)
            stretch = np.array([column[reach] for column in columns])
            shifts = sliding_window_view(stretch, stretch.shape[1] - 2 * _REACH, axis=1)
            keys = np.repeat(self._salts, shifts.shape[2], axis=1)
            for rows, names, offsets in self._rounds:
                keys[rows] = (keys[rows] ^ shifts[names, offsets]) * _MIX
            yield keys


def set_column(book: Book, name: str, values: np.ndarray) -> None:
    """Stores a column with room at both ends for the templates to reach into."""
    book.columns[name] = np.full(len(values) + 2 * _REACH, Gap.PAGE, np.uint32)
    book.columns[name][_REACH:-_REACH] = values


def _column(book: Book, name: str) -> NDArray[np.uint32]:
    if name not in book.columns:
        set_column(book, name, _COLUMNS[name](book))
    return book.columns[name]


def _values(book: Book, name: str) -> NDArray[np.uint32]:
    return _column(book, name)[_REACH:-_REACH]


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _word(book: Book) -> np.ndarray:
    """The word in lower case. Numbers of two digits or more differ only in length."""
    words = ("0" * len(w[:5]) if w[1:].isdecimal() else w for w in book.lexicon.words)
    return np.take(list(map(_hash, words)), book.lexicon.word_ids)


def _shape(book: Book) -> np.ndarray:
    """Tells Orr from McKay, from Sam'l and from a misread JacoB."""
    odd = [
        4 * form.isalnum() + 2 * form[1:].islower() + form[-1].isupper()
        for form in book.tokens.forms
    ]
    return 8 * book.lexicon.case + book.lexicon.spread(odd)


def _affix(length: int, step: int, book: Book) -> np.ndarray:
    """The first (`step` 1) or last (-1) letters of a word."""
    letters = np.array([word[::step] for word in book.lexicon.words], f"U{length}")
    hashes = letters.view(np.uint32).reshape(-1, length) @ _PLACE_VALUES[:length]
    return np.where(book.lexicon.case == Case.NUMBER, 0, hashes[book.lexicon.word_ids])


def _listing(name: str, book: Book) -> np.ndarray:
    return book.lexicon.magnitude(name) if name in _COUNTED_LISTS else book.lexicon.listed(name)


def _kind(book: Book) -> np.ndarray:
    """A word's case and lists, coarse enough to pair with its neighbours'; a mark is itself."""
    lexicon = book.lexicon
    traits = (
        lexicon.magnitude("given") > 2,
        lexicon.magnitude("surnames") > 2,
        lexicon.magnitude("places") > 1,
        lexicon.magnitude("words") > 1,
    )
    kind = np.packbits(traits, axis=0, bitorder="little")[0].astype(np.uint32)
    for number, name in reversed(list(enumerate(_CLOSED_LISTS, 2 ** len(traits)))):
        kind[lexicon.listed(name)] = number
    kind[lexicon.case == Case.INITIAL] = 0
    case = np.where(lexicon.capitalised, Case.CAPITALISED, lexicon.case)
    return np.where(case == Case.MARK, _values(book, "word"), 8 * kind + case)


def _across_marks(name: str, step: int, book: Book) -> np.ndarray:
    """A column's value at the nearest word before (-1) or after (1), whatever marks lie between."""
    words = np.flatnonzero(book.tokens.is_word)
    nearest = words.searchsorted(np.arange(len(book.tokens)), "left" if step < 0 else "right")
    return np.take(np.append(_values(book, name)[words], 0), nearest + min(step, 0))


def _place_in_line(book: Book) -> np.ndarray:
    positions = np.arange(len(book.tokens))
    line_starts = np.maximum.accumulate(np.where(book.tokens.gaps >= Gap.LINE, positions, 0))
    return np.clip(positions - line_starts, 0, 5)


_COLUMNS: dict[str, Callable[[Book], np.ndarray]] = {
    "word": _word,
    "shape": _shape,
    **{f"start{length}": partial(_affix, length, 1) for length in (2, 3, 4)},
    **{f"end{length}": partial(_affix, length, -1) for length in (1, 2, 3, 4)},
    **{name: partial(_listing, name) for name in _LISTS},
    "case": lambda book: book.lexicon.case,
    "length": lambda book: book.lexicon.spread([min(len(form), 9) for form in book.tokens.forms]),
    "kind": _kind,
    "word_before": partial(_across_marks, "word", -1),
    "word_after": partial(_across_marks, "word", 1),
    "kind_before": partial(_across_marks, "kind", -1),
    "kind_after": partial(_across_marks, "kind", 1),
    "gap": lambda book: book.tokens.gaps,
    "column": _place_in_line,
    "as_name": lambda book: book.adaptation.as_name,
    "as_place": lambda book: book.adaptation.as_place,
    "as_common_word": lambda book: book.adaptation.as_common_word,
    "style": lambda book: book.adaptation.surname_first + 2 * book.adaptation.in_list,
    "clgin": clgin.evidence,
}
