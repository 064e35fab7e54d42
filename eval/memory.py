"""Time and peak memory of one worker that finds the names in every whole book of the corpus."""

import resource
import sys
import time

from common import parser
from threadpoolctl import threadpool_limits

from ocrner import Extractor, Page
from ocrner.files import read_text


def main() -> None:
    extractor = Extractor()
    words = names = 0
    started = time.perf_counter()
    for path in sorted((parser(__doc__).parse_args().data / "books").glob("*.txt.gz")):
        pages = [Page(str(n), text) for n, text in enumerate(read_text(path).split("\f"))]
        with threadpool_limits(1):
            names += sum(len(named.names) for named in extractor.extract(pages))
        words += sum(len(page.text.split()) for page in pages)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)  # bytes there, else KiB
    print(f"{names:,} names in {words:,} words: {words / seconds:,.0f} words/s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
