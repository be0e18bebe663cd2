from pathlib import Path

import pytest


@pytest.fixture
def words(run):
    Path("list.txt").write_text("act\nat\ncat\ncats\nit's\ntax\n")
    return lambda *args: run("words", *args, "--lexicon", "list.txt")


@pytest.mark.parametrize("output", ["out.lex", "out.kwg"])
def test_build(run, words, output):
    assert "skipped 1: apostrophe" in run("words", "build", "list.txt", output).out
    assert run("words", "info", "--lexicon", output, "--json").json["count"] == 5


def test_build_replaces_its_own_marisa_trie(run, words):
    for _ in range(2):
        assert run("words", "build", "list.txt", "out.marisa", "--json").json["count"] == 5
    assert Path("out.marisa").read_bytes().startswith(b"We love Marisa.")


def test_build_keeps_its_list(run, words):
    assert "list itself" in run("words", "build", "list.txt", "./list.txt").error
    assert words("info", "--json").json["skipped"][0]["example"] == "it's"


def test_check(words):
    assert words("check", "cat").status == 0
    outcome = words("check", "cat", "dog")
    assert (outcome.status, outcome.out) == (
        1,
        "CAT is valid in list.txt\nDOG is not valid in list.txt\n",
    )


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("match ?a?", "CAT TAX"),
        ("anagram tc?", "ACT CAT"),
        ("from stac --top 2", "CATS ACT"),
        ("from ta --through x", "TAX"),
        ("similar cat", "AT CAT CATS"),
    ],
)
def test_queries(words, command, expected):
    assert words(*command.split()).out.split() == expected.split()
    assert words(*command.split(), "--json").json["words"] == expected.split()


def test_a_blank_scores_nothing(words):
    found = words("from", "t?", "--through", "xc", "--sort", "score", "--json").json
    assert (found["words"], found["scores"]) == (["TAX", "ACT", "CAT"], [9, 4, 4])


def test_ambiguity(run):
    Path("a.csv").write_text("dog,chien\ncat,chat\n")
    assert "--column" in run("words", "build", "a.csv", "a.lex").error
    assert "words build" in run("best", "--rack", "cat", "--lexicon", "a.csv").error
    assert run("words", "build", "a.csv", "a.lex", "--column", "2", "--json").json["count"] == 2


def test_a_list_with_no_words_says_why(words):
    Path("list.txt").write_text("CAT\nDOG\n")
    assert "skipped 2: capitalized" in words("info", "--drop-capitalized").error


def test_progress_shows_on_a_terminal(words, monkeypatch):
    monkeypatch.setattr("solver._cli.shared.progress.QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    assert not words("info").err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "Building" in words("info").err


def test_a_kwg_needs_an_alphabet_that_can_be_named_again(run):
    Path("es.txt").write_text("caña\nchurro\n", encoding="utf-8")
    assert "--alphabet" in run("words", "build", "es.txt", "es.kwg").error
    assert not Path("es.kwg").exists()
    saved = run("words", "build", "es.txt", "es.kwg", "--alphabet", "spanish")
    assert (saved.status, "--alphabet spanish" in saved.err) == (0, True)


def test_tiles_that_the_rules_lack_are_not_scored_as_nothing(run):
    Path("es.txt").write_text("caña\n", encoding="utf-8")
    command = ("words", "from", "caña", "--lexicon", "es.txt", "--alphabet", "spanish")
    assert "--rules" in run(*command, "--sort", "score").error
    assert run(*command, "--sort", "score", "--rules", "scrabble-es", "--json").json["scores"] == [
        13
    ]
