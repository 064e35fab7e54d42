"""The command that matches one list of people against another."""

from pathlib import Path
from typing import Annotated

import typer

import ocrner
from ocrner.cli.console import counted

_PEOPLE = "A CSV file, a GEDCOM tree, or a library's folder."


def match(
    left: Annotated[Path, typer.Argument(metavar="LEFT", help=_PEOPLE)],
    right: Annotated[Path, typer.Argument(metavar="RIGHT", help="Another of these.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The CSV file of pairs to write.")
    ],
    threshold: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Keep the pairs likelier than this.")
    ] = 0.5,
) -> None:
    """Find which people of one tree, table or library are in another."""
    matches = ocrner.match(left, right, output, threshold=threshold)
    typer.echo(f"Matched {counted(len(matches), 'pair')}. Wrote {output}.")
