"""Name variation: whether two names can be one person's, before any context is weighed.

The relation is not transitive (J. Orr may be James or Jane), so it is asked of every pair of forms
that two people bear.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ocrner.linking.lexicon import CACHED_WORDS, is_given_name, key_of, vocabulary
from ocrner.linking.spelling import Likeness, given_likeness, surname_likeness

Given = tuple[str, ...]


class Surname(NamedTuple):
    key: str
    married: bool = False
    inferred: bool = False
    # Borne with "Miss", and so by no wife of that name.
    unwed: bool = False


class GivenMatch(NamedTuple):
    """How the first given names compare, and the others: None where a side has none."""

    first: Likeness | None
    middle: Likeness | None = None
    # Whether only one side has further given names.
    uneven: bool = False


class SurnameMatch(NamedTuple):
    """The most alike pair of surnames, and how those borne from birth compare at best."""

    likeness: Likeness | None
    inferred: bool = False
    married: bool = False
    by_birth: Likeness | None = None


@lru_cache(CACHED_WORDS)
def match_given(ones: frozenset[Given], others: frozenset[Given], strict: bool) -> GivenMatch:
    """The best match between two people's given names; if `strict`, none if any pair conflicts."""
    if not (ones and others):
        return GivenMatch(None)
    if len(ones) == len(others) == 1:
        match = _match_forms(min(ones), min(others))
        return GivenMatch(Likeness.DIFFERENT) if match.middle is Likeness.DIFFERENT else match
    best = GivenMatch(Likeness.DIFFERENT)
    for one, other in product(ones, others):
        match = _match_forms(one, other)
        if match.first is Likeness.DIFFERENT:
            # Two misreadings of one name need not resemble each other.
            if strict and _is_legible(one[0]) and _is_legible(other[0]):
                return match
        else:
            best = max(best, match, key=lambda m: (m.first, m.middle or 0, not m.uneven))
        if strict and match.middle is Likeness.DIFFERENT:
            return GivenMatch(Likeness.DIFFERENT)
    return best


def _is_legible(given: str) -> bool:
    return len(given) == 1 or is_given_name(given)


def _match_forms(one: Given, other: Given) -> GivenMatch:
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    first, uneven = given_likeness(short[0], long[0]), len(short) != len(long)
    if first is Likeness.DIFFERENT:
        # Sarah Jane may go by Jane.
        goes_by_middle = len(short) == 1 and len(short[0]) > 1 and short[0] in long
        return GivenMatch(Likeness.NEAR if goes_by_middle else first, None, uneven)
    if len(short) == 1:
        return GivenMatch(first, None, uneven)
    middle = min(max(given_likeness(word, rival) for rival in long[1:]) for word in short[1:])
    return GivenMatch(first, middle, uneven)


@lru_cache(CACHED_WORDS)
def match_surnames(ones: frozenset[Surname], others: frozenset[Surname]) -> SurnameMatch:
    if not (ones and others):
        return SurnameMatch(None)
    pairs = [(surname_likeness(a.key, b.key), a, b) for a, b in product(ones, others)]
    if any(like and ((a.unwed and b.married) or (b.unwed and a.married)) for like, a, b in pairs):
        return SurnameMatch(Likeness.DIFFERENT)
    by_birth = max((like for like, a, b in pairs if not (a.married or b.married)), default=None)
    if by_birth is Likeness.DIFFERENT:
        # Two women who married into one family are not thereby one.
        pairs = [(like, a, b) for like, a, b in pairs if not (a.married and b.married)]
    likeness, unmarried, printed = max(
        (like, not (a.married or b.married), not (a.inferred or b.inferred)) for like, a, b in pairs
    )
    return SurnameMatch(likeness, not printed, not unmarried, by_birth)


def organization_words(name: str) -> Given:
    """The words that tell an organization apart. "G. A. R." is one word."""
    keys = [key for word in name.replace("-", " ").split() if (key := key_of(word))]
    if all(len(key) == 1 for key in keys):
        keys = ["".join(keys)]
    return tuple(k for k in keys if k not in vocabulary("organizations")["ignored"]) or tuple(keys)


def acronym(words: Given) -> str:
    return "".join(word[0] for word in words) if len(words) > 1 else words[0]


@lru_cache(CACHED_WORDS)
def match_organizations(ones: frozenset[Given], others: frozenset[Given]) -> Likeness:
    return min(_match_organization(one, other) for one, other in product(ones, others))


def _match_organization(one: Given, other: Given) -> Likeness:
    short, long = sorted((one, other), key=len)
    if len(short) == len(long):
        return min(surname_likeness(a, b) for a, b in zip(short, long, strict=True))
    if short == (acronym(long),):
        return Likeness.VARIANT
    is_subset = all(any(surname_likeness(a, b) > Likeness.NEAR for b in long) for a in short)
    return Likeness.INITIAL if is_subset else Likeness.DIFFERENT
