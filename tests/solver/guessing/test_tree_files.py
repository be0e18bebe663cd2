from pathlib import Path

import pytest

from solver import SolverError, guessing
from solver.guessing import Tree, build_tree, codes

VERSION_1 = Path(__file__).with_name("fixtures") / "tree-v1.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_for_ever(tmp_path, encoding):
    path = tmp_path / "tree.json"
    path.write_text(VERSION_1.read_text(), encoding=encoding, newline="\r\n")
    tree = Tree.load(path)
    assert (tree.first, tree.total, tree.worst, tree.proven) == ("CHM", 8, 2, True)
    assert tree([("chm", ".Y.")]) == "HAT"


@pytest.mark.parametrize("game", ["wordle", "jotto", "mastermind", "bulls_and_cows"])
@pytest.mark.parametrize("kind", [str, tuple])
def test_round_trip(tmp_path, game, kind):
    tree = build_tree(map(kind, codes(3, 3)), [kind("145")], feedback=getattr(guessing, game))
    tree.save(tmp_path / "a")
    loaded = Tree.load(tmp_path / "a")
    loaded.save(tmp_path / "b")
    assert (repr(loaded), loaded.feedback) == (repr(tree), tree.feedback)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_custom_feedback_is_needed_again(tmp_path):
    build_tree(range(7), feedback=int.__lt__).save(tmp_path / "tree")
    assert Tree.load(tmp_path / "tree", feedback=int.__lt__).total == 17
    with pytest.raises(SolverError, match="feedback="):
        Tree.load(tmp_path / "tree")


def test_what_json_cannot_hold_is_refused(tmp_path):
    with pytest.raises(SolverError, match="holds text"):
        build_tree([1j, 2j], feedback=complex.__eq__).save(tmp_path / "tree")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "upgrade"),
        ("tilewright-guess-tree", "other", "not a saved tree"),
        ('"tree":', '"tree"', "not valid JSON"),
        ('"proven": true', '"proven": "yes"', "'proven' is missing"),
        ('"wordle"', '"worlde"', "not wordle, jotto"),
        ('["CHM"]', "[]", "not among"),
        ('"free"', '"consistent"', "cannot be the target"),
        ('{"guess": "HAT"}', '{"guess": "CAT"}', "never finds 'HAT'"),
        ('{"guess": "HAT"}', "3", "type dict"),
        (', "MAT"]', "]", "no target replies"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    path = tmp_path / "tree.json"
    path.write_text(VERSION_1.read_text().replace(old, new))
    with pytest.raises(SolverError, match=message):
        Tree.load(path)


def test_verify_does_not_trust_the_search():
    secret = {"shift": 0}
    tree = build_tree(range(7), feedback=lambda guess, target: guess + secret["shift"] < target)
    tree.verify()
    secret["shift"] = 1
    with pytest.raises(SolverError, match="no guess after"):
        tree.verify()
