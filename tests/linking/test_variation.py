import pytest
from typer.testing import CliRunner

from ocrner.cli import app
from ocrner.errors import OcrnerError
from ocrner.linking import Aliases, link
from ocrner.pagefile import write_pages

WRITERS = "[Mark Twain] spoke at the hall. Afterwards [Samuel Clemens] took the train."


def test_an_initial_between_two_people_stays_apart_and_lists_both(page):
    text = "[James Orr] bought the mill. [John Orr] kept the school. [J. Orr] signed for it."
    doubtful, james, john = link([page(text)]).people
    assert set(doubtful.candidates) == {james.id, john.id}


def test_an_alias_in_the_text(identities):
    text = "One [John Hill] alias [Thomas Wood] was tried. The said [Thomas Wood] was hanged."
    assert identities(text) == "aaa"
    assert identities("[John Hill], commonly called [Black Jack], was tried.") == "aa"
    assert identities("[John Hill, Jr.], called on [Thomas Wood].") == "ab"


def test_a_users_aliases(identities, page, write):
    aliases = Aliases.read(write("a.txt", "# Mine\nMark Twain = Samuel Clemens\nOrr = Weir\n"))
    assert identities(WRITERS) == "ab"
    (writer,) = link([page(WRITERS)], aliases=aliases).people
    assert (writer.name, writer.other_headings) == ("Samuel Clemens", ("Twain, Mark",))
    assert identities("[Asa Orr] spoke. Then [Asa Weir] left.", aliases=aliases) == "aa"


def test_a_bad_line_of_aliases(write):
    with pytest.raises(OcrnerError, match="line 2: write it as NAME = OTHER NAME"):
        Aliases.read(write("a.txt", "A Orr = B Orr\nMark Twain, Samuel Clemens"))


def test_organizations(identities):
    text = (
        "The [Grand Army of the Republic] met the [Union Pacific Railroad Co.] and the "
        "[Union Bank]. The [G. A. R.] rode on the [Union Pacifie Railroad]."
    )
    assert identities(text, type_="organization") == "abcab"


def test_a_person_is_never_an_organization(page):
    pages = [page("[Wells Fargo] came."), page("[Wells Fargo] left.", number=2, type_="company")]
    assert sorted(person.type for person in link(pages).people) == ["company", "person"]


def test_a_nickname_given_in_the_name(identities):
    assert identities('[Asa "Bud" Orr] kept the mill. In May [Bud Orr] sold it.') == "aa"


def test_wives_under_their_husbands_names(identities):
    text = "[Mrs. Owen Tate] called on [Mrs. John Tate]. On Friday [Mrs. Owen Tate] went home."
    assert identities(text) == "aba"


def test_the_link_command_takes_aliases(page, write, tmp_path):
    write_pages([page(WRITERS)], tmp_path / "in.jsonl")
    aliases = write("a.txt", "Mark Twain = Samuel Clemens")
    arguments = tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--aliases", aliases
    assert "2 names of 1 person" in CliRunner().invoke(app, ["link", *map(str, arguments)]).output
