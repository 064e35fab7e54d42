"""Accuracy and speed of every voter and ensemble on the development set, beside spaCy."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from common import extracted, parser, print_table
from threadpoolctl import threadpool_limits

from ocrner import Extractor, Name, NamedPage, read_pages
from ocrner.extraction.model import Model
from ocrner.metrics import grains, score
from ocrner.metrics.intervals import f_interval
from ocrner.metrics.scoring import Pair, pair_up, score_pairs, split

System = Callable[[Sequence[NamedPage]], list[NamedPage]]

SECONDS_A_SYSTEM = 3


def spacy_system(model: str) -> System:
    """spaCy at its best: the recogniser alone, on text with no line breaks or words in capitals."""
    import spacy

    nlp = spacy.load(model, enable=["transformer", "ner"] if "trf" in model else ["ner"])

    def find(pages: Sequence[NamedPage]) -> list[NamedPage]:
        texts = (re.sub(r"\s", " ", named.page.text) for named in pages)
        docs = nlp.pipe(
            (re.sub(r"\b[A-Z]{3,}\b", lambda m: m[0].title(), t) for t in texts), batch_size=8
        )
        found = ((e for e in doc.ents if e.label_ == "PERSON") for doc in docs)
        return [
            replace(named, names=tuple(Name(e.start_char, e.end_char) for e in entities))
            for named, entities in zip(pages, found, strict=True)
        ]

    return find


def timed(system: System, pages: Sequence[NamedPage]) -> tuple[list[NamedPage], int]:
    """The names found, and the median words a second."""
    seconds: list[float] = []
    while sum(seconds) < SECONDS_A_SYSTEM:
        started = time.perf_counter()
        with threadpool_limits(1):
            found = system(pages)
        seconds.append(time.perf_counter() - started)
    return found, round(sum(len(named.page.text.split()) for named in pages) / median(seconds))


def with_interval(pairs: Sequence[Pair]) -> str:
    low, high = f_interval([pair.counts("coarse") for pair in pairs])
    return f"{score_pairs(pairs).rates['coarse'].f:.1f} ({low:.0f}–{high:.0f})"


def reliability(pairs: Sequence[Pair]) -> Iterator[tuple[str, int, float, float]]:
    outcomes = []
    for gold, predicted in pairs:
        wanted = grains.answers("coarse", gold.page.text, gold.names)
        outcomes += [(n.confidence, grains.bare(gold.page.text, n) in wanted) for n in predicted]
    confidence, right = 100 * np.array(outcomes).T
    for low, high in ((0, 60), (60, 80), (80, 95), (95, 100)):
        band = (low < confidence) & (confidence <= high)
        yield f"{low}–{high}", band.sum(), confidence[band].mean(), right[band].mean()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--spacy", nargs="*", default=[], help="spaCy models, by name or path")
    options = arguments.parse_args()
    gold = read_pages(options.data / "genealogy/dev.jsonl.gz")
    systems: dict[str, System] = {}
    for name in Model().ensembles:
        extractor = Extractor(name)
        extractor.check()
        systems[name] = partial(extracted, extractor)
    peers = {Path(model).name: spacy_system(model) for model in options.spacy}

    pairs, rows = {}, []
    for name, system in (systems | peers).items():
        found, speed = timed(system, gold)
        pairs[name] = pair_up(gold, found)
        coarse, fine, titled = score_pairs(pairs[name]).rates.values()
        rows.append((name, *coarse, coarse.f, *fine, fine.f, titled.f, f"{speed:,}"))
    print_table(["", "Coarse P", "R", "F", "Fine P", "R", "F", "Titled F", "Words/s"], rows)

    genres = {
        name: {"all": pairs[name]} | split(pairs[name], "genre") for name in ("balanced", *peers)
    }
    print_table(
        ["Genre", *genres],
        (
            (genre, *(with_interval(g[genre]) for g in genres.values()))
            for genre in genres["balanced"]
        ),
    )
    print_table(["Confidence", "Names", "Mean", "Right"], reliability(pairs["balanced"]))
    hipe = read_pages(options.data / "public/hipe2020-en/dev.jsonl.gz")
    print("\nHIPE-2020 English, coarse:", score(hipe, systems["balanced"](hipe)).rates["coarse"])


if __name__ == "__main__":
    main()
