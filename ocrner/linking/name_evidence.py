"""The evidence that two profiles' names give, taken alone."""

import math
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from ocrner.linking.lexicon import CACHED_WORDS, FEMALE, given_share, surname_share
from ocrner.linking.profiles import Profile
from ocrner.linking.spelling import Likeness
from ocrner.linking.variation import (
    Given,
    GivenMatch,
    Surname,
    SurnameMatch,
    match_given,
    match_organizations,
    match_surnames,
)
from ocrner.page import PERSON

_WORDING = {
    Likeness.SAME: "same",
    Likeness.VARIANT: "variant",
    Likeness.NICKNAME: "familiar form of the",
    Likeness.INITIAL: "initial of the",
    Likeness.NEAR: "similar",
}
BY_INITIAL = f"name: {_WORDING[Likeness.INITIAL]} given name"
INFERRED = "name: the surname is inferred"
# In powers of ten: no name counts as rarer than one in a billion.
_RAREST = 9


class Part(StrEnum):
    WHOLE = "whole name"
    GIVEN = "given name"
    SURNAME = "surname"


class Names(NamedTuple):
    """Which part of the name the two share, how rare that is (0 to 3), and the evidence."""

    shared: Part
    rarity: float
    evidence: tuple[str, ...]


def compare_names(one: Profile, other: Profile) -> Names | None:
    """None if the names cannot be one person's."""
    if one.type != PERSON:
        return _compare_organizations(one.given, other.given)
    first = match_given(one.given, other.given, not (one.has_alias or other.has_alias))
    if first.first is Likeness.DIFFERENT:
        return None
    last = match_surnames(one.surnames, other.surnames)
    if not (found := _describe(first, last, FEMALE in (one.sex, other.sex))):
        return None
    rarity = 0.0
    if first.first:
        rarity += min(_given_rarity(one.given), _given_rarity(other.given)) + bool(first.middle)
    if last.likeness:
        rarity += max(_surname_rarity(one.surnames), _surname_rarity(other.surnames))
    return Names(found[0], min(rarity, _RAREST) / 3, found[1])


def _compare_organizations(ones: frozenset[Given], others: frozenset[Given]) -> Names | None:
    likeness = match_organizations(ones, others) if ones and others else Likeness.DIFFERENT
    if likeness is Likeness.DIFFERENT:
        return None
    if likeness < Likeness.VARIANT:
        return Names(Part.SURNAME, 1, ("name: part of the organization's name",))
    return Names(Part.WHOLE, 2, (f"name: {_WORDING[likeness]} organization's name",))


@lru_cache(CACHED_WORDS)
def _given_rarity(forms: frozenset[Given]) -> float:
    return -math.log10(max(given_share(form[0]) for form in forms))


@lru_cache(CACHED_WORDS)
def _surname_rarity(surnames: frozenset[Surname]) -> float:
    return -math.log10(max(surname_share(surname.key) for surname in surnames))


@cache
def _describe(
    first: GivenMatch, last: SurnameMatch, is_woman: bool
) -> tuple[Part, tuple[str, ...]] | None:
    if last.likeness is Likeness.DIFFERENT and not (last.inferred or is_woman):
        return None
    evidence = (*_given_evidence(first), *_surname_evidence(last))
    if first.first:
        return Part.WHOLE if last.likeness else Part.GIVEN, evidence
    return (Part.SURNAME, evidence) if last.likeness else None


def _class_of(likeness: Likeness) -> str:
    return "spelling" if likeness in (Likeness.VARIANT, Likeness.NEAR) else "name"


def _given_evidence(match: GivenMatch) -> list[str]:
    evidence = []
    if match.first:
        evidence.append(f"{_class_of(match.first)}: {_WORDING[match.first]} given name")
    if match.middle:
        evidence.append("name: same middle name or initial")
    elif match.uneven:
        evidence.append("name: a middle name on one side only")
    return evidence


def _surname_evidence(match: SurnameMatch) -> list[str]:
    if match.likeness is None:
        return []
    if match.likeness is Likeness.DIFFERENT:
        if match.inferred:
            return ["name: other surname, inferred"]
        return ["name: other surname" + (", by marriage" if match.married else ", a woman's")]
    evidence = [f"{_class_of(match.likeness)}: {_WORDING[match.likeness]} surname"]
    if match.married:
        evidence.append("name: the surname is a married name")
    if match.inferred:
        evidence.append(INFERRED)
    if match.by_birth is Likeness.DIFFERENT:
        evidence.append("name: other maiden name")
    return evidence
