import pytest

from ocrner.export import write_outputs
from ocrner.linking import Linked, Person, Place
from ocrner.page import Name, NamedPage, Page

HOSTILE = '<script>alert("A/B @X@")</script>'
PEOPLE = [
    Person("p1", "John Orr", "Orr, John", birth_year=1750, death_year=1831, spouses=("p2",)),
    Person("p2", "Zoë O'Brien", "O'Brien, Zoë", other_headings=("Orr, Zoë",)),
    Person(
        "p3", "Ann Orr", "Orr, Ann", sex="F", parents=("p1",), surname_evidence=Place("orr/1", 0)
    ),
    Person("p4", "=SUM(A1)", "=SUM(A1)"),
    Person("p5", HOSTILE, HOSTILE),
    Person("p6", "Émile Éluard", "Éluard, Émile"),
    Person("p7", "Rye Mills", "Rye Mills", type="organization"),
]


def named(book, number, file, *mentions):
    text, names = "", []
    for entity, printed in mentions:
        names.append(Name(len(text), len(text + printed), confidence=0.98765, entity=entity))
        text += f"{printed}, and "
    return NamedPage(Page(f"{book}/{number}", text, book, number, str(file)), tuple(names))


@pytest.fixture
def exported(tmp_path, write, typeset):
    """The folder of outputs for two books with a few people, some of them awkwardly named."""
    scan, pdf = write('p1 #"<b>.png', typeset("John Orr")), tmp_path / "rye.pdf"
    pages = [
        named(
            "orr",
            1,
            scan,
            ("p1", "John\nOrr"),
            ("p2", "Zoë O'Brien"),
            ("p1", "John"),
            ("p3", "Ann"),
        ),
        named("<i>rye", 2, pdf, ("p1", "Jno. Orr"), ("p4", "=SUM(A1)"), ("p5", HOSTILE)),
        named("<i>rye", 5, pdf, ("p1", "John Orr"), ("p6", "Émile Éluard"), ("p7", "Rye Mills")),
    ]
    write_outputs(Linked(pages, PEOPLE), tmp_path)
    return tmp_path
