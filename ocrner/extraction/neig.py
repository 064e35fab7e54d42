"""NEIG: names come in bursts, so words on fewer pages than chance would put them on are names."""

import numpy as np

from ocrner.extraction.ballot import Ballot, Vote
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Flags, Gap, Span, runs
from ocrner.page import PERSON

_SHARE_KEPT = 0.25


class Neig:
    """A voter that needs no labels and knows no language, but needs a book of many pages."""

    def vote(self, book: Book) -> Ballot:
        inside = bursty_words(book)[book.lexicon.word_ids] & (book.lexicon.case != Case.LOWER)
        found = runs(inside, book.tokens.gaps == Gap.SPACE)
        return {Span(first, stop, PERSON): Vote(0.5) for first, stop in found}


def candidates(book: Book) -> Flags:
    """For each word, whether it could be a name at all."""
    lexicon = book.lexicon
    possible = ~np.isin(lexicon.case, (Case.MARK, Case.NUMBER, Case.INITIAL))
    return np.bincount(lexicon.word_ids, possible & ~lexicon.listed("stop")) > 0


def bursty_words(book: Book) -> Flags:
    """For each word, whether it is among the top candidates by residual IDF."""
    words, page_count = book.lexicon.word_ids, len(book.tokens.pages)
    uses = np.bincount(words)
    pages = np.bincount(np.unique(words * page_count + book.tokens.page_ids) // page_count)
    pages_by_chance = page_count * (1 - np.exp(-uses / page_count))
    residual = np.log2(pages_by_chance / pages)
    possible = candidates(book)
    least = np.quantile(residual[possible], 1 - _SHARE_KEPT) if possible.any() else 0
    bursty: Flags = possible & (residual >= least) & (residual > 0)
    return bursty
