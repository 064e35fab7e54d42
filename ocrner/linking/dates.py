"""Dates as old books spell them: 4 May, 1802; May 4th, 1802; 22 (3) 1645; 1691/2."""

import re
from functools import cache
from typing import NamedTuple

from ocrner.linking.lexicon import meanings

# OCR reads the semicolon after a year as a 3.
_YEAR = r"(?:1\d|20)\d\d(?:[-/]\d{1,2}(?!\d)|3(?!\d))?(?!\d)"
_DAY = r"\d{1,2}(?:st|n?d|rd|th)?(?!\w)"
# In a directory "b 1531 e 18th" and "b 1600 Lake av" say where one boards, not when one was born.
_HOUSE = r"(?<=\bb\s)\d{4}\s(?:[nsew]\s|\d+(?:st|n?d|rd|th)\b|(?:\w{1,20}\s){1,2}(?:ave?|st|pl)\b)"
_PIECES = re.compile(r"\d+|[^\W\d_]+")
_NEW_STYLE_FROM = 1752
# An earlier year is nearly always a misreading: 1050 for 1650.
_EARLIEST = 1100


class Date(NamedTuple):
    """A part that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0
    rough: bool = False


@cache
def date_pattern() -> str:
    """A regular expression, without groups, for any date."""
    names = sorted(meanings("months"), key=lambda name: (-len(name), name))
    spellings = (form for name in names for form in (name.title(), name.upper()))
    month = rf"(?:{'|'.join(spellings)})\b[.,]?"
    year = rf"[\s,.]{{0,4}}{_YEAR}"
    return (
        rf"{_DAY}(?:\s{{1,3}}day)?(?:\s{{1,3}}of)?[\s,]{{1,4}}{month}(?:{year})?"
        rf"|{month}\s{{0,4}}(?:{_DAY}(?:{year})?|{year})"
        rf"|\d\d?\s{{0,3}}\(\d\d?\){year}"
        rf"|(?!{_HOUSE}){_YEAR}(?:,\s{{1,3}}{month}\s{{1,3}}{_DAY}(?!,?\s{{0,3}}\d{{4}}))?"
    )


def parse_date(text: str) -> Date:
    """The date in a match of `date_pattern`. A double year gives the later, as we count."""
    year = month = 0
    small: list[int] = []
    for piece in _PIECES.findall(text.replace("/", "-").partition("-")[0]):
        if not piece.isdecimal():
            month = int(meanings("months").get(piece.lower(), month))
        elif len(piece) >= 4:
            year = int(piece[:4])
        else:
            small.append(int(piece))
    if len(small) == 2 and not month:
        # Numbered months began with March.
        month = (small[1] + 1) % 12 + 1 if year < _NEW_STYLE_FROM else small[1]
    if year <= _NEW_STYLE_FROM and month <= 3 and ("-" in text or "/" in text):
        year += 1
    return Date(year if year >= _EARLIEST else 0, month, small[0] if small and month else 0)
