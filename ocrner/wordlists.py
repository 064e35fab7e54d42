"""Word lists: one entry a line, perhaps a tab and how common it is. `#` starts a comment line."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib import resources
from pathlib import Path

from ocrner.errors import OcrnerError
from ocrner.files import files_in, read_text

# An entry with no count was put there on purpose, so it counts as a common one.
DEFAULT_COUNT = 1000

# A comment, or else a word and perhaps its count, as typed or as a spreadsheet saves them.
_ENTRY = re.compile(r'#.*|([^\W\d][^\n\t",;#]*)"?(?:[\t,;][ "]*(\d{1,12})\b)?')


def fold(text: str) -> str:
    """The form in which words are listed: Sam'l is saml, and O'Brien obrien."""
    return text.lower().replace("'", "").replace("’", "")


def parse(text: str) -> dict[str, int]:
    """Each entry, folded and without a final full stop, with its count."""
    return {
        entry.rstrip().rstrip("."): int(count) if count else DEFAULT_COUNT
        for entry, count in _ENTRY.findall(fold(unicodedata.normalize("NFC", text)))
        if entry
    }


@cache
def shipped_names() -> tuple[str, ...]:
    files = (file.name for file in resources.files("ocrner.dictionaries").iterdir())
    return tuple(sorted(name.removesuffix(".txt") for name in files if name.endswith(".txt")))


@cache
def shipped(name: str) -> dict[str, int]:
    return parse((resources.files("ocrner.dictionaries") / f"{name}.txt").read_text("utf-8"))


def load(additions: Iterable[Path] = ()) -> dict[str, dict[str, int]]:
    """Every list by name. A user's file extends the shipped list of its name, or is a new one."""
    lists = {name: shipped(name) for name in shipped_names()}
    for path in files_in(additions, ".txt"):
        if not (entries := parse(read_text(path))):
            raise OcrnerError(f"{path}: no words; write one a line")
        name = path.stem.lower()
        lists[name] = lists.get(name, {}) | entries
    return lists
