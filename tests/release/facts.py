"""What a user can see of a value, through the public API alone, as JSON.

Each release recorded these facts of its own values. Later ones must show the same, and may add.
"""

import dataclasses
from collections.abc import Mapping, Sequence

import lexicon
import solver
from solver import guessing

LEAVES = ("?", "Q", "ERS", "AEIO", "UU")
RACK = "AEINRST"


def facts(value):
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Exception():
            return [type(value).__name__, str(value), facts(getattr(value, "unknown_words", ()))]
        case lexicon.Alphabet():
            return attributes(value, "tiles folds keep_case name")
        case lexicon.Lexicon():
            words = {"backend": type(value).__name__, "words": list(value)}
            return attributes(value, "alphabet skipped") | words
        case solver.Board():
            return attributes(value, "placements") | {"rules": value.rules.name}
        case solver.Play():
            return attributes(value, "placements score square word")
        case solver.Leaves():
            return attributes(value, "is_fallback") | {each: value.value(each) for each in LEAVES}
        case solver.Solver():
            plays = value.plays(solver.Board(value.rules), RACK)[:5]
            return attributes(value, "words rules leaves") | {"plays": facts(plays)}
        case solver.Game():
            seen = attributes(value, "solver players seed moves position record is_over")
            return seen | {"draws": draws_to_come(value)}
        case guessing.Tree():
            value.verify()
            return attributes(value, "first total worst proven stopped targets mode")
        case _ if dataclasses.is_dataclass(value):
            names = " ".join(field.name for field in dataclasses.fields(value))
            return attributes(value, names) | {"type": type(value).__name__}
        case Mapping():
            return {str(key): facts(each) for key, each in value.items()}
        case Sequence():
            return [facts(each) for each in value]
    return value.__name__


def attributes(value, names):
    return {name: facts(getattr(value, name)) for name in names.split()}


def draws_to_come(game):
    """The racks after each of five exchanges, which are then taken back."""
    racks = []
    while len(racks) < 5 and not game.is_over:
        game.play(solver.Exchange(game.position.rack))
        racks.append([str(rack) for rack in game.racks])
    for _ in racks:
        game.undo()
    return racks


def key_paths(document, path=""):
    """Each key of a JSON document, with the keys above it."""
    if isinstance(document, list):
        return {each for item in document for each in key_paths(item, f"{path}[]")}
    if not isinstance(document, dict):
        return set()
    inner = (key_paths(item, f"{path}.{key}") for key, item in document.items())
    return {f"{path}.{key}" for key in document}.union(*inner)


def differences(recorded, found, path=""):
    """Where `found` lacks or contradicts what was recorded."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for key, each in recorded.items():
            yield from differences(each, found.get(key, "missing"), f"{path}.{key}")
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for index, pair in enumerate(zip(recorded, found, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif recorded != found:
        yield f"{path}: {found!r:.80}, where the release had {recorded!r:.80}"
