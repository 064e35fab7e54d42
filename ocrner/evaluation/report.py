"""One HTML page: precision-recall curves, F by book, and the errors in their context."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import jinja2

from ocrner.evaluation.polls import THRESHOLDS, Labelled, Poll, measure
from ocrner.extraction.ensemble import GRAINS, Ensemble
from ocrner.extraction.model import TRAINED, Model
from ocrner.files import AnyPath, replacing
from ocrner.metrics.counts import Counts, Rates
from ocrner.metrics.intervals import f_interval
from ocrner.metrics.scoring import Pair, errors, score_pairs, split
from ocrner.page import by_book


class Chart(NamedTuple):
    curves: dict[str, list[Rates]]
    marks: dict[str, Rates]


class BookRow(NamedTuple):
    name: str
    counts: Counts
    interval: tuple[float, float]
    pairs: Sequence[Pair]


def write_report(
    path: Path, title: str, pairs: Sequence[Pair], type_: str, model: AnyPath | None
) -> None:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    html = pages.get_template("report.html").render(
        title=title,
        scores=score_pairs(pairs),
        charts=_charts(pairs, type_, Model(model)),
        overall=_row("All books", pairs),
        books=[_row(name, book) for name, book in split(pairs, "book").items()],
        errors=errors,
    )
    with replacing(path) as file:
        file.write(html.encode(errors="replace"))


def _row(name: str, pairs: Sequence[Pair]) -> BookRow:
    by_page = [pair.counts("coarse") for pair in pairs]
    return BookRow(name, sum(by_page, Counts()), f_interval(by_page), pairs)


def _charts(pairs: Sequence[Pair], type_: str, model: Model) -> dict[str, Chart]:
    books = map(Labelled.of, by_book(pair.gold for pair in pairs))
    voters = model.all_voters()
    polls = [Poll(labelled, voters, [type_]) for labelled in books]
    soft = {voter: Ensemble({voter: 1}, 1, soft=True) for voter in voters if voter in TRAINED}
    soft["balanced"] = model.ensemble("balanced")
    charts = {}
    for grain in GRAINS:
        curves = {
            name: measure(polls, [replace(e, threshold=t, grain=grain) for t in THRESHOLDS], grain)
            for name, e in soft.items()
        }
        marks = {name: measure(polls, [e], grain)[0] for name, e in model.ensembles.items()}
        charts[grain] = Chart(
            {name: [c.rates for c in curve if c.found] for name, curve in curves.items()},
            {name: counts.rates for name, counts in marks.items()},
        )
    return charts
