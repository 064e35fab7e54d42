"""What a merge tells the relatives of those merged."""

from collections import Counter, defaultdict
from itertools import permutations
from typing import cast

from ocrner.linking.clues import RELATIVES, Kind
from ocrner.linking.clustering import Clusters
from ocrner.linking.lexicon import key_of
from ocrner.linking.mentions import Inferred
from ocrner.linking.profiles import Profile
from ocrner.linking.variation import Surname

_FEWEST_SHARED, _MOST_BOOKS = 2, 20


def share_with_relatives(clusters: Clusters) -> None:
    """Relatives who proved to be one confirm each other's kin, and fathers hand down surnames."""
    owners = clusters.owners
    for profile in clusters.profiles():
        if profile.kinds.isdisjoint(RELATIVES):
            continue
        stale = [
            (kind, value)
            for kind, value in profile.clues
            if kind in RELATIVES and owners[cast(int, value)].serial != value
        ]
        if stale:
            fresh = [(kind, owners[cast(int, value)].serial) for kind, value in stale]
            profile.clues, profile.changed = profile.clues.difference(stale).union(fresh), True
        if Kind.FATHER in profile.kinds and all(name.married for name in profile.surnames):
            _inherit(profile, owners[profile.relatives(Kind.FATHER)[0]])


def note_kindred_books(clusters: Clusters) -> None:
    """Two books that are found to share a few families' people are likely to share more."""
    profiles = clusters.profiles()
    shared: Counter[tuple[str, str]] = Counter()
    for profile in profiles:
        if profile.merges and (profile.birth or not profile.kinds.isdisjoint(RELATIVES)):
            books = list(dict.fromkeys(sighting.book for sighting in profile.sightings))
            shared.update(permutations(books[:_MOST_BOOKS], 2))
    others = defaultdict(set)
    for (book, other), people in shared.items():
        if people >= _FEWEST_SHARED:
            others[book].add(other)
    kindred = {book: frozenset(found) for book, found in others.items()}
    for profile in profiles:
        if profile.leads and (found := kindred.get(profile.sightings[0].book)):
            profile.kindred_books, profile.changed = found, True


def _inherit(child: Profile, father: Profile) -> None:
    first = child.sightings[0]
    for sighting in father.sightings[:20]:
        surname = sighting.parts.surname
        name = Inferred(surname, sighting.offset) if surname else sighting.inferred
        if name and sighting.book == first.book:
            child.sightings[0] = first._replace(inferred=name)
            child.surnames |= {Surname(key_of(name.surname), inferred=True)}
            child.changed = True
            return
