"""The text that a PDF page carries, and whether it is really what the page shows."""

import math
import re
import sys
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium

from ocrner.page import Box
from ocrner.reading.columns import split_columns
from ocrner.reading.layout import Block, Line, PlacedWord, Reading, compose

# PDFium writes U+0002, and no line break, for a hyphen at the end of a line.
LINE = re.compile(r"[^\r\n\x02]+\x02?")
WORD = re.compile(r"\S+")
SPELLED_OUT = str.maketrans(
    {"\x02": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
)
GRID = 100  # Steps to a point, since PDFium maps page coordinates to whole numbers only.

MIN_LEGIBLE_SHARE = 0.9
MARGIN = 0.12  # Libraries stamp the margins, sometimes at length.
WORDS_OF_A_FULL_PAGE = 60
MIN_INK_COVERED = 0.7
THUMBNAIL_PIXELS = 1_000_000


def read(page: pdfium.PdfPage) -> Reading:
    columns = (column for block in _blocks(_lines(page)) for column in split_columns(block))
    return compose(columns, *page.get_size())


def is_real(reading: Reading, page: pdfium.PdfPage) -> bool:
    """Whether the text is legible, and either fills the page or accounts for most of its ink."""
    letters = "".join(reading.text.split())
    legible = sum(letter.isprintable() and letter != "\ufffd" for letter in letters)
    if legible <= MIN_LEGIBLE_SHARE * len(letters):
        return False
    boxes = [word.box for word in reading.words]
    in_body = sum(min(box) > MARGIN and max(box) < 1 - MARGIN for box in boxes)
    return in_body >= WORDS_OF_A_FULL_PAGE or _ink_covered(page, boxes) >= MIN_INK_COVERED


def _ink_covered(page: pdfium.PdfPage, boxes: list[Box]) -> float:
    scale = math.sqrt(THUMBNAIL_PIXELS / math.prod(page.get_size()))
    with closing(page.render(scale, grayscale=True)) as bitmap:
        grey = np.array(bitmap.to_pil())
    ink = grey < 0.8 * np.median(grey)
    total = int(ink.sum())
    height, width = ink.shape
    for box in boxes:
        rows = slice(int(box.top * height), math.ceil(box.bottom * height))
        ink[rows, int(box.left * width) : math.ceil(box.right * width)] = False
    return 1 - int(ink.sum()) / max(total, 1)


def _lines(page: pdfium.PdfPage) -> Iterator[Line]:
    """The words in the order of the file, placed in points on the page as it is shown."""
    width, height = (round(side * GRID) for side in page.get_size())
    shown = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
    with closing(page.get_textpage()) as layer:
        # One by one, since PDFium's text as a whole does not line up with its characters' boxes.
        codes = (pdfium.raw.FPDFText_GetUnicode(layer, i) for i in range(layer.count_chars()))
        text = "".join(chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes)
        for line in LINE.finditer(text):
            words: Line = []
            for word in WORD.finditer(text, *line.span()):
                around = Box.around(layer.get_charbox(i, loose=True) for i in range(*word.span()))
                corners = shown.to_bitmap(*around[:2]), shown.to_bitmap(*around[2:])
                (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
                box = Box(left / GRID, top / GRID, right / GRID, bottom / GRID)
                if words and _returns(words[-1].box, box):
                    yield words
                    words = []
                words.append(PlacedWord(_spelling(word[0]), box))
            if words:
                yield words


def _returns(last: Box, word: Box) -> bool:
    """Whether a word starts the next line, which PDFium overlooks in closely set columns."""
    return word.right < last.left and (word.top + word.bottom) / 2 > last.bottom


def _spelling(word: str) -> str:
    # A rare letter may come as two UTF-16 halves, and a faulty font may give only one.
    whole = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.translate(SPELLED_OUT)


def _blocks(lines: Iterator[Line]) -> list[Block]:
    """Runs of lines, each within a line's height of the one before."""
    blocks: list[Block] = []
    last = None
    for line in lines:
        box = Box.around(word.box for word in line)
        if last is None or _distance(last, box) > _thickness(box):
            blocks.append([])
        blocks[-1].append(line)
        last = box
    return blocks


def _distance(a: Box, b: Box) -> float:
    return max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)


def _thickness(line: Box) -> float:
    """A line's height, even where it runs up the page."""
    return min(line.right - line.left, line.bottom - line.top)
