"""Parting columns that were read straight across, as lists set side by side often are."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ocrner.reading.layout import Block, Line

# Widths are in word heights. A gutter is wider than two typewritten spaces, and a column is wider
# than the entry numbers or the dates that stand beside a list.
MIN_GUTTER_WIDTH = 1.5
MIN_COLUMN_WIDTH = 8
# The spaces of justified prose seldom line up this far.
MIN_GUTTER_LINES = 5


class Gutter(NamedTuple):
    """A blank strip down `lines[first:end]`, of which `crossings` have words on both sides."""

    crossings: int
    first: int
    end: int
    left: float
    right: float


def split_columns(lines: Block) -> list[Block]:
    """The lines in reading order: those above a gutter, left of it, right of it, then below it."""
    gutter = max(_gutters(lines), key=lambda gutter: gutter.crossings, default=None)
    if gutter is None:
        return [lines]
    beside, middle = lines[gutter.first : gutter.end], (gutter.left + gutter.right) / 2
    parts = (
        lines[: gutter.first],
        [[word for word in line if word.box.left < middle] for line in beside],
        [[word for word in line if word.box.left >= middle] for line in beside],
        lines[gutter.end :],
    )
    blocks = ([line for line in part if line] for part in parts)
    return [column for block in blocks if block for column in split_columns(block)]


def _gutters(lines: Block) -> Iterator[Gutter]:
    # A speck or a rule that was read as punctuation does not close a gutter.
    solid = [[word for word in line if any(map(str.isalnum, word.text))] for line in lines]
    heights = [word.box.bottom - word.box.top for line in solid for word in line]
    height = median(heights or [0])
    for first, line in enumerate(solid):
        for before, after in pairwise(line):
            start = Gutter(0, first, first, before.box.right, after.box.left)
            gutter = _follow(start, solid[first:], MIN_GUTTER_WIDTH * height)
            if gutter.crossings >= MIN_GUTTER_LINES and (
                _narrower_side(gutter, solid) >= MIN_COLUMN_WIDTH * height
            ):
                yield gutter


def _follow(gutter: Gutter, lines: list[Line], min_width: float) -> Gutter:
    """Extend the gutter down the lines, narrowing it, until a line closes it."""
    for line in lines:
        edges = [gutter.left]
        for word in line:
            if word.box.right > gutter.left and word.box.left < gutter.right:
                edges += word.box.left, word.box.right
        edges.append(gutter.right)
        gaps = zip(edges[::2], edges[1::2], strict=True)
        left, right = max(gaps, key=lambda gap: gap[1] - gap[0])
        if right - left <= min_width:
            break
        crosses = bool(line) and line[0].box.right <= left and line[-1].box.left >= right
        gutter = Gutter(gutter.crossings + crosses, gutter.first, gutter.end + 1, left, right)
    return gutter


def _narrower_side(gutter: Gutter, lines: list[Line]) -> float:
    boxes = [word.box for line in lines[gutter.first : gutter.end] for word in line]
    return min(
        gutter.left - min(box.left for box in boxes), max(box.right for box in boxes) - gutter.right
    )
