import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import ocrner
from ocrner import stages

ORR = "He married Hannah Whitcomb in 1750."
LEE = "She married Thomas Lee in 1802."


@pytest.fixture
def run(tmp_path):
    return partial(ocrner.run, output=tmp_path / "out", jobs=1)


def found(result):
    return [
        (named.page.id, named.page.printed(name)) for named in result.pages for name in named.names
    ]


def test_a_rerun_does_no_ocr_and_gives_the_same_files(
    run, write, typeset, break_tesseract, tmp_path
):
    scan = write("orr/p1.png", typeset(ORR), dpi=(1, 1))
    assert found(run(scan)) == [("orr/1", "Hannah Whitcomb")]
    before = {path: path.read_bytes() for path in (tmp_path / "out").glob("*.[ch]*")}
    break_tesseract("exit 1")
    assert run(scan).failures == []
    assert len(before) == 3
    assert {path: path.read_bytes() for path in before} == before


def test_another_book_is_added_even_when_the_first_is_archived(run, write):
    first = write("inbox/orr.txt", f"Preface\f{ORR}")
    [person] = run(first).people
    first.unlink()
    result = run(write("inbox/lee.txt", f"Preface\f{LEE}").parent)
    assert found(result) == [("lee/2", "Thomas Lee"), ("orr/2", "Hannah Whitcomb")]
    assert person in result.people


def test_a_changed_page_is_read_again_and_a_deleted_one_dropped(run, write):
    folder = write("orr/p1.txt", ORR).parent
    deleted = write("orr/p2.txt", ORR)
    run(folder)
    write("orr/p1.txt", LEE)
    deleted.unlink()
    assert found(run(folder)) == [("orr/1", "Thomas Lee")]


def test_a_moved_book_is_the_same_book(run, write, tmp_path):
    before = run(write("old/orr/p1.txt", ORR))
    after = run(shutil.move(tmp_path / "old", tmp_path / "new"))
    assert after.people == before.people
    assert [named.page.file for named in after.pages] == [str(tmp_path / "new/orr/p1.txt")]


def test_text_beside_a_scan_is_read_in_its_place(run, write, typeset):
    scan = write("orr/p1.png", typeset(ORR))
    write("orr/p1.txt", LEE)
    result = run(scan.parent)
    assert found(result) == [("orr/1", "Thomas Lee")]
    assert result.pages[0].page.file == str(scan)


def test_bad_files_cost_no_other_page_its_names_or_its_number(run, write, typeset, tmp_path):
    bad = [write("orr/p1.png", "not an image"), write("orr/p2.png", ""), write("orr/a.pdf", "x")]
    write("orr/p3.png", typeset(ORR))
    result = run([tmp_path / "orr", tmp_path / "gone"], jobs=2)
    assert found(result) == [("orr/3", "Hannah Whitcomb")]
    named = sorted(failure.split(": ")[0] for failure in result.failures)
    assert named == sorted(map(str, [*bad, tmp_path / "gone"]))


def test_a_page_that_crashed_the_engine_is_retried_by_the_next_run(
    run, write, typeset, break_tesseract
):
    book = write("orr.tif", typeset(ORR), save_all=True, append_images=[typeset(LEE)])
    fake = break_tesseract('if mkdir "$0.once"; then exit 1; fi')
    result = run(book)
    assert found(result) == [("orr/2", "Thomas Lee")]
    assert result.failures[0].startswith(f"{book}, page 1: Tesseract failed")
    fake.unlink()
    steps = []
    assert len(run(book, progress=lambda *step: steps.append(step)).pages) == 2
    assert ("Reading pages", 1, 1) in steps


def test_an_interrupted_run_keeps_the_pages_that_it_finished(run, write, typeset, break_tesseract):
    def interrupt(stage, done, total):
        if (stage, done) == ("Reading pages", 1):
            raise KeyboardInterrupt

    book = write("orr.tif", typeset(ORR), save_all=True, append_images=[typeset(LEE)])
    with pytest.raises(KeyboardInterrupt):
        run(book, progress=interrupt)
    break_tesseract("exit 1")
    assert found(run(book)) == [("orr/1", "Hannah Whitcomb")]


def test_a_callers_executor_gives_the_same_result(run, write, typeset, tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "CHARACTERS_WORTH_WORKERS", 0)
    write("in/orr.pdf", typeset(ORR), save_all=True, append_images=[typeset(LEE)])
    write("in/lee.txt", f"{LEE}\f{ORR}")
    with ThreadPoolExecutor(2) as executor:
        threaded = run(tmp_path / "in", output=tmp_path / "threaded", executor=executor)
    assert len(threaded.pages) == 4
    alone = run(tmp_path / "in")
    assert (threaded.pages, threaded.people) == (alone.pages, alone.people)


def test_bad_settings_are_refused_before_anything_is_read(run, write, tmp_path):
    with pytest.raises(ocrner.OcrnerError, match="nonesuch"):
        run(write("orr.txt", ORR), extractor=ocrner.Extractor("nonesuch"))
    with pytest.raises(ocrner.OcrnerError, match="give 1 or more"):
        run(write("orr.txt", ORR), jobs=0)
    assert not (tmp_path / "out").exists()


def test_a_plain_script_needs_no_main_guard_where_processes_are_spawned(write, typeset, tmp_path):
    write("scans/p1.png", typeset(ORR))
    write("scans/p2.png", typeset(LEE))
    script = write(
        "script.py",
        "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
        "import ocrner\n"
        "print([person.heading for person in ocrner.run('scans', 'index', jobs=2).people])",
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['Lee, Thomas', 'Whitcomb, Hannah']\n", "")
