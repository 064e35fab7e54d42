"""Page images: PNG, JPEG, JPEG 2000, and TIFF with one page or many."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence
from PIL.TiffImagePlugin import TiffImageFile

from ocrner.errors import InputError
from ocrner.reading.cleaning import MAX_PIXELS
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr

# Pillow goes by content, not by suffix, and some of its other decoders start outside programs.
DECODERS = ("PNG", "JPEG", "JPEG2000", "TIFF")
REDUCED_RESOLUTION = 1  # A bit of a TIFF frame's NewSubfileType.
TOO_LARGE = f"over {MAX_PIXELS // 10**6} megapixels; scale the image down, or cut it in parts"


def count_pages(path: Path) -> int:
    """A damaged page is counted, so that it is reported and its neighbours keep their numbers."""
    count = 0
    try:
        with _opened(path) as image:
            for _ in _pages(image):
                count += 1
    except InputError:
        count += 1
    return count


def read_page(path: Path, index: int, ocr: Ocr) -> Reading:
    return ocr.read(load(path, index))


def load(path: Path, index: int) -> Image.Image:
    """A page as a viewer shows it, in 8-bit grey."""
    with _opened(path) as image:
        page = next(islice(_pages(image), index, None), None)
        if page is None:
            raise InputError("changed during the run; run again")
        if page.width * page.height > MAX_PIXELS:
            raise InputError(TOO_LARGE)
        return _in_grey(ImageOps.exif_transpose(page))


def _pages(image: Image.Image) -> Iterator[Image.Image]:
    """The frames that are pages, unlike a TIFF's thumbnails or a JPEG's previews."""
    yield image
    if isinstance(image, TiffImageFile):
        for frame in islice(ImageSequence.Iterator(image), 1, None):
            if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & REDUCED_RESOLUTION:
                yield frame


def _in_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # convert() would clip the deep values to white. Scanners fill anything from 10 to 16 bits.
        values = np.array(image, dtype=np.float32)
        values *= 255 / (values.max() or 1)
        return Image.fromarray(values.clip(0, 255).astype(np.uint8))
    if image.mode == "LAB":
        return image.getchannel("L")
    if image.has_transparency_data:
        # convert() would drop the transparency, and what lies under it is mostly black.
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("L")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with (
            # Pillow warns of odd tags, and of sizes that are ordinary for a newspaper.
            warnings.catch_warnings(action="ignore"),
            # Given a path, it maps an uncompressed TIFF into memory, and garbles a rotated one.
            path.open("rb") as file,
            Image.open(file, formats=DECODERS) as image,
        ):
            yield image
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, TypeError, EOFError, LookupError):
        raise InputError(
            "damaged, or not a PNG, JPEG, JPEG 2000 or TIFF image; copy or scan it again"
        ) from None
