"""What each ingredient and each voter is worth. Needs the `train` extra.

Ingredients are tried on the neural voter, with a short training each. Voters are taken out of
`balanced` one at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path

import torch
from common import ROOT, parser, print_table

from ocrner import read_pages
from ocrner.evaluation.polls import Labelled, Poll, measure
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.model import Model
from ocrner.page import by_book
from ocrner.report import Report
from ocrner.training.recipe import TYPES, Material, Recipe, lessons

TOKENS = 1_200_000
INGREDIENTS = [field.name for field in fields(Recipe)]


def coarse_f(polls: Sequence[Poll], ensemble: Ensemble) -> float:
    return measure(polls, [ensemble], "coarse")[0].rates.f


def by_ingredient(data: Path, dev: list[Labelled], names: Sequence[str]) -> Iterator[list[object]]:
    for name in names:
        label, recipe = "as shipped", Recipe()
        if name in INGREDIENTS:
            label = f"{'without' if getattr(recipe, name) else 'with'} {name}"
            recipe = replace(recipe, **{name: not getattr(recipe, name)})
        material = Material(data, ROOT / "labels", recipe, TOKENS)
        fitter = material.neural_fitter()
        fitter.train(lessons(fitter, material.sources.values()), TOKENS, Report())
        voters, alone = {"neural": fitter.voter()}, Ensemble({"neural": 1}, 1)
        tests = map(Labelled.of, material.set_aside), dev
        yield [
            label,
            *(coarse_f([Poll(b, voters, TYPES) for b in books], alone) for books in tests),
        ]


def by_voter(dev: list[Labelled]) -> Iterator[list[object]]:
    model = Model()
    polls = [Poll(book, model.all_voters(), TYPES) for book in dev]
    balanced = model.ensemble("balanced")
    yield ["balanced", coarse_f(polls, balanced)]
    for voter, weight in balanced.weights.items():
        rest = {other: w / (1 - weight) for other, w in balanced.weights.items() if other != voter}
        yield [f"without {voter}", coarse_f(polls, replace(balanced, weights=rest))]


def main() -> None:
    arguments = parser(__doc__)
    every = ["none", *INGREDIENTS]
    arguments.add_argument("--switch", nargs="*", choices=every, default=every)
    options = arguments.parse_args()
    torch.set_num_threads(1)
    dev = list(map(Labelled.of, by_book(read_pages(options.data / "genealogy/dev.jsonl.gz"))))
    print_table(
        ["Neural voter", "Set aside", "Dev"], by_ingredient(options.data, dev, options.switch)
    )
    print_table(["Ensemble", "Dev"], by_voter(dev))


if __name__ == "__main__":
    main()
