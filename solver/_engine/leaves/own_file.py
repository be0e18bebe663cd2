"""Our own file of leave values: gzipped JSON, which docs/formats.md describes."""

import gzip
import json
import os
from array import array
from typing import Any

from lexicon.files import write_atomically
from solver._engine.leaves.terms import WEIGHT_COUNT, Terms
from solver._model.rules import Rules
from solver._support.errors import SolverError

FORMAT = "tilewright-leaves"
VERSION = 1
MAX_BYTES = 256 << 20
MOST_WEIGHT = 1_000_000


def to_json(leaves: Terms) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "tiles": leaves.alphabet.tiles,
        "order": leaves.order,
        "additive": leaves.is_additive,
        "terms": leaves.table.terms.tolist(),
        "shapes": leaves.table.shapes.tolist(),
    } | ({"evaluator": leaves.evaluator} if leaves.evaluator else {})


def from_json(document: Any, rules: Rules) -> Terms:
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
                leaves = Terms(rules.alphabet, order, is_additive, *numbers)
                return leaves.with_evaluator(_weights(document.get("evaluator", [])))
            except (TypeError, OverflowError, ValueError) as error:
                raise SolverError(f"it is damaged: {error}") from None
    raise SolverError("it is JSON, but not a file of leave values")


def _weights(given: Any) -> list[float]:
    weights = array("d", given).tolist()
    if len(weights) not in (0, WEIGHT_COUNT) or not all(abs(n) <= MOST_WEIGHT for n in weights):
        raise ValueError(f"an evaluator is {WEIGHT_COUNT} numbers within {MOST_WEIGHT:,} of 0")
    return weights


def dumps(document: object) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()


def write_json(document: object, path: str | os.PathLike[str]) -> None:
    write_atomically(path, gzip.compress(dumps(document), compresslevel=6, mtime=0))


def loads(text: str, rules: Rules) -> Terms:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SolverError(f"it is damaged JSON: {error}") from None
    return from_json(document, rules)
