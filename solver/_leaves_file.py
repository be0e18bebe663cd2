"""Files of leave values. Our own is gzipped JSON, which docs/formats.md describes."""

import gzip
import json
import os
from array import array
from typing import Any

from lexicon import LexiconError
from lexicon.files import decode, read_bytes, write_atomically
from solver import _leaves_klv
from solver._errors import SolverError
from solver._leaves import Leaves
from solver._rules import Rules

FORMAT = "tilewright-leaves"
VERSION = 1
MAX_BYTES = 256 << 20


def to_json(leaves: Leaves) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "tiles": leaves._alphabet.tiles,
        "order": leaves._order,
        "additive": leaves._is_additive,
        "terms": leaves._table.terms.tolist(),
        "shapes": leaves._table.shapes.tolist(),
    }


def from_json(document: Any, rules: Rules) -> Leaves:
    match document:
        case {"format": "tilewright-leaves", "version": int(version)} if version != VERSION:
            raise SolverError(f"it is in format {version}, and this Tilewright reads {VERSION}")
        case {
            "format": "tilewright-leaves",
            "version": int(),
            "tiles": list(tiles),
            "order": int(order),
            "additive": bool(is_additive),
            "terms": list(terms),
            "shapes": list(shapes),
        }:
            if tuple(tiles) != rules.alphabet.tiles:
                raise SolverError(f"it is for other tiles than those of {rules.name}")
            try:
                numbers = array("i", terms), array("i", shapes)
                return Leaves._from_terms(rules.alphabet, order, is_additive, *numbers)
            except (TypeError, OverflowError, ValueError) as error:
                raise SolverError(f"it is damaged: {error}") from None
    raise SolverError("it is JSON, but not a file of leave values")


def write_json(document: object, path: str | os.PathLike[str]) -> None:
    text = json.dumps(document, separators=(",", ":"))
    write_atomically(path, gzip.compress(text.encode(), compresslevel=6, mtime=0))


def save(leaves: Leaves, path: str | os.PathLike[str]) -> None:
    write_json(to_json(leaves), path)


def load(path: str | os.PathLike[str], rules: Rules) -> Leaves:
    try:
        data = read_bytes(path, limit=MAX_BYTES, what="leave values")
    except LexiconError as error:
        raise SolverError(str(error)) from None
    try:
        return _loads(data, rules)
    except (LexiconError, SolverError) as error:
        raise SolverError(f"{path}: {error}") from None


def _loads(data: bytes, rules: Rules) -> Leaves:
    if _leaves_klv.is_klv(data):
        return _leaves_klv.loads(data, rules)
    text = decode(data)
    if "\0" in text:
        raise SolverError("it is not leave values: expected a trained file, a KLV2 or a CSV")
    if not text.lstrip().startswith("{"):
        from solver import _leaves_csv

        return _leaves_csv.loads(text, rules)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SolverError(f"it is damaged JSON: {error}") from None
    return from_json(document, rules)
