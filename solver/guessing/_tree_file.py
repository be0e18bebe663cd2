"""Trees as JSON. docs/formats.md describes the format."""

import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from lexicon import LexiconError
from lexicon.files import decode, read_bytes, write_atomically
from solver._support.errors import SolverError, quoted
from solver.guessing._feedback import BUILT_IN, Feedback, game_of, tidy
from solver.guessing._puzzle import Puzzle, split

FORMAT = "tilewright-guess-tree"
VERSION = 1
MAX_BYTES = 100_000_000


class Node(NamedTuple):
    guess: Any
    may_win: bool
    branches: dict[Any, "Node"]  # by reply


def depths(plan: tuple[Any, bool, dict[Any, Any]]) -> dict[Any, int]:
    """The number of guesses for each target."""
    found, level, depth = {}, [plan], 1
    while level:
        found.update({guess: depth for guess, may_win, _ in level if may_win})
        level = [branch for *_, branches in level for branch in branches.values()]
        depth += 1
    return found


def write(
    path: str | os.PathLike[str], puzzle: Puzzle, root: Node, proven: bool, stopped: bool
) -> None:
    for guess in puzzle.guesses:
        _item(guess)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_of(puzzle.feedback) or "custom",
        "mode": puzzle.mode,
        "proven": proven,
        "stopped": stopped,
        "targets": puzzle.targets,
        "guesses": puzzle.guesses[len(puzzle.targets) :],
        **({"weights": puzzle.weights} if puzzle.weights else {}),
        "tree": _written(root),
    }
    lines = [f'  "{key}": {json.dumps(value)}' for key, value in document.items()]
    write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")


def _written(node: Node) -> dict[str, Any]:
    replies = {str(reply): _written(branch) for reply, branch in node.branches.items()}
    if len(replies) < len(node.branches):
        raise SolverError(f"cannot save: two replies to {quoted(node.guess)} have the same str()")
    return {"guess": node.guess, "replies": replies} if replies else {"guess": node.guess}


def read(
    path: str | os.PathLike[str], feedback: Feedback | None
) -> tuple[Puzzle, Node, bool, bool]:
    try:
        document = json.loads(decode(read_bytes(path, limit=MAX_BYTES, what="a tree")))
    except LexiconError as error:
        raise SolverError(str(error)) from None
    except (ValueError, RecursionError) as error:
        raise SolverError(f"it is not valid JSON: {error}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SolverError("it is not a saved tree")
    if (version := _field(document, "version", int)) != VERSION:
        raise SolverError(f"it has format version {quoted(version)}; upgrade Tilewright to read it")
    game = _field(document, "game", str)
    if game not in BUILT_IN and game != "custom":
        raise SolverError(f"its game is {quoted(game)}, not {', '.join(BUILT_IN)} or custom")
    if feedback is None and game == "custom":
        raise SolverError("its game is a custom one, so pass the feedback function as feedback=")
    try:
        targets = _item(_field(document, "targets", list))
        weights = _field(document, "weights", list) if "weights" in document else [1] * len(targets)
        if len(weights) != len(targets):
            raise SolverError(f"it has {len(weights):,} weights for {len(targets):,} targets")
        puzzle = Puzzle.of(
            targets,
            _item(_field(document, "guesses", list)),
            BUILT_IN[game] if feedback is None else feedback,
            _field(document, "mode", str),
            dict(zip(targets, weights, strict=True)),
        )
        root = _node(_field(document, "tree", dict), puzzle.targets, puzzle)
    except RecursionError:
        raise SolverError("it is nested too deeply") from None
    return puzzle, root, _field(document, "proven", bool), _field(document, "stopped", bool)


def _node(written: dict[str, Any], remaining: Sequence[Any], puzzle: Puzzle) -> Node:
    """The file has only each reply's text, so the replies come from playing the targets."""
    guess = tidy(_item(written.get("guess")))
    puzzle.check_listed(guess)
    replies = _field(written, "replies", dict) if "replies" in written else {}
    parts = split(guess, [target for target in remaining if target != guess], puzzle.feedback)
    node = Node(guess, guess in remaining, {})
    for reply, part in parts.items():
        if str(reply) not in replies:
            raise SolverError(f"the tree never finds {quoted(part[0])}")
        node.branches[reply] = _node(_field(replies, str(reply), dict), part, puzzle)
    if spare := replies.keys() - map(str, parts):
        raise SolverError(f"no target replies {quoted(min(spare))} to {quoted(guess)}")
    return node


def _field(document: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(document.get(key), kind):
        raise SolverError(f"{quoted(key)} is missing or is not of type {kind.__name__}")
    return document[key]


def _item(value: object) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_item, value))
    if isinstance(value, str | int):
        return value
    raise SolverError(f"a tree file holds text, whole numbers and tuples, not {quoted(value)}")
