"""How a book's entries fall into lines, in print and then in the OCR program's output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

LINE_BREAK = "¶"

_STOP_AFTER_ABBREVIATION = re.compile(r"(?<=\.)(>?)\.(?!\.)(?<!\.\.\.)")
_HIGH_PUNCTUATION = re.compile(r"(?<=\S)(?=;)|(?<=[a-z>])(?=:$)")
_SYLLABLE_END = re.compile(r"(?i)[a-z][aeiouy][b-df-hj-np-tv-z]?(?=[b-df-hj-np-tv-z][aeiouy][a-z])")
_SPACE = re.compile(r"(?<=\S) (?=\S)")


@dataclass(frozen=True, slots=True)
class Layout:
    width: int
    hyphen: str | None
    first_indent: str
    hanging_indent: str
    line_end: str
    entry_end: str
    word_space: str
    spaced_punctuation: bool
    apostrophe: str

    @classmethod
    def draw(cls, rng: Random, narrowest: int, widest: int) -> "Layout":
        line_end = rng.choices(("\n", " \n", "\n\n", " "), (12, 5, 1.5, 1.5))[0]
        entry_end = line_end + rng.choice(("", "\n")) if line_end.count("\n") == 1 else line_end
        indent = " " * rng.choice((0, 0, 0, 0, 0, 0, 2, 4))
        hanging = rng.random() < 0.5
        return cls(
            # A transcription has a paragraph to a line.
            width=rng.randint(narrowest, widest) if rng.random() < 0.9 else 10_000,
            # Some OCR programs drop the hyphen of a broken word, and some books break none.
            hyphen=rng.choices(("-", "¬", "", None), (12, 1, 2, 5))[0],
            first_indent="" if hanging else indent,
            hanging_indent=indent if hanging else "",
            line_end=line_end,
            entry_end=entry_end,
            word_space="  " if line_end == " \n" and rng.random() < 0.6 else " ",
            spaced_punctuation=rng.random() < 0.45,
            apostrophe=rng.choice("''’"),
        )

    def lines(self, entry: str) -> Iterator[str]:
        """The entry's lines, each with the white space that ends it."""
        entry = _STOP_AFTER_ABBREVIATION.sub(r"\1", entry).replace("'", self.apostrophe)
        for paragraph in entry.split(LINE_BREAK):
            indent = self.first_indent
            while len(paragraph) > self.width and " " in paragraph[1 : self.width]:
                line, paragraph = self._break(paragraph)
                yield indent + self._spaced(line) + self.line_end
                indent = self.hanging_indent
            if paragraph:
                yield indent + self._spaced(paragraph) + self.entry_end

    def _spaced(self, line: str) -> str:
        if self.spaced_punctuation:
            line = _HIGH_PUNCTUATION.sub(" ", line)
        return _SPACE.sub(self.word_space, line)

    def _break(self, text: str) -> tuple[str, str]:
        space = text.rindex(" ", 1, self.width)
        if self.hyphen is not None and self.width - space > 4:
            syllable = _SYLLABLE_END.search(text, space, self.width + 2)
            if syllable and " " not in text[space + 1 : syllable.end()]:
                return text[: syllable.end()] + self.hyphen, text[syllable.end() :]
        return text[:space].rstrip(), text[space:].lstrip()
