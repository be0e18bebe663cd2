"""The state of a training run, kept in a file so that the run can be resumed."""

import dataclasses
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexicon import LexiconError
from lexicon._tables import listable
from lexicon.files import read_bytes
from solver._engine.leaves import own_file
from solver._engine.leaves.terms import Terms
from solver._engine.player import Player
from solver._learning.evaluation import TALLY_COUNT
from solver._model.rules import fields_of
from solver._support.errors import SolverError, quoted

FORMAT = "tilewright-training"
VERSION = 1


@dataclass(frozen=True)
class Stage:
    """The rounds fitted, the games played, the values so far, and this round's tallies."""

    rounds: int
    played: int
    leaves: Terms
    tallies: Sequence[int]


class Checkpoint:
    """A file that belongs to one run. `method` is all else that decides the run's result."""

    def __init__(
        self, path: str | os.PathLike[str], player: Player, *, games: int, seed: int, method: object
    ) -> None:
        rules = player.rules
        game = fields_of(rules) | {"name": None, "alphabet": rules.alphabet.tiles}
        game |= {"ending": dataclasses.asdict(rules.ending)}
        self._path, self._rules = path, rules
        self._run: dict[str, object] = {
            "rules": _digest(game),
            "words": _digest(sorted(listable(player.copied_words))),
            "seed": seed,
            "games": games,
            "method": _digest(method),
        }

    def load(self, start: Stage) -> Stage:
        """The saved stage, or `start` if there is no file yet."""
        if not os.path.exists(self._path):
            return start
        try:
            data = read_bytes(self._path, limit=own_file.MAX_BYTES, what="a checkpoint")
            return self._read(json.loads(data), start)
        except (ValueError, RecursionError, LexiconError, SolverError) as error:
            is_ours = isinstance(error, LexiconError | SolverError)
            cause = error if is_ours else "it is not a training checkpoint"
            raise SolverError(
                f"cannot resume from {self._path}: {cause}; name a new checkpoint to start afresh",
                option=getattr(error, "option", None),
            ) from None

    def _read(self, document: object, start: Stage) -> Stage:
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise SolverError("it is not a training checkpoint")
        if (version := document.get("version")) != VERSION:
            raise SolverError(
                f"it is in format {quoted(version)}, and this Tilewright reads {VERSION}"
            )
        if document.pop("digest", None) != _digest(document):
            raise SolverError("it is damaged")
        self._check_run(document)
        leaves = own_file.from_json(document.get("leaves"), self._rules)
        match document:
            case {"rounds": int(rounds), "played": int(played), "tallies": list(tallies)}:
                # The first release kept none for an evaluator.
                if (lacking := len(start.tallies) - len(tallies)) in (0, TALLY_COUNT):
                    return Stage(rounds, played, leaves, tallies + [0] * lacking)
        raise SolverError("it is damaged")

    def _check_run(self, saved: Mapping[str, object]) -> None:
        causes = {
            "rules": "it is for other rules",
            "words": "it is for other words",
            "seed": f"it is for seed {quoted(saved.get('seed'))}",
            "games": f"it is for {quoted(saved.get('games'))} games",
            "method": "it is from a Tilewright that trains in another way",
        }
        for key, cause in causes.items():
            if saved.get(key) != self._run[key]:
                raise SolverError(cause, option="words" if key == "words" else None)

    def save(self, stage: Stage) -> None:
        document = {
            "format": FORMAT,
            "version": VERSION,
            **self._run,
            "rounds": stage.rounds,
            "played": stage.played,
            "leaves": own_file.to_json(stage.leaves),
            "tallies": stage.tallies,
        }
        own_file.write_json(document | {"digest": _digest(document)}, self._path)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
