"""Names -> People."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ocrner.linking.aliases import Aliases
from ocrner.linking.anchors import anchor_id
from ocrner.linking.books import Book, books_of
from ocrner.linking.clues import Kind
from ocrner.linking.clustering import Clusters
from ocrner.linking.headings import FullName, full_name
from ocrner.linking.judge import Judge, shipped_judge
from ocrner.linking.lexicon import key_of
from ocrner.linking.people import Link, Linked, Person, Place
from ocrner.linking.profiles import Profile
from ocrner.linking.resolve import resolve, without_collection
from ocrner.page import PERSON, NamedPage


@without_collection()
def link(
    pages: Sequence[NamedPage],
    executor: Executor | None = None,
    *,
    aliases: Aliases | None = None,
    judge: Judge | None = None,
) -> Linked:
    """Decide who each name is. The result does not depend on the order of `pages`.

    Books, and then blocks of names, are shared out through `executor`.
    """
    books = books_of(pages)
    census = _Census(books, resolve(books, judge or shipped_judge(), executor, aliases))
    return Linked(census.label(pages), census.people())


class _Census:
    """Turns the linker's profiles and serial numbers into people, ids and places."""

    def __init__(self, books: Sequence[Book], clusters: Clusters) -> None:
        self.books = {book.name: book for book in books}
        self.clusters, self.owners = clusters, clusters.owners
        self.pages = [named for book in books for named in book.pages]
        self.mentions = [(named.page, name) for named in self.pages for name in named.names]
        self.ids: dict[Profile, str] = {}
        taken: Counter[str] = Counter()
        for profile in clusters.profiles():
            anchor = anchor_id(*self.mentions[profile.serial])
            taken[anchor] += 1
            self.ids[profile] = anchor if taken[anchor] == 1 else f"{anchor}-{taken[anchor]}"

    def label(self, pages: Sequence[NamedPage]) -> list[NamedPage]:
        entities = (self.ids[self.owners[serial]] for serial in range(len(self.mentions)))
        labelled = {
            id(named): tuple(replace(name, entity=next(entities)) for name in named.names)
            for named in self.pages
        }
        return [replace(named, names=labelled[id(named)]) for named in pages]

    def people(self) -> list[Person]:
        return sorted(map(self._person, self.ids), key=_index_order)

    def _person(self, profile: Profile) -> Person:
        named = self._name(profile)
        source = named.inferred_at
        return Person(
            self.ids[profile],
            named.name,
            named.heading,
            profile.type,
            profile.sex,
            profile.birth.year if profile.birth else None,
            profile.death.year if profile.death else None,
            self.books[source[0]].place(source[1]) if source else None,
            named.other_headings,
            self._others(profile, profile.relatives(Kind.FATHER, Kind.MOTHER)),
            self._others(profile, profile.relatives(Kind.SPOUSE)),
            self._others(profile, self.clusters.candidates(profile)),
            tuple(
                Link(self._place(m.later), self._place(m.earlier), m.probability, m.reasons)
                for m in sorted(profile.merges)
            ),
        )

    def _name(self, profile: Profile) -> FullName:
        if profile.type == PERSON and (named := full_name(profile.sightings)).name:
            return named
        forms = (
            page.printed(name)
            for page, name in (self.mentions[s.serial] for s in profile.sightings)
        )
        longest = max(forms, key=len)
        return FullName(longest, longest)

    def _others(self, profile: Profile, serials: Sequence[int]) -> tuple[str, ...]:
        if not serials:
            return ()
        others = dict.fromkeys(self.owners[serial] for serial in serials)
        return tuple(self.ids[other] for other in others if other is not profile)

    def _place(self, serial: int) -> Place:
        page, name = self.mentions[serial]
        return Place(page.id, name.start)


def _index_order(person: Person) -> tuple[list[str], int, str]:
    return [key_of(part) for part in person.heading.split(",")], person.birth_year or 0, person.id
