"""What the commands show. Results go to standard output, and all else to standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from ocrner.report import Progress


def complain(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(f"ocrner: {line}", err=True)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage, where standard error is a terminal."""
    # Imported late, for it would double the time that `ocrner --help` takes.
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    bars = progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        disable=not console.is_terminal,
        speed_estimate_period=600,
    )
    tasks: dict[str, progress.TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage, total=total)
        bars.update(tasks[stage], completed=done)

    with bars:
        yield show
