"""`evaluate`: a file of predictions against a file of labels."""

from dataclasses import dataclass, field
from pathlib import Path

from ocrner.errors import OcrnerError
from ocrner.files import AnyPath
from ocrner.metrics.scoring import Error, Scores, errors, pair_up, score_pairs, split
from ocrner.page import PERSON
from ocrner.pagefile import read_pages


@dataclass(frozen=True)
class Evaluation:
    """`unanswered` lists the labelled pages that the predictions left out."""

    scores: Scores
    by_group: dict[str, Scores]
    errors: list[Error] = field(repr=False)
    unanswered: list[str] = field(repr=False)


def evaluate(
    gold: AnyPath,
    predicted: AnyPath,
    *,
    by: str | None = None,
    type: str = PERSON,
    report: AnyPath | None = None,
    model: AnyPath | None = None,
) -> Evaluation:
    """Scores the names of one type, and their identities.

    `by` is a page field such as "book" or "genre". `report` is an HTML file to write, which also
    charts the voters and ensembles of `model` on the labelled pages.
    """
    labelled = read_pages(gold)
    answers = read_pages(predicted, texts=(named.page for named in labelled))
    answered = {named.page.id for named in answers}
    unanswered = [named.page.id for named in labelled if named.page.id not in answered]
    if len(unanswered) == len(labelled):
        raise OcrnerError(f"{predicted} has no page of {gold}; give the same pages the same ids")
    pairs = pair_up(labelled, answers, type)
    if not any(pair.gold.names or pair.predicted for pair in pairs):
        raise OcrnerError(f"{gold} has no name of type {type!r}; give labelled pages first")
    groups = split(pairs, by) if by else {}
    if report is not None:
        from ocrner.evaluation.report import write_report  # only a report needs the voters

        write_report(Path(report), Path(predicted).name, pairs, type, model)
    by_group = {name: score_pairs(group) for name, group in groups.items()}
    return Evaluation(score_pairs(pairs), by_group, list(errors(pairs)), unanswered)
