"""A saved word map, as docs/word-maps.md describes it. `lexicon.load` opens it as a word list."""

import csv
import io
import json
import os
import re
from collections.abc import Sequence
from typing import Any
from unicodedata import is_normalized

from lexicon._base import Lexicon
from lexicon._errors import FormatError
from lexicon._formats.lex import alphabet_from, describe
from lexicon._formats.saved_text import LABEL, SUFFIXES
from lexicon._formats.suffixes import split_name
from lexicon._maps.numbers import looks_numeric, read_numbers
from lexicon._text.alphabet import Alphabet

MAX_BYTES = 256 << 20
MAX_LINES = 5_000_000
MAX_CELL = 131_072  # what the csv module reads

Pairs = list[tuple[str, Any]]


def content_for(path: str | os.PathLike[str], words: Lexicon, values: Sequence[object]) -> bytes:
    suffix = split_name(path)[1]
    if suffix in (".kwg", ".marisa"):
        raise FormatError(f"a {suffix} file holds no values: save a .json or .csv file")
    alphabet = describe(words.alphabet)
    try:
        for word, value in zip(words, values, strict=True):
            if not _is_json(value):
                raise ValueError(f"{word} has {value!r:.40}, which JSON would change")
        if suffix in SUFFIXES and suffix != ".json":
            table = io.StringIO()
            writer = csv.writer(table, delimiter=",\t"[suffix != ".csv"], lineterminator="\n")
            writer.writerow([LABEL + json.dumps(alphabet, ensure_ascii=False), "value"])
            writer.writerows(zip(words, map(_cell, values), strict=True))
            text = table.getvalue()
        else:
            text = json.dumps({"alphabet": alphabet, "words": list(words), "values": values}) + "\n"
    except (ValueError, RecursionError) as error:
        raise FormatError(f"cannot save the values, so pickle the map instead: {error}") from None
    data = text.encode()
    if len(data) > MAX_BYTES or len(values) >= MAX_LINES:
        raise FormatError(f"the limit for a word map is {MAX_BYTES:,} bytes or {MAX_LINES:,} lines")
    if not os.fsdecode(path).lower().endswith(".gz"):
        return data
    import gzip

    return gzip.compress(data, compresslevel=6, mtime=0)


def _is_json(value: Any) -> bool:
    """Whether JSON gives this back with the same types."""
    if type(value) is dict:
        return all(type(key) is str and _is_json(each) for key, each in value.items())
    if type(value) is list:
        return all(map(_is_json, value))
    return value is None or type(value) in (str, int, float, bool)


def _cell(value: object) -> str:
    """Text as it is, unless reading would change it. Anything else as JSON."""
    cell = value if isinstance(value, str) and _is_plain(value) else json.dumps(value)
    if len(cell) > MAX_CELL:
        raise ValueError(f"a value in a table is limited to {MAX_CELL:,} characters")
    return cell


def _is_plain(text: str) -> bool:
    is_stable = text.isprintable() and is_normalized("NFC", text) and text == text.strip() != ""
    return is_stable and _value(text) is text and not looks_numeric(text)


def _value(cell: str) -> Any:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return cell


def from_json(document: object) -> tuple[Pairs, Alphabet | None]:
    """From our own object, or any that is keyed by word."""
    match document:
        case {"alphabet": dict(alphabet), "words": list(words), "values": list(values)}:
            if len(words) != len(values) or not all(isinstance(word, str) for word in words):
                raise FormatError("the saved map is damaged: its words and values do not pair up")
            return list(zip(words, values, strict=True)), alphabet_from(alphabet)
        case dict() if not isinstance(document.get("words"), list):
            return list(document.items()), None
    raise FormatError("it is JSON, but not an object with a value for each word")


def from_table(text: str) -> tuple[Pairs, Alphabet]:
    """From text whose first line gives its alphabet. A spreadsheet may have saved it again."""
    found = re.search(r'\}[" ]*([,;\t])[" ]*value\b', text.partition("\n")[0])
    if not found:
        raise FormatError("it is a saved word list, with no values")
    table = csv.reader(io.StringIO(text), delimiter=found[1], skipinitialspace=True)
    header, *rows = filter(any, ([cell.strip() for cell in row] for row in table))
    alphabet = alphabet_from(_value(header[0].removeprefix(LABEL)))
    for row in rows:
        if len(row) < 2 or not all(row[:2]) or any(row[len(header) :]):
            raise FormatError(f"expected a word and a value, not {found[1].join(row)!r:.60}")
    values = [_value(row[1]) for row in rows]
    # We quote text that looks like a number, so 0,5 is a spreadsheet's way to write one.
    if any(
        value is row[1] and looks_numeric(value) for row, value in zip(rows, values, strict=True)
    ):
        values = [*read_numbers([row[1] for row in rows], "," if found[1] == ";" else None)[0]]
    return [(row[0], value) for row, value in zip(rows, values, strict=True)], alphabet
