"""Which list the commands use, and what they say about it."""

import io
import shutil
import sys
from pathlib import Path

import pytest

import lexicon
from solver import Game, Solver, gcg

RELEASE = Path(__file__).parents[2] / "release" / "a5bab17"
WIDE_ONLY = "ZO"
GAME = "#player1 a Ann\n#player2 b Bob\n{}>a: AEIOQTZ 8H ZO +22 22\n"


def words_played(run, *options):
    found = run("best", "--rack", "ACOTZ", "--top", 0, "--json", *options).json
    return found["lexicon"], {play["word"] for play in found["plays"]}


@pytest.fixture
def mine(run):
    Path("list.txt").write_text("cat\nzo\n")
    assert run("words", "add", "NWL23", "list.txt", "--json").json["count"] == 2
    Path("list.txt").unlink()


def test_suggestions_come_from_the_standard_list(run):
    name, words = words_played(run)
    assert (name, "CAT" in words, WIDE_ONLY in words) == ("standard", True, False)
    assert WIDE_ONLY in words_played(run, "--lexicon", "wide")[1]
    assert WIDE_ONLY not in run("words", "match", "Z?", "--json").json["words"]
    assert "standard list" in run("best", "--rack", "CAT").out


def test_guessing_games_choose_and_suggest_standard_words(run):
    openers = run("guess", "openers", "--top", 0, "--json").json["openers"]
    for reply in ("GGG.G", "....."):
        advised = run("guess", "help", "crane", reply, "--top", 0, "--json").json["best"]
        assert min(len(openers), len(advised)) > 1000
        assert {each["guess"] for each in (*openers, *advised)} <= set(lexicon.named())


def test_a_check_says_which_list_judged(run):
    found = run("words", "check", "cat", WIDE_ONLY, "--json").json
    assert (found["valid"], found["lexicon"], found["wide_only"]) == (True, "standard", [WIDE_ONLY])
    assert "wide list only" in run("words", "check", WIDE_ONLY).out
    for strict in ("--lexicon", "standard"), ("--exclude", WIDE_ONLY):
        outcome = run("words", "check", WIDE_ONLY, *strict)
        assert (outcome.status, "not valid in the standard list" in outcome.out) == (1, True)


def test_a_typed_move_may_be_in_the_wide_list_only(run):
    command = "analyze", "--rack", "AEIOQTZ", "--move", "8H ZO", "--seconds", 0
    outcome = run(*command, "--json")
    assert [c["move"] for c in outcome.json["candidates"] if c["move"].endswith(" ZO")] == ["8H ZO"]
    assert "only by the wide list" in outcome.err
    assert "not in the lexicon (the standard list)" in run(*command, "--lexicon", "standard").error


def test_a_game_accepts_a_wide_word_and_says_so(run, monkeypatch):
    solver = Solver(lexicon.build(["ZO"]))
    seed = next(n for n in range(1000) if {"Z", "O"} <= set(Game(solver, seed=n).racks[0]))
    for options, moves in ((), ["8H ZO"]), (("--lexicon", "standard"), []):
        monkeypatch.setattr("sys.stdin", io.StringIO("8h zo\n"))
        outcome = run("play", "--seed", seed, "--json", *options)
        assert outcome.json["moves"][:1] == moves
        assert ("only by the wide list" in outcome.err) == bool(moves)
        assert gcg.load(outcome.json["saved"]).lexicon == "standard"


def test_a_game_saved_by_the_first_release_resumes_on_the_wide_list(run, mine, monkeypatch):
    run("words", "list", "--default", "NWL23")
    game = Game.resume(lexicon.english(), gcg.load(shutil.copy(RELEASE / "unfinished.gcg", ".")))
    game.play("pass")
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n"))
    found = run("play", "--resume", "unfinished.gcg", "--json").json
    assert (found["lexicon"], found["moves"][-1]) == (
        "wide",
        str(game.solver.best_move(game.position)),
    )


def test_a_checkpoint_of_the_first_release_resumes_on_the_wide_list(run):
    checkpoint = shutil.copy(RELEASE / "bundled.checkpoint", ".")
    outcome = run("train", "--games", 64, "--seed", 3, "--checkpoint", checkpoint, "--out", "x")
    assert (outcome.status, "wide list" in outcome.err) == (0, True)


def test_a_review_says_which_list_judged(run, mine):
    def reviewed(pragma, *options):
        Path("game.gcg").write_text(GAME.format(pragma))
        outcome = run("review", "game.gcg", "--iterations", 2, "--json", *options)
        found = outcome.json
        return found["lexicon"], found["turns"][0]["unknown_words"], found["wide_only"], outcome.err

    assert reviewed("")[:3] == ("standard", [], ["ZO"])
    assert reviewed("", "--lexicon", "standard", "--html", "a.html")[:3] == ("standard", ["ZO"], [])
    assert "judged by this list: standard" in Path("a.html").read_text(encoding="utf-8")
    assert reviewed("#lexicon nwl23\n")[:3] == ("NWL23", [], [])
    assert "words add CSW21" in reviewed("#lexicon CSW21\n")[3]


def test_a_list_is_found_by_name_by_default_and_from_a_cgp(run, mine):
    expected = "NWL23", {"CAT", "ZO"}
    assert words_played(run, "--lexicon", "nwl23") == expected
    assert words_played(run, "--cgp", f"{'/'.join(['15'] * 15)} / 0/0 0 lex NWL23;") == expected
    assert run("words", "list", "--default", "nwl23", "--json").json["default"] == "NWL23"
    assert words_played(run) == expected
    assert run("words", "check", "dog").status == 1
    assert run("words", "remove", "NWL23", "--json").json["default"] == "standard"
    assert "standard, wide, common" in run("best", "--rack", "A", "--lexicon", "NWL23").error


def test_one_command_adds_a_default_and_a_second_does_not_replace_it(run):
    Path("list.txt").write_text("cat\n")
    assert "default" in run("words", "add", "mine", "list.txt", "--default").out
    assert words_played(run) == ("mine", {"CAT"})
    assert "--replace" in run("words", "add", "mine", "list.txt").error
    assert "* mine" in run("words", "list").out


def test_a_file_comes_before_a_list_of_its_name(run):
    Path("wide").write_text("cot\n")
    assert words_played(run, "--lexicon", "wide")[1] == {"COT"}


def test_exclude_and_allow_apply_at_once_and_can_be_kept(run, mine):
    Path("more.txt").write_text("Words\n\ncoat\r\ntaco\r\n")
    changes = "--lexicon", "NWL23", "--exclude", "zo, dog", "--allow", "more.txt", "--allow", "cot"
    changed = {"CAT", "COAT", "COT", "TACO"}
    assert words_played(run, *changes)[1] == changed
    assert words_played(run, "--lexicon", "NWL23")[1] == {"CAT", "ZO"}
    assert words_played(run, *changes, "--keep")[1] == changed
    assert words_played(run, "--lexicon", "NWL23")[1] == changed
    assert run("words", "list", "--json").json["lists"][-1]["excluded"] == ["DOG", "ZO"]


def test_a_kept_exclusion_is_not_let_in_by_the_wide_list(run):
    assert run("words", "check", "cat", "--exclude", "cat", "--keep").status == 1
    assert run("words", "check", "cat").status == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--exclude", "gone.txt"], "no such file"),
        (["--allow", "c4t"], "C4T"),
        (["--allow", "cat", "--exclude", "CAT"], "both"),
        (["--keep"], "--exclude or --allow"),
        (["--lexicon", "list.txt", "--allow", "cat", "--keep"], "named list"),
    ],
)
def test_bad_changes(run, options, cause):
    Path("list.txt").write_text("cat\n")
    assert cause in run("best", "--rack", "CAT", *options).error


def test_a_mistyped_word_on_the_board_is_named(run):
    rows = ["." * 15] * 15
    rows[7], rows[8] = "......QUIZ.....", "........CAT...."
    Path("board.txt").write_text("\n".join(rows))
    outcome = run("best", "--board", "board.txt", "--rack", "A")
    assert (outcome.status, outcome.err) == (
        0,
        "note: the board has words that the standard list lacks: IC\n",
    )


def test_a_strategy_of_the_users_own_may_still_play_wide_words(run, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("widebot.py").write_text(
        "import lexicon, solver\nmove = solver.Solver(lexicon.english()).best_move\n"
    )
    assert (
        run("match", "--players", "widebot:move,greedy", "--games", 2, "--json").json["games"] == 2
    )


def test_an_answer_ends_by_naming_its_list(run):
    assert run("best", "--rack", "AT").out.endswith("\n\nWords are from the standard list.\n")
    assert run("words", "list").out.splitlines()[-1].startswith("* is the default")


def test_a_kept_exclusion_is_no_wordle_target(run):
    run("words", "check", "crate", "--exclude", "crate,crave", "--keep")
    assert "CRATE" not in run("guess", "help", "crane", "GGG.G").out
    assert "CRAZE" in lexicon.named("common")


def test_a_name_stands_wherever_a_list_is_read(run):
    lexicon.lists.add("five", ["crane", "crate", "slate"])
    assert "CRATE" in run("guess", "help", "crane", "GGG.G", "--targets", "FIVE").out
    run("words", "build", "five", "five.txt")
    assert Path("five.txt").read_text().split() == ["CRANE", "CRATE", "SLATE"]


def test_a_word_that_names_a_file_is_pointed_out(run):
    Path("banned").write_text("qi\n")
    assert "./banned" in run("words", "check", "qi", "--exclude", "banned").err
    assert "QI is not valid" in run("words", "check", "qi", "--exclude", "./banned").out


def test_a_file_is_not_recorded_as_the_list_of_its_stem(run, monkeypatch):
    Path("common.txt").write_text("cat\ndog\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n"))
    saved = run("play", "--lexicon", "common.txt", "--json").json["saved"]
    assert "played with ./common.txt" in run("best", "--gcg", saved, "--rack", "AT").err
