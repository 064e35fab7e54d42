"""Fitting the linker's weights: python -m ocrner.training.linker --data DIR

The linker is run on labelled books, every pair that it weighs is noted with its true answer, and a
logistic model is fitted to those pairs. Since the pairs depend on the weights, this is repeated.
"""

import argparse
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from ocrner.files import replacing
from ocrner.linking.books import books_of
from ocrner.linking.evidence import Evidence
from ocrner.linking.judge import Judge, Verdict
from ocrner.linking.profiles import Profile
from ocrner.linking.resolve import resolve
from ocrner.page import Name, NamedPage, Page
from ocrner.pagefile import read_pages

TRAINING_FILES = "genealogy/train.jsonl.gz", "genealogy/cross-book-train.jsonl.gz"
_MARKED = re.compile(r"([^\[]*)(?:\[([^|]+)\|(\w*)\])?")
_PASSES = 3
_PULL = 3.0

# Where the weights start, and whither they are pulled: a few books show too few cases of each.
# A piece of evidence takes the value of the first phrase that it contains.
_PRIORS = {
    "whole name, nearby": -1.5,
    "given name, nearby": -1.0,
    "surname, nearby": -1.0,
    "far apart": -5.5,
    "same book": 2.5,
    "books share": 1.5,
    "same day": 2.5,
    "same year": 1.5,
    "same surname": 1.0,
    "same given name": 1.0,
    "variant": 0.7,
    "familiar": 0.3,
    "similar": -1.0,
    "surname-first list": -4.0,
    "other surname": -2.0,
    ": same ": 1.0,
    ": other ": -1.0,
    "died young": -3.0,
    "before the birth": -1.0,
    "years apart": -2.0,
    "the said": 1.0,
    "rare name": 0.8,
    "no other is known": 1.0,
    "just before": 1.5,
    "namesakes": -0.7,
    "many of this": -0.5,
    "large family": -0.5,
}

# The training books show no organizations, and too few entry numbers or namesakes in plain prose.
_UNMEASURED = {
    "kin: same entry number": 3.0,
    "context: same setting": 2.0,
    "context: other setting": -6.0,
    "name: same organization's name": 4.5,
    "name: variant organization's name": 3.0,
    "name: part of the organization's name": 1.0,
}


class Label(NamedTuple):
    """Identities are labelled within a group."""

    entity: str
    group: Hashable
    work: Hashable


@dataclass
class _Apprentice(Judge):
    """A judge that notes each pair it weighs, with the true answer."""

    labels: dict[int, Label] = field(default_factory=dict)
    examples: dict[Hashable, tuple[Evidence, bool]] = field(default_factory=dict)

    def weigh(self, earlier: Profile, later: Profile) -> Verdict | None:
        verdict = super().weigh(earlier, later)
        one, other = self._label(earlier), self._label(later)
        if verdict and one and other and _is_settled(one, other, verdict[0]):
            key = earlier.serial, later.serial, frozenset(verdict[1])
            self.examples[key] = verdict[1], one[:2] == other[:2]
        return verdict

    def _label(self, profile: Profile) -> Label | None:
        known = [self.labels[s.serial] for s in profile.sightings if s.serial in self.labels]
        return max(known, key=known.count, default=None)


def _is_settled(one: Label, other: Label, odds: float) -> bool:
    """Between groups the labels are silent. Unlikely pairs from different works are strangers."""
    return one.group == other.group or (one.work != other.work and odds < 0)


class _Priors(dict[str, float]):
    def __missing__(self, name: str) -> float:
        self[name] = next((weight for phrase, weight in _PRIORS.items() if phrase in name), 0.0)
        return self[name]


def fit_linker(pages: Sequence[NamedPage], without: str = "") -> Judge:
    """A judge fitted to pages with identities, ignoring the class of evidence `without`."""
    books = books_of(page for page in pages if any(name.entity for name in page.names))
    names = ((named, name) for book in books for named in book.pages for name in named.names)
    labels = {
        serial: Label(name.entity, named.notes.get("group"), named.notes.get("work"))
        for serial, (named, name) in enumerate(names)
        if name.entity
    }
    weights: dict[str, float] = _Priors()
    for _ in range(_PASSES):
        apprentice = _Apprentice(weights, labels=labels)
        resolve(books, apprentice)
        weights = _fit_weights(list(apprentice.examples.values()), without)
    unmeasured = {name: weight for name, weight in _UNMEASURED.items() if not _is_of(without, name)}
    return Judge(_Priors(weights | unmeasured))


def _fit_weights(examples: list[tuple[Evidence, bool]], without: str) -> dict[str, float]:
    """Logistic regression with a Gaussian prior that is not centred on zero."""
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([evidence for evidence, _ in examples])
    truth = np.array([same for _, same in examples])
    names = list(vectorizer.feature_names_)
    prior = np.array([_Priors()[name] for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = matrix @ weights, weights - prior
        value = np.logaddexp(0, np.where(truth, -odds, odds)).sum() + _PULL * drift @ drift / 2
        return value, matrix.T @ (expit(odds) - truth) + _PULL * drift

    bounds = [_bounds(name, without) for name in names]
    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x
    return _Priors(zip(names, map(float, fitted), strict=True))


def _is_of(class_: str, name: str) -> bool:
    return name.partition(":")[0] == class_


def _bounds(name: str, without: str) -> tuple[float | None, float | None]:
    """Agreement never tells against a merge, nor disagreement for it."""
    if _is_of(without, name):
        return 0, 0
    # However the few cases fall, these keep at least half their prior weight.
    half = _Priors()[name] / 2
    if ": same " in name or any(phrase in name for phrase in ("rare", "no other", "just before")):
        return half, None
    return None, half if ": other " in name or "namesakes" in name else None


def invented_pages() -> Iterator[NamedPage]:
    passages = (resources.files("ocrner.training") / "linker_passages.txt").read_text("utf-8")
    for number, passage in enumerate(passages.split("\n==\n")[1:], 1):
        book, text, names = f"invented-{number}", "", []
        for before, name, entity in _MARKED.findall(passage):
            start = len(text) + len(before)
            text += before + name
            if name:
                names.append(Name(start, len(text), entity=entity or None))
        yield NamedPage(Page(book, text, book), tuple(names), notes={"group": book, "work": book})


def read_training_pages(data: Path) -> list[NamedPage]:
    labelled = (page for file in TRAINING_FILES for page in read_pages(data / file))
    return [*labelled, *invented_pages()]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the linker's weights.")
    parser.add_argument("--data", type=Path, required=True, help="the folder of labelled data")
    parser.add_argument("-o", type=Path, default=Path(__file__).parents[1] / "models/linker.json")
    arguments = parser.parse_args()
    judge = fit_linker(read_training_pages(arguments.data))
    with replacing(arguments.o) as file:
        file.write(judge.to_json().encode())


if __name__ == "__main__":
    main()
