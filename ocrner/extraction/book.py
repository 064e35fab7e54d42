"""One book as the voters see it: tokenised once, and looked at only as far as they ask."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from ocrner.extraction.adaptation import Adaptation
from ocrner.extraction.ballot import Ballot
from ocrner.extraction.lexicon import Lexicon, Lists
from ocrner.extraction.tokens import Flags, Span, Tokens, shifted
from ocrner.page import Page


class Voter(Protocol):
    def vote(self, book: "Book") -> Ballot:
        """The spans that may be names, in a book of at least one token."""


class Book:
    def __init__(self, pages: Sequence[Page], lists: Lists) -> None:
        self.tokens = Tokens(pages)
        self.lexicon = Lexicon(self.tokens, lists)
        # Feature columns by name, which the taggers fill and share.
        self.columns: dict[str, np.ndarray] = {}
        self._ballots: dict[Voter, Ballot] = {}

    @cached_property
    def adaptation(self) -> Adaptation:
        return Adaptation(self.lexicon)

    def ballot(self, voter: Voter) -> Ballot:
        """Each voter is asked once, though a stacked voter builds on the ballots of others."""
        if voter not in self._ballots:
            self._ballots[voter] = voter.vote(self) if len(self.tokens) else {}
        return self._ballots[voter]

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a name is on its page, with a last initial's full stop or a closing bracket."""
        start, end = int(self.tokens.starts[span.first]), int(self.tokens.ends[span.stop - 1])
        end += bool(self._before_dot[span.stop - 1])
        text = self.tokens.pages[self.tokens.page_ids[span.first]].text
        end += text.startswith(")", end) and text.count("(", start, end) > text.count(
            ")", start, end
        )
        return start, end

    @cached_property
    def _before_dot(self) -> Flags:
        # At a name's end, King and Bishop are surnames and the full stop is the sentence's.
        return shifted(self.lexicon.dots, 1) & ~self.lexicon.listed("titles")
