"""Reading users' text files, and writing ours whole or not at all."""

import gzip
import os
import tomllib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bs4.dammit import UnicodeDammit

from ocrner.errors import InputError, OcrnerError

AnyPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 1 << 30


def read_text(path: Path) -> str:
    """A file's text, with line feeds for line ends. A `.gz` file is unpacked first."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: damaged gzip file; copy or download it again") from None
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{path}: over {MAX_TEXT_BYTES >> 30} GiB of text; split the file")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise OcrnerError(f"{path}: not valid TOML: {error}") from None


def as_paths(one_or_more: AnyPath | Iterable[AnyPath]) -> list[Path]:
    if isinstance(one_or_more, str | os.PathLike):
        return [Path(one_or_more)]
    return list(map(Path, one_or_more))


def files_in(paths: Iterable[Path], suffix: str) -> Iterator[Path]:
    """The files given, and those with the suffix in the folders given."""
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(file for file in path.glob("*") if file.suffix.lower() == suffix):
            yield from found
        else:
            raise OcrnerError(f"{path}: no {suffix} file in this folder; check the path")


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: {error.strerror}; check the path and its permissions")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of `path` only once it is complete."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("wb")
        try:
            with file:
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OcrnerError(f"cannot write {path}: {error.strerror}; choose another place") from None
