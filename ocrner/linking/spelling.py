"""How alike two words of a name are, given old spelling, abbreviations and OCR."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA, LCSseq

from ocrner.linking.lexicon import (
    CACHED_WORDS,
    GivenName,
    given_names,
    is_given_name,
    is_surname,
    root_of,
    sex_of,
)


class Likeness(IntEnum):
    """From unlike to alike. NEAR words are one name only where the context agrees."""

    DIFFERENT = 0
    NEAR = 1
    INITIAL = 2
    NICKNAME = 3
    VARIANT = 4
    SAME = 5


_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        ("ph", "f"),
        ("ck|c(?![eihy])|q", "k"),
        ("c(?=[eiy])|z", "s"),
        ("x", "ks"),
        ("^kn", "n"),
        ("^wr", "r"),
        ("(?<=[wrg])h", ""),
        ("(?<=.)(?:ey|ie|y)", "i"),
        ("(?<=[aeo])w", "u"),
        (r"(.)\1+", r"\1"),
        ("(?<=...)(?:e|(?<=[aeiou])h)$", ""),
    ]
]
_UNSOUNDED = re.compile("(?<=.)[aeiouhw]|s$")
_VOWELS = re.compile("^[aeiou]")
_DOUBLED = re.compile(r"(.)\1+")
# Letters that OCR takes for one another get one shape. Small capitals add H for N and B for Z.
_FUSED_SHAPES = [("rn", "m"), ("in", "m"), ("ni", "m"), ("li", "h"), ("ii", "n"), ("ll", "n")]
_SHAPES = str.maketrans("uhbzcltfjv", "nnnneiiiiy")


@lru_cache(CACHED_WORDS)
def plain_spelling(key: str) -> str:
    """One spelling for Clarke and Clark, Phebe and Febe, Lyndsey and Lindsie."""
    for pattern, plain in _RESPELLINGS:
        key = pattern.sub(plain, key)
    return key


@lru_cache(CACHED_WORDS)
def sound_of(key: str) -> str:
    """The consonants of a word, which most of its spellings share."""
    return _DOUBLED.sub(r"\1", _VOWELS.sub("a", _UNSOUNDED.sub("", plain_spelling(key)))) or key


@lru_cache(CACHED_WORDS)
def _shape_of(key: str) -> str:
    for letters, shape in _FUSED_SHAPES:
        key = key.replace(letters, shape)
    return key.translate(_SHAPES)


def _by_letters(first: str, second: str, both_established: bool) -> Likeness:
    """Two established names are each right as printed, so a letter is enough to part them."""
    plain = plain_spelling(first), plain_spelling(second)
    if plain[0] == plain[1]:
        return Likeness.VARIANT
    shorter = min(len(first), len(second))
    edits = min(OSA.distance(first, second), OSA.distance(*plain))
    if edits > shorter // 2 + 1:
        return Likeness.DIFFERENT
    sounds_alike = sound_of(first) == sound_of(second)
    if both_established:
        is_near = edits <= 1 + (shorter > 5) if sounds_alike else edits == 1 and shorter > 6
        return Likeness.NEAR if is_near else Likeness.DIFFERENT
    # A misreading that OCR is known to make costs half an edit.
    cost = (edits + min(edits, OSA.distance(_shape_of(first), _shape_of(second)))) / 2
    cost -= sounds_alike / 2
    if cost <= shorter / 6:
        return Likeness.VARIANT
    return Likeness.NEAR if cost <= shorter / 3 else Likeness.DIFFERENT


@lru_cache(CACHED_WORDS)
def surname_likeness(first: str, second: str) -> Likeness:
    if min(len(first), len(second)) <= 1:
        return Likeness.INITIAL if first[:1] == second[:1] else Likeness.DIFFERENT
    if first == second:
        return Likeness.SAME
    return _by_letters(first, second, is_surname(first) and is_surname(second))


@lru_cache(CACHED_WORDS)
def given_likeness(first: str, second: str) -> Likeness:
    short, long = sorted((first, second), key=lambda key: (len(key), key))
    if len(short) == 1:
        return Likeness.INITIAL if short in (long[0], root_of(long)[0]) else Likeness.DIFFERENT
    if first == second:
        return Likeness.SAME
    one, other = (given_names().get(key, GivenName((key,))) for key in (short, long))
    if set(one.spells) & set(other.spells):
        return Likeness.VARIANT
    if set(one.spells + one.stands_for) & set(other.spells + other.stands_for):
        return Likeness.NICKNAME
    if not is_given_name(short) and _abbreviates(short, long):
        return Likeness.NICKNAME
    both_established = is_given_name(short) and is_given_name(long)
    if both_established and {sex_of(short), sex_of(long)} == {"M", "F"}:
        return Likeness.DIFFERENT
    return max(
        _by_letters(short, long, both_established),
        _by_letters(root_of(short), root_of(long), both_established),
    )


def _abbreviates(short: str, long: str) -> bool:
    """Whether `short` is the start of `long`, or its start and end: Eliph., Ebenr."""
    if len(short) < 3 or len(long) - len(short) < 2:
        return False
    contracts = short[:2] == long[:2] and short[-1] == long[-1]
    return long.startswith(short) or (contracts and LCSseq.similarity(short, long) == len(short))
