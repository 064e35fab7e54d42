"""From words placed on a page, whoever recognised them, to the page's text."""

from collections.abc import Iterable
from typing import NamedTuple

from ocrner.page import Box, Word


class PlacedWord(NamedTuple):
    """A word and its box, in any unit of length, measured from the upright page's top left."""

    text: str
    box: Box
    confidence: float = 1.0


Line = list[PlacedWord]
Block = list[Line]


class Reading(NamedTuple):
    """What a page says, whichever book it turns out to belong to."""

    text: str
    words: tuple[Word, ...] = ()


def compose(blocks: Iterable[Block], width: float, height: float) -> Reading:
    """Put a space between words, a line feed between lines and a blank line between blocks."""
    text, gap = "", ""
    words: list[Word] = []
    lines = ((number, line) for number, block in enumerate(blocks) for line in block)
    for line_number, (block_number, line) in enumerate(lines):
        if words:
            gap = "\n" if words[-1].block == block_number else "\n\n"
        for word in line:
            start = len(text) + len(gap)
            text += gap + word.text
            box = _in_fractions(word.box, width, height)
            words.append(Word(start, len(text), box, line_number, block_number, word.confidence))
            gap = " "
    return Reading(text, tuple(words))


def _in_fractions(box: Box, width: float, height: float) -> Box:
    fractions = (box.left / width, box.top / height, box.right / width, box.bottom / height)
    return Box(*(round(min(max(fraction, 0.0), 1.0), 5) for fraction in fractions))
