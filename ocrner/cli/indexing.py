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


def run(
    inputs: Annotated[
        list[Path],
        typer.Argument(metavar="INPUT", help="Page images, PDFs, text files or their folders."),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", help="The library's folder, new or old."),
    ],
    ensemble: options.Ensemble = "balanced",
    model: options.Model = None,
    dictionaries: options.Dictionaries = None,
    patterns: options.Patterns = None,
    aliases: options.Aliases = None,
    lang: Annotated[
        str, typer.Option(metavar="CODE", help="Tesseract's language, such as deu or eng+lat.")
    ] = "eng",
    jobs: options.Jobs = None,
) -> None:
    """Read scanned books and write an index of the people in them."""
    extractor = ocrner.Extractor(ensemble, model, tuple(dictionaries or ()), tuple(patterns or ()))
    with progress_bars() as progress:
        result = ocrner.run(
            inputs,
            output,
            extractor=extractor,
            aliases=_read(aliases),
            lang=lang,
            jobs=jobs,
            progress=progress,
        )
    complain(f"note: {note}" for note in result.notes)
    complain(result.failures)
    typer.echo(_found(result.pages, result.people))
    width = max(len(str(path)) for path in result.outputs)
    for path, description in result.outputs.items():
        typer.echo(f"  {path!s:{width}}  {description}")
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
    typer.echo(f"{_found(named)} Wrote {output}.")


def link(
    pages: options.PagesIn,
    output: options.PagesOut,
    aliases: options.Aliases = None,
    jobs: options.Jobs = None,
) -> None:
    """Decide which names in a page file are the same person."""
    linked = ocrner.link(pages, output, aliases=_read(aliases), jobs=jobs)
    typer.echo(f"{_found(linked.pages, linked.people)} Wrote {output}.")


def _read(aliases: Path | None) -> "ocrner.Aliases | None":
    return ocrner.Aliases.read(aliases) if aliases else None


def _found(pages: Sequence[NamedPage], people: Sequence["ocrner.Person"] = ()) -> str:
    found = counted(sum(len(named.names) for named in pages), "name")
    if persons := sum(person.type == PERSON for person in people):
        found += f" of {counted(persons, 'person', 'people')}"
    books = counted(len(by_book(pages)), "book")
    return f"Found {found} on {counted(len(pages), 'page')} of {books}."
