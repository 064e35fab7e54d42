"""Fine-tunes the teacher and has it label name-dense passages: python scripts/teach.py --data DIR

Needs the `rebuild` extra, and downloads the encoder from huggingface.co.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ocrner import wordlists
from ocrner.cli.console import progress_bars
from ocrner.metrics import score
from ocrner.page import NamedPage, Page
from ocrner.report import Report
from ocrner.training import corpus
from ocrner.training.teacher import Teacher

LABELS = Path(__file__).parents[1] / "labels"
WINDOWS = 2800
# The same number from each book, so that the directories do not crowd out the rest.
PASSAGES_A_BOOK = 30
PASSAGE = re.compile(r"\S.{700,1500}(?=\s)", re.DOTALL)


def densest(book: corpus.Book, labelled: list[NamedPage]) -> list[tuple[Page, re.Match[str]]]:
    """The passages with most given names, less those that have labels already."""
    given = wordlists.shipped("male") | wordlists.shipped("female")
    taken = {named.page.text[:40] for named in labelled} | {n.page.text[-40:] for n in labelled}
    passages = [
        (named.page, match) for named in book for match in PASSAGE.finditer(named.page.text)
    ]
    passages.sort(key=lambda p: -sum(w.lower() in given for w in re.findall(r"[A-Z]\w+", p[1][0])))
    fresh = (p for p in passages if not any(edge in p[1][0] for edge in taken))
    return [passage for passage, _ in zip(fresh, range(PASSAGES_A_BOOK), strict=False)]


def label_lines(teacher: Teacher, passages: Iterable[tuple[Page, re.Match[str]]]) -> Iterator[str]:
    for page, match in passages:
        names = [(name.start, name.end) for name in teacher.label(Page(page.id, match[0])).names]
        label = {"book": page.book, "page": page.number, "excerpt": match.span(), "names": names}
        yield json.dumps(label, separators=(",", ":")) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--teacher", help="the folder of a teacher that is fine-tuned already")
    options = parser.parse_args()
    labelled, set_aside = (
        [named for book in part for named in book] for part in corpus.labelled_books(options.data)
    )
    books = corpus.unlabelled_books(options.data)
    labelled += corpus.excerpts(books, LABELS / "books.jsonl")
    teacher = Teacher(options.teacher)
    passages = [passage for book in books.values() for passage in densest(book, labelled)]
    with progress_bars() as progress:
        report = Report(progress)
        if not options.teacher:
            teacher.fit(labelled, WINDOWS, report)
        found = [teacher.label(named.page) for named in set_aside]
        print(score(set_aside, found).rates["coarse"], "on the works set aside", flush=True)
        lines = label_lines(teacher, report.track("Labelling", passages, len(passages)))
        (LABELS / "teacher.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
