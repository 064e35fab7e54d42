"""Page images: PNG, JPEG, JPEG 2000, and TIFF with one page or many."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ocrner.errors import InputError
from ocrner.reading.cleaning import MAX_PIXELS
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr

# Pillow goes by content, not by suffix, and some of its other decoders start outside programs.
DECODERS = ("PNG", "JPEG", "JPEG2000", "TIFF")
TOO_LARGE = f"over {MAX_PIXELS // 10**6} megapixels; scale the image down, or cut it in parts"


def count_pages(path: Path) -> int:
    """A damaged page is counted, so that it is reported and its neighbours keep their numbers."""
    count = 1
    try:
        with _opened(path) as image:
            # The further frames of a JPEG or PNG are previews or animation.
            while image.format == "TIFF":
                count += 1
                try:
                    image.seek(count - 1)
                except EOFError:
                    return count - 1
    except InputError:
        pass
    return count


def read_page(path: Path, index: int, ocr: Ocr) -> Reading:
    return ocr.read(load(path, index))


def load(path: Path, index: int) -> Image.Image:
    """A page as a viewer shows it, in 8-bit grey."""
    with _opened(path) as image:
        image.seek(index)
        if image.width * image.height > MAX_PIXELS:
            raise InputError(TOO_LARGE)
        return _in_grey(ImageOps.exif_transpose(image))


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
