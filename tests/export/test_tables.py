import codecs
import csv

import pytest


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_names_has_a_row_for_each_mention_as_printed(exported):
    first, second, *rest = rows(exported / "names.csv")
    assert len(rest) == 8
    assert (
        first.items()
        >= {
            "book": "orr",
            "page": "1",
            "name": "John Orr",
            "confidence": "0.988",
            "person": "p1",
            "heading": "Orr, John",
            "context": "John Orr, and Zoë O'Brien, and John, and Ann, and",
        }.items()
    )
    assert second["name"] == "Zoë O'Brien"


def test_people_gathers_mentions_across_books(exported):
    assert (
        rows(exported / "people.csv")[0].items()
        >= {
            "person": "p1",
            "birth_year": "1750",
            "spouses": "p2",
            "mentions": "4",
            "printed_as": "John Orr; John; Jno. Orr",
            "pages": "orr: 1; <i>rye: 2, 5",
        }.items()
    )


@pytest.mark.parametrize("name", ["names.csv", "people.csv"])
def test_a_spreadsheet_sees_utf8_and_no_formula(exported, name):
    assert (exported / name).read_bytes().startswith(codecs.BOM_UTF8)
    cells = [cell for row in rows(exported / name) for cell in row.values()]
    assert "'=SUM(A1)" in cells
    assert not any(cell.startswith("=") for cell in cells)
