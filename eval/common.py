"""What the benchmarks share."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import ocrner
from ocrner.page import NamedPage, by_book

ROOT = Path(__file__).parents[1]


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--data", type=Path, required=True, help="the corpus's folder")
    return arguments


def extracted(extractor: ocrner.Extractor, pages: Iterable[NamedPage]) -> list[NamedPage]:
    return [named for book in by_book(pages) for named in extractor.extract([n.page for n in book])]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time, for some take minutes."""
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
