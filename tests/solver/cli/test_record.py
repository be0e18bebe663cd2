import io
from pathlib import Path

from solver import gcg


def test_a_game_is_built_one_command_at_a_time(run):
    first = run("record", "g.gcg", "8e", "word", "--rack", "dorwabc", "--players", "Ann Lee, Bob")
    assert "Ann Lee 16, Bob 0. 82 tiles in the bag. Bob to move." in first.out
    assert "lacks WORDZ" in run("record", "g.gcg", "8E WORDZ").err
    for move in (["withdrawn"], ["-AB", "--note", "Stuck."], ["exchange", "3"]):
        assert run("record", "g.gcg", *move).status == 0
    assert run("record", "g.gcg", "--undo").status == 0
    result = run("record", "g.gcg", "--turn", 1, "8E CORD", "--json").json
    assert [each["move"] for each in result["events"]] == [
        "8E CORD",
        "8E CORDZ",
        "play withdrawn",
        "-AB",
    ]
    assert result["final_scores"] == [14, 0]
    assert gcg.load("g.gcg").turns[-1].notes == ("Stuck.",)


def test_a_dialogue_saves_each_line_and_a_pipe_stops_at_a_fault(run, monkeypatch):
    typed = "help\nrack CATS?\n8g cart\nnote Fine.\npass\nundo\n1a no\npass\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    outcome = run("record", "g.gcg")
    assert outcome.status == 2 and "touches no tile" in outcome.err
    (turn,) = gcg.load("g.gcg").turns
    assert (str(turn.move), turn.notes) == ("8G CArT", ("Fine.",))


def test_bad_input_leaves_files_alone(run):
    Path("notes.txt").write_text("mine")
    assert "not GCG" in run("record", "notes.txt", "pass").error
    assert "must cover" in run("record", "new.gcg", "1A CAT").error
    assert "--rak" in run("record", "new.gcg", "pass", "--rak", "A").error
    assert "two to four" in run("record", "new.gcg", "pass", "--players", "Ann").error
    assert "no move" in run("record", "new.gcg", "--undo").error
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def keep(run, *commands):
    for command in commands:
        outcome = run("record", "g.gcg", *command.split())
        assert outcome.status == 0, outcome.err
    return gcg.load("g.gcg")


def test_a_known_rack_chooses_the_blanks_and_is_not_dropped_in_silence(run):
    for commands in (["8H CAT --rack CAT?XYZ", "--undo", "8h cozy"], ["--turn 1 8h coxy"]):
        (turn,) = keep(run, *commands).turns
        assert (turn.move.word[:2], turn.move.spent.count("?"), len(turn.rack)) == ("CO", 1, 7)
    keep(run, "--undo")
    assert "does not fit the known tiles ACTXYZ?" in run("record", "g.gcg", "8H DOG").err


def test_racks_that_were_worked_out_are_worked_out_again(run):
    keep(run, "8H CAT --rack ACTEEIO", "pass", "H8 CRUD")
    assert str(keep(run, "--turn 3 H8 CRUX").turns[2].rack) == "EEIORUX"
    assert str(keep(run, "--turn 1 --rack ACTQVWW").turns[2].rack) == "QRUVWWX"
    assert "lacks" in run("record", "g.gcg", "--turn", 1, "8H COT").error


def test_notes_add_up_and_a_challenge_is_undone_alone(run):
    before = keep(run, "8H CAT --rack ACTEEIO --note one", "--note two")
    assert "\n".join(before.turns[0].notes) == "one\ntwo"
    for result in ("withdrawn", "+5"):
        assert keep(run, result, "--undo") == before
    assert not keep(run, "--undo").turns
