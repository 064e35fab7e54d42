"""The files that a run leaves for its user. To add one, write its function and list it here."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ocrner.export.index import index_html
from ocrner.export.tables import names_csv, people_csv
from ocrner.files import replacing
from ocrner.linking import Linked


class Output(NamedTuple):
    file_name: str
    render: Callable[[Linked], str]
    description: str


OUTPUTS = (
    Output("index.html", index_html, "the index of people: open it in a browser"),
    Output("people.csv", people_csv, "a row for each person"),
    Output("names.csv", names_csv, "a row for each mention"),
)


def write_outputs(linked: Linked, folder: Path) -> dict[Path, str]:
    """Returns the files that it wrote, with their descriptions."""
    for output in OUTPUTS:
        with replacing(folder / output.file_name) as file:
            file.write(output.render(linked).encode())
    return {folder / output.file_name: output.description for output in OUTPUTS}
