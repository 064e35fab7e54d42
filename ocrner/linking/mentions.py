"""A name on a page, with all that the text round it says of its bearer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ocrner.linking.cues import Gap
from ocrner.linking.dates import Date
from ocrner.linking.lexicon import FEMALE, MALE
from ocrner.linking.names import NameParts

_OPPOSITE: dict[str | None, str] = {MALE: FEMALE, FEMALE: MALE}
_MOST_SPOUSES = 6


class Role(StrEnum):
    """Why the name stands where it does."""

    HEAD = "entry"
    CHILD = "child"
    SPOUSE = "spouse"
    PARENT = "parent"
    ANCESTOR = "ancestor"
    RELATIVE = "relative"
    PROSE = "prose"


class Event(StrEnum):
    BIRTH = "birth"
    MARRIAGE = "marriage"
    DEATH = "death"


class Inferred(NamedTuple):
    """A surname that is not printed in the name, and the offset in the book where it is."""

    surname: str
    evidence: int
    # Whether the very phrase that holds the name gives it, as in "Amos and Ruth Hale".
    sure: bool = False


@dataclass(slots=True, eq=False)
class Mention:
    """`serial` numbers the mentions of all books in reading order; `offset` is within the book.

    `brood` is the serial of the first child in the same list, `number` the entry's or child's, and
    `topic` the head of the entry in which the name stands.
    """

    serial: int
    offset: int
    end: int
    type: str
    parts: NameParts
    before: Gap
    after: Gap
    in_capitals: bool = False
    is_ditto: bool = False
    is_said: bool = False
    sex: str | None = None
    role: Role = Role.PROSE
    number: int | None = None
    generation: int | None = None
    brood: int | None = None
    parents: tuple["Mention", ...] = ()
    spouses: tuple["Mention", ...] = ()
    children: list["Mention"] = field(default_factory=list)
    siblings: Sequence["Mention"] = ()
    other_kin: tuple["Mention", ...] = ()
    relation: str = ""
    topic: "Mention | None" = None
    alias_of: "Mention | None" = None
    events: tuple[tuple[Event, Date], ...] = ()
    descriptors: tuple[str, ...] = ()
    setting: tuple[int, int] | None = None
    year: int | None = None
    inferred: Inferred | None = None
    married_names: tuple[Inferred, ...] = ()
    bears_married_name: bool = False

    @property
    def heads_entry(self) -> bool:
        """Whether the type or a number marks the name as the subject of an entry."""
        is_marked = self.in_capitals or self.number or self.parts.inverted or self.is_ditto
        return self.role is Role.HEAD and bool(is_marked)

    @property
    def father(self) -> "Mention | None":
        return next((parent for parent in self.parents if parent.sex != FEMALE), None)

    def add_parent(self, parent: "Mention") -> None:
        self.parents += (parent,)
        parent.children.append(self)

    def may_marry(self, other: "Mention") -> bool:
        return self.sex is None or self.sex != other.sex

    def marry(self, other: "Mention") -> None:
        self.sex = self.sex or _OPPOSITE.get(other.sex)
        other.sex = other.sex or _OPPOSITE.get(self.sex)
        self.spouses = (*self.spouses[1 - _MOST_SPOUSES :], other)
        other.spouses += (self,)
