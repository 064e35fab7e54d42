from pathlib import Path

from ocrner.reading.finding import find_files
from ocrner.report import Report


def test_folders_are_searched_but_not_the_output_nor_hidden_files(tmp_path, write):
    wanted = [write("a.PNG", "x"), write("orr/vol1/p1.txt", "x")]
    for name in ("out/notes.txt", ".git/a.txt", "orr/._p1.png", "orr/Thumbs.db"):
        write(name, "x")
    report = Report()
    assert find_files([tmp_path, wanted[0]], tmp_path / "out", report) == wanted
    assert report == Report(notes=["passed over files of other formats: 1 .db"])


def test_the_output_may_be_the_input_folder_itself(tmp_path, write, monkeypatch):
    page = write("p1.txt", "x")
    monkeypatch.chdir(tmp_path)
    assert find_files([Path()], Path(), Report()) == [page]


def test_links_are_followed_but_not_round_in_circles(tmp_path, write):
    write("elsewhere/p1.txt", "x")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/orr").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "in")
    assert find_files([tmp_path / "in"], tmp_path / "out", Report()) == [tmp_path / "in/orr/p1.txt"]


def test_each_input_that_gives_nothing_is_a_failure(tmp_path, write):
    inputs = [tmp_path / "gone.pdf", write("letters/a.docx", "x"), tmp_path / "letters"]
    report = Report()
    assert find_files(inputs, tmp_path / "out", report) == []
    assert [failure.split(";")[0] for failure in report.failures] == [
        f"{inputs[0]}: no such file or folder",
        f"{inputs[1]}: not a format that can be read",
        f"{inputs[2]}: nothing to read in this folder",
    ]
