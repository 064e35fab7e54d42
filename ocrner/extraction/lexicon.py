"""What the word lists and a word's own look say of each token."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from itertools import repeat

import numpy as np

from ocrner.extraction.tokens import Flags, Gap, Ints, Tokens, shifted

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
        self.lower = [form.lower() for form in tokens.forms]
        self.case = self.spread(list(map(_case, tokens.forms)))
        self.capitalised: Flags = (self.case == Case.CAPITALISED) | (self.case == Case.CAPITALS)
        ids: dict[str, int] = {}
        # Forms that differ only in case are one word.
        self.word_ids = self.spread([ids.setdefault(word, len(ids)) for word in self.lower])
        self._bare = [word.replace("'", "").replace("’", "") for word in self.lower]
        self._magnitudes: dict[str, np.ndarray] = {}

    def spread(self, per_form: list[int]) -> Ints:
        return np.array(per_form, np.intp)[self.tokens.form_ids]

    def magnitude(self, name: str) -> np.ndarray:
        """How many digits each token's count in a list has; 0 where it is not listed."""
        if name not in self._magnitudes:
            count = self.lists[name].get
            # Sam'l and O'Brien are listed without their apostrophes, unless a user lists them.
            counts = np.fromiter(map(count, self.lower, map(count, self._bare, repeat(0))), float)
            digits = np.ceil(np.log10(counts + 1)).astype(np.int8)
            self._magnitudes[name] = digits[self.tokens.form_ids]
        return self._magnitudes[name]

    def listed(self, *names: str) -> Flags:
        flags: Flags = np.logical_or.reduce([self.magnitude(name) > 0 for name in names])
        return flags

    def reads(self, *texts: str) -> Flags:
        """The tokens that are one of the lower-case texts, in any case."""
        return self.tokens.flags(map(set(texts).__contains__, self.lower))

    @cached_property
    def no_name(self) -> Flags:
        """Words that have other work to do."""
        return self.listed("stop", "dates", "landmarks", "offices", "kin", "titles", "suffixes")

    def likely(self, name: str) -> Flags:
        """Words that are more at home in this list of names than among common words."""
        return (self.magnitude(name) > self.magnitude("words") + 1) & ~self.no_name

    @cached_property
    def dots(self) -> Flags:
        """The full stops that end an initial or a short form, not just a sentence."""
        short = (self.case == Case.INITIAL) | self.listed("abbreviations", "titles", "suffixes")
        flags: Flags = self.reads(".") & (self.tokens.gaps == Gap.NONE) & shifted(short, -1)
        return flags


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
