"""Generated books in the styles that genealogists scan, with their names marked exactly."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, repeat
from random import Random

from ocrner.page import Name, NamedPage, Page
from ocrner.training.grammar import Rule, Writer, parse
from ocrner.training.layout import Layout
from ocrner.training.vocabulary import dictionary_rules


@dataclass(frozen=True, slots=True)
class Style:
    """A kind of book. It has a full set of rules for each region where it is printed."""

    name: str
    weight: float
    line_widths: tuple[int, int]
    regional_rules: tuple[Mapping[str, Rule], ...]


def generate_books(count: int, seed: int) -> list[list[NamedPage]]:
    """Books of one to three pages, each in its own house style. `notes["genre"]` is the style.

    A book depends only on the seed and its position, so a larger count extends a smaller one.
    """
    weights = [style.weight for style in styles()]
    books = []
    for number in range(count):
        title = f"generated-{seed}-{number}"
        rng = Random(title)
        books.append(generate_book(rng.choices(styles(), weights)[0], title, rng))
    return books


def generate_book(style: Style, title: str, rng: Random) -> list[NamedPage]:
    writer = Writer(rng.choice(style.regional_rules), rng)
    layout = Layout.draw(rng, *style.line_widths)
    body = chain.from_iterable(map(layout.lines, map(writer.entry, repeat("entry"))))
    pages = []
    for number in range(1, rng.randint(1, 3) + 1):
        head = layout.lines(writer.entry("running_head"))
        text, names = unmark(_fill_page(chain(head, body), words=rng.randint(150, 280)))
        page = Page(f"{title}/{number}", text, title, number)
        pages.append(NamedPage(page, names, notes={"genre": style.name}))
    return pages


@cache
def styles() -> tuple[Style, ...]:
    """The shipped styles. A style's rules override its region's, and those the shared ones."""
    folder = sorted(files("ocrner.training.styles").iterdir(), key=lambda file: file.name)
    tables = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in folder
        if file.name.endswith(".toml")
    }
    regions = {region: _parse_all(rules) for region, rules in tables.pop("_regions").items()}
    shared = dictionary_rules()
    for name in [name for name in tables if name.startswith("_")]:
        shared |= _parse_all(tables.pop(name))
    found = []
    for name, table in tables.items():
        own = _parse_all(table["rules"])
        rules = tuple(shared | regions[region] | own for region in table["regions"])
        found.append(Style(name, table["weight"], tuple(table["line_widths"]), rules))
    return tuple(found)


def _parse_all(sources: Mapping[str, str]) -> dict[str, Rule]:
    return {name: parse(source) for name, source in sources.items()}


def _fill_page(lines: Iterator[str], words: int) -> str:
    """Enough lines to hold the words, and to finish the last name."""
    page, open_names = [], 0
    while words > 0 or open_names:
        line = next(lines)
        page.append(line)
        words -= len(line.split())
        open_names += line.count("<") - line.count(">")
    return "".join(page).rstrip()


def unmark(marked: str, brackets: str = "<>") -> tuple[str, tuple[Name, ...]]:
    """The text without the brackets round its names, and where those names then are."""
    name_mark = re.compile(f"[{brackets}]")
    marks = [mark.start() - before for before, mark in enumerate(name_mark.finditer(marked))]
    return name_mark.sub("", marked), tuple(map(Name, marks[::2], marks[1::2]))
