import os

import numpy as np
import pytest
from PIL import Image, ImageOps

from ocrner.errors import InputError, OcrnerError
from ocrner.reading import ocr
from ocrner.reading.cleaning import MAX_SIDE, clean
from ocrner.reading.ocr import Ocr, parse_tsv

TEXT = "John Orr married Hannah Whitcomb\nand settled at Boston in 1750"


def speckled(page):
    pixels = np.array(page)
    pixels[np.random.default_rng(0).random(pixels.shape) < 0.01] = 0
    return Image.fromarray(pixels)


@pytest.mark.parametrize("size", [20, 36, 200])
def test_print_of_any_size_is_read_with_its_boxes(typeset, size):
    page = typeset(TEXT, size)
    reading = Ocr().read(page)
    assert reading.text == TEXT
    assert [word.line for word in reading.words] == [0] * 5 + [1] * 6
    assert reading.words[0].box.left == pytest.approx(2 * size / page.width, abs=0.01)


@pytest.mark.parametrize(
    "spoil",
    [ImageOps.invert, speckled, lambda page: page.point(lambda grey: 20 + grey // 3)],
    ids=["negative", "speckled", "dark"],
)
def test_a_poor_scan_is_read(typeset, spoil):
    assert Ocr().read(spoil(typeset(TEXT))).text == TEXT


def test_a_wide_black_border_is_not_taken_for_a_negative(typeset):
    cleaned = clean(ImageOps.expand(typeset(TEXT), 300, "black"))
    assert cleaned.getpixel((0, 0)) == 0


@pytest.mark.parametrize("size", [(1, 1), (300, 400)])
@pytest.mark.parametrize("colour", ["white", "black"])
def test_a_blank_page_has_no_text(size, colour):
    assert Ocr().read(Image.new("L", size, colour)).text == ""


def test_a_long_strip_is_shrunk_to_what_tesseract_takes():
    assert clean(Image.new("L", (2 * MAX_SIDE, 8), "white")).width == MAX_SIDE


def test_odd_words_survive_the_table():
    words = ['"', "None", "007", "NaN", "O'Brien"]
    rows = [f"5\t1\t1\t1\t1\t{n}\t{n * 20}\t0\t15\t10\t91.5\t{w}\n" for n, w in enumerate(words)]
    [[line]] = parse_tsv("".join(["header\n", "4\t1\t1\t1\t1\t0\t0\t0\t9\t9\t-1\t\n", *rows]))
    assert [word.text for word in line] == words


def test_a_missing_language_is_named_even_beside_one_that_is_there(typeset):
    with pytest.raises(OcrnerError, match=r"language 'xyz' \(it has: .*eng.*tesseract-ocr-xyz"):
        Ocr("eng+xyz").read(typeset(TEXT))


def test_a_crash_fails_the_page(typeset, break_tesseract):
    break_tesseract("kill -KILL $$")
    with pytest.raises(InputError, match=r"Tesseract failed \(status -9\)"):
        Ocr().read(typeset(TEXT))


def test_a_hang_fails_the_page(typeset, break_tesseract, monkeypatch):
    Ocr().read(typeset(TEXT))
    break_tesseract("exec sleep 60")
    monkeypatch.setattr(ocr, "SECONDS_PER_PAGE", 0.2)
    monkeypatch.setattr(ocr, "SECONDS_PER_MEGAPIXEL", 0)
    with pytest.raises(InputError, match="Tesseract took over"):
        Ocr().read(typeset(TEXT))


def test_the_thread_limit_reaches_tesseract_alone(typeset, break_tesseract, monkeypatch):
    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    break_tesseract('[ "$OMP_THREAD_LIMIT" = 1 ] || exit 1')
    assert "Hannah" in Ocr().read(typeset("He married Hannah Whitcomb.")).text
    assert "OMP_THREAD_LIMIT" not in os.environ
