"""Records from a CSV file."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ocrner.errors import InputError
from ocrner.files import read_text
from ocrner.linking.lexicon import CACHED_WORDS
from ocrner.matching.records import Record, first_year, keys_of, named, place_key

COLUMNS = "name", "given", "middle", "surname", "birth_year", "birth_place", "death_year", "sex"
_LINES_ABOVE_HEADER = 20
_UNKNOWN = frozenset({"", "?", "-", "na", "n/a", "#n/a", "null", "none", "nan", "unknown"})
_SHORT_DATE = re.compile(r"\d\d?[-/.]\w{1,3}[-/.]\d\d")
# A spreadsheet may show the year 1843 as "1,843".
_THOUSANDS = re.compile(r"^([12])[,.'\s](\d{3})(?:[.,]0+)?$")


def read_table(path: Path) -> list[Record]:
    records: dict[str, Record] = {}
    try:
        for line, row in _rows(path):
            try:
                _add(_record(row), records)
            except ValueError as error:
                raise InputError(f"{path}, line {line}: {error}") from None
    except csv.Error as error:
        raise InputError(f"{path}: {error}; save it again as CSV") from None
    if not any(record.given and record.surnames for record in records.values()):
        raise InputError(f"{path}: no row has a given name and a surname; check the columns")
    return list(records.values())


def _add(record: Record, records: dict[str, Record]) -> None:
    if not record.id:
        raise ValueError("no id; give each row one")
    if records.setdefault(record.id, record) is not record:
        raise ValueError(f"the id {record.id!r} is used twice; give each row its own")


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line number. The header may follow a title, and tells the separator."""
    text = read_text(path)
    for skipped, line in enumerate(text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]):
        for separator in ",;\t|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
            if "id" in header and {"name", "given", "surname"} & set(header):
                body = io.StringIO("".join(text.split("\n", skipped + 1)[skipped + 1 :]))
                reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
                for row in reader:
                    if any(map(str.strip, row)) and row != cells:
                        fields = dict(zip(header, map(str.strip, row), strict=False))
                        yield skipped + 1 + reader.line_num, fields
                return
    raise InputError(f"{path}: no header; name the columns id, then any of {', '.join(COLUMNS)}")


def _record(row: dict[str, str]) -> Record:
    whole = named("", row["name"]) if row.get("name") else Record("")
    given = keys_of(_known(row.get("given", ""))) + keys_of(_known(row.get("middle", "")))
    if whole.given and not row.get("given"):
        given = (whole.given, *(given or [whole.middle]))
    surname = "".join(keys_of(_known(row.get("surname", "")), is_surname=True))
    return Record(
        row.get("id", ""),
        given[0] if given else "",
        given[1] if given[1:] else "",
        (surname,) if surname else whole.surnames,
        _sex(row.get("sex", "")),
        _year(row.get("birth_year", "")),
        _year(row.get("death_year", "")),
        place_key(_known(row.get("birth_place", ""))),
    )


def _known(cell: str) -> str:
    return "" if cell.lower() in _UNKNOWN else cell


def _sex(cell: str) -> str:
    return {"m": "M", "f": "F", "w": "F"}.get(cell[:1].lower(), "")


@lru_cache(CACHED_WORDS)
def _year(cell: str) -> int:
    if _SHORT_DATE.fullmatch(cell):
        raise ValueError(f"{cell!r} has no century; write the year in full, such as 1843")
    return first_year(_THOUSANDS.sub(r"\1\2", cell))
