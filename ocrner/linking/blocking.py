"""Which profiles are worth comparing: a bounded few for each, so that time grows linearly."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ocrner.linking.clues import Kind, given_sound
from ocrner.linking.lexicon import CACHED_WORDS, is_given_name, is_surname, root_of
from ocrner.linking.profiles import Profile
from ocrner.linking.spelling import sound_of
from ocrner.linking.variation import Given, Surname, acronym
from ocrner.page import PERSON

Pair = tuple[Profile, Profile]

# How many of the profiles last filed under a key are compared with the next.
_DEPTH = 6
# Clues that pick a few out of many namesakes.
_TELLING = frozenset(Kind) - {
    Kind.CHILD_NUMBER, Kind.GENERATION, Kind.GRANDFATHER_NAME, Kind.MOTHER, Kind.MOTHER_SURNAME,
    Kind.MARRIAGE_DAY, Kind.DEATH_DAY, Kind.SIBLING_NAME, Kind.ENTRY, Kind.LISTING, Kind.RELATION,
}  # fmt: skip
_ANY, _UNSURE = "*", "?"


class _Keys(NamedTuple):
    """A profile is found under the keys `filed`, and looks for others under those `sought`."""

    filed: tuple[Hashable, ...]
    sought: tuple[Hashable, ...]
    # The part of the name that, with a clue, makes a further key.
    stems: tuple[str, ...]


@lru_cache(CACHED_WORDS)
def _name_keys(type_: str, given: frozenset[Given], surnames: frozenset[Surname]) -> _Keys:
    """A name that is whole and legible meets its like. Any other meets all that share a half."""
    if type_ != PERSON:
        words = sorted({sound_of(word) for form in given for word in (*form, acronym(form))})
        keys = (*sorted(given), *words)
        return _Keys(keys, keys, ())
    firsts = sorted({given_sound(form[0]) for form in given})
    lasts = sorted({sound_of(surname.key) for surname in surnames})
    initials = sorted({root_of(form[0])[0] + "." for form in given})
    whole = [(first, last) for first in firsts for last in lasts]
    by_given = [(first, _ANY) for first in firsts]
    by_surname = [(first, last) for first in (_ANY, *initials) for last in lasts]
    lacking_given = [(_UNSURE, last) for last in lasts]
    lacking_surname = [(first, _UNSURE) for first in firsts]
    # So that "Mr. B." finds the last whose surname starts so.
    by_letter = sorted({(_ANY, last[0]) for last in lasts if len(last) > 1})
    filed = [*whole, *by_given, *by_surname, *by_letter]
    sought, stems = [*whole, *lacking_given], firsts
    if not any(is_given_name(form[0]) for form in given):
        filed += lacking_given
        sought += by_surname
        stems = [*firsts, *(" " + last for last in lasts)]
    if any(is_surname(name.key) and not name.inferred for name in surnames):
        sought += lacking_surname
    else:
        filed += lacking_surname
        sought += by_given
    return _Keys(tuple(filed), tuple(sought), tuple(stems))


def _keys(profile: Profile) -> _Keys:
    return _name_keys(profile.type, profile.given, profile.surnames)


def _clue_keys(profile: Profile, stems: Sequence[str]) -> list[Hashable]:
    return [(stem, clue) for clue in profile.clues if clue[0] in _TELLING for stem in stems]


class _Index:
    def __init__(self) -> None:
        self.filed: defaultdict[Hashable, list[Profile]] = defaultdict(list)

    def file(self, profile: Profile, keys: Sequence[Hashable], again: bool = False) -> None:
        for key in keys:
            latest = self.filed[key]
            if again and profile in latest[-_DEPTH:]:
                del latest[latest.index(profile, -_DEPTH)]
            latest.append(profile)

    def find(self, keys: Sequence[Hashable]) -> list[Profile]:
        found: set[Profile] = set()
        for latest in filter(None, map(self.filed.get, keys)):
            found.update(latest[-_DEPTH:])
        return sorted(found, key=attrgetter("serial"))


def pairs_in_book(profiles: Sequence[Profile], by_clues: bool) -> Iterator[Pair]:
    """Each profile with those mentioned shortly before it, and those that share a clue."""
    index = _Index()
    turns = sorted((s.serial, profile) for profile in profiles for s in profile.sightings)
    for serial, profile in turns:
        keys = _keys(profile)
        if serial == profile.serial:
            clue_keys = _clue_keys(profile, keys.stems) if by_clues else []
            found = index.find((*keys.sought, *clue_keys, *profile.sightings[0].topics))
            yield from ((other, profile) for other in found)
            index.file(profile, clue_keys)
        index.file(profile, (serial, *keys.filed), again=serial != profile.serial)


def pairs_across_books(profiles: Sequence[Profile]) -> Iterator[Pair]:
    """Each profile with those of earlier books that share its whole name, or part and a clue."""
    index = _Index()
    for _, of_book in groupby(profiles, lambda profile: profile.sightings[0].book):
        keyed = [(profile, _keys_across(profile)) for profile in of_book]
        for profile, keys in keyed:
            yield from ((other, profile) for other in index.find(keys))
        for profile, keys in keyed:
            index.file(profile, keys)


def _keys_across(profile: Profile) -> list[Hashable]:
    lasts = {sound_of(surname.key) for surname in profile.surnames}
    firsts = {given_sound(form[0]) for form in profile.given} or {_UNSURE}
    initials = {tuple(word[0] for word in form) for form in profile.given if len(form) > 1}
    names = [(first, last) for first in (*firsts, *initials) for last in lasts or [_UNSURE]]
    stems = [f"{first} {last}" for first in firsts for last in (*lasts, "")]
    return [*names, *_clue_keys(profile, stems)]


def block_of(profile: Profile) -> str:
    """Across books, only profiles of one block are compared: those whose names start alike."""
    return min((root_of(form[0])[0] for form in profile.given), default="")
