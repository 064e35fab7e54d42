"""The linker's scores, as Markdown tables: python eval/linking.py --data DIR [--ablate]"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ocrner.extraction import Extractor
from ocrner.linking import link, settle_doubts
from ocrner.linking.judge import Judge, shipped_judge
from ocrner.linking.lexicon import key_of
from ocrner.metrics import score
from ocrner.page import NamedPage, by_book
from ocrner.pagefile import read_pages
from ocrner.training.linker import fit_linker, read_training_pages

Linker = Callable[[list[NamedPage]], list[NamedPage]]

SETS = "genealogy/dev", "genealogy/cross-book", "public/hipe2020-en/dev"
CLASSES = "dates", "kin", "layout", "habit", "context", "rarity"
IMPOSSIBLE = -100.0


def by_key(key: Callable[[NamedPage, int, str], str]) -> Linker:
    def linker(pages: list[NamedPage]) -> list[NamedPage]:
        return [
            replace(
                named,
                names=tuple(
                    replace(name, entity=key(named, name.start, named.page.printed(name)))
                    for name in named.names
                ),
            )
            for named in pages
        ]

    return linker


def judged_by(judge: Judge) -> Linker:
    return lambda pages: link(pages, judge=judge).pages


def on_extracted_names(pages: list[NamedPage]) -> list[NamedPage]:
    books = ([named.page for named in book] for book in by_book(pages))
    return settle_doubts(link([n for book in books for n in Extractor().extract(book)])).pages


def linkers(data: Path, ablate: bool) -> Iterator[tuple[str, Linker]]:
    yield "The linker", judged_by(shipped_judge())
    yield "The linker, on extracted names", on_extracted_names
    yield "No links", by_key(lambda named, start, _: f"{named.page.id} {start}")
    yield "Equal strings", by_key(lambda named, start, printed: f"={key_of(printed)}")
    if ablate:
        weights = shipped_judge().weights
        exact = {name: IMPOSSIBLE for name in weights if name.startswith("spelling:")}
        yield "Without spelling variants and edit distance", judged_by(Judge(weights | exact))
        training = read_training_pages(data)
        for class_ in CLASSES:
            yield f"Without {class_}", judged_by(fit_linker(training, without=class_))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--ablate", action="store_true", help="also refit without each class")
    arguments = parser.parse_args()
    sets = [read_pages(arguments.data / f"{name}.jsonl.gz") for name in SETS]
    print("| | dev B³ F | dev pairs P / R / F | strays | cross-book B³ F |", end="")
    print(" pairs across books P / R / F | HIPE B³ F |\n|---|---|---|---|---|---|---|")
    for title, linker in linkers(arguments.data, arguments.ablate):
        dev, cross, hipe = (score(pages, linker(pages)) for pages in sets)
        pairs, across = (
            f"{rates.precision:.1f} / {rates.recall:.1f} / {rates.f:.1f}"
            for rates in (dev.rates["pairwise"], cross.rates["across"])
        )
        print(
            f"| {title} | {dev.rates['b3'].f:.1f} | {pairs} | {dev.strays:.1f}% "
            f"| {cross.rates['b3'].f:.1f} | {across} | {hipe.rates['b3'].f:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
