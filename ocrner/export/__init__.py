"""The files that a run leaves for its user. To add one, write its function and list it here."""

from collections.abc import Callable
from pathlib import Path

from ocrner.export.index import index_html
from ocrner.export.tables import names_csv, people_csv
from ocrner.files import replacing
from ocrner.linking import Linked

OUTPUTS: dict[str, Callable[[Linked], str]] = {
    "index.html": index_html,
    "people.csv": people_csv,
    "names.csv": names_csv,
}


def write_outputs(linked: Linked, folder: Path) -> None:
    for name, render in OUTPUTS.items():
        with replacing(folder / name) as file:
            file.write(render(linked).encode())
