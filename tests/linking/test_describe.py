import pytest

from ocrner.linking.cues import read_gap
from ocrner.linking.dates import Date
from ocrner.linking.mentions import Event, Role


def surname(mention):
    return mention.inferred and mention.inferred.surname


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("4 May, 1802", Date(1802, 5, 4)),
        ("May 4th, 1802", Date(1802, 5, 4)),
        ("the 4th day of May 1802", Date(1802, 5, 4)),
        ("1802, May 4", Date(1802, 5, 4)),
        ("22 (3) 1645", Date(1645, 5, 22)),
        ("2 Feb. 1691/2", Date(1692, 2, 2)),
        ("Sept. 1660", Date(1660, 9)),
        ("10th of December", Date(0, 12, 10)),
        ("17753", Date(1775)),
    ],
)
def test_dates(text, date):
    assert [value for value in read_gap(text).values if isinstance(value, Date)] == [date]


def test_cues():
    assert read_gap(", b. 4 May,\n1802, at Hull; m. (2) ").cues == (
        ", BORN DATE , AT Word ; MARRIED ( NUMBER ) "
    )


def test_a_time_of_day_is_no_marriage():
    assert "MARRIED" not in read_gap(", Friday, 11 a.m. Tranent, ").cues


def test_facts_go_to_the_person_concerned(mentions):
    eli, amos, ruth, ann = mentions(
        "[Eli Hale], son of [Amos] and [Ruth (Crane) Hale], b. abt. 1770; m. 1795, [Ann Case], "
        "b. 1772; d. 1840. She died in 1850."
    )
    assert eli.parents == (amos, ruth)
    assert (amos.spouses, eli.spouses) == ((ruth,), (ann,))
    assert dict(eli.events) == {
        Event.BIRTH: Date(1770, rough=True),
        Event.MARRIAGE: Date(1795),
        Event.DEATH: Date(1840),
    }
    assert dict(ann.events) == {Event.BIRTH: Date(1772), Event.DEATH: Date(1850)}
    assert (surname(amos), amos.inferred.evidence) == ("Hale", ruth.offset)
    assert [name.surname for name in ann.married_names] == ["Hale"]


def test_a_list_of_children_runs_over_a_page_and_its_running_head(mentions):
    joel, ruth, mercy, harriet, next_entry = mentions(
        "[Joel Tarbox] married [Ruth Lyman].\nChildren:\ni. [Mercy], b. 1802.\n",
        "14 TARBOX GENEALOGY.\nii. [Harriet Lacy], b. 1804.\n\n12. [ASA DOW] was born in 1790.",
    )
    assert mercy.parents == harriet.parents == (joel, ruth)
    assert (harriet.parts.given, surname(harriet)) == (("Harriet", "Lacy"), "Tarbox")
    assert (next_entry.role, next_entry.number, next_entry.parents) == (Role.HEAD, 12, ())


def test_a_list_as_ocr_reads_two_columns(mentions):
    john, *children = mentions(
        "[JOHN ORR], of Rye.\n\nChildren, all born in Rye : I, [Joseph], born 1679, 3- [Ann].\n",
        "Sixth Generation.—[Joseph I.] 19\n\n2, [Asa]; married [Lee]. 4. [Jane].",
    )
    assert [child.father is john for child in children] == [True, True, False, True, False, True]


def test_a_daughters_children_take_her_husbands_surname(mentions):
    *_, child = mentions("[SARAH ORR] m. [William Guest].\n\nChildren:\n\n1. [George].")
    assert surname(child) == "Guest"


def test_a_run_on_list(mentions):
    john, _, ruth, mary = mentions(
        "[GOODSELL, JOHN], Hull, by w. [Abigail] had [Ruth], b. 1 Feb. 1664; and [Mary], 1666. "
        "He d. 1700."
    )
    assert ruth.father is mary.father is john
    assert mary.events == ((Event.BIRTH, Date(1666)),)
    assert john.events == ((Event.DEATH, Date(1700)),)


@pytest.mark.parametrize("lineage", ["[Seth]?, [John]’", "[John],1 [Seth]2"])
def test_a_lineage_in_either_order(mentions, lineage):
    levi, *_ = mentions(f"14. [Levi* Stone] ({lineage}) was born in 1760.")
    assert (levi.father.parts.given, levi.father.father.parts.given) == (("Seth",), ("John",))
    assert surname(levi.father.father) == "Stone"
    assert levi.events == ((Event.BIRTH, Date(1760)),)


def test_surnames_from_headings(mentions):
    betsey, jonathan, _ = mentions("BACON.\n\n[Betsey], d. [Jonathan] and [Molly], July 22, 1786.")
    assert surname(betsey) == surname(jonathan) == "BACON"
    assert surname(mentions("OBITUARY.\n\n[Betsey], aged 9.")[0]) is None


def test_surnames_from_ditto_marks(mentions):
    _, mary, john, geo = mentions(
        '[Tolland, Peter J.], clerk, h 2 Oak\n" [Mary], wid. [John], h 4 Elm\n" [Geo Lee], mason'
    )
    assert surname(mary) == surname(geo) == "Tolland"
    assert mary.spouses == (john,)


def test_the_kin_of_a_will(mentions):
    robert, joan, susan, _, grandson, brother = mentions(
        "[ROBERT GOSS] of Hull. To [Joan] my wife my house. To my daughter [Susan], the wife of "
        "[Asa Strutt], a cow, and to her children [Robert] a calf. To my brother [John] a ring."
    )
    assert (robert.spouses, susan.father, surname(grandson)) == ((joan,), robert, "Strutt")
    assert (brother.role, brother.relation) == (Role.RELATIVE, "SIBLING")
