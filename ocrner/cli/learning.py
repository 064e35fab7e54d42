"""The commands that work on labelled pages: eval, train and tune."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ocrner
from ocrner.cli import options
from ocrner.cli.console import complain, counted, progress_bars
from ocrner.page import PERSON

Gold = Annotated[Path, Argument(metavar="GOLD", help="A page file with the right names.")]


def evaluate(
    gold: Gold,
    predicted: Annotated[Path, Argument(metavar="PREDICTED", help="The page file to score.")],
    by: Annotated[
        str | None, Option(metavar="FIELD", help="Also score by a page field: book, genre...")
    ] = None,
    errors: Annotated[int, Option(min=0, metavar="N", help="List this many errors.")] = 0,
    type_: Annotated[str, Option("--type", help="The type of name to score.")] = PERSON,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Write an HTML page of curves and errors.")
    ] = None,
    model: options.Model = None,
) -> None:
    """Score names and identities against labelled pages."""
    result = ocrner.evaluate(gold, predicted, by=by, type=type_, report=report, model=model)
    if result.unanswered:
        complain(
            [f"note: {counted(len(result.unanswered), 'page')} not in {predicted}: all missed"]
        )
    rows = [("all", result.scores), *result.by_group.items()]
    if as_json:
        typer.echo(json.dumps({name: scores.as_json() for name, scores in rows}))
        return
    for error in result.errors[:errors]:
        typer.echo(f"{error.kind:6} {error.page}: {error.before}[{error.name}]{error.after}")
    for name, scores in rows:
        typer.echo(f"{name}: {counted(scores.names, 'name')}")
        for measure, rates in scores.rates.items():
            typer.echo(f"  {measure:9}{rates}")
        if scores.strays is not None:
            typer.echo(f"  {'strays':9}{scores.strays:.1f}%")


def train(
    pages: Annotated[list[Path], Argument(metavar="PAGES...", help="Labelled page files.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    extend: Annotated[
        bool, Option("--extend", help="Add the pages to the shipped model; a few will do.")
    ] = False,
    neural: Annotated[
        bool, Option("--neural", help="Also train the neural voter (needs the `train` extra).")
    ] = False,
    clgin: Annotated[
        bool, Option("--clgin", help="Give the taggers book-wide evidence of names (CLGIN).")
    ] = False,
) -> None:
    """Train a model on labelled pages, in any language and for any types of name."""
    with progress_bars() as progress:
        trained = ocrner.train(
            pages, output, extend=extend, neural=neural, clgin=clgin, progress=progress
        )
    typer.echo(f"Learnt from {counted(trained.names, 'name')}: {', '.join(trained.types)}.")
    if trained.expected:
        typer.echo(f"On pages set aside, balanced scored {trained.expected}.")
    typer.echo(f"Use it with --model {output}")


def tune(
    gold: Gold,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The TOML to write.")],
    min_precision: Annotated[
        float | None, Option(metavar="P", help="The least precision, such as 95 or 0.95.")
    ] = None,
    min_recall: Annotated[float | None, Option(metavar="R", help="The least recall.")] = None,
    grain: Annotated[str, Option(help="Count whole names (coarse) or words (fine).")] = "coarse",
    model: options.Model = None,
) -> None:
    """Write the ensemble that best meets a wanted precision or recall on labelled pages."""
    tuned = ocrner.tune(
        gold, output, min_precision=min_precision, min_recall=min_recall, grain=grain, model=model
    )
    if not tuned.met:
        typer.echo("That cannot be met on these pages; this ensemble comes nearest.")
    typer.echo(f"Expect {tuned.expected} on pages like these ({grain}, cross-validated).")
    typer.echo(f"Use it with --ensemble {output}")
