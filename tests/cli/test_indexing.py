import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import ocrner

SAMPLE = Path(__file__).parents[2] / "sample/books"
TEXT = "He married Hannah Whitcomb in 1750."


def test_the_sample_is_indexed(cli):
    code, out, err = cli("run", SAMPLE, "-o", "index")
    assert (code, err) == (0, "")
    summary, *outputs = out.splitlines()
    assert summary.endswith("on 5 pages of 2 books.")
    assert {Path(line.split()[0]) for line in outputs} == set(Path("index").glob("*.[ch]*"))
    with Path("index/names.csv").open(encoding="utf-8-sig") as file:
        books = {row["book"] for row in csv.DictReader(file) if row["name"] == "Sarah Whitlock"}
    assert books == {"ashcombe-genealogy", "wendlebury-history"}


def test_a_failed_input_is_listed_and_the_rest_is_done(cli, write):
    code, out, err = cli("run", write("orr.txt", TEXT), "[gone].pdf", "-o", "index")
    assert code == 1
    assert err == "ocrner: [gone].pdf: no such file or folder; check the path\n"
    assert out.startswith("Found 1 name of 1 person on 1 page of 1 book.")


def test_nothing_is_written_when_there_is_nothing_to_read(cli):
    assert cli("run", "gone.pdf", "-o", "index")[:2] == (1, "")
    assert not Path("index").exists()


def test_a_missing_tesseract_is_one_line_and_text_does_not_need_it(cli, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, _, err = cli("run", SAMPLE, "-o", "index", "--jobs", 2)
    assert (code, err.count("\n")) == (2, 1)
    assert err.startswith("ocrner: Tesseract is not installed")
    assert cli("run", write("orr.txt", TEXT), "-o", "text")[0] == 0


@pytest.mark.parametrize("options", [["--jobs", 0], ["--ensemble", "nonesuch"], ["--colour"]])
def test_wrong_usage_exits_with_2(cli, write, options):
    assert cli("run", write("orr.txt", TEXT), "-o", "index", *options)[0] == 2


def test_extract_then_link_keep_the_order_and_fields_of_the_pages(cli, write):
    stale = [{"start": 0, "end": 2, "entity": "x"}]
    pages = [
        {"id": id_, "book": id_[0], "genre": "will", "text": TEXT} for id_ in ("b1", "a1", "b2")
    ]
    write("in.jsonl", "\n".join(json.dumps({**page, "names": stale}) for page in pages))
    assert cli("extract", "in.jsonl", "-o", "named.jsonl.gz")[0] == 0
    assert cli("link", "named.jsonl.gz", "-o", "linked.jsonl")[0] == 0
    linked = [json.loads(line) for line in Path("linked.jsonl").read_text().splitlines()]
    names = [name for page in linked for name in page.pop("names")]
    assert linked == pages
    assert [TEXT[name["start"] : name["end"]] for name in names] == ["Hannah Whitcomb"] * 3
    assert all(name["entity"] and name["voters"] for name in names)


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "ocrner", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "PIL", "bs4", "jinja2", "rich.progress"})


def test_every_public_name_is_there():
    assert [getattr(ocrner, name).__name__ for name in ocrner.__all__] == ocrner.__all__
