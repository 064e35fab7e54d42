"""The command line. Each command is a thin call to a public function of `ocrner`."""

import sys

import typer

from ocrner.cli import indexing, learning, matching
from ocrner.cli.console import complain
from ocrner.errors import OcrnerError

app = typer.Typer(
    help="Find every person named in scanned books, and link their mentions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("run")(indexing.run)
app.command("extract")(indexing.extract)
app.command("link")(indexing.link)
app.command("match")(matching.match)
app.command("eval")(learning.evaluate)
app.command("train")(learning.train)
app.command("tune")(learning.tune)


def main() -> None:
    try:
        app(prog_name="ocrner")
    except OcrnerError as error:
        complain(str(error).splitlines())
        sys.exit(error.exit_code)
