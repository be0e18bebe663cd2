"""What a release saved still opens. The release wrote these files: never regenerate them."""

import io
import json
import pickle
import re
import shlex
import shutil
from pathlib import Path

import pytest

import lexicon
from solver import Board, Game, Leaves, Position, Rules, gcg, guessing, train
from solver._cli import main
from tests.release.facts import differences, draws_to_come, facts, key_paths

RELEASE = Path(__file__).with_name("a5bab17")
FILES, PICKLES, COMMANDS = (
    json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("files", "pickles", "commands")
)


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "release"))


def resumed_game(path):
    record = gcg.load(path)
    game = Game.resume(lexicon.build(["AT"]), record)
    draws = draws_to_come(game)
    return {"record": record, "racks": game.racks, "scores": game.scores, "draws": draws}


def resumed_training(path):
    words = lexicon.english() if path == "bundled.checkpoint" else lexicon.load("words.txt")
    played = []
    leaves = train(words, games=64, seed=3, checkpoint=path, progress=played.append)
    assert 0 < played[0] < 64
    return leaves


READERS = {
    **dict.fromkeys([".lex", ".marisa", ".kwg", ".txt"], lexicon.load),
    **dict.fromkeys([".leaves", ".csv"], lambda path: Leaves.load(path, Rules.named("scrabble"))),
    ".toml": Rules.load,
    ".json": guessing.Tree.load,
    ".gcg": resumed_game,
    ".checkpoint": resumed_training,
}


@pytest.mark.parametrize("name", FILES)
def test_files_open_whole(name):
    assert list(differences(FILES[name], facts(READERS[Path(name).suffix](name)))) == []


def unpickled(name):
    return pickle.loads(Path("pickles", f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", PICKLES)
def test_pickles_open_whole_and_pickle_again(name):
    value = unpickled(name)
    for each in value, pickle.loads(pickle.dumps(value)):
        assert list(differences(PICKLES[name], facts(each))) == []


class ModuleWatcher(pickle.Unpickler):
    def find_class(self, module, name):
        assert "._" not in module
        return super().find_class(module, name)


@pytest.mark.parametrize("name", [*PICKLES, "strategies"])
def test_new_pickles_name_only_public_modules(name):
    value = unpickled(name)
    assert type(ModuleWatcher(io.BytesIO(pickle.dumps(value))).load()) is type(value)


def test_pickled_strategies_still_play():
    position = Position(Board(Rules.named("scrabble")), "AEINRST")
    assert [strategy(position).is_bingo for strategy in unpickled("strategies")] == [True, True]


@pytest.mark.parametrize("row", COMMANDS, ids=lambda row: re.sub("'.*'", "CGP", row["command"]))
def test_commands_keep_their_json_keys(row, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(row["typed"]))
    main([*shlex.split(row["command"]), "--json"])
    assert set(row["keys"]) - key_paths(json.loads(capsys.readouterr().out)) == set()
