"""Names read from scans, by book, and the time of `ocrner run` beside OCRmyPDF's OCR alone.

The corpus's scans/ has a folder of page images for each book, and scans-truth/names/ lists the
names printed on some of those pages. `ocrmypdf` must be on PATH.
"""

import subprocess
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from common import parser, print_table
from PIL import Image

import ocrner
from ocrner.metrics.counts import Counts
from ocrner.metrics.grains import bare

TIMED_BOOKS = ("horton", "stephens")


def spellings(names: Iterable[str]) -> Counter[str]:
    """Every letter counts, but not case, accents, spacing, marks, titles or suffixes."""
    cores = (name[slice(*bare(name, ocrner.Name(0, len(name))))] for name in names if name)
    plain = (unicodedata.normalize("NFKD", core.casefold().replace("æ", "ae")) for core in cores)
    return Counter("".join(filter(str.isalpha, name)) for name in plain)


def score_rows(data: Path, library: Path, jobs: int) -> Iterator[Sequence[object]]:
    truths = {path.stem: path for path in (data / "scans-truth/names").glob("*.txt")}
    books = {path.parent for path in (data / "scans").glob("*/*") if path.stem in truths}
    counts: dict[str, Counts] = {}
    for named in ocrner.run(books, library, jobs=jobs).pages:
        page = named.page
        if truth := truths.pop(Path(page.file).stem, None):
            wanted = spellings(truth.read_text("utf-8").splitlines())
            found = spellings(map(page.printed, named.names))
            on_page = Counts((wanted & found).total(), found.total(), wanted.total())
            counts[page.book] = counts.get(page.book, Counts()) + on_page
    if truths:
        sys.exit(f"these pages were not read: {', '.join(truths)}")
    for book, count in {**counts, "all": sum(counts.values(), Counts())}.items():
        yield book, count.wanted, *count.rates, count.rates.f


def seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def time_rows(data: Path, scratch: Path, jobs: int) -> Iterator[Sequence[object]]:
    for book in TIMED_BOOKS:
        pdf = scratch / f"{book}.pdf"
        pages = [Image.open(path) for path in sorted((data / "scans" / book).iterdir())]
        pages[0].save(pdf, save_all=True, append_images=pages[1:], resolution=300)
        run = sys.executable, "-m", "ocrner", "run", pdf, "-o", scratch / book, "--jobs", jobs
        ours, again = seconds(*run), seconds(*run)
        only_ocr = "--output-type", "none", "--sidecar", scratch / f"{book}.txt"
        peers = seconds("ocrmypdf", "--quiet", "--jobs", jobs, *only_ocr, pdf, "-")
        yield book, len(pages), ours, peers, f"{peers / ours:.2f}", again


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--jobs", type=int, default=2)
    arguments.add_argument("--library", type=Path, help="for the scores, reuse this one's readings")
    arguments.add_argument("--no-timing", action="store_true")
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        scores = score_rows(options.data, options.library or scratch / "all", options.jobs)
        print_table(["Book", "Names", "P", "R", "F"], scores)
        if not options.no_timing:
            header = ["Book", "Pages", "ocrner, s", "OCRmyPDF, s", "Times as fast", "Rerun, s"]
            print_table(header, time_rows(options.data, scratch, options.jobs))


if __name__ == "__main__":
    main()
