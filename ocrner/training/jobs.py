"""`train` and `tune`: a model or an ensemble from a user's labelled pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import tomli_w

from ocrner.errors import OcrnerError
from ocrner.evaluation.polls import Labelled, Poll, measure
from ocrner.extraction import features, stacked
from ocrner.extraction.book import Voter
from ocrner.extraction.ensemble import GRAINS, Ensemble
from ocrner.extraction.features import Templates
from ocrner.extraction.model import UNTRAINED, Model
from ocrner.files import AnyPath, as_paths, replacing
from ocrner.metrics.counts import Rates
from ocrner.page import PERSON, NamedPage
from ocrner.pagefile import read_pages
from ocrner.report import Progress, Report
from ocrner.training import models, tuning
from ocrner.training.examples import examples_of, vocabulary_of
from ocrner.training.linear import LinearFitter

MOST_TYPES = 20
# With more names than this, one part set aside is enough to tune on. The neural voter is too
# slow to train for each part.
_ENOUGH_FOR_ONE_FOLD = 1000
_EPOCHS, _LEAST_TOKENS, _MOST_TOKENS = 30, 400_000, 10_000_000


@dataclass(frozen=True)
class Trained:
    """`expected` is `balanced` at the coarse grain, on pages set aside; one page has none."""

    names: int
    types: Sequence[str]
    expected: Rates | None


@dataclass(frozen=True)
class Tuned:
    """`expected` is cross-validated. If the goal is not `met`, the ensemble comes nearest to it."""

    ensemble: Ensemble
    expected: Rates
    met: bool


def train(
    files: AnyPath | Iterable[AnyPath],
    folder: AnyPath,
    *,
    extend: bool = False,
    neural: bool = False,
    clgin: bool = False,
    progress: Progress | None = None,
) -> Trained:
    """Trains a model for the language and the types of name in some page files.

    `extend` corrects the shipped model by them instead of starting afresh, `neural` also trains
    the neural voter, and `clgin` gives the taggers the CLGIN feature.
    """
    if neural and extend:
        raise OcrnerError("an extended model keeps the shipped neural voter; leave out one option")
    if neural and not (find_spec("torch") and find_spec("onnx")):
        raise OcrnerError("training the neural voter needs PyTorch; install ocrner's `train` extra")
    pages = _read_all(as_paths(files))
    books = [
        labelled
        for labelled in map(Labelled.of, tuning.divisible(pages))
        if len(labelled.book.tokens)
    ]
    spans = [span for labelled in books for span in labelled.spans]
    types = sorted({span.type for span in spans})
    if not types:
        raise OcrnerError('the pages have no labelled names; give each page its "names"')
    if len(types) > MOST_TYPES:
        raise OcrnerError(f"{len(types)} types of name; merge them into at most {MOST_TYPES}")

    report = Report(progress)
    extra = features.CLGIN if clgin else ()
    learn = partial(_extended, Model()) if extend else partial(_afresh, neural, report)
    folds = tuning.folds(books)[: 1 if neural or len(spans) > _ENOUGH_FOR_ONE_FOLD else None]
    polls = []
    for rest, part in report.track("Checking on pages set aside", folds, len(folds)):
        voters = learn(types, extra, rest or part)
        polls += [Poll(labelled, voters, types) for labelled in part]
    ensembles = models.ensembles_from(polls)
    with report.stage("Learning from all pages"):
        models.save(Path(folder), types, learn(types, extra, books), ensembles)
    expected = measure(polls, [ensembles["balanced"]], "coarse")[0].rates
    return Trained(len(spans), types, expected if len(books) > 1 else None)


def tune(
    gold: AnyPath,
    output: AnyPath,
    *,
    min_precision: float | None = None,
    min_recall: float | None = None,
    grain: str = "coarse",
    model: AnyPath | None = None,
) -> Tuned:
    """Writes the ensemble with the best recall at a least precision, or the reverse.

    The figure is a percentage (95) or a fraction (0.95).
    """
    if (min_precision is None) == (min_recall is None):
        raise OcrnerError("give either a least precision or a least recall")
    if grain not in GRAINS:
        raise OcrnerError(f"no grain {grain!r}; use coarse or fine")
    goal = tuning.Goal(_percent(min_precision), _percent(min_recall), grain)
    tuned = Model(model)
    voters = tuned.all_voters()
    polls = [Poll(Labelled.of(p), voters, tuned.types) for p in tuning.divisible(read_pages(gold))]
    if sum(bool(poll.wanted[grain]) for poll in polls) < 2:
        raise OcrnerError(f"{gold}: too few labelled names to check on; label two pages or more")
    ensemble = tuning.best_for(goal, polls, tuning.weigh(polls))
    met = not goal.shortfall(measure(polls, [ensemble], grain)[0].rates)
    with replacing(Path(output)) as file:
        tomli_w.dump(ensemble.settings(), file)
    return Tuned(ensemble, tuning.cross_validated(goal, polls), met)


def _percent(figure: float | None) -> float:
    if figure is None:
        return 0
    if not 0 < figure <= 100:
        raise OcrnerError(f"{figure} is no precision or recall; give one such as 95 or 0.95")
    return 100 * figure if figure <= 1 else figure


def _read_all(files: Iterable[AnyPath]) -> list[NamedPage]:
    # Two files may each have a book of the same name.
    return [
        replace(named, page=replace(named.page, book=f"{n}/{named.page.book}"))
        for n, file in enumerate(files)
        for named in read_pages(file)
    ]


def _afresh(
    neural: bool,
    report: Report,
    types: Sequence[str],
    extra: Sequence[str],
    books: Sequence[Labelled],
) -> dict[str, Voter]:
    linear = LinearFitter(books, types, (*features.IN_CONTEXT, *extra))
    voters = {name: make() for name, make in UNTRAINED.items() if PERSON in types}
    voters |= {"memm": linear.memm(), "crf": linear.crf()}
    if neural:
        from ocrner.training.network import NeuralFitter  # PyTorch is an optional extra

        templates = Templates((*features.OWN, *extra))
        fitter = NeuralFitter(types, templates, vocabulary_of(books, templates, 2))
        examples = examples_of(books, types, templates, fitter.vocabulary)
        tokens = min(max(_EPOCHS * len(examples.tags), _LEAST_TOKENS), _MOST_TOKENS)
        fitter.train([(examples, 1)], tokens, report)
        voters["neural"] = fitter.voter()
    return voters


def _extended(
    base: Model, types: Sequence[str], extra: Sequence[str], books: Sequence[Labelled]
) -> dict[str, Voter]:
    for labelled in books:
        stacked.show_ballots(labelled.book, base.voter)
    tagger = LinearFitter(books, types, (*stacked.TEMPLATES, *extra)).crf()
    return base.all_voters() | {"stacked": stacked.Stacked(tagger, base.voter)}
