"""Clues: the facts of a mention as plain values, which two people either share or do not."""

import math
from collections.abc import Hashable, Iterator
from enum import StrEnum
from functools import cache, lru_cache

from ocrner.linking.lexicon import (
    CACHED_WORDS,
    FEMALE,
    given_names,
    given_share,
    key_of,
    root_of,
    vocabulary,
)
from ocrner.linking.mentions import Event, Mention
from ocrner.linking.spelling import sound_of
from ocrner.linking.surnames import birth_surname


class Kind(StrEnum):
    """Each value reads well after "same" or "other"."""

    FATHER = "father"
    MOTHER = "mother"
    SPOUSE = "spouse"
    CHILD = "child"
    FATHER_NAME = "father's name"
    MOTHER_NAME = "mother's name"
    MOTHER_SURNAME = "mother's surname"
    GRANDFATHER_NAME = "grandfather's name"
    SPOUSE_NAME = "spouse's given name"
    SPOUSE_SURNAME = "spouse's surname"
    CHILD_NAME = "child's name"
    SIBLING_NAME = "brother's or sister's name"
    BIRTH_YEAR = "year of birth"
    BIRTH_DAY = "day of birth"
    MARRIAGE_YEAR = "year of marriage"
    MARRIAGE_DAY = "day of marriage"
    DEATH_YEAR = "year of death"
    DEATH_DAY = "day of death"
    ENTRY_NUMBER = "entry number"
    CHILD_NUMBER = "place among the children"
    ENTRY = "entry of their own"
    LISTING = "line of a surname-first list"
    RELATION = "relation to the writer"
    GENERATION = "generation"
    TITLE = "title"
    SUFFIX = "suffix"
    DESCRIPTOR = "place or trade"
    SETTING = "setting"


Clue = tuple[Kind, Hashable]

# The value of these is the serial of a mention of the relative.
RELATIVES = frozenset({Kind.FATHER, Kind.MOTHER, Kind.SPOUSE, Kind.CHILD})
_GIVEN_NAMES = frozenset(
    {Kind.FATHER_NAME, Kind.MOTHER_NAME, Kind.SPOUSE_NAME, Kind.CHILD_NAME, Kind.SIBLING_NAME}
)
_YEAR_OF = {event: Kind(f"year of {event}") for event in Event}
_DAY_OF = {event: Kind(f"day of {event}") for event in Event}
_MOST_CHILDREN = 15
_RAREST = 3


@lru_cache(CACHED_WORDS)
def given_sound(given: str) -> str:
    """A key that a given name shares with its spellings and nicknames."""
    return sound_of(root_of(key_of(given)))


@cache
def _common_sounds() -> dict[Hashable, float]:
    shares = sorted((given_share(name), given_sound(name)) for name in given_names())
    # In sixteenths, which add up exactly in any order.
    return {sound: round(-16 * math.log10(share) / _RAREST) / 16 for share, sound in shares}


def tellingness(clue: Clue) -> float:
    """Up to 1: a father called John tells less than one called Zebulon."""
    return _common_sounds().get(clue[1], 1.0) if clue[0] in _GIVEN_NAMES else 1.0


def clues_of(mention: Mention, book: str) -> Iterator[Clue]:
    yield from _kin_clues(mention)
    for event, date in mention.events:
        if date.year and not date.rough:
            yield _YEAR_OF[event], date.year
        if date.day:
            yield _DAY_OF[event], (date.month, date.day)
    if number := mention.number:
        yield Kind.ENTRY_NUMBER if number > _MOST_CHILDREN else Kind.CHILD_NUMBER, (book, number)
    if mention.heads_entry:
        yield Kind.ENTRY, mention.serial
    if mention.parts.inverted or mention.is_ditto:
        yield Kind.LISTING, mention.serial
    if mention.relation:
        yield Kind.RELATION, mention.relation
    if mention.generation:
        yield Kind.GENERATION, mention.generation
    if mention.parts.suffix:
        yield Kind.SUFFIX, mention.parts.suffix
    for title in map(key_of, mention.parts.titles):
        if title not in vocabulary("titles")["plain"]:
            # Three letters make Capt. and Captain one title.
            yield Kind.TITLE, title[:3]
    if mention.setting:
        yield Kind.SETTING, mention.setting
    for word in mention.descriptors:
        yield Kind.DESCRIPTOR, word[:5]


def _kin_clues(mention: Mention) -> Iterator[Clue]:
    for parent in mention.parents:
        if parent.sex == FEMALE:
            yield from _relative(parent, Kind.MOTHER, Kind.MOTHER_NAME, Kind.MOTHER_SURNAME)
        else:
            yield from _relative(parent, Kind.FATHER, Kind.FATHER_NAME)
            if (grandfather := parent.father) and grandfather.parts.given:
                yield _named(Kind.GRANDFATHER_NAME, grandfather.parts.given[0])
    for spouse in mention.spouses:
        yield from _relative(spouse, Kind.SPOUSE, Kind.SPOUSE_NAME, Kind.SPOUSE_SURNAME)
    for child in mention.children[: 2 * _MOST_CHILDREN]:
        yield from _relative(child, Kind.CHILD, Kind.CHILD_NAME)
    for sibling in mention.siblings[:_MOST_CHILDREN]:
        if sibling is not mention and sibling.parts.given:
            yield _named(Kind.SIBLING_NAME, sibling.parts.given[0])
    if husband := mention.parts.husband:
        yield _named(Kind.SPOUSE_NAME, husband[0])


@lru_cache(CACHED_WORDS)
def _named(kind: Kind, given: str) -> Clue:
    return kind, given_sound(given)


def _relative(
    relative: Mention, person: Kind, name: Kind, surname: Kind | None = None
) -> Iterator[Clue]:
    yield person, relative.serial
    if relative.parts.given:
        yield _named(name, relative.parts.given[0])
    if surname and (born := birth_surname(relative)):
        yield surname, sound_of(key_of(born.surname))
