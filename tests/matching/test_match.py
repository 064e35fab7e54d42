import csv
import random

import pytest
from typer.testing import CliRunner

import ocrner
from ocrner.cli import app
from ocrner.errors import OcrnerError
from ocrner.library import open_library
from ocrner.matching import Record, match_records
from ocrner.matching.sources import read_records

TABLE = """id,given,middle,surname,birth_year,birth_place,sex
a,William,H,Horton,1743,Rye,M
b,Mary,,Quereau,1780,,F
c,John,,Smith,1801,Hull,M
"""
NAMES = """id,name,birth_year
1,"Horton, Wm. H.",1744
2,William Horton,1790
3,Polly Querean,1780
4,Mark Quereau,1780
5,John Smith,1850
"""
TREE = """0 HEAD
0 @I1@ INDI
1 NAME Ezra /Holcomb/
1 SEX M
1 BIRT
2 DATE ABT 1761
2 PLAC Granby, Conn.
0 @I2@ INDI
1 NAME Ann Lee /Case/
1 SEX F
0 @I3@ INDI
1 NAME Mercy /Holcomb/
1 CHR
2 DATE 9 JUN 1790
0 @F1@ FAM
1 HUSB @I1@
1 WIFE @I2@
1 CHIL @I3@
1 CHIL @missing@
0 TRLR
"""


def pairs(matches):
    return sorted(found[:2] for found in matches)


def test_the_command_matches_variants_and_not_namesakes(write, tmp_path):
    files = write("left.csv", TABLE), write("right.csv", NAMES), "-o", tmp_path / "pairs.csv"
    result = CliRunner().invoke(app, ["match", *map(str, files)])
    with files[-1].open(encoding="utf-8-sig") as lines:
        rows = list(csv.DictReader(lines))
    assert "Matched 2 pairs." in result.output
    assert sorted((row["left_id"], row["right_id"]) for row in rows) == [("a", "1"), ("b", "3")]
    assert all(0.5 < float(row["probability"]) <= 1 for row in rows)


def test_a_tree(write):
    assert read_records(write("tree.ged", TREE)) == [
        Record("I1", "ezra", "", ("holcomb",), "M", 1761, 0, "granby", spouse="ann"),
        Record("I2", "ann", "lee", ("case", "holcomb"), "F", spouse="ezra"),
        Record("I3", "mercy", "", ("holcomb",), "", 1790, father="ezra", mother="ann"),
    ]


def test_a_tree_against_a_library(write, tmp_path):
    text = "Ezra Holcomb, b. 1761, married Ann Case.\nChildren:\ni. Mercy, b. 9 June, 1790.\n"
    people = ocrner.run(write("book.txt", text), tmp_path / "library", jobs=1).people
    with open_library(tmp_path / "library") as library:
        assert library.people() == people
    names = {person.id: person.name for person in people}
    found = ocrner.match(write("tree.ged", TREE), tmp_path / "library")
    assert [names[id_] for _, id_ in pairs(found)] == ["Ezra Holcomb", "Ann Case", "Mercy Holcomb"]


def test_two_equal_rivals_leave_a_record_unmatched():
    one, twin, other = (Record(id_, "asa", "", ("orr",), birth_year=1750) for id_ in "abc")
    assert pairs(match_records([one], [twin])) == [("a", "b")]
    assert match_records([one], [twin, other]) == []
    assert len(match_records([one], [twin, other], threshold=0.1)) == 1


def test_noisy_copies_find_their_originals_in_any_order():
    chance = random.Random(0)
    given, surnames = ["john", "mary", "asa", "ruth", "eli"], ["orr", "hale", "dunlap", "tarbox"]
    left = [
        Record(f"{first} {last} {year}", first, "", (last,), birth_year=year)
        for first in given
        for last in surnames
        for year in (1700, 1730, 1760)
    ]
    right = [
        record._replace(birth_year=record.birth_year + chance.randint(-1, 1)) for record in left
    ]
    found = match_records(left, right)
    assert pairs(found) == sorted((record.id, record.id) for record in left)
    assert match_records(left[::-1], chance.sample(right, len(right))) == found


def test_nothing_to_match():
    asa, ruth = Record("a", "asa", "", ("orr",)), Record("b", "ruth", "", ("hale",))
    assert match_records([], [asa]) == match_records([asa], [ruth, Record("c")]) == []


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t").encode("utf-16"),
        "My ancestors\n\n" + TABLE.replace("\n", "\r\n") + ",,,,,,\n",
        TABLE.replace("id,given", "ID, Given").replace("birth_year", "Birth Year"),
        TABLE.replace("1743", '"1,743"')
        .replace("1780,", "1780.0,N/A")
        .replace("1801", "4 May 1801"),
    ],
)
def test_a_table_as_people_save_it(write, saved):
    assert read_records(write("saved.csv", saved)) == read_records(write("clean.csv", TABLE))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "who,when\nAsa,1750", "no header"),
        ("a.csv", "id,name\n1,Asa Orr\n1,Eli Orr", "line 3: the id '1' is used twice"),
        ("a.csv", "id,name\n,Asa Orr", "line 2: no id"),
        ("a.csv", "id,name,birth_year\n1,Asa Orr,5/4/43", "has no century"),
        ("a.csv", "id,given,last\n1,Asa,Orr", "no row has a given name and a surname"),
        ("a.ged", "0 HEAD\n0 TRLR", "no individuals"),
    ],
)
def test_bad_input(write, name, content, message):
    with pytest.raises(OcrnerError, match=message):
        read_records(write(name, content))


def test_no_library_is_made_and_no_input_overwritten(write, tmp_path):
    table = write("left.csv", TABLE)
    with pytest.raises(OcrnerError, match="no library here"):
        ocrner.match(table, tmp_path)
    with pytest.raises(OcrnerError, match="one of the inputs"):
        ocrner.match(table, table, table)
    assert list(tmp_path.iterdir()) == [table]
