"""index.html: an index of people, to search on the screen or to print."""

import unicodedata
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from ocrner.export.citations import citations, passage
from ocrner.linking import Linked, Person
from ocrner.page import PERSON, Page


class Entry(NamedTuple):
    """A person under their own heading, or under another one, such as a married name."""

    heading: str
    person: Person


def index_html(linked: Linked) -> str:
    people = [person for person in linked.people if person.type == PERSON]
    entries = [
        Entry(h, person) for person in people for h in (person.heading, *person.other_headings)
    ]
    entries.sort(key=_index_order)
    environment = Environment(
        loader=PackageLoader("ocrner.export", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        address=_address, file_name=_file_name, passage=passage, years=_years
    )
    return environment.get_template("index.html").render(
        letters=[(letter, list(under)) for letter, under in groupby(entries, _letter)],
        people={person.id: person for person in people},
        citations=citations(linked.pages),
        books=Counter(named.page.book for named in linked.pages),
    )


def _sort_words(heading: str) -> list[list[str]]:
    """Surname, then given names, without case, accents or punctuation: O'Dea files as Odea."""
    plain = unicodedata.normalize("NFKD", heading.casefold())
    letters = "".join(c for c in plain if c.isalpha() or c in " ,")
    return [part.split() for part in letters.split(",") if part.strip()]


def _index_order(entry: Entry) -> tuple[object, ...]:
    born = entry.person.birth_year
    return _sort_words(entry.heading), born is None, born


def _letter(entry: Entry) -> str:
    words = _sort_words(entry.heading)
    return words[0][0][0].upper() if words else "#"


def _years(person: Person) -> str:
    born, died = person.birth_year, person.death_year
    if born and died:
        return f"{born}–{died}"
    return f"b. {born}" if born else f"d. {died}" if died else ""


def _file_name(page: Page) -> str:
    return Path(page.file).name


def _address(page: Page) -> str:
    file = Path(page.file)
    return file.as_uri() + (f"#page={page.number}" if file.suffix.lower() == ".pdf" else "")
