"""OCR noise for labelled pages: Tesseract's misreadings, and columns read across."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import groupby
from random import Random
from typing import NamedTuple

from ocrner.page import Name, NamedPage
from ocrner.training.spelling import SUPERSCRIPTS

CAPITALS = re.compile(r"(?<![^\W\d_])(?![IVX]+\b)[A-Z]{3,}(?![a-z])")
SUPERSCRIPT = re.compile(rf"[{SUPERSCRIPTS}]|(?:(?<=[a-z]{{2}}|[A-Z]{{2}})|(?<=[a-z],))\d(?!\w)")
TO_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")

# Plain text does not show which capitals were small ones, so a share of pages is taken to be so.
_SMALL_CAPITAL_PAGES = 0.6
_LINE = re.compile(r"\s*(?:\S.{0,79}(?!\S)|\S+)\s*")
_SPECKS = " \n,;:.'‘’\"“”|_-—~*"


class Misreadings(NamedTuple):
    """How often one or two printed characters are misread, and as what."""

    rate: float
    readings: list[str]
    counts: list[int]


@dataclass(frozen=True, slots=True)
class NoiseModel:
    """`lowered` is the share of words in small capitals that are read with lower-case letters."""

    plain: Mapping[str, Misreadings]
    small_capitals: Mapping[str, Misreadings]
    superscripts: Mapping[str, Misreadings]
    lowered: float


@cache
def shipped_model() -> NoiseModel:
    learnt = json.loads(files("ocrner.training").joinpath("noise.json").read_text(encoding="utf-8"))
    tables = {
        kind: {
            printed: Misreadings(sum(read.values()) / seen, list(read), list(read.values()))
            for printed, (seen, read) in table.items()
        }
        for kind, table in learnt["misreadings"].items()
    }
    return NoiseModel(**tables, lowered=learnt["lowered"])


def add_noise(named: NamedPage, rng: Random, letters: float, order: float = 0.0) -> NamedPage:
    """The page as OCR might have read it, with its names moved to match.

    `letters` multiplies the learnt rates of misreading. `order`, from 0 to 1, is the share of lines
    that are read across two columns; a name that this tears apart becomes a name for each piece.
    Word boxes and doubtful names no longer apply, and are dropped.
    """
    if not letters and not order:
        return named
    text = named.page.text
    # One reading and one owner for each printed character, so that no offset needs adjusting.
    readings = _misread(named, rng, letters) if letters else list(text)
    owners: list[Name | None] = [None] * len(text)
    for name in named.names:
        owners[name.start : name.end] = [name] * (name.end - name.start)
    sequence = _read_across(text, readings, rng, order) if order else range(len(text))

    pieces, names, length = [], [], 0
    for owner, positions in groupby(sequence, owners.__getitem__):
        piece = "".join([readings[position] for position in positions])
        if owner and _has_letter(piece):
            start, end = _without_specks(piece, text[owner.start : owner.end])
            names.append(replace(owner, start=length + start, end=length + end))
        pieces.append(piece)
        length += len(piece)
    page = replace(named.page, text="".join(pieces), words=())
    return NamedPage(page, tuple(names), notes=named.notes)


def _misread(named: NamedPage, rng: Random, scale: float) -> list[str]:
    model, text = shipped_model(), named.page.text
    readings = list(text)
    edges = {edge for name in named.names for edge in (name.start, name.end)}

    def read(printed: str, start: int, table: Mapping[str, Misreadings], scale: float) -> None:
        readings[start : start + len(printed)] = printed
        taken = -1
        for index, character in enumerate(printed):
            if index == taken:
                continue
            at, pair = start + index, printed[index : index + 2]
            errors = table.get(pair) if len(pair) == 2 and at + 1 not in edges else None
            if errors and rng.random() < errors.rate * scale:
                readings[at : at + 2] = rng.choices(errors.readings, errors.counts)[0], ""
                taken = index + 1
            elif (errors := table.get(character)) and rng.random() < errors.rate * scale:
                readings[at] = rng.choices(errors.readings, errors.counts)[0]

    read(text, 0, model.plain, scale)
    if rng.random() < _SMALL_CAPITAL_PAGES:
        for word in CAPITALS.finditer(text):
            if rng.random() < model.lowered * scale:
                # The scale has had its effect in choosing the word.
                read(word[0].capitalize(), word.start(), model.small_capitals, 1)
    for mark in SUPERSCRIPT.finditer(text):
        if rng.random() < scale:
            read(mark[0].translate(TO_DIGITS), mark.start(), model.superscripts, 1)
    for name in named.names:
        # A speck read as a word of its own after the name's last letter is no part of the name.
        last, space, speck = readings[name.end - 1].partition(" ")
        if last and name.end < len(text):
            readings[name.end - 1 : name.end + 1] = last, space + speck + readings[name.end]
        if not _has_letter("".join(readings[name.start : name.end])):
            readings[name.start : name.end] = text[name.start : name.end]
    return readings


def _read_across(text: str, readings: list[str], rng: Random, share: float) -> list[int]:
    """The positions in reading order, with some runs of lines set as two columns and read across.

    The line ends of the left column become spaces in `readings`.
    """
    lines = [range(*line.span()) for line in _LINE.finditer(text)] or [range(len(text))]
    sequence: list[int] = []
    while lines:
        height = rng.randint(2, 8)
        block, lines = lines[: 2 * height], lines[2 * height :]
        if rng.random() < share:
            half = len(block) // 2
            for left, right in zip(block[:half], block[half:], strict=False):
                for position in left:
                    readings[position] = readings[position].replace("\n", " ")
                sequence += (*left, *right)
            block = block[2 * half :]
        for line in block:
            sequence += line
    return sequence


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _without_specks(reading: str, printed: str) -> tuple[int, int]:
    """The span of a name's reading less any stray marks that it gained at either end."""
    start = len(reading) - len(reading.lstrip(_SPECKS.replace(printed[0], "")))
    return start, len(reading.rstrip(_SPECKS.replace(printed[-1], "")))
