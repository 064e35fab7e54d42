"""Pages in, names out: the voters of a model, counted by an ensemble."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ocrner import wordlists
from ocrner.errors import OcrnerError
from ocrner.extraction.ballot import without_overlaps
from ocrner.extraction.book import Book, Voter
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.lexicon import Lists
from ocrner.extraction.model import Model
from ocrner.extraction.patterns import Patterns
from ocrner.extraction.voting import Election
from ocrner.files import AnyPath, as_paths, files_in
from ocrner.page import Name, NamedPage, Page

OWN_PATTERNS = "patterns"


class _Loaded(NamedTuple):
    ensemble: Ensemble
    voters: dict[str, Voter]
    lists: Lists


@dataclass(frozen=True)
class Extractor:
    """Finds the names in a book. It holds only settings, so it is cheap to send to a worker.

    `ensemble` is a name or a TOML file, and `model` a folder made by `train`. `dictionaries` and
    `patterns` are your own files, or folders of them.
    """

    ensemble: AnyPath = "balanced"
    model: AnyPath | None = None
    dictionaries: AnyPath | Sequence[AnyPath] = ()
    patterns: AnyPath | Sequence[AnyPath] = ()
    # Tells extractors apart, so that a new one reads files that have changed since the last.
    _identity: bytes = field(default_factory=lambda: os.urandom(8), init=False, repr=False)

    def __hash__(self) -> int:
        return hash(self._identity)

    def check(self) -> None:
        """Loads everything now, so that a fault shows before any long work."""
        _load(self)

    def extract(self, pages: Sequence[Page]) -> list[NamedPage]:
        """The names on the pages of one book, which come in reading order."""
        ensemble, voters, lists = _load(self)
        return name_pages(Book(pages, lists), voters, ensemble)


def name_pages(book: Book, voters: Mapping[str, Voter], ensemble: Ensemble) -> list[NamedPage]:
    """The book's pages with the names that the voters elect."""
    ballots = {name: book.ballot(voter) for name, voter in voters.items()}
    election = Election(book.tokens, ballots, ensemble)
    # A user who wrote a pattern knows the book better than the voters do.
    own = ballots.get(OWN_PATTERNS, {})
    elected = dict.fromkeys([*own, *election.names(ensemble.threshold, ensemble.grain)])
    found: list[tuple[list[Name], list[Name]]] = [([], []) for _ in book.tokens.pages]
    for span in without_overlaps([*elected, *election.candidates]):
        sure = own[span].probability if span in own else ensemble.confidence(election.support(span))
        names, doubtful = found[book.tokens.page_ids[span.first]]
        name = Name(*book.offsets(span), span.type, sure, election.backers(span))
        (names if span in elected else doubtful).append(name)
    return [
        NamedPage(page, tuple(names), tuple(doubtful))
        for page, (names, doubtful) in zip(book.tokens.pages, found, strict=True)
    ]


@lru_cache(4)
def _load(extractor: Extractor) -> _Loaded:
    model = Model(extractor.model)
    ensemble = model.ensemble(os.fspath(extractor.ensemble))
    voters = {name: model.voter(name) for name in sorted(ensemble.weights)}
    lists = wordlists.load(as_paths(extractor.dictionaries))
    own = Patterns(files_in(as_paths(extractor.patterns), ".toml"), lists)
    if unused := lists.keys() - {*wordlists.shipped_names(), *own.letters}:
        raise OcrnerError(
            f"no pattern uses the word list {min(unused)!r}; to extend a shipped list, "
            "name the file after it, such as given.txt or surnames.txt"
        )
    return _Loaded(ensemble, voters | ({OWN_PATTERNS: own} if extractor.patterns else {}), lists)
