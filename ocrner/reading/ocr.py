"""Recognising a page image with Tesseract."""

import os
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytesseract
from PIL import Image

from ocrner.errors import InputError, OcrnerError
from ocrner.page import Box
from ocrner.reading.cleaning import clean
from ocrner.reading.columns import split_columns
from ocrner.reading.layout import Block, PlacedWord, Reading, compose

# Raise this when a change to reading makes the pages stored in users' libraries worth reading anew.
REVISION = 1
# Cleaning has set the scale, and turned a negative over, so Tesseract need not try each line twice.
OPTIONS = "--dpi 300 -c tessedit_do_invert=0"
SECONDS_PER_PAGE = 120
SECONDS_PER_MEGAPIXEL = 15

# Pages run side by side already, and Tesseract's own threads then slow it several times over. The
# limit must reach Tesseract alone: in our own environment it makes PyTorch compute wrong results.
pytesseract.pytesseract.environ = ChainMap({"OMP_THREAD_LIMIT": "1"}, os.environ)


@dataclass(frozen=True, slots=True)
class Ocr:
    """How scans are read. `lang` is a Tesseract language, or several, as in `eng+deu`."""

    lang: str = "eng"

    @property
    def settings(self) -> str:
        """Equal for any two that would read a page alike."""
        return f"tesseract {self.lang} r{REVISION}"

    def read(self, image: Image.Image) -> Reading:
        """Recognise an upright, 8-bit grey page."""
        _check_installed(self.lang)
        image = clean(image)
        seconds = SECONDS_PER_PAGE + SECONDS_PER_MEGAPIXEL * image.width * image.height / 1e6
        try:
            table = _run_tesseract(image, self.lang, seconds)
        except pytesseract.TesseractError as error:
            cause = error.message or f"status {error.status}"
            raise InputError(f"Tesseract failed ({cause}); run again to retry") from None
        except RuntimeError:  # All that pytesseract raises for a timeout.
            raise InputError(
                f"Tesseract took over {seconds:.0f} s; run again to retry, or crop out pictures"
            ) from None
        return compose(parse_tsv(table), *image.size)


def parse_tsv(table: str) -> Iterator[Block]:
    """The paragraphs of Tesseract's TSV, or the columns of a region that it read across."""
    regions: dict[str, dict[str, dict[str, list[PlacedWord]]]] = {}
    # Not the csv module, nor pytesseract's parser: words such as `"` and `007` must stay as read.
    for row in table.split("\n")[1:-1]:
        _, _, region, paragraph, line, _, *place, confidence, text = row.split("\t")
        if text := text.strip():
            left, top, width, height = map(int, place)
            box = Box(left, top, left + width, top + height)
            word = PlacedWord(text, box, round(float(confidence) / 100, 2))
            regions.setdefault(region, {}).setdefault(paragraph, {}).setdefault(line, []).append(
                word
            )
    for paragraphs in regions.values():
        blocks = [list(lines.values()) for lines in paragraphs.values()]
        columns = split_columns([line for block in blocks for line in block])
        yield from columns if len(columns) > 1 else blocks


def _run_tesseract(image: Image.Image, lang: str, seconds: float) -> str:
    try:
        # Given an image and not a path, pytesseract would compress it to PNG first.
        with TemporaryDirectory(prefix="ocrner-") as folder:
            image.save(path := Path(folder, "page.pgm"))
            return str(pytesseract.image_to_data(str(path), lang, OPTIONS, timeout=seconds))
    except pytesseract.TesseractNotFoundError:
        raise OcrnerError(
            "Tesseract is not installed, or not on PATH; install it with `apt install "
            "tesseract-ocr` or `brew install tesseract`, or see tesseract-ocr.github.io"
        ) from None
    except OSError as error:
        raise OcrnerError(
            f"cannot write a temporary image ({error}); free some space, or set TMPDIR"
        ) from None


@cache
def _check_installed(languages: str) -> None:
    # Each is tried alone, since Tesseract passes over a missing one among several, and
    # pytesseract's list leaves out names such as `script/Latin`.
    for lang in languages.split("+"):
        try:
            _run_tesseract(Image.new("L", (32, 32), "white"), lang, SECONDS_PER_PAGE)
        except RuntimeError:
            installed = ", ".join(pytesseract.get_languages()) or "none"
            raise OcrnerError(
                f"Tesseract cannot load the language {lang!r} (it has: {installed}); install it "
                f"with `apt install tesseract-ocr-{lang}` or `brew install tesseract-lang`"
            ) from None
