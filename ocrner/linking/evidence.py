"""The evidence for and against two profiles being one person.

Each piece is named "class: phrase". The phrase is what a user is told; the weights are learnt.
"""

import math
from bisect import bisect_left
from functools import lru_cache

from ocrner.linking.clues import RELATIVES, Kind, tellingness
from ocrner.linking.lexicon import CACHED_WORDS, FEMALE, given_share, surname_share
from ocrner.linking.mentions import Role
from ocrner.linking.names import NameParts
from ocrner.linking.profiles import Profile, Sighting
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
from ocrner.linking.vetoes import are_surely_two
from ocrner.page import PERSON

Evidence = dict[str, float]

# Within this many characters, about two pages, a reader still has a name in mind.
NEARBY = 6000
_DISTANCES = {
    120: "a line",
    500: "a few lines",
    1800: "a paragraph or two",
    NEARBY: "a page or two",
}
_YEARS = 3, 12, 25, 50
_DATE_KINDS = {kind for kind in Kind if kind.startswith(("year", "day"))}
_CONTEXT_KINDS = {Kind.TITLE, Kind.SUFFIX, Kind.DESCRIPTOR}
_CLASSES = {
    kind: "dates" if kind in _DATE_KINDS else "context" if kind in _CONTEXT_KINDS else "kin"
    for kind in Kind
}
_SAME = {kind: f"{class_}: same {kind}" for kind, class_ in _CLASSES.items()}
_OTHER = {kind: f"{class_}: other {kind}" for kind, class_ in _CLASSES.items()}
_OF_ONE_BOOK = Kind.ENTRY, Kind.ENTRY_NUMBER, Kind.CHILD_NUMBER, Kind.RELATION
_WORDING = {
    Likeness.SAME: "same",
    Likeness.VARIANT: "variant",
    Likeness.NICKNAME: "familiar form of the",
    Likeness.INITIAL: "initial of the",
    Likeness.NEAR: "similar",
}


def compare(earlier: Profile, later: Profile) -> Evidence | None:
    """The evidence, or None if the two cannot be one. `earlier` is the first to be mentioned."""
    if earlier.type != later.type:
        return None
    names = _compare_names(
        earlier.type, earlier.given, earlier.surnames, later.given, later.surnames,
        FEMALE in (earlier.sex, later.sex), earlier.has_alias or later.has_alias,
    )  # fmt: skip
    if names is None or are_surely_two(earlier, later):
        return None
    shared_name, rarity, name_evidence = names
    evidence = dict.fromkeys(name_evidence, 1.0)
    second = later.sightings[0]
    first = earlier.last_before(second.serial)
    if is_nearby(first, second):
        _add_nearness(evidence, first, second, shared_name)
        evidence["rarity: a rare name, nearby"] = rarity
        if any(map(earlier.includes, second.topics)):
            evidence[f"layout: {_shape(second.parts)}, in this person's entry"] = 1
        for kind in Kind.SUFFIX, Kind.TITLE, Kind.BIRTH_YEAR, Kind.FATHER:
            if kind in later.kinds and kind not in earlier.kinds:
                evidence[f"layout: a {kind} given only later"] = 1
        if Kind.SUFFIX in earlier.kinds and Kind.SUFFIX not in later.kinds:
            evidence["layout: a suffix given only earlier"] = 1
    else:
        _add_remoteness(evidence, earlier, later, shared_name)
        evidence["rarity: a rare name"] = rarity
        evidence["rarity: namesakes in the book"] = _crowd(
            first.crowd.namesakes, second.crowd.namesakes, 1000
        )
    if shared_name == "whole name":
        # Among twenty of one surname there may well be two Johns, but hardly two Ambroses.
        family = max(first.crowd.same_surname, second.crowd.same_surname)
        expected = family * given_share(min(later.given)[0])
        evidence["rarity: a common given name in a large family"] = math.log1p(
            10 * min(expected, 1)
        )
    _add_clues(evidence, earlier, later)
    if first.book != second.book:
        for kind in _OF_ONE_BOOK:
            evidence.pop(_OTHER[kind], None)
    _add_years(evidence, earlier, later)
    evidence["layout: often mentioned"] = _crowd(len(earlier.sightings), len(later.sightings), 10)
    for role in sorted(earlier.roles & later.roles):
        evidence[f"layout: both named as {role}"] = 1
    return evidence


def is_nearby(first: Sighting, second: Sighting) -> bool:
    return first.book == second.book and second.offset - first.offset <= NEARBY


@lru_cache(CACHED_WORDS)
def _compare_names(
    type_: str,
    given: frozenset[Given],
    surnames: frozenset[Surname],
    other_given: frozenset[Given],
    other_surnames: frozenset[Surname],
    is_woman: bool,
    has_alias: bool,
) -> tuple[str, float, tuple[str, ...]] | None:
    """Which parts of the name the two share, how rare those are, and the evidence of the names."""
    if type_ == PERSON:
        first = match_given(given, other_given, not has_alias)
        last = match_surnames(surnames, other_surnames)
    elif given and other_given:
        likeness = match_organizations(given, other_given)
        is_part = likeness is Likeness.INITIAL
        first, last = GivenMatch(None if is_part else likeness), SurnameMatch(Likeness.SAME)
    else:
        return None
    if first.first is Likeness.DIFFERENT or not (first.first or last.likeness):
        return None
    if last.likeness is Likeness.DIFFERENT and not (last.inferred or is_woman):
        return None
    rarity = 0.0
    if first.first:
        share = max(given_share(form[0]) for form in given | other_given)
        rarity -= math.log10(share) - bool(first.middle)
    if last.likeness:
        rarity -= math.log10(
            min(
                max(surname_share(s.key) for s in side)
                for side in (surnames, other_surnames)
                if side
            )
            if surnames
            else 1e-4
        )
    shared = (
        "whole name"
        if first.first and last.likeness
        else "given name"
        if first.first
        else "surname"
    )
    return shared, min(rarity, 9) / 3, (*_given_evidence(first), *_surname_evidence(last, is_woman))


def _given_evidence(match: GivenMatch) -> list[str]:
    evidence = []
    if match.first:
        kind = "spelling" if match.first in (Likeness.VARIANT, Likeness.NEAR) else "name"
        evidence.append(f"{kind}: {_WORDING[match.first]} given name")
    if match.middle:
        evidence.append("name: same middle name or initial")
    elif match.uneven:
        evidence.append("name: a middle name on one side only")
    return evidence


def _surname_evidence(match: SurnameMatch, is_woman: bool) -> list[str]:
    if match.likeness is None:
        return []
    if match.likeness is Likeness.DIFFERENT:
        return ["name: other surname" + (", a woman's" if is_woman else ", inferred")]
    kind = "name" if match.likeness is Likeness.SAME else "spelling"
    evidence = [f"{kind}: {_WORDING[match.likeness]} surname"]
    if match.married:
        evidence.append("name: the surname is a married name")
    if match.inferred:
        evidence.append("name: the surname is inferred")
    if match.by_birth is Likeness.DIFFERENT:
        evidence.append("name: other maiden name")
    return evidence


def _shape(parts: NameParts) -> str:
    if parts.surname:
        return "whole name" if parts.given or parts.husband else "surname alone"
    return "given name alone"


def _add_nearness(evidence: Evidence, first: Sighting, second: Sighting, shared: str) -> None:
    distance = next(v for k, v in _DISTANCES.items() if second.offset - first.offset <= k)
    shapes = _shape(first.parts), _shape(second.parts)
    evidence[f"name: shared {shared}, nearby"] = 1
    evidence[f"layout: within {distance}"] = 1
    evidence[f"layout: {shapes[0]}, then {shapes[1]}"] = 1
    evidence[f"layout: {first.role}, then {second.role}"] = 1
    evidence[f"layout: {shapes[1]} as {second.role}"] = 1
    if second.role is Role.PROSE:
        evidence[f"layout: {shapes[1]} within {distance}"] = 1
    if second.is_said:
        evidence['layout: called "the said"'] = 1
        evidence['layout: called "the said", with no namesake between'] = (
            second.crowd.echoes == first.serial
        )
    if second.crowd.echoes == first.serial:
        evidence[f"layout: {shapes[1]}, with no namesake between"] = 1
    one, other = first.crowd, second.crowd
    evidence["rarity: namesakes nearby"] = _crowd(one.near_namesakes, other.near_namesakes, 6)
    if second.is_said:
        return
    if shared == "given name":
        evidence["rarity: many of this given name"] = _crowd(one.same_given, other.same_given, 8)
    elif shared == "surname":
        evidence["rarity: many of this surname"] = _crowd(one.same_surname, other.same_surname, 20)


def _crowd(one: int, other: int, most: int) -> float:
    """A count, held within what a few pages can show."""
    return math.log(min(max(one, other, 1), most))


def _add_remoteness(evidence: Evidence, earlier: Profile, later: Profile, shared: str) -> None:
    first, second = earlier.sightings[0], later.sightings[0]
    evidence[f"name: shared {shared}, far apart"] = 1
    if earlier.last_before(second.serial).book == second.book:
        evidence["context: same book"] = 1
    own = {first.crowd.label, second.crowd.label}
    if company := len((earlier.company & later.company) - own):
        evidence["context: named among the same people"] = math.log2(1 + min(company, 7))


def _add_clues(evidence: Evidence, one: Profile, other: Profile) -> None:
    if not (kinds := one.kinds & other.kinds):
        return
    shared: dict[Kind, float] = {}
    # Summed in order, since a set's order differs from run to run, and would change the last bit.
    for kind, weight in sorted((clue[0], tellingness(clue)) for clue in one.clues & other.clues):
        shared[kind] = shared.get(kind, 0) + weight
    for kind in sorted(kinds):
        if weight := shared.get(kind, 0):
            evidence[_SAME[kind]] = math.log2(1 + min(weight, 5))
        elif kind not in RELATIVES:
            evidence[_OTHER[kind]] = 1


def _add_years(evidence: Evidence, one: Profile, other: Profile) -> None:
    if one.born_about and other.born_about:
        evidence[f"dates: born {_apart(abs(one.born_about - other.born_about))}"] = 1
    elif one.years and other.years:
        gap = max(one.years[0] - other.years[1], other.years[0] - one.years[1])
        evidence[f"dates: mentioned {_apart(gap // 2, 2)}"] = 1
    for person, rival in (one, other), (other, one):
        died_young = person.birth and person.death and person.death.year - person.birth.year < 15
        if died_young and (Kind.SPOUSE in rival.kinds or Kind.CHILD in rival.kinds):
            evidence["dates: one died young, the other had a family"] = 1
        last_seen = rival.years[1] if rival.years and not rival.born_about else math.inf
        if person.born_about and last_seen < person.born_about - 10:
            evidence["dates: mentioned before the birth"] = 1


def _apart(years: int, scale: int = 1) -> str:
    step = bisect_left(_YEARS, years)
    if step == len(_YEARS):
        return f"over {_YEARS[-1] * scale} years apart"
    return f"within {_YEARS[step] * scale} years"
