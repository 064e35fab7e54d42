"""Plots F against word error rate, with letter noise and word-order noise added separately."""

from collections.abc import Sequence
from random import Random

import matplotlib.pyplot as plt
from common import ROOT, extracted, parser, print_table
from rapidfuzz.distance import Levenshtein

from ocrner import Extractor, NamedPage, read_pages
from ocrner.metrics import score
from ocrner.training.noise import add_noise

ENSEMBLES = ("balanced", "crf", "memm", "regex", "dictionary")
LEVELS = {
    "Letter noise": [(letters, 0.0) for letters in (0, 0.5, 1, 2, 4, 8)],
    "Word-order noise": [(0.0, order) for order in (0, 0.1, 0.25, 0.5, 0.75, 1)],
}


def word_error_rate(clean: Sequence[NamedPage], noisy: Sequence[NamedPage]) -> float:
    before, after = ([named.page.text.split() for named in pages] for pages in (clean, noisy))
    return 100 * sum(map(Levenshtein.distance, before, after)) / sum(map(len, before))


def main() -> None:
    gold = read_pages(parser(__doc__).parse_args().data / "genealogy/dev.jsonl.gz")
    extractors = [Extractor(name) for name in ENSEMBLES]
    figure, plots = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True, layout="constrained")
    for plot, (kind, levels) in zip(plots, LEVELS.items(), strict=True):
        rows = []
        for letters, order in levels:
            rng = Random(0)
            noisy = [add_noise(named, rng, letters, order) for named in gold]
            scores = (score(noisy, extracted(e, noisy)).rates["coarse"].f for e in extractors)
            rows.append((word_error_rate(gold, noisy), *scores))
        print_table([f"{kind}: word error rate", *ENSEMBLES], rows)
        rates, *curves = zip(*rows, strict=True)
        for name, curve in zip(ENSEMBLES, curves, strict=True):
            plot.plot(rates, curve, marker=".", label=name)
        plot.set(title=kind, xlabel="Added word error rate (%)")
        plot.grid(alpha=0.3)
    plots[0].set_ylabel("Coarse F")
    figure.legend(*plots[0].get_legend_handles_labels(), loc="outside right center")
    figure.savefig(ROOT / "docs/noise.png", dpi=100)


if __name__ == "__main__":
    main()
