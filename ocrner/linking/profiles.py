"""A profile: the pooled evidence of the mentions so far taken for one person."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ocrner.linking.clues import Clue, Kind, clues_of
from ocrner.linking.dates import Date
from ocrner.linking.lexicon import CACHED_WORDS, key_of, vocabulary
from ocrner.linking.mentions import Event, Inferred, Mention, Role
from ocrner.linking.names import NameParts
from ocrner.linking.namesakes import Crowd, crowds
from ocrner.linking.variation import Given, Surname, organization_words
from ocrner.page import PERSON

T = TypeVar("T")

# Pooling stops here, so that a much-mentioned person costs no more to compare than another.
_MOST_FORMS, _MOST_COMPANY, _MOST_CLUES = 12, 100, 300
_MOST_FOREBEARS = 8
_PARENTS_AGE, _AGE_AT_MARRIAGE = 30, 24


class Sighting(NamedTuple):
    """What is kept of a mention once its facts are pooled.

    `topics` holds the serials of the head of the entry in which it stands, and of their spouse.
    """

    serial: int
    book: str
    offset: int
    role: Role
    parts: NameParts
    inferred: Inferred | None
    married_names: tuple[Inferred, ...]
    bears_married_name: bool
    is_said: bool
    topics: tuple[int, ...]
    crowd: Crowd


class Merge(NamedTuple):
    """Why the mentions with these serials were joined."""

    earlier: int
    later: int
    probability: float
    reasons: tuple[str, ...]


@dataclass(slots=True, eq=False)
class Profile:
    """`apart` holds the serials of mentions that are surely somebody else, such as kin.

    `serial` is the first mention's, `company` holds the names printed near, `leads` the log-odds
    of profiles that this may yet be, and `kinds` the kinds of its `clues`.
    """

    type: str
    sightings: list[Sighting]
    given: frozenset[Given]
    surnames: frozenset[Surname]
    # The "Owen" of "Mrs. Owen Tate".
    husbands: frozenset[Given] = frozenset()
    sex: str | None = None
    clues: frozenset[Clue] = frozenset()
    kinds: frozenset[Kind] = frozenset()
    roles: frozenset[Role] = frozenset()
    apart: tuple[int, ...] = ()
    broods: frozenset[int] = frozenset()
    company: frozenset[str] = frozenset()
    birth: Date | None = None
    death: Date | None = None
    born_about: int | None = None
    years: tuple[int, int] | None = None
    serial: int = 0
    kindred_books: frozenset[str] = frozenset()
    has_alias: bool = False
    changed: bool = True
    leads: dict[int, float] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)

    def last_before(self, serial: int) -> Sighting:
        if self.sightings[-1].serial < serial:
            return self.sightings[-1]
        return self.sightings[max(bisect_left(self.sightings, (serial,)) - 1, 0)]

    def includes(self, serial: int) -> bool:
        if not self.serial <= serial <= self.sightings[-1].serial:
            return False
        return self.last_before(serial + 1).serial == serial

    def relatives(self, *kinds: Kind) -> list[int]:
        """The serial of a mention of each relative of these kinds."""
        return sorted(v for kind, v in self.clues if kind in kinds and isinstance(v, int))

    def absorb(self, other: "Profile") -> None:
        """Pool the evidence of another profile."""
        for sighting in other.sightings:
            insort(self.sightings, sighting)
        self.serial = self.sightings[0].serial
        self.merges += other.merges
        self.given = _pooled(self.given, other.given, _MOST_FORMS)
        self.surnames = _pooled(self.surnames, other.surnames, _MOST_FORMS)
        self.husbands = _pooled(self.husbands, other.husbands, _MOST_FORMS)
        if len(self.clues) < _MOST_CLUES:
            self.clues, self.kinds = self.clues | other.clues, _pooled(self.kinds, other.kinds)
        self.roles = _pooled(self.roles, other.roles)
        self.apart = (self.apart + other.apart)[:_MOST_CLUES]
        self.broods = _pooled(self.broods, other.broods)
        self.company = _pooled(self.company, other.company, _MOST_COMPANY)
        self.sex = self.sex or other.sex
        self.birth, self.death = _surer(self.birth, other.birth), _surer(self.death, other.death)
        self.born_about = (self.birth and self.birth.year) or self.born_about or other.born_about
        if years := (*(self.years or ()), *(other.years or ())):
            self.years = min(years), max(years)
        self.kindred_books = _pooled(self.kindred_books, other.kindred_books)
        self.has_alias |= other.has_alias
        self.leads = other.leads | self.leads
        self.changed = True


def _pooled(kept: frozenset[T], more: frozenset[T], most: int = _MOST_CLUES) -> frozenset[T]:
    return kept if len(kept) >= most or more <= kept else kept | more


def _surer(one: Date | None, other: Date | None) -> Date | None:
    return other if not one or (one.rough and other and not other.rough) else one


@lru_cache(CACHED_WORDS)
def _shared(values: frozenset[T]) -> frozenset[T]:
    """One copy of a set that many profiles hold."""
    return values


def make_profiles(mentions: Sequence[Mention], book: str) -> list[Profile]:
    """A profile for each mention of one book."""
    return [_profile(m, book, crowd) for m, crowd in zip(mentions, crowds(mentions), strict=True)]


def _sighting(mention: Mention, book: str, crowd: Crowd) -> Sighting:
    topics = (mention.topic, *mention.topic.spouses[-1:]) if mention.topic else ()
    return Sighting(
        mention.serial, book, mention.offset, mention.role, mention.parts, mention.inferred,
        mention.married_names, mention.bears_married_name, mention.is_said,
        tuple(topic.serial for topic in topics if topic.serial < mention.serial), crowd,
    )  # fmt: skip


def _profile(mention: Mention, book: str, crowd: Crowd) -> Profile:
    parts, is_person = mention.parts, mention.type == PERSON
    if is_person:
        forms = [tuple(map(key_of, parts.given)), (key_of(parts.nickname),)]
    else:
        forms = [organization_words(parts.surname)]
    clues = frozenset(clues_of(mention, book))
    kin = (*_forebears(mention), *mention.spouses, *mention.other_kin, *mention.children)
    dates = {event: date for event, date in mention.events if date.year}
    return Profile(
        type=mention.type,
        serial=mention.serial,
        sightings=[_sighting(mention, book, crowd)],
        given=_forms(forms),
        husbands=_forms([tuple(map(key_of, parts.husband))]),
        surnames=_shared(
            frozenset([name for name in _surnames(mention) if name.key and is_person])
        ),
        has_alias=bool(parts.nickname),
        sex=mention.sex,
        clues=clues,
        kinds=_shared(frozenset([kind for kind, _ in clues])),
        roles=_shared(frozenset([mention.role])),
        apart=tuple([relative.serial for relative in kin[:_MOST_CLUES]]),
        broods=_shared(frozenset(() if mention.brood is None else [mention.brood])),
        company=crowd.company,
        birth=dates.get(Event.BIRTH),
        death=dates.get(Event.DEATH),
        born_about=_born_about(mention),
        years=(mention.year, mention.year) if mention.year else None,
    )


def _forms(forms: list[Given]) -> frozenset[Given]:
    return _shared(frozenset([form for form in forms if form and all(form)]))


def _forebears(mention: Mention) -> list[Mention]:
    found = list(mention.parents)
    for forebear in found:
        if len(found) < _MOST_FOREBEARS:
            found += forebear.parents
    return found


def _surnames(mention: Mention) -> Iterator[Surname]:
    parts = mention.parts
    is_miss = any(key_of(title) in vocabulary("titles")["unwed"] for title in parts.titles)
    yield Surname(key_of(parts.surname), married=mention.bears_married_name, unwed=is_miss)
    yield Surname(key_of(parts.maiden))
    if mention.inferred:
        yield Surname(key_of(mention.inferred.surname), inferred=not mention.inferred.sure)
    for name in mention.married_names:
        yield Surname(key_of(name.surname), married=True, inferred=True)


def _born_about(mention: Mention) -> int | None:
    """A year of birth good to a decade or two, from the person's dates or a relative's."""
    for relatives, older_by in (
        ((mention, *mention.spouses), 0),
        (mention.children[:3], _PARENTS_AGE),
        (mention.parents, -_PARENTS_AGE),
    ):
        for event, date in (fact for relative in relatives for fact in relative.events):
            if date.year and event is not Event.DEATH:
                return date.year - older_by - _AGE_AT_MARRIAGE * (event is Event.MARRIAGE)
    return None
