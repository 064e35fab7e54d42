"""Rebuilds the shipped voters and ensembles: python scripts/build_model.py --data DIR

Needs the `train` extra.
"""

import argparse
from pathlib import Path

from ocrner.cli.console import progress_bars
from ocrner.evaluation.polls import Labelled, Poll, measure
from ocrner.extraction.model import SHIPPED, UNTRAINED
from ocrner.report import Report
from ocrner.training import models
from ocrner.training.recipe import TYPES, Material, Recipe, lessons

LABELS = Path(__file__).parents[1] / "labels"
# The neural voter reads this many tokens, then a few more, gently, with the set-aside works added.
TOKENS, LAST_TOKENS, LAST_RATE = 15_000_000, 1_000_000, 6e-4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--output", "-o", type=Path, default=SHIPPED)
    options = parser.parse_args()
    material = Material(options.data, LABELS, Recipe(), TOKENS)
    set_aside = list(map(Labelled.of, material.set_aside))
    untrained = {name: make() for name, make in UNTRAINED.items()}
    fitter = material.neural_fitter()
    with progress_bars() as progress:
        report = Report(progress)
        fitter.train(lessons(fitter, material.sources.values()), TOKENS, report)
        with report.stage("Tuning on the works set aside"):
            voters = {**untrained, **material.linear_voters(), "neural": fitter.voter()}
            polls = [Poll(labelled, voters, TYPES) for labelled in set_aside]
            ensembles = models.ensembles_from(polls)
        everything = [*material.sources.values(), material.set_aside_source()]
        fitter.train(lessons(fitter, everything), LAST_TOKENS, report, LAST_RATE)
        with report.stage("Learning from all works"):
            voters = {**untrained, **material.linear_voters(set_aside), "neural": fitter.voter()}
    models.save(options.output, TYPES, voters, ensembles)
    for name, ensemble in ensembles.items():
        print(f"{name:13}{measure(polls, [ensemble], 'coarse')[0].rates} on the works set aside")


if __name__ == "__main__":
    main()
