"""The regex voter: patterns over classes of tokens. docs/adapting.md describes their language.

A book is spelt out with a space for each token, followed by one letter for each class that the
token is in. A pattern becomes an ordinary regular expression over that spelling. A token with a
capital gets a tab for its space, so that a search can leap from one capital to the next.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import resources
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import Any, Self

import numpy as np
import regex

from ocrner.errors import OcrnerError
from ocrner.extraction.adaptation import Habit
from ocrner.extraction.ballot import Ballot, Vote, without_overlaps
from ocrner.extraction.book import Book
from ocrner.extraction.lexicon import Case
from ocrner.extraction.tokens import Flags, Gap, Ints, shifted
from ocrner.files import files_in, read_toml
from ocrner.page import PERSON

_CLASSES: dict[str, Callable[[Book], Flags]] = {
    "capitalised": lambda book: book.lexicon.capitalised,
    "initial": lambda book: book.lexicon.case == Case.INITIAL,
    "lower": lambda book: book.lexicon.case == Case.LOWER,
    "number": lambda book: book.lexicon.case == Case.NUMBER,
    "mark": lambda book: book.lexicon.case == Case.MARK,
    "dot": lambda book: book.lexicon.dots,
    "glued": lambda book: book.tokens.gaps == Gap.NONE,
    "line_start": lambda book: book.tokens.gaps >= Gap.LINE,
    "line_end": lambda book: ~shifted(book.tokens.gaps < Gap.LINE, 1),
    "no_name": lambda book: book.lexicon.no_name,
    "likely_given": lambda book: book.lexicon.likely("given"),
    "likely_surname": lambda book: book.lexicon.likely("surnames"),
    "likely_place": lambda book: book.lexicon.likely_place,
    "book_name": lambda book: book.adaptation.as_name == Habit.MOSTLY,
    "book_place": lambda book: book.adaptation.as_place == Habit.MOSTLY,
    "surname_first": lambda book: book.adaptation.surname_first,
    "in_list": lambda book: book.adaptation.in_list,
    "new_entry": lambda book: (
        book.tokens.gaps >= np.where(book.adaptation.in_list, Gap.LINE, Gap.PARAGRAPH)
    ),
}
_LETTER = r"[\u0100-\ud7ff]"
_UNLETTERED = {"any": f"[ \t]{_LETTER}*+", "capital": f"\t{_LETTER}*+"}
_CLASS = r'!?(?:"[^"\s]+"|[^\W\d]\w*)'
_PIECE = regex.compile(
    rf"\s*(?:(?P<term>(?P<class>{_CLASS})(?:&(?P<class>{_CLASS}))*)"
    r"|(?P<operator>\(\?[=!]|[()\[\]|?*+]|\{\d?\d(?:,\d?\d?)?\}))\s*"
)
_OPERATORS = {"(": "(?:", "[": "(?P<name>", "]": ")", "*": "{0,20}", "+": "{1,20}"}
_FIRST_LETTER = 0x100
_LEAST_COUNT = regex.compile(r"\{([1-9]\d?)")
_LONGEST = 200_000
_SECONDS_A_PAGE, _SECONDS_A_TOKEN = 5, 0.001


@dataclass(frozen=True)
class Pattern:
    source: str
    expression: regex.Pattern[str]
    vote: Vote
    type: str


class Patterns:
    def __init__(self, files: Iterable[Path], list_names: Iterable[str]) -> None:
        self._known = {*_CLASSES, *list_names}
        # Each class in use, with its letter.
        self.letters: dict[str, str] = {}
        self._patterns = [pattern for file in files for pattern in self._read(file)]

    @classmethod
    def shipped(cls, list_names: Iterable[str]) -> Self:
        return cls(files_in([Path(str(resources.files("ocrner.patterns")))], ".toml"), list_names)

    def vote(self, book: Book) -> Ballot:
        tokens = book.tokens
        spelling, offsets = self._spell(book)
        ballot: Ballot = {}
        for pattern in sorted(self._patterns, key=lambda pattern: pattern.vote):
            found = self._find(pattern, spelling, offsets, tokens.page_starts)
            for first, stop in offsets.searchsorted(found).tolist():
                if span := tokens.trimmed(first, stop, pattern.type):
                    ballot[span] = pattern.vote
        longest_first = sorted(ballot, key=lambda span: (span.first - span.stop, span))
        return {span: ballot[span] for span in without_overlaps(longest_first)}

    @staticmethod
    def _find(pattern: Pattern, spelling: str, offsets: Ints, pages: Ints) -> list[tuple[int, int]]:
        found = []
        for first, stop in pairwise(pages.tolist()):
            patience = _SECONDS_A_PAGE + _SECONDS_A_TOKEN * (stop - first)
            matches = pattern.expression.finditer(
                spelling, offsets[first], offsets[stop], timeout=patience
            )
            try:
                found += [span for match in matches for span in match.spans("name")]
            except TimeoutError:
                raise OcrnerError(f"{pattern.source}: too slow; repeat less in repeats") from None
        return found

    def _spell(self, book: Book) -> tuple[str, Ints]:
        """The book in class letters, and where each token starts in them."""
        capital = book.lexicon.capitalised | (book.lexicon.case == Case.INITIAL)
        flags = np.array([~capital, capital, *(_flags(book, name) for name in self.letters)]).T
        alphabet = np.array([" ", "\t", *self.letters.values()]).view(np.uint32)
        spelling = np.broadcast_to(alphabet, flags.shape)[flags].astype("<u4").tobytes()
        return spelling.decode("utf-32-le"), np.append(0, np.cumsum(flags.sum(1)))

    def _read(self, file: Path) -> list[Pattern]:
        content = read_toml(file)
        parts: dict[str, str] = {}
        try:
            for name, text in _typed(content, "parts", dict, {}).items():
                parts[name] = self._translate(str(text), parts)
            entries = _typed(content, "pattern", list)
            return [
                self._pattern(f"{file}, pattern {n}", e, parts) for n, e in enumerate(entries, 1)
            ]
        except (regex.error, RecursionError):
            raise OcrnerError(f"{file}: a pattern's brackets or repeats are misplaced") from None
        except ValueError as error:
            raise OcrnerError(f"{file}: {error}; see docs/adapting.md") from None

    def _pattern(self, source: str, entry: Any, parts: Mapping[str, str]) -> Pattern:
        expression = self._translate(_typed(entry, "match", str), parts)
        if "(?P<name>" not in expression:
            expression = f"(?P<name>{expression})"
        vote = Vote(_typed(entry, "probability", float, 1.0))
        if not 0 < vote.probability <= 1:
            raise ValueError("`probability` must be above 0 and at most 1")
        type_ = _typed(entry, "type", str, PERSON)
        return Pattern(source, regex.compile(expression), vote, type_)

    def _translate(self, text: str, parts: Mapping[str, str]) -> str:
        expression, at = "", 0
        while at < len(text):
            if not (piece := _PIECE.match(text, at)):
                raise ValueError(f"cannot read the pattern from {text[at : at + 20]!r} on")
            if operator := piece["operator"]:
                expression += _OPERATORS.get(operator, operator)
            else:
                expression += self._term(piece.captures("class"), parts)
            # Compiling writes out the least count of each repeat, and repeats may be nested.
            if len(expression) * prod(map(int, _LEAST_COUNT.findall(expression))) > _LONGEST:
                raise ValueError("a pattern grows too long once its parts and repeats are put in")
            at = piece.end()
        return f"(?:{expression})"

    def _term(self, classes: list[str], parts: Mapping[str, str]) -> str:
        """Matches the last of `a&!b&c` where the others hold too."""
        tests = []
        for name in classes:
            bare = name.removeprefix("!")
            test = parts.get(bare) or self._token_in(bare)
            tests.append(test if bare == name else f"(?!{test}){_UNLETTERED['any']}")
        return "(?:" + "".join(f"(?={test})" for test in tests[:-1]) + tests[-1] + ")"

    def _token_in(self, name: str) -> str:
        if name in _UNLETTERED:
            return _UNLETTERED[name]
        if name not in self._known and not name.startswith('"'):
            raise ValueError(f'{name} is no class, part or list (for the word, write "{name}")')
        letter = self.letters.setdefault(name, chr(_FIRST_LETTER + len(self.letters)))
        return f"[ \t]{_LETTER}*?{letter}{_LETTER}*+"


def _flags(book: Book, name: str) -> Flags:
    if name.startswith('"'):
        return book.lexicon.reads(name[1:-1])
    return _CLASSES[name](book) if name in _CLASSES else book.lexicon.listed(name)


def _typed(table: Any, key: str, kind: type, default: Any = None) -> Any:
    value = table.get(key, default) if isinstance(table, dict) else None
    if not isinstance(value, (int | float) if kind is float else kind):
        raise ValueError(f"`{key}` is missing or of the wrong kind")
    return value
