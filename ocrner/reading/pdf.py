"""PDF: each page by its text layer where that is real, and otherwise by OCR."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

import pypdfium2 as pdfium
from PIL import Image

from ocrner.errors import InputError
from ocrner.reading import textlayer
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr

POINTS_PER_INCH = 72
DEFAULT_DPI = 300
MIN_PIXELS, MAX_PIXELS = 2_000_000, 80_000_000
LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)

# PDFium is not thread-safe, and a caller's executor may run threads.
_pdfium_lock = Lock()


def count_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def read_page(path: Path, index: int, ocr: Ocr) -> Reading:
    with _opened(path) as document:
        page = document[index]
        reading = textlayer.read(page)
        if textlayer.is_real(reading, page):
            return reading
        image = _render(page)
    return ocr.read(image)


def _render(page: pdfium.PdfPage) -> Image.Image:
    """The page at its scan's own resolution. Paper sizes in scanned PDFs are often fanciful."""
    pixels_per_square_point = (DEFAULT_DPI / POINTS_PER_INCH) ** 2
    images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
    area = math.prod(page.get_size())
    scans = [image for image in images if _area(image) > area / 2]
    if scans:
        pixels_per_square_point = max(math.prod(scan.get_px_size()) / _area(scan) for scan in scans)
    pixels = min(max(area * pixels_per_square_point, MIN_PIXELS), MAX_PIXELS)
    with closing(page.render(math.sqrt(pixels / area), grayscale=True)) as bitmap:
        image: Image.Image = bitmap.to_pil().copy()
    return image


def _area(image: pdfium.PdfImage) -> float:
    left, bottom, right, top = image.get_bounds()
    return float((right - left) * (top - bottom))


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with _pdfium_lock, pdfium.PdfDocument(path) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in LOCKED:
            raise InputError("encrypted PDF; save a copy without its password") from None
        raise InputError("damaged, or not a PDF; copy or download it again") from None
    except FileNotFoundError:
        raise InputError("moved or deleted during the run; run again") from None
