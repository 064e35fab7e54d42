"""The first pass over a book, which needs no labels: how its pages are set, and its own words."""

from enum import IntEnum

import numpy as np

from ocrner.extraction.lexicon import Case, Lexicon
from ocrner.extraction.tokens import Flags, Ints, shifted


class Habit(IntEnum):
    """How often the book's other uses of a word show some trait."""

    UNKNOWN = 0
    NEVER = 1
    SOMETIMES = 2
    MOSTLY = 3


class Adaptation:
    """Each attribute has a value for every token."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._pages = lexicon, lexicon.tokens.page_ids
        word = lexicon.capitalised & ~lexicon.no_name
        given = word & lexicon.likely("given")
        given &= lexicon.magnitude("given") > lexicon.magnitude("surnames")
        other = word & ~given
        opener = given | (lexicon.case == Case.INITIAL) | lexicon.listed("titles")
        after_opener = shifted(opener, -1) | (shifted(lexicon.dots, -1) & shifted(opener, -2))
        located = shifted(lexicon.listed("prepositions"), -1) | shifted(
            lexicon.listed("landmarks"), 1
        )

        self.as_name = self._habit(word & (after_opener | shifted(lexicon.case == Case.INITIAL, 1)))
        self.as_place = self._habit(word & located & ~after_opener)
        self.as_common_word = self._habit(lexicon.case == Case.LOWER)

        before_given = shifted(given, 1) | (shifted(lexicon.reads(","), 1) & shifted(given, 2))
        inverted = self._on_page(other & before_given & ~shifted(word, -1) & ~after_opener)
        natural = self._on_page(other & shifted(given, -1))
        self.surname_first: Flags = inverted > natural + 1
        lower, capitalised = map(self._on_page, (lexicon.case == Case.LOWER, lexicon.capitalised))
        self.in_list: Flags = capitalised > lower

    def _on_page(self, flags: Flags) -> np.ndarray:
        return np.bincount(self._pages, flags)[self._pages]

    def _habit(self, trait: Flags) -> Ints:
        # A token's own trait is left out: the taggers see that in its neighbours already.
        words = self._lexicon.word_ids
        others, showing = np.bincount(words)[words] - 1, np.bincount(words, trait)[words] - trait
        return np.select(
            [others == 0, showing == 0, 3 * showing < others],
            [Habit.UNKNOWN, Habit.NEVER, Habit.SOMETIMES],
            Habit.MOSTLY,
        )
