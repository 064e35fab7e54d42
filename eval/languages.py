"""Person F of models that `train` makes from public corpora in other languages."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common import extracted, parser, print_table

import ocrner
from ocrner import Extractor, NamedPage, read_pages
from ocrner.metrics import score


def as_one_book(pages: list[NamedPage]) -> list[NamedPage]:
    """CLGIN's evidence comes from a book's other pages, and here each page is a book."""
    return [NamedPage(replace(named.page, book="corpus"), named.names) for named in pages]


def trials(public: Path) -> Iterator[tuple[str, list[NamedPage], list[NamedPage], bool]]:
    def parts(corpus: str, *names: str) -> Iterator[list[NamedPage]]:
        return (read_pages(public / corpus / f"{name}.jsonl.gz") for name in names)

    for language, corpus in (("French", "hipe2020-fr"), ("German", "hipe2020-de")):
        train, test = parts(corpus, "train", "dev")
        yield language, train, test, False
    train, test = map(as_one_book, parts("il-ner-hindi", "train", "test"))
    yield "Hindi", train, test, False
    yield "Hindi with CLGIN", train, test, True
    (articles,) = parts("aqmar", "all")
    yield "Arabic", [named for n, named in enumerate(articles) if n % 4], articles[::4], False


def rows(public: Path, folder: Path) -> Iterator[tuple[object, ...]]:
    for name, train, test, clgin in trials(public):
        ocrner.write_pages(train, folder / "train.jsonl")
        ocrner.train(folder / "train.jsonl", folder / name, clgin=clgin)
        scores = [
            score(test, extracted(Extractor(ensemble, folder / name), test))
            for ensemble in ("memm", "crf", "balanced")
        ]
        yield name, scores[0].names, *(each.rates["coarse"].f for each in scores)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        found = rows(parser(__doc__).parse_args().data / "public", Path(scratch))
        print_table(["Language", "Test names", "memm", "crf", "balanced"], found)
