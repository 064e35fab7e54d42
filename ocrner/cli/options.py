"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

PagesIn = Annotated[
    Path, Argument(metavar="PAGES", help="A page file: .jsonl or .jsonl.gz.", show_default=False)
]
PagesOut = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page file to write.")]
Ensemble = Annotated[
    str,
    Option(
        metavar="NAME|FILE",
        help="How names are voted on: balanced, precise, exhaustive; union, majority, "
        "intersection; a lone voter, such as crf; or a TOML file.",
    ),
]
Model = Annotated[
    Path | None, Option(metavar="DIR", help="A model from `ocrner train`, for the shipped one.")
]
Dictionaries = Annotated[
    list[Path] | None, Option(metavar="PATH", help="Your own word lists. May be repeated.")
]
Patterns = Annotated[
    list[Path] | None, Option(metavar="PATH", help="Your own name patterns. May be repeated.")
]
Aliases = Annotated[
    Path | None,
    Option(metavar="FILE", help='Names that mean the same, as "Mark Twain = Samuel Clemens".'),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, metavar="N", help="Processes to use.  [default: one a core]"),
]
