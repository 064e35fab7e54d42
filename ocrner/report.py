"""What a job tells its caller, besides its result."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from ocrner.errors import InputError

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps that are done, and the steps in all."""


@dataclass(slots=True)
class Report:
    """Progress is told as it is made. Failures and notes are gathered for the end."""

    progress: Progress | None = None
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def fail(self, failure: str | InputError) -> None:
        self.failures.append(str(failure))

    def note(self, note: str) -> None:
        self.notes.append(note)

    def track(self, stage: str, steps: Iterable[T], total: int) -> Iterator[T]:
        self._tell(stage, 0, total)
        for done, step in enumerate(steps, 1):
            yield step
            self._tell(stage, done, total)

    @contextmanager
    def stage(self, stage: str) -> Iterator[None]:
        """A stage of one step."""
        self._tell(stage, 0, 1)
        yield
        self._tell(stage, 1, 1)

    def _tell(self, stage: str, done: int, total: int) -> None:
        if self.progress and total:
            self.progress(stage, done, total)
