"""A person as a tree, a table or a library gives them, reduced to what can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from ocrner import wordlists
from ocrner.linking.lexicon import CACHED_WORDS, key_of, meanings
from ocrner.linking.names import parse_name

_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")


class Record(NamedTuple):
    """Names and the place are keys (see `key_of`). What is not known is empty, or 0.

    A woman has her married names among her `surnames`. Of a relative, the given name is kept.
    """

    id: str
    given: str = ""
    middle: str = ""
    surnames: tuple[str, ...] = ()
    sex: str = ""
    birth_year: int = 0
    death_year: int = 0
    birth_place: str = ""
    father: str = ""
    mother: str = ""
    spouse: str = ""


def named(id_: str, name: str) -> Record:
    """A record from a whole name, in either order."""
    parts = parse_name(name)
    given, middle, *_ = *map(key_of, parts.given), "", ""
    surnames = tuple(key_of(surname) for surname in (parts.maiden, parts.surname) if surname)
    return Record(id_, given, middle, surnames)


@lru_cache(CACHED_WORDS)
def keys_of(names: str, is_surname: bool = False) -> tuple[str, ...]:
    """The words of given names or a surname, less the titles before them and the suffixes after."""
    keys = [key for word in names.replace(".", " ").split() if (key := key_of(word))]
    while keys[1:] and not is_surname and keys[0] in wordlists.shipped("titles"):
        del keys[0]
    while keys[1:] and len(keys[-1]) > 1 and keys[-1] in meanings("suffixes"):
        del keys[-1]
    return tuple(keys)


def first_year(text: str) -> int:
    year = _YEAR.search(text)
    return int(year[0]) if year else 0


def place_key(place: str) -> str:
    """Of "Haworth, Yorks." only the town, since sources differ in how much they add."""
    return key_of(place.partition(",")[0])
