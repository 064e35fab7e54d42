import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps
from PIL.TiffImagePlugin import AppendingTiffWriter

from ocrner.errors import InputError
from ocrner.reading import image


@pytest.fixture
def page(typeset):
    return typeset("John Orr")


def looks_like(loaded, page):
    return loaded.size == page.size and np.abs(np.int16(loaded) - np.int16(page)).mean() < 3


def deep(page, white):
    return Image.fromarray((np.asarray(page) / 255 * white).astype(np.uint16))


def ink_on_nothing(page):
    ink = Image.new("RGBA", page.size, "black")
    ink.putalpha(ImageOps.invert(page))
    return ink


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("grey.png", lambda page: page),
        ("colour.jpg", lambda page: page.convert("RGB")),
        ("cmyk.jpg", lambda page: page.convert("CMYK")),
        ("grey.jp2", lambda page: page),
        ("bilevel.tif", lambda page: page.convert("1", dither=Image.Dither.NONE)),
        ("palette.png", lambda page: page.convert("P")),
        ("16-bit.png", lambda page: deep(page, 65535)),
        ("12-bit.tif", lambda page: deep(page, 4095)),
        ("float.tif", lambda page: Image.fromarray(np.float32(page) / 255)),
        ("lab.tif", lambda page: Image.merge("LAB", [page] * 3)),
        ("transparent.png", ink_on_nothing),
        ("transparent-grey.png", lambda page: ink_on_nothing(page).convert("LA")),
    ],
)
def test_an_image_is_loaded_as_a_viewer_shows_it(write, page, name, convert):
    assert looks_like(image.load(write(name, convert(page)), 0), page)


@pytest.mark.parametrize("name", ["photo.jpg", "photo.tif"])
def test_exif_rotation_is_applied(write, page, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert looks_like(image.load(write(name, page.rotate(90, expand=True), exif=exif), 0), page)


def test_each_frame_of_a_tiff_is_a_page(write, page, typeset):
    last = typeset("Ann Whitcomb")
    path = write("book.tif", page, save_all=True, append_images=[page, last])
    assert image.count_pages(path) == 3
    assert looks_like(image.load(path, 2), last)


def test_a_tiffs_thumbnail_is_no_page(tmp_path, page, typeset):
    path, last = tmp_path / "book.tif", typeset("Ann Whitcomb")
    with AppendingTiffWriter(path, new=True) as file:
        for frame, kind in ((page, 0), (page.reduce(4), 1), (last, 2)):
            frame.save(file, "TIFF", tiffinfo={ExifTags.Base.NewSubfileType: kind})
            file.newFrame()
    assert image.count_pages(path) == 2
    assert looks_like(image.load(path, 1), last)


def test_a_tiff_that_is_cut_short_keeps_its_first_pages(write, page):
    whole = write("book.tif", page, save_all=True, append_images=[page, page]).read_bytes()
    path = write("book.tif", whole[: len(whole) // 2])
    assert looks_like(image.load(path, 0), page)
    with pytest.raises(InputError, match="damaged"):
        image.load(path, image.count_pages(path) - 1)


def test_a_list_of_paths_named_png_is_not_followed(write, page):
    path = write("list.png", f"{write('secret.png', page)}\n")
    assert image.count_pages(path) == 1
    with pytest.raises(InputError, match="damaged, or not a PNG"):
        image.load(path, 0)


@pytest.mark.parametrize("side", [12_500, 14_000], ids=["our limit", "pillow's limit"])
def test_a_vast_image_is_refused_unread(write, side):
    with pytest.raises(InputError, match="over 150 megapixels"):
        image.load(write("vast.tif", Image.new("1", (side, side)), compression="group4"), 0)
