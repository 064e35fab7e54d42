"""Records from whatever a user gives: a CSV file, a GEDCOM tree or a library."""

from collections.abc import Sequence
from pathlib import Path

from ocrner.errors import InputError
from ocrner.linking import Person
from ocrner.linking.lexicon import FEMALE, key_of
from ocrner.matching.gedcom import read_gedcom
from ocrner.matching.records import Record, named
from ocrner.matching.tables import read_table
from ocrner.page import PERSON


def read_records(path: Path) -> list[Record]:
    if path.is_dir() or path.suffix == ".sqlite":
        return _read_library(path if path.is_dir() else path.parent)
    is_tree = {".ged", ".gedcom"} & {suffix.lower() for suffix in path.suffixes}
    return read_gedcom(path) if is_tree else read_table(path)


def _read_library(folder: Path) -> list[Record]:
    # Imported here, since it brings in the image libraries, which tables and trees do not need.
    from ocrner.library.store import FILE_NAME, open_library

    if not (folder / FILE_NAME).is_file():
        raise InputError(f"{folder}: no library here; make one with `ocrner run`")
    with open_library(folder) as library:
        return records_of(library.people())


def records_of(people: Sequence[Person]) -> list[Record]:
    people = [person for person in people if person.type == PERSON]
    plain = {p.id: named(p.id, p.heading)._replace(sex=p.sex or "") for p in people}
    records = []
    for person in people:
        record = plain[person.id]
        parents = {plain[id_].sex == FEMALE: plain[id_].given for id_ in person.parents}
        married = (key_of(heading.partition(",")[0]) for heading in person.other_headings)
        records.append(
            record._replace(
                surnames=(*record.surnames, *married),
                birth_year=person.birth_year or 0,
                death_year=person.death_year or 0,
                father=parents.get(False, ""),
                mother=parents.get(True, ""),
                spouse=plain[person.spouses[0]].given if person.spouses else "",
            )
        )
    return records
