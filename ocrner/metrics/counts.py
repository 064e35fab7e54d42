"""Counts that add, and the ratios derived from them."""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple, Self


class Rates(NamedTuple):
    """In percent."""

    precision: float
    recall: float

    @property
    def f(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def __str__(self) -> str:
        return f"P {self.precision:.1f}  R {self.recall:.1f}  F {self.f:.1f}"


@dataclass(frozen=True)
class Counts:
    right: int = 0
    found: int = 0
    wanted: int = 0

    @classmethod
    def of(cls, found: Set[object], wanted: Set[object]) -> Self:
        return cls(len(found & wanted), len(found), len(wanted))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right, self.found + other.found, self.wanted + other.wanted
        )

    @property
    def rates(self) -> Rates:
        return Rates(100 * self.right / max(self.found, 1), 100 * self.right / max(self.wanted, 1))
