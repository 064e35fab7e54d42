"""What the shipped model learns from, and in what proportions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from ocrner.evaluation.polls import Labelled
from ocrner.extraction import features
from ocrner.extraction.book import Voter
from ocrner.extraction.features import Templates
from ocrner.page import PERSON, NamedPage, by_book
from ocrner.training import corpus
from ocrner.training.examples import Examples, examples_of, vocabulary_of
from ocrner.training.linear import LinearFitter
from ocrner.training.network import NeuralFitter
from ocrner.training.noise import add_noise
from ocrner.training.synthetic import generate_books

Pages = Sequence[NamedPage]

TYPES = (PERSON,)
_TOKENS_A_GENERATED_BOOK = 3000
_GENERATED_FOR_LINEAR = 400
_NOISE_LEVELS = (0.25, 0.5, 1.0, 1.5)
_INTERLEAVED_PAGES = 0.05
# Excerpts are bound into books of these lengths, as real books range from a page to hundreds.
_BOOK_LENGTHS = (1, 2, 3, 4, 8, 40)
_LEAST_OCCURRENCES = 8


@dataclass(frozen=True)
class Recipe:
    """The ingredients, each of which eval/ablation.py switches to see what it is worth."""

    more_labels: bool = True
    written: bool = True
    noise: bool = True
    generated: bool = True
    adaptation: bool = True
    clgin: bool = False

    def templates(self, usual: Sequence[str]) -> list[str]:
        kept = [t for t in usual if self.adaptation or not t.startswith(features.ADAPTED)]
        return [*kept, *(features.CLGIN if self.clgin else ())]


class Source(NamedTuple):
    """Books, and their share of what the neural voter reads."""

    books: list[Labelled]
    share: float


class Material:
    """`labels` is the project's own folder of labels and invented pages.

    `tokens` is how many the neural voter will read, and so sets how much is worth generating.
    """

    def __init__(self, data: Path, labels: Path, recipe: Recipe, tokens: int) -> None:
        self.recipe, self._rng = recipe, Random(0)
        labelled, self.set_aside = corpus.labelled_books(data)
        whole = corpus.unlabelled_books(data)
        more = corpus.excerpts(whole, labels / "books.jsonl") if recipe.more_labels else []
        written = corpus.written_books(labels / "written") if recipe.written else []
        generated = generate_books(
            tokens // _TOKENS_A_GENERATED_BOOK if recipe.generated else 0, seed=0
        )
        again = [*labelled, *labelled, *written, *written, *self._bound(more)]
        self.sources = {
            "labelled": Source(self._read(labelled), 1.0),
            "more": Source(self._read(self._bound(more)), 2.2),
            "written": Source(self._read(written), 1.0),
            "noisy": Source(self._read(again, noisy=1), 1.8),
            "generated": Source(self._read(generated, noisy=0.5), 3.5),
        }

    def set_aside_source(self) -> Source:
        return Source([*self._read(self.set_aside), *self._read(self.set_aside, noisy=1)], 1.5)

    def linear_voters(self, also: Iterable[Labelled] = ()) -> dict[str, Voter]:
        """These hold every example in memory at once, so they get only the most telling."""
        books = [b for name in ("labelled", "more", "written") for b in self.sources[name].books]
        books += also
        books += self.sources["generated"].books[:_GENERATED_FOR_LINEAR]
        fitter = LinearFitter(books, TYPES, self.recipe.templates(features.IN_CONTEXT))
        return {"memm": fitter.memm(), "crf": fitter.crf()}

    def neural_fitter(self) -> NeuralFitter:
        templates = Templates(self.recipe.templates(features.OWN))
        books = [book for source in self.sources.values() for book in source.books]
        return NeuralFitter(TYPES, templates, vocabulary_of(books, templates, _LEAST_OCCURRENCES))

    def _bound(self, excerpts: Pages) -> list[Pages]:
        books: list[Pages] = []
        for pages in by_book(excerpts):
            while pages:
                length = self._rng.choice(_BOOK_LENGTHS)
                books.append(pages[:length])
                pages = pages[length:]
        return books

    def _read(self, books: Iterable[Pages], noisy: float = 0) -> list[Labelled]:
        """The books, a share of them as worse OCR would have read them."""
        return [
            Labelled.of(self._misread(book) if self._rng.random() < noisy else book)
            for book in books
        ]

    def _misread(self, book: Pages) -> Pages:
        if not self.recipe.noise:
            return book
        letters = self._rng.choice(_NOISE_LEVELS)
        order = 0.5 * (self._rng.random() < _INTERLEAVED_PAGES)
        return [add_noise(named, self._rng, letters, order) for named in book]


def lessons(fitter: NeuralFitter, sources: Iterable[Source]) -> list[tuple[Examples, float]]:
    return [
        (examples_of(books, TYPES, fitter.templates, fitter.vocabulary), share)
        for books, share in sources
        if books
    ]
