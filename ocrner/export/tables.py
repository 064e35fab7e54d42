"""names.csv and people.csv."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ocrner.export.citations import citations, passage
from ocrner.linking import Linked, Place

NAME_COLUMNS = (
    *("book", "file", "page", "name", "confidence", "person"),
    *("heading", "type", "voters", "start", "end", "context", "linked_because"),
)
PERSON_COLUMNS = (
    *("person", "heading", "name", "type", "sex", "birth_year", "death_year", "surname_inferred"),
    *("other_headings", "parents", "spouses", "mentions", "printed_as", "pages", "may_be"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def names_csv(linked: Linked) -> str:
    return to_csv(NAME_COLUMNS, _name_rows(linked))


def people_csv(linked: Linked) -> str:
    return to_csv(PERSON_COLUMNS, _person_rows(linked))


def _name_rows(linked: Linked) -> Iterator[Sequence[object]]:
    headings: dict[str | None, str] = {person.id: person.heading for person in linked.people}
    reasons = {link.mention: link.reasons for person in linked.people for link in person.links}
    for named in linked.pages:
        page = named.page
        for name in named.names:
            yield (
                *(page.book, page.file, page.number, page.printed(name)),
                *(round(name.confidence, 3), name.entity, headings.get(name.entity), name.type),
                *(" ".join(name.voters), name.start, name.end, passage(page, name)),
                "; ".join(reasons.get(Place(page.id, name.start), ())),
            )


def _person_rows(linked: Linked) -> Iterator[Sequence[object]]:
    cited = citations(linked.pages)
    for person in linked.people:
        books = cited[person.id]
        printed = Counter(
            page.printed(name)
            for pages in books.values()
            for page, names in pages
            for name in names
        )
        places = (
            f"{book}: {', '.join(str(page.number) for page, _ in pages)}"
            for book, pages in books.items()
        )
        yield (
            *(person.id, person.heading, person.name, person.type, person.sex),
            *(person.birth_year, person.death_year, "yes" if person.surname_evidence else "no"),
            *map("; ".join, (person.other_headings, person.parents, person.spouses)),
            *(printed.total(), "; ".join(printed), "; ".join(places), "; ".join(person.candidates)),
        )


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    table = io.StringIO()
    table.write("\ufeff")  # Without a byte order mark, Excel does not take the file for UTF-8.
    writer = csv.writer(table)
    writer.writerow(columns)
    writer.writerows(map(_as_text, row) for row in rows)
    return table.getvalue()


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
