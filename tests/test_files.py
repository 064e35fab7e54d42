import gzip

import pytest

from ocrner import files
from ocrner.errors import InputError, OcrnerError
from ocrner.files import read_text, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(write, encoding, newline):
    path = write("a.txt", f"Zoë O’Brien{newline}Müller".encode(encoding))
    assert read_text(path) == "Zoë O’Brien\nMüller"


def test_gzip_is_unpacked(write):
    assert read_text(write("a.txt.gz", gzip.compress(b"John Orr"))) == "John Orr"


@pytest.mark.parametrize("data", [b"not gzip", gzip.compress(b"John Orr" * 99)[:-12]])
def test_damaged_gzip_is_refused(write, data):
    with pytest.raises(InputError, match="damaged gzip"):
        read_text(write("a.txt.gz", data))


def test_text_that_unpacks_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 100)
    with pytest.raises(InputError, match="split the file"):
        read_text(write("a.txt.gz", gzip.compress(b"a" * 101)))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        read_text(tmp_path / "gone.txt")


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(write):
    path = write("names.csv", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_an_impossible_place_is_a_clear_error(write):
    with pytest.raises(OcrnerError, match="cannot write"), replacing(write("file", "") / "a.csv"):
        pass
