"""The MEMM and the CRF: the same features and decoder, with steps between tags scored two ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from ocrner.extraction import chain, tags
from ocrner.extraction.ballot import Ballot
from ocrner.extraction.book import Book
from ocrner.extraction.chain import Floats
from ocrner.extraction.weights import Weights


@dataclass(frozen=True, eq=False)
class Crf:
    """Scores whole sequences of tags. `steps[a, b]` is the weight of tag `b` following `a`."""

    types: Sequence[str]
    weights: Weights
    steps: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(arrays["types"].tolist(), Weights.from_arrays(arrays), arrays["steps"])

    def arrays(self) -> dict[str, np.ndarray]:
        return {"types": np.array(self.types), "steps": self.steps, **self.weights.arrays()}

    def scores(self, book: Book) -> Floats:
        return self.weights.sums(book)

    def vote(self, book: Book) -> Ballot:
        return chain.ballot(book.tokens, self.scores(book), self.steps, self.types)


class Memm(Crf):
    """Gives each tag a probability from the token's features and the tag before."""

    def scores(self, book: Book) -> Floats:
        scores = self.weights.sums(book).astype(float)
        scores -= scores.max(1, keepdims=True)
        # P(b | a, token) is exp(score[b] + steps[a, b]) over a total that depends on a alone.
        # Charging that total to tag a of the token before leaves a chain of the CRF's form.
        totals = (
            np.exp(scores) @ np.where(tags.allowed_steps(len(self.steps)), np.exp(self.steps), 0).T
        )
        scores[:-1] -= np.log(totals[1:] + np.finfo(float).tiny)
        return scores
