"""Learns noise.json: typesets generated pages, degrades them and counts Tesseract's misreadings.

python -m ocrner.training.learn_noise [--pages N]
"""

import argparse
import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

from ocrner.training.noise import CAPITALS, SUPERSCRIPT, TO_DIGITS
from ocrner.training.synthetic import generate_books

# From Debian's fonts-oldstandard, -ebgaramond, -linuxlibertine, -junicode and -urw-base35.
FONTS = (
    "OldStandard-Regular.ttf",
    "OldStandard-Regular.ttf",
    "EBGaramond12-Regular.otf",
    "LinLibertine_R.otf",
    "JunicodeTwoBeta-Regular.otf",
    "C059-Roman.otf",
)

_TYPE_SIZE = 40
_LINE_LENGTH = 80
_LONGEST_READING = 3
# A page read worse than this has lost or reordered lines, which is not letter noise.
_WORST_ERROR_RATE = 0.2
_SPECIAL_TYPE = re.compile(f"(?P<capitals>{CAPITALS.pattern})|(?P<raised>{SUPERSCRIPT.pattern})")


@dataclass(slots=True)
class Tally:
    """How often each string of one or two characters was printed, and what it was misread as."""

    printed: Counter[str] = field(default_factory=Counter)
    misread: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, printed: str, read: str) -> None:
        self.printed.update(printed)
        self.printed.update(map("".join, pairwise(printed)))
        for source, reading in differences(printed, read):
            self.misread[source][reading] += 1

    def table(self) -> dict[str, tuple[int, dict[str, int]]]:
        # A pair misread only once says little, and there are thousands of them.
        return {
            source: (self.printed[source], dict(readings.most_common()))
            for source, readings in sorted(self.misread.items())
            if readings.total() >= len(source)
        }


@dataclass(slots=True)
class Evidence:
    plain: Tally = field(default_factory=Tally)
    small_capitals: Tally = field(default_factory=Tally)
    superscripts: Tally = field(default_factory=Tally)
    words_in_small_capitals: int = 0
    words_lowered: int = 0

    def add(self, printed: str, read: str, small_capitals: bool) -> None:
        aligned = _aligned_positions(printed.translate(TO_DIGITS).lower(), read.lower())
        for kind, start, end in _runs(printed, small_capitals):
            source, reading = printed[start:end], read[aligned[start] : aligned[end]]
            if kind == "raised":
                self.superscripts.add(source.translate(TO_DIGITS), reading)
            elif kind == "capitals" and reading != reading.upper():
                self.small_capitals.add(source.capitalize(), reading)
                self.words_lowered += 1
            else:
                self.plain.add(source, reading)
            self.words_in_small_capitals += kind == "capitals"

    def to_json(self) -> str:
        tables = {
            "plain": self.plain.table(),
            "small_capitals": self.small_capitals.table(),
            "superscripts": self.superscripts.table(),
        }
        lowered = round(self.words_lowered / max(self.words_in_small_capitals, 1), 3)
        text = json.dumps({"lowered": lowered, "misreadings": tables}, ensure_ascii=False)
        return text.replace("}], ", "}],\n") + "\n"


def differences(printed: str, read: str) -> Iterator[tuple[str, str]]:
    """Each misread string of one or two characters, with its reading."""
    for same, group in groupby(Levenshtein.opcodes(printed, read), lambda op: op.tag == "equal"):
        if same:
            continue
        edits = list(group)
        start, end = edits[0].src_start, edits[-1].src_end
        source, reading = printed[start:end], read[edits[0].dest_start : edits[-1].dest_end]
        if not source:
            # An insertion has no rate of its own, so it is charged to a neighbour.
            source = printed[start - 1] if start else printed[:1]
            reading = source + reading if start else reading + source
        if len(reading) > _LONGEST_READING or source.count("\n") != reading.count("\n"):
            continue
        if len(source) <= 2:
            yield source, reading
        elif len(source) == len(reading):
            yield from zip(source, reading, strict=True)


def typeset(text: str, font_file: str, small_capitals: bool) -> Image.Image:
    full, small, raised = (ImageFont.truetype(font_file, _TYPE_SIZE * k) for k in (1, 0.72, 0.58))
    lines, leading, margin = text.split("\n"), _TYPE_SIZE * 1.15, _TYPE_SIZE * 2
    size = max(map(full.getlength, lines)) + 2 * margin, len(lines) * leading + 2 * margin
    image = Image.new("L", (int(size[0]), int(size[1])), 255)
    draw = ImageDraw.Draw(image)
    for number, line in enumerate(lines):
        x, baseline = float(margin), margin + (number + 0.5) * leading
        for kind, start, end in _runs(line, small_capitals):
            run = line[start:end].translate(TO_DIGITS)
            pieces = {
                "plain": [(run, full, 0.0)],
                "capitals": [(run[0], full, 0.0), (run[1:], small, 0.0)],
                "raised": [(run, raised, _TYPE_SIZE * 0.36)],
            }
            for piece, font, rise in pieces[kind]:
                draw.text((x, baseline - rise), piece, fill=0, font=font, anchor="ls")
                x += font.getlength(piece)
    return image


def degrade(image: Image.Image, rng: Random) -> Image.Image:
    """As if unevenly inked on specked paper, and scanned askew at a modest resolution."""
    grain = np.random.default_rng(rng.getrandbits(32))
    draw = ImageDraw.Draw(image := image.copy())
    for _ in range(rng.randint(0, 60)):
        centre = rng.randrange(image.width), rng.randrange(image.height)
        draw.circle(centre, rng.uniform(1, 3), fill=0)
    image = image.rotate(rng.uniform(-0.5, 0.5), Image.Resampling.BILINEAR, fillcolor=255)
    blurred = np.asarray(image.filter(ImageFilter.GaussianBlur(rng.uniform(1.0, 1.6))))
    blotches = grain.standard_normal((image.height // 3, image.width // 3), dtype=np.float32)
    paper = np.asarray(Image.fromarray(blotches).resize(image.size, Image.Resampling.BICUBIC))
    blank = blurred + paper * rng.uniform(10, 22) > rng.uniform(155, 200)
    scale = rng.uniform(0.52, 0.78)
    size = int(image.width * scale), int(image.height * scale)
    return Image.fromarray(blank).convert("L").resize(size, Image.Resampling.LANCZOS)


def recognise(image: Image.Image) -> str:
    image.save(scan := BytesIO(), "PPM")
    result = subprocess.run(
        ["tesseract", "-", "-", "--psm", "6", "--dpi", "200", "-c", "tessedit_do_invert=0"],
        input=scan.getvalue(),
        capture_output=True,
        check=True,
        timeout=60,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    )
    return _single_spaced(result.stdout.decode())


def learn(pages: int, seed: int = 0) -> Evidence:
    rng, evidence = Random(seed), Evidence()
    for printed in _specimens(pages, seed):
        small_capitals = rng.random() < 0.8
        read = recognise(degrade(typeset(printed, rng.choice(FONTS), small_capitals), rng))
        if Levenshtein.normalized_distance(printed, read) < _WORST_ERROR_RATE:
            evidence.add(printed, read, small_capitals)
    return evidence


def _specimens(count: int, seed: int) -> list[str]:
    """Pages that fit a printed page. Half are those richest in the rarer kinds of type."""
    texts = [_single_spaced(book[0].page.text) for book in generate_books(count * 10, seed)]
    texts = [text for text in texts if max(map(len, text.split("\n"))) <= _LINE_LENGTH]
    ordinary, rest = texts[: count // 2], texts[count // 2 :]
    rest.sort(key=lambda text: -len(CAPITALS.findall(text)) - 2 * len(SUPERSCRIPT.findall(text)))
    return ordinary + rest[: count - len(ordinary)]


def _single_spaced(text: str) -> str:
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))


def _runs(text: str, small_capitals: bool) -> Iterator[tuple[str, int, int]]:
    """The text cut into runs of one kind of type: plain, (small) capitals or raised."""
    done = 0
    for run in _SPECIAL_TYPE.finditer(text):
        if run.lastgroup and (small_capitals or run.lastgroup == "raised"):
            if done < run.start():
                yield "plain", done, run.start()
            yield run.lastgroup, *run.span()
            done = run.end()
    if done < len(text):
        yield "plain", done, len(text)


def _aligned_positions(printed: str, read: str) -> list[int]:
    """For each position in `printed`, and its end, the matching position in `read`."""
    positions = [
        min(op.dest_start + step, op.dest_end)
        for op in Levenshtein.opcodes(printed, read)
        for step in range(op.src_end - op.src_start)
    ]
    return [*positions, len(read)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the OCR noise model from Tesseract.")
    parser.add_argument("--pages", type=int, default=120, help="how many pages to typeset and read")
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("noise.json"))
    arguments = parser.parse_args()
    arguments.output.write_text(learn(arguments.pages).to_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
