"""The page file: JSON Lines, one page a line, perhaps with its names."""

import gzip
import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

from ocrner.errors import InputError
from ocrner.files import AnyPath, read_text, replacing
from ocrner.page import PERSON, Name, NamedPage, Page

_KINDS = {str: "text", int: "a whole number", float: "a number", list: "a list"}


def read_pages(path: AnyPath, texts: Iterable[Page] = ()) -> list[NamedPage]:
    """The pages of a `.jsonl` or `.jsonl.gz` file.

    A page that gives no text of its own takes that of the page with the same id in `texts`.
    """
    known = {page.id: page.text for page in texts}
    pages: dict[str, NamedPage] = {}
    # Not splitlines(): JSON strings may hold U+2028 and its like unescaped.
    for number, line in enumerate(read_text(Path(path)).split("\n"), 1):
        if not line.strip():
            continue
        try:
            named = _parse_page(json.loads(line), known)
            if pages.setdefault(named.page.id, named) is not named:
                raise ValueError(f"the id {named.page.id!r} is used twice; give each page its own")
        except (json.JSONDecodeError, RecursionError):
            raise InputError(
                f"{path}, line {number}: not JSON; write one page a line, as a JSON object"
            ) from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not pages:
        raise InputError(f"{path}: no pages; write one page a line, as a JSON object")
    return list(pages.values())


def write_pages(pages: Iterable[NamedPage], path: AnyPath) -> None:
    path = Path(path)
    lines = (json.dumps(_page_record(named), ensure_ascii=False) + "\n" for named in pages)
    # Half a surrogate pair has no UTF-8 form, but its backslash escape is valid JSON.
    data = "".join(lines).encode(errors="backslashreplace")
    with replacing(path) as file:
        file.write(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def _field(record: Any, key: str, kind: type, default: Any = None) -> Any:
    if not isinstance(record, dict):
        raise ValueError(f'expected a JSON object with "{key}"')
    value = default if record.get(key) is None else record[key]
    if type(value) is int and kind in (str, float):
        return kind(value)
    if type(value) is not kind:
        raise ValueError(f'"{key}" must be given, as {_KINDS[kind]}')
    return value


def _parse_page(record: Any, known_texts: dict[str, str]) -> NamedPage:
    id_ = _field(record, "id", str)
    text = _field(record, "text", str, known_texts.get(id_))
    page = Page(id_, text, _field(record, "book", str, id_), _field(record, "page", int, 1))
    names = [_parse_name(name, text) for name in _field(record, "names", list, [])]
    names.sort(key=lambda name: name.start)
    for first, second in pairwise(names):
        if second.start < first.end:
            raise ValueError(f"the names at {first.start} and {second.start} overlap; keep one")
    notes = {key: value for key, value in record.items() if key not in ("text", "names")}
    return NamedPage(page, tuple(names), notes=notes)


def _parse_name(record: Any, text: str) -> Name:
    start, end = _field(record, "start", int), _field(record, "end", int)
    if not 0 <= start < end <= len(text):
        raise ValueError(f"the name at {start}-{end} is not within the text; check its offsets")
    return Name(
        start,
        end,
        _field(record, "type", str, PERSON),
        _field(record, "confidence", float, 1.0),
        tuple(map(str, _field(record, "voters", list, []))),
        _field(record, "entity", str, "") or None,
    )


def _page_record(named: NamedPage) -> dict[str, Any]:
    page = named.page
    # A page that came from a file keeps its fields exactly as they were given.
    about = {"book": page.book, "page": page.number} if "id" not in named.notes else {}
    names = [_name_record(name) for name in named.names]
    return {"id": page.id, **about, **named.notes, "text": page.text, "names": names}


def _name_record(name: Name) -> dict[str, Any]:
    vote = {"confidence": round(name.confidence, 4), "voters": name.voters} if name.voters else {}
    return {"start": name.start, "end": name.end, "type": name.type, **vote, "entity": name.entity}
