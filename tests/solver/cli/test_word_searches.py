"""`words hooks`, `grid`, `bee` and `phrases`."""

import pytest

import lexicon

WORDS = """are bare care area dirty room moor dormitory quiet quit tie it
action canal coal lint lactation"""


@pytest.fixture(autouse=True)
def _few_words(run):
    lexicon.lists.add("few", WORDS.split())
    lexicon.lists.set_default("few")


def test_hooks(run):
    assert run("words", "hooks", "are").out == "Front: B C\nBack:  A\n"
    assert run("words", "hooks", "ar", "--json").json == {"word": "AR", "front": [], "back": ["E"]}
    assert "AR itself is not in the few list" in run("words", "hooks", "ar").err


def test_grid(run):
    assert run("words", "grid", "[qu]i", "et").out.split() == ["QUIET", "QUIT", "TIE"]
    assert "IT" in run("words", "grid", "[qu]i/et", "--min-length", 2, "--json").json["words"]
    assert "row 2" in run("words", "grid", "qui", "et").error


def test_bee(run):
    assert run("words", "bee", "acilnot").out == "ACTION\nCANAL\nCOAL\nLACTATION *\n"
    found = run("words", "bee", "acinot", "--required", "l", "--json").json
    assert (found["count"], found["pangrams"]) == (4, ["LACTATION"])


def test_phrases(run):
    assert sorted(run("words", "phrases", "dirty", "room").out.splitlines()) == [
        "DIRTY MOOR",
        "DIRTY ROOM",
        "DORMITORY",
    ]
    assert "there are more" in run("words", "phrases", "dormitory", "--top", 2).err
    assert run("words", "phrases", "dirty room", "--max-words", 1, "--json").json == {
        "count": 1,
        "phrases": [["DORMITORY"]],
        "complete": True,
    }
    assert "no phrases" in run("words", "phrases", "zzz").err


def test_match_takes_lengths(run):
    outcome = run("words", "match", "*re*", "--min-length", 4, "--max-length", 4)
    assert outcome.out.split() == ["AREA", "BARE", "CARE"]


def test_a_pangram_has_every_tile(run):
    lexicon.lists.add("es", lexicon.build(["cala", "calla", "llacal"], alphabet="spanish"))
    found = run("words", "bee", "A[LL]CL", "--lexicon", "es", "--json").json
    assert (found["count"], found["pangrams"]) == (3, ["LLACAL"])
