"""The evidence for and against two profiles being one person.

Each piece is named "class: phrase". The phrase is what a user is told; the weights are learnt.
"""

import math
from bisect import bisect_left
from functools import cache

from ocrner.linking.clues import RELATIVES, Kind, tellingness
from ocrner.linking.lexicon import given_share
from ocrner.linking.mentions import Role
from ocrner.linking.name_evidence import INFERRED, Names, Part, compare_names
from ocrner.linking.names import NameParts
from ocrner.linking.profiles import Profile, Sighting
from ocrner.linking.vetoes import are_surely_two

Evidence = dict[str, float]

# Within this many characters, about two pages, a reader still has a name in mind.
NEARBY = 6000
_DISTANCES = 120, 500, 1800, NEARBY
_DISTANCE_NAMES = "a line", "a few lines", "a paragraph or two", "a page or two"
_YEARS = 3, 12, 25, 50
_CHILDHOOD = 15
_CONTEXT_KINDS = Kind.TITLE, Kind.SUFFIX, Kind.DESCRIPTOR, Kind.SETTING
# That these differ between two books says nothing.
_OF_ONE_BOOK = frozenset(
    {Kind.ENTRY, Kind.LISTING, Kind.ENTRY_NUMBER, Kind.CHILD_NUMBER, Kind.RELATION, Kind.SETTING}
)
_FAMILY = frozenset({Kind.SPOUSE, Kind.CHILD})


def compare(earlier: Profile, later: Profile) -> Evidence | None:
    """The evidence, or None if the two cannot be one. `earlier` is the first to be mentioned."""
    if earlier.type != later.type or (earlier.sex and later.sex and earlier.sex != later.sex):
        return None
    names = compare_names(earlier, later)
    if names is None or are_surely_two(earlier, later):
        return None
    evidence = dict.fromkeys(names.evidence, 1.0)
    second = later.sightings[0]
    first = earlier.last_before(second.serial)
    if is_nearby(first, second):
        _add_nearness(evidence, first, second, earlier, later, names)
    else:
        _add_remoteness(evidence, first, second, earlier, later, names)
    if names.shared is Part.WHOLE:
        # Among twenty of one surname there may well be two Johns, but hardly two Ambroses.
        family = max(first.crowd.same_surname, second.crowd.same_surname)
        expected = min(family * given_share(min(later.given)[0]), 1)
        evidence["rarity: a common given name in a large family"] = math.log1p(10 * expected)
    _add_clues(evidence, earlier, later, first.book == second.book)
    _add_years(evidence, earlier, later)
    evidence.update(_shared_roles(earlier.roles, later.roles))
    return evidence


def is_nearby(first: Sighting, second: Sighting) -> bool:
    return first.book == second.book and second.offset - first.offset <= NEARBY


def _add_nearness(
    evidence: Evidence,
    first: Sighting,
    second: Sighting,
    earlier: Profile,
    later: Profile,
    names: Names,
) -> None:
    one, other = first.crowd, second.crowd
    evidence.update(
        _layout(
            (_shape(first.parts), _shape(second.parts)),
            (first.role, second.role),
            names.shared,
            _DISTANCE_NAMES[bisect_left(_DISTANCES, second.offset - first.offset)],
            other.echoes == first.serial,
            second.is_said,
            any(map(earlier.includes, second.topics)),
        )
    )
    evidence.update(_newly_given(earlier.kinds, later.kinds))
    evidence["rarity: a rare name, nearby"] = names.rarity
    if crowd := _crowd(one.near_namesakes, other.near_namesakes, 6):
        evidence["rarity: namesakes nearby"] = crowd
    elif names.shared is Part.WHOLE:
        evidence["rarity: no other is known to bear the name"] = 1
        if second.offset - first.offset <= _DISTANCES[0] and INFERRED not in names.evidence:
            evidence["layout: the whole name was given just before"] = 1
    if names.shared is Part.GIVEN and not second.is_said:
        evidence["rarity: many of this given name"] = _crowd(one.same_given, other.same_given, 8)
    if names.shared is Part.SURNAME and not second.is_said:
        evidence["rarity: many of this surname"] = _crowd(one.same_surname, other.same_surname, 20)


def _shape(parts: NameParts) -> str:
    if parts.surname:
        return "whole name" if parts.given or parts.husband else "surname alone"
    return "given name alone"


@cache
def _layout(
    shapes: tuple[str, str],
    roles: tuple[Role, Role],
    shared: Part,
    distance: str,
    is_latest: bool,
    is_said: bool,
    is_topic: bool,
) -> Evidence:
    """How the later of two mentions stands to the earlier."""
    shape = shapes[1]
    holds = {
        f"name: shared {shared}, nearby": True,
        f"layout: within {distance}": True,
        f"habit: {shapes[0]}, then {shape}": True,
        f"habit: named as {roles[0]}, then as {roles[1]}": True,
        f"habit: {shape} as {roles[1]}": True,
        f"layout: {shape} within {distance}": roles[1] is Role.PROSE,
        f"layout: {shape}, with no namesake between": is_latest,
        f"layout: {shape}, in this person's entry": is_topic,
        'layout: called "the said"': is_said,
        'layout: called "the said", with no namesake between': is_said and is_latest,
    }
    return {name: 1.0 for name, does in holds.items() if does}


@cache
def _shared_roles(ones: frozenset[Role], others: frozenset[Role]) -> Evidence:
    return {f"habit: both named as {role}": 1.0 for role in sorted(ones & others)}


def _newly_given(earlier: frozenset[Kind], later: frozenset[Kind]) -> Evidence:
    """A writer says who somebody is on first naming them, not afterwards."""
    evidence = {name: 1.0 for kind, name in _NEWLY.items() if kind in later and kind not in earlier}
    if Kind.SUFFIX in earlier and Kind.SUFFIX not in later:
        evidence["layout: a suffix given only earlier"] = 1
    return evidence


def _crowd(one: int, other: int, most: float) -> float:
    """A count, held within what the few pages of a training book can show."""
    return math.log(min(max(one, other, 1), most))


def _add_remoteness(
    evidence: Evidence,
    first: Sighting,
    second: Sighting,
    earlier: Profile,
    later: Profile,
    names: Names,
) -> None:
    one, other = first.crowd, second.crowd
    evidence[f"name: shared {names.shared}, far apart"] = 1
    evidence["rarity: a rare name"] = names.rarity
    evidence["rarity: namesakes in the book"] = _crowd(one.namesakes, other.namesakes, math.inf)
    if first.book == second.book:
        evidence["context: same book"] = 1
    elif second.book in earlier.kindred_books or first.book in later.kindred_books:
        evidence["context: the books share other people"] = 1
    if company := len((earlier.company & later.company) - {one.label, other.label}):
        evidence["context: named among the same people"] = math.log2(1 + min(company, 7))


def _add_clues(evidence: Evidence, one: Profile, other: Profile, same_book: bool) -> None:
    shared: dict[Kind, float] = {}
    for clue in one.clues & other.clues:
        shared[clue[0]] = shared.get(clue[0], 0) + tellingness(clue)
    # In order, since a set's differs from run to run, and would change the last bit of a sum.
    for kind in sorted(one.kinds & other.kinds):
        if kind in shared:
            evidence[_SAME[kind]] = math.log2(1 + min(shared[kind], 5))
        elif kind not in RELATIVES and (same_book or kind not in _OF_ONE_BOOK):
            evidence[_OTHER[kind]] = 1


def _add_years(evidence: Evidence, one: Profile, other: Profile) -> None:
    if one.born_about and other.born_about:
        evidence[_BORN[bisect_left(_YEARS, abs(one.born_about - other.born_about))]] = 1
    elif one.years and other.years:
        gap = max(one.years[0] - other.years[1], other.years[0] - one.years[1])
        evidence[_MENTIONED[bisect_left(_YEARS, gap // 2)]] = 1
    for person, rival in (one, other), (other, one):
        age = person.death.year - person.birth.year if person.birth and person.death else math.inf
        if age < _CHILDHOOD and not rival.kinds.isdisjoint(_FAMILY):
            evidence["dates: one died young, the other had a family"] = 1
        last_seen = rival.years[1] if rival.years and not rival.born_about else math.inf
        if person.born_about and last_seen < person.born_about - 10:
            evidence["dates: mentioned before the birth"] = 1


def _class_of(kind: Kind) -> str:
    if kind.startswith(("year", "day")):
        return "dates"
    return "context" if kind in _CONTEXT_KINDS else "kin"


def _spans(verb: str, scale: int) -> list[str]:
    within = [f"dates: {verb} within {years * scale} years" for years in _YEARS]
    return [*within, f"dates: {verb} over {_YEARS[-1] * scale} years apart"]


_SAME = {kind: f"{_class_of(kind)}: same {kind}" for kind in Kind}
_OTHER = {kind: f"{_class_of(kind)}: other {kind}" for kind in Kind}
_NEWLY = {
    kind: f"layout: a {kind} given only later"
    for kind in (Kind.SUFFIX, Kind.BIRTH_YEAR, Kind.FATHER)
}
_BORN, _MENTIONED = _spans("born", 1), _spans("mentioned", 2)
