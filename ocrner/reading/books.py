"""Which files make up which book, and what each book is called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ocrner.reading.formats import stem_of
from ocrner.reading.sources import Source, SourcePage
from ocrner.report import Report


class Leaf(NamedTuple):
    """A page of a book. `shown` and `read` differ where a text file stands beside a scan."""

    shown: SourcePage
    read: SourcePage


@dataclass(frozen=True, slots=True)
class Book:
    """`home` is the file of many pages, or the folder of single pages."""

    name: str
    home: Path
    leaves: tuple[Leaf, ...]


def arrange(sources: Iterable[Source], names: Mapping[Path, str], report: Report) -> list[Book]:
    """The books, in natural order. One whose home is in `names` keeps that name."""
    homes: dict[Path, list[Leaf]] = defaultdict(list)
    ordered = sorted(sources, key=lambda source: _file_order(source.path))
    for shown, read in _pair_with_text(ordered, report):
        homes[shown.home] += map(Leaf, shown.pages, read.pages)

    originals: dict[tuple[str, ...], Path] = {}
    for home in sorted(homes, key=lambda home: home not in names):
        content = tuple(leaf.read.source.digest for leaf in homes[home])
        if (original := originals.setdefault(content, home)) != home:
            report.note(f"{home} is a copy of {original}, and is counted once")

    taken = {names[home].casefold() for home in originals.values() if home in names}
    books = []
    for home in originals.values():
        leaves = tuple(homes[home])
        title = stem_of(home) if home == leaves[0].shown.source.path else home.name or "pages"
        free = (name for name in _names(title, home) if name.casefold() not in taken)
        books.append(Book(names.get(home) or next(free), home, leaves))
        taken.add(books[-1].name.casefold())
    return sorted(books, key=lambda book: natural_order(book.name))


def natural_order(name: str) -> list[str | int]:
    """A sort key by which p2 comes before p10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def _file_order(path: Path) -> tuple[object, ...]:
    return [*map(natural_order, path.parent.parts)], natural_order(stem_of(path)), path


def _pair_with_text(sources: list[Source], report: Report) -> Iterator[tuple[Source, Source]]:
    """Each file to show, with the file to take its text from."""
    namesakes = defaultdict(list)
    for source in sources:
        namesakes[source.path.parent, stem_of(source.path)].append(source)
    for group in namesakes.values():
        scans = [source for source in group if source.is_scan]
        texts = [source for source in group if not source.is_scan]
        if len(scans) == len(texts) == 1 and scans[0].page_count == texts[0].page_count:
            yield scans[0], texts[0]
            continue
        if len(group) > 1:
            files = " and ".join(str(source.path) for source in group)
            report.note(f"{files} are each counted; if they are the same pages, keep only one")
        yield from ((source, source) for source in group)


def _names(title: str, home: Path) -> Iterator[str]:
    """Names for a book, the plainest first."""
    yield title
    if home.parent.name:
        yield f"{title} ({home.parent.name})"
    yield from (f"{title} ({number})" for number in count(2))
