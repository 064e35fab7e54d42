"""Users' own word lists and patterns."""

import pytest

from ocrner import Extractor, OcrnerError, Page

TEXT = "the plot of Qwerk Zorp and that of tamati waka"


@pytest.mark.parametrize(
    "content",
    [
        "qwerk\nzorp\n",
        "Qwerk, Zorp",
        "# My families\r\n\r\nQWERK\t12\r\n Zorp \r\n".encode("utf-16"),
        '"Qwerk";"12"\n"Zorp";\n'.encode("utf-8-sig"),
    ],
)
def test_a_list_extends_the_shipped_one_of_its_name(write, names_in, content):
    folder = write("lists/Surnames.txt", content).parent
    assert names_in(TEXT, "dictionary", dictionaries=str(folder)) == ["Qwerk Zorp"]
    assert names_in(TEXT, "dictionary") == []


def test_a_list_that_nothing_would_read_is_an_error(write):
    with pytest.raises(OcrnerError, match="no pattern uses the word list 'mine'"):
        Extractor(dictionaries=[write("mine.txt", "zorp")]).check()


def test_what_a_users_pattern_matches_is_a_name_whatever_the_vote(write):
    patterns = write("mine.toml", "[[pattern]]\nmatch = '\"of\" [chiefs lower]'")
    extractor = Extractor(patterns=[patterns], dictionaries=[write("chiefs.txt", "Tamati")])
    (named,) = extractor.extract([Page("p", TEXT)])
    assert named.page.printed(named.names[-1]) == "tamati waka"
    assert "patterns" in named.names[-1].voters


@pytest.mark.parametrize(
    ("match", "expected"),
    [
        ("number lower{2}", ["1 aa bb"]),
        ('["aa" | "cc"] !"bb"', ["cc"]),
        ('lower&!"aa"&!line_start (?= lower)', ["bb"]),
        ('["aa"] any+ ["dd"]', ["aa", "dd"]),
        ("pair?", ["aa bb", "cc dd"]),
    ],
)
def test_the_pattern_language(write, names_in, match, expected):
    file = write("p.toml", f"parts.pair = 'lower lower'\n[[pattern]]\nmatch = '{match}'")
    assert names_in("1 aa bb\ncc dd", "neig", patterns=[file]) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "`pattern` is missing"),
        ("[[pattern]]\nmatch = 3", "`match`"),
        ("[[pattern]]\nmatch = 'son of'", 'write "son"'),
        ("[[pattern]]\nmatch = '(lower'", "brackets"),
        ("[[pattern]]\nmatch = 'lower \\d'", "cannot read"),
        ("[[pattern]]\nmatch = 'lower'\nprobability = 80", "`probability`"),
        ("[[pattern]]\nmatch = '(((lower{99}){99}){99}){99}'", "too long"),
    ],
)
def test_a_bad_pattern_file(write, content, cause):
    with pytest.raises(OcrnerError, match=cause):
        Extractor(patterns=[write("p.toml", content)]).check()
