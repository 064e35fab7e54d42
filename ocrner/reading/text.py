"""Plain text, in which a form feed ends a page."""

from pathlib import Path

from ocrner.errors import InputError
from ocrner.files import read_text
from ocrner.reading.layout import Reading


def read(path: Path) -> list[Reading]:
    text = read_text(path)
    if "\0" in text:
        raise InputError(f"{path}: not plain text; save it as UTF-8 text")
    if not text.strip():
        raise InputError(f"{path}: the file holds no text; remove it, or save it again")
    pages = text.split("\f")
    if not pages[-1].strip():
        pages.pop()
    return [Reading(page) for page in pages]
