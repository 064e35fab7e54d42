import pypdfium2 as pdfium
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ocrner.errors import InputError
from ocrner.reading import pdf
from ocrner.reading.layout import Reading
from ocrner.reading.ocr import Ocr

SCANNED = "John Orr married Hannah Whitcomb\nand settled at Boston in 1750."
INVISIBLE = 3


class Camera:
    """Stands in for OCR, and tells what it was shown."""

    def read(self, image):
        self.size = image.size
        return Reading("by OCR")


@pytest.fixture
def make_pdf(tmp_path):
    def make_pdf(*texts, scan=None, size=(400, 600), mode=0, **options):
        path = tmp_path / "book.pdf"
        canvas = Canvas(str(path), size, **options)
        if scan:
            canvas.drawImage(ImageReader(scan), 0, 0, *size)
        for x, y, lines in texts:
            text = canvas.beginText(x, y)
            text.setFont("Times-Roman", 10)
            text.setTextRenderMode(mode)
            text.textLines(lines)
            canvas.drawText(text)
        canvas.showPage()
        canvas.save()
        return path

    return make_pdf


def test_a_text_layer_gives_lines_blocks_and_boxes(make_pdf):
    path = make_pdf((100, 450, "John Orr married Ann Whit-\ncomb in 1750."), (100, 200, "Children"))
    reading = pdf.read_page(path, 0, Camera())
    assert reading.text == "John Orr married Ann Whit-\ncomb in 1750.\n\nChildren"
    assert reading.words[0].box == pytest.approx((0.25, 0.235, 0.297, 0.254), abs=0.005)


def test_boxes_follow_the_page_when_it_is_cropped_and_turned(make_pdf, tmp_path):
    with pdfium.PdfDocument(make_pdf((100, 450, "John"))) as document:
        page = document[0]
        page.set_cropbox(50, 100, 250, 500)
        page.set_rotation(90)
        document.save(tmp_path / "turned.pdf")
    [word] = pdf.read_page(tmp_path / "turned.pdf", 0, Camera()).words
    assert word.box == pytest.approx((0.87, 0.25, 0.897, 0.345), abs=0.005)


def test_earlier_ocr_behind_a_scan_is_used(make_pdf, typeset):
    hidden = "\n".join(["Ann Lee was born at Rye in May."] * 10)
    path = make_pdf((100, 450, hidden), scan=typeset(SCANNED), mode=INVISIBLE)
    assert pdf.read_page(path, 0, Camera()).text == hidden


@pytest.mark.parametrize(
    "stamp",
    [
        (100, 300, "Property of the Town Library"),
        (
            20,
            60,
            "\n".join(["Digitized for the public by the Town Library, use it as you will"] * 5),
        ),
    ],
    ids=["short", "long"],
)
def test_a_stamp_is_not_a_text_layer(make_pdf, typeset, stamp):
    assert pdf.read_page(make_pdf(stamp, scan=typeset(SCANNED)), 0, Camera()).text == "by OCR"


def test_a_scan_is_recognised(make_pdf, typeset):
    scan = typeset(SCANNED)
    assert pdf.read_page(make_pdf(scan=scan, size=scan.size), 0, Ocr()).text == SCANNED


def test_a_scan_is_rendered_at_its_own_resolution_whatever_the_paper_size(make_pdf, typeset):
    path, camera = make_pdf(scan=typeset(SCANNED).resize((1400, 2100)), size=(6000, 9000)), Camera()
    pdf.read_page(path, 0, camera)
    assert camera.size == pytest.approx((1400, 2100), abs=1)


def test_a_vast_page_is_rendered_within_the_limit(make_pdf):
    camera = Camera()
    pdf.read_page(make_pdf(size=(14400, 14400)), 0, camera)
    assert camera.size[0] * camera.size[1] == pytest.approx(pdf.MAX_PIXELS, rel=0.001)


def test_an_encrypted_pdf_is_refused(make_pdf):
    with pytest.raises(InputError, match="encrypted PDF; save a copy without its password"):
        pdf.count_pages(make_pdf(encrypt="secret"))


def test_a_damaged_pdf_is_refused(write):
    with pytest.raises(InputError, match="damaged, or not a PDF"):
        pdf.count_pages(write("book.pdf", "%PDF-1.4 and no more"))
