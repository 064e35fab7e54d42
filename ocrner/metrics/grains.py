"""What counts as one answer at each grain.

`coarse` compares whole names less their titles and suffixes, on which conventions differ; `titled`
keeps those; `fine` compares the words of the coarse names. Marks at a name's edges never count.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from ocrner.page import Name

Offsets = tuple[int, int]

# These belong to the measure, so they do not follow dictionaries/, which users extend.
_TITLES = (
    "adm|admiral|aunt|bishop|brig|capt|captain|col|colonel|com|commodore|corp|corpl|corporal|dame|"
    "dea|deacon|doctor|dr|elder|ens|ensign|father|gen|general|genl|goodman|goodwife|gov|governor|"
    "hon|honorable|honourable|judge|king|lady|lieut|lieutenant|lord|lt|madam|madame|maj|major|"
    "master|messrs|miss|misses|mlle|mme|monsieur|mr|mrs|ms|president|prince|princess|private|prof|"
    "professor|pvt|queen|rev|revd|reverend|right|rt|senator|serg|sergeant|sergt|sgt|sir|the|uncle|"
    "wid|widow"
)
_SUFFIXES = "2d|2nd|3d|3rd|esq|esqr|jr|jun|junr|sen|senr|sr"
_COMBINING = "".join(chr(c) for c in range(0x300, 0x2000) if "M" in unicodedata.category(chr(c)))
_IN_WORD = rf"[^\W_]|[{_COMBINING}]"
_STRAY = rf"(?:[^\w{_COMBINING}]|[\d_])+"

_WORD = re.compile(rf"(?:{_IN_WORD})+")
_MARKS = re.compile(_STRAY), re.compile(rf"(?:{_STRAY}|['’]s)$")
_MARKS_AND_TITLES = (
    re.compile(rf"{_STRAY}|(?:{_TITLES})[.\s]\s*(?=\S)", re.IGNORECASE),
    re.compile(rf"(?:{_STRAY}|['’]s|[,\s](?:{_SUFFIXES}))$", re.IGNORECASE),
)


def bare(text: str, name: Name) -> Offsets:
    return _peeled(text, name, *_MARKS_AND_TITLES)


def _peeled(text: str, name: Name, front: re.Pattern[str], back: re.Pattern[str]) -> Offsets:
    """The name less whatever matches at its ends, as long as something is left."""
    start, end = name.start, name.end
    while (peel := front.match(text, start, end)) and peel.end() != end:
        start = peel.end()
    while (peel := back.search(text, start, end)) and peel.start() != start:
        end = peel.start()
    return start, end


def _words(text: str, name: Name) -> Iterable[int]:
    """Where each word starts that the bare name touches."""
    start, end = bare(text, name)
    if _WORD.match(text[start]):
        while start and _WORD.match(text[start - 1]):
            start -= 1
    return [word.start() for word in _WORD.finditer(text, start, end)]


ANSWERS: dict[str, Callable[[str, Name], Iterable[Offsets | int]]] = {
    "coarse": lambda text, name: [bare(text, name)],
    "fine": _words,
    "titled": lambda text, name: [_peeled(text, name, *_MARKS)],
}


def answers(grain: str, text: str, names: Iterable[Name]) -> set[Offsets | int]:
    return {answer for name in names for answer in ANSWERS[grain](text, name)}
