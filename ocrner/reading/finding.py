"""Finding the files that the user means."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from ocrner.files import unreadable
from ocrner.reading.formats import SUFFIXES, suffix_of
from ocrner.report import Report

READABLE = f"give {', '.join(SUFFIXES)} files"


def find_files(inputs: Iterable[Path], output: Path, report: Report) -> list[Path]:
    """The readable files among the inputs and in their folders, each once, by absolute path."""
    found: list[Path] = []
    others: list[Path] = []
    for path in inputs:
        try:
            if path.is_dir():
                files = list(_walk(path.resolve(), output.resolve(), report))
                found += (readable := [file for file in files if suffix_of(file)])
                others += [file for file in files if not suffix_of(file)]
                if not readable:
                    report.fail(f"{path}: nothing to read in this folder; {READABLE}")
            elif not path.exists():
                report.fail(f"{path}: no such file or folder; check the path")
            elif suffix_of(path):
                # A link to a page belongs to the book of the folder that holds the link.
                found.append(path.parent.resolve() / path.name)
            else:
                report.fail(f"{path}: not a format that can be read; {READABLE}")
        except OSError as error:
            report.fail(unreadable(path, error))
    if others and found:
        kinds = Counter(path.suffix.lower() or "without a suffix" for path in set(others))
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items()))
        report.note(f"passed over files of other formats: {counts}")
    return list(dict.fromkeys(found))


def _walk(top: Path, output: Path, report: Report) -> Iterator[Path]:
    """The files under a folder, but for hidden ones and those in the output folder."""
    seen = {top, output}

    def fail(error: OSError) -> None:
        report.fail(unreadable(error.filename, error))

    for folder, subfolders, names in os.walk(top, onerror=fail, followlinks=True):
        for name in sorted(subfolders):
            target = Path(os.path.realpath(Path(folder, name)))
            if name.startswith(".") or target in seen:
                subfolders.remove(name)
            seen.add(target)
        subfolders.sort()
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
