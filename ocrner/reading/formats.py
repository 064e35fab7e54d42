"""The formats that can be read, by suffix. To add one, write its module and give it a line here."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ocrner.reading import image, pdf, text
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr


class ScanFormat(Protocol):
    """Pictures of pages, which are slow to read, and so are read one by one in the workers.

    An `InputError` from either function leaves it to the caller to name the file and page.
    """

    def count_pages(self, path: Path) -> int: ...

    def read_page(self, path: Path, index: int, ocr: Ocr) -> Reading: ...


SCAN_FORMATS: dict[str, ScanFormat] = {
    ".pdf": pdf,
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".jp2", ".j2k", ".jpx", ".tif", ".tiff"], image),
}
# Text that is recognised already. A file is read whole, and its reader's errors name it.
TEXT_FORMATS: dict[str, Callable[[Path], list[Reading]]] = {
    ".txt": text.read,
    ".txt.gz": text.read,
}
SUFFIXES = (*SCAN_FORMATS, *TEXT_FORMATS)


def suffix_of(path: Path) -> str:
    """The suffix that gives a file's format, in lower case; empty if it has none of them."""
    return max(filter(path.name.lower().endswith, SUFFIXES), key=len, default="")


def stem_of(path: Path) -> str:
    return path.name[: -len(suffix_of(path))]
