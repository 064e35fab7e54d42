"""The commands that find names and people: run, extract and link."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import ocrner
from ocrner.cli import options
from ocrner.cli.console import complain, counted, progress_bars
from ocrner.errors import InputError
from ocrner.page import PERSON, NamedPage, by_book

OUTPUTS = {
    "index.html": "the index of people: open it in a browser",
    "people.csv": "a row for each person",
    "names.csv": "a row for each mention",
    "library.sqlite": "the pages as read, so that none is read twice",
}


def run(
    inputs: Annotated[
        list[Path],
        typer.Argument(metavar="INPUT...", help="Page images, PDFs, text files or their folders."),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", help="The library's folder, new or old."),
    ],
    ensemble: options.Ensemble = "balanced",
    model: options.Model = None,
    dictionaries: options.Dictionaries = None,
    patterns: options.Patterns = None,
    lang: Annotated[
        str, typer.Option(metavar="CODE", help="Tesseract's language, such as deu or eng+lat.")
    ] = "eng",
    jobs: options.Jobs = None,
) -> None:
    """Read scanned books and write an index of the people in them."""
    extractor = ocrner.Extractor(ensemble, model, tuple(dictionaries or ()), tuple(patterns or ()))
    with progress_bars() as progress:
        result = ocrner.run(
            inputs, output, extractor=extractor, lang=lang, jobs=jobs, progress=progress
        )
    complain(f"note: {note}" for note in result.notes)
    complain(result.failures)
    typer.echo(f"Found {_people(result.people)} in {_names(result.pages)}.")
    for name, content in OUTPUTS.items():
        typer.echo(f"  {output / name}{' ' * (max(map(len, OUTPUTS)) - len(name))}  {content}")
    if result.failures:
        typer.echo(f"{counted(len(result.failures), 'file or page', 'files or pages')} failed.")
        raise typer.Exit(InputError.exit_code)


def extract(
    pages: options.PagesIn,
    output: options.PagesOut,
    ensemble: options.Ensemble = "balanced",
    model: options.Model = None,
    dictionaries: options.Dictionaries = None,
    patterns: options.Patterns = None,
    jobs: options.Jobs = None,
) -> None:
    """Find the names in a page file."""
    extractor = ocrner.Extractor(ensemble, model, tuple(dictionaries or ()), tuple(patterns or ()))
    with progress_bars() as progress:
        named = ocrner.extract(pages, output, extractor=extractor, jobs=jobs, progress=progress)
    typer.echo(f"Found {_names(named)}. Wrote {output}.")


def link(pages: options.PagesIn, output: options.PagesOut, jobs: options.Jobs = None) -> None:
    """Decide which names in a page file are the same person."""
    linked = ocrner.link(pages, output, jobs=jobs)
    typer.echo(f"Found {_people(linked.people)} in {_names(linked.pages)}. Wrote {output}.")


def _people(people: Sequence["ocrner.Person"]) -> str:
    return counted(sum(person.type == PERSON for person in people), "person", "people")


def _names(pages: Sequence[NamedPage]) -> str:
    names = counted(sum(len(named.names) for named in pages), "name")
    return f"{names} on {counted(len(pages), 'page')} of {counted(len(by_book(pages)), 'book')}"
