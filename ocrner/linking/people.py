"""What linking gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from ocrner.page import PERSON, NamedPage


class Place(NamedTuple):
    """Where a mention stands: the id of its page, and the offset at which it starts."""

    page: str
    start: int


class Link(NamedTuple):
    """Why `mention` was taken for the same person as the mention `to`."""

    mention: Place
    to: Place
    probability: float
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Person:
    """One person (or organization), under the `id` that their mentions carry as `entity`.

    `name` is the fullest name in reading order, and `heading` the same with the surname first.
    A surname that no mention prints was inferred from the name or heading at `surname_evidence`.
    `other_headings` are a woman's married names. `parents` and `spouses` hold ids of people, and
    `candidates` the ids of those whom this person may be, too doubtfully to merge.
    """

    id: str
    name: str
    heading: str
    type: str = PERSON
    sex: str | None = None
    birth_year: int | None = None
    death_year: int | None = None
    surname_evidence: Place | None = None
    other_headings: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    spouses: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Linked:
    """The pages as they were given, each name with its `entity` set, and the people by heading."""

    pages: list[NamedPage]
    people: list[Person]
