"""No command overwrites an input, or a file of another kind, unasked."""

from pathlib import Path

import pytest

GAME = "#player1 a A\n#player2 b B\n>a: DINNVWY 8D WINDY +32 32\n"
WRITERS = [
    "words build a.txt out.lex",
    "words build a.txt out.kwg",
    "replay game.gcg --html out.html",
    "review game.gcg --iterations 1 --html out.html",
    "review game.gcg --iterations 1 --gcg out.gcg",
    "train --games 1 --lexicon a.txt --out out.leaves",
    "guess tree --targets a.txt --out out.json",
    "guess tree --targets a.txt --plot out.png",
    "match --games 2 --plot out.svg",
]


@pytest.fixture(autouse=True)
def _inputs(run):
    Path("a.txt").write_text("cat\ndog\n")
    Path("game.gcg").write_text(GAME)


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("precious", [GAME.encode(), "emu\r\nox\r\n".encode("utf-16-le")])
def test_another_kind_of_file_is_kept(run, line, precious):
    out = Path(line.split()[-1])
    out.write_bytes(precious)
    assert "--force" in run(*line.split()).error
    assert out.read_bytes() == precious


@pytest.mark.parametrize("line", WRITERS)
def test_force_replaces_it_and_a_rerun_replaces_its_own(run, line):
    Path(line.split()[-1]).write_text("mine")
    assert run(*line.split(), "--force").status == 0
    assert run(*line.split()).status == 0


def test_a_second_list_is_not_taken_for_the_output(run):
    Path("b.txt").write_text("emu\n")
    assert "b.txt" in run("words", "build", "a.txt", "b.txt").error
    assert "overwrite" in run("words", "build", "a.txt", "a.txt", "--force").error
    assert (Path("a.txt").read_text(), Path("b.txt").read_text()) == ("cat\ndog\n", "emu\n")


@pytest.mark.parametrize("out", ["missing/out.html", "missing/", "link.html"])
def test_a_missing_folder_fails_before_the_work(run, out, monkeypatch):
    Path("link.html").symlink_to("missing/out.html")
    monkeypatch.setattr("solver.review", lambda *_, **__: pytest.fail("the review began"))
    assert "folder" in run("review", "game.gcg", "--html", out).error
