"""What the word lists and a word's own look say of each token."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from ocrner.extraction.tokens import Flags, Gap, Ints, Tokens, shifted
from ocrner.wordlists import fold

Lists = Mapping[str, Mapping[str, int]]


class Case(IntEnum):
    MARK = 0
    NUMBER = 1
    LOWER = 2
    INITIAL = 3
    CAPITALISED = 4
    CAPITALS = 5
    CASELESS = 6


class Lexicon:
    """A book's tokens, looked up."""

    def __init__(self, tokens: Tokens, lists: Lists) -> None:
        self.tokens, self.lists = tokens, lists
        self.case = self.spread(list(map(_case, tokens.forms)))
        self.capitalised: Flags = (self.case == Case.CAPITALISED) | (self.case == Case.CAPITALS)
        # Forms that differ only in case or apostrophes are one word.
        self.words: dict[str, int] = {}
        numbers = [
            self.words.setdefault(word, len(self.words)) for word in map(_word, tokens.forms)
        ]
        self.word_ids = self.spread(numbers)
        self._magnitudes: dict[str, NDArray[np.int8]] = {}

    def spread(self, per_form: list[int]) -> Ints:
        values: Ints = np.array(per_form, np.intp)[self.tokens.form_ids]
        return values

    def magnitude(self, name: str) -> NDArray[np.int8]:
        """How many digits each token's count in a list has; 0 where it is not listed."""
        if name not in self._magnitudes:
            entries = self.lists[name]
            digits = np.zeros(len(self.words), np.int8)
            found = entries.keys() & self.words.keys()
            digits[[self.words[w] for w in found]] = [len(str(entries[w])) for w in found]
            self._magnitudes[name] = digits[self.word_ids]
        return self._magnitudes[name]

    def listed(self, *names: str) -> Flags:
        return reduce(or_, (self.magnitude(name) > 0 for name in names))

    def reads(self, text: str) -> Flags:
        """The tokens that are the text, in any case."""
        flags: Flags = self.word_ids == self.words.get(_word(text), -1)
        return flags

    @cached_property
    def no_name(self) -> Flags:
        """Words that have other work to do."""
        return self.listed("stop", "dates", "landmarks", "offices", "kin", "titles", "suffixes")

    def likely(self, name: str) -> Flags:
        """Words that are more at home in this list of names than among common words."""
        return (self.magnitude(name) > self.magnitude("words") + 1) & ~self.no_name

    @cached_property
    def likely_place(self) -> Flags:
        """Places, less the many villages that share a common given name."""
        return self.listed("places") & (self.magnitude("given") < self.magnitude("places") + 3)

    @cached_property
    def dots(self) -> Flags:
        """The full stops that end an initial or a short form, not just a sentence."""
        short = (self.case == Case.INITIAL) | self.listed("abbreviations", "titles", "suffixes")
        flags: Flags = self.reads(".") & (self.tokens.gaps == Gap.NONE) & shifted(short, -1)
        return flags


def _word(form: str) -> str:
    return fold(form) or form


def _case(form: str) -> Case:
    if not form[0].isalpha():
        return Case.NUMBER if form[0].isdecimal() else Case.MARK
    if form[0].islower():
        return Case.LOWER
    if not form[0].isupper():
        return Case.CASELESS
    if len(form) == 1:
        return Case.INITIAL
    return Case.CAPITALS if form.isupper() else Case.CAPITALISED
