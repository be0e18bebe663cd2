import pytest

import lexicon
from solver import Game, IllegalMoveError, Record, Rules, Solver, SolverError, gcg

NEW = Record(rules=Rules.named("scrabble"), players=("Ann", "Bob"))


def written(*moves):
    record = NEW
    for move in moves:
        record = record.after(move)
    return record


def played(rules, players, seed):
    solver = Solver(lexicon.named("standard"), Rules.named(rules))
    game = Game(solver, players=list("ABCD"[:players]), seed=seed)
    while not game.is_over:
        game.play(solver.best_move(game.position))
    return game


def test_a_move_is_scored_and_the_old_record_is_unchanged():
    record = NEW.after("8E WORD", rack="DORW", note=" A start. ")
    assert (record.final_scores, NEW.events) == ((16, 0), ())
    assert (str(record.turns[0].rack), record.turns[0].notes) == ("DORW", ("A start.",))


@pytest.mark.parametrize("rules", ["scrabble", "wwf", "crossplay"])
@pytest.mark.parametrize("seed", range(3))
def test_a_followed_game_scores_as_the_game_did(rules, seed):
    game = played(rules, 2, seed)
    blind = whole = Record(rules=game.rules, players=game.players)
    for turn in game.record.turns:
        assert not blind.is_over
        blind, whole = blind.after(str(turn.move)), whole.after(turn.move, rack=turn.rack)
        assert gcg.loads(gcg.dumps(whole)) == whole
    assert whole.events == game.record.events
    assert (blind.is_over, blind.final_scores) == (True, game.scores)
    with pytest.raises(IllegalMoveError, match="over"):
        blind.after("pass")


def test_racks_that_cannot_be_worked_out_are_asked_for():
    game = played("scrabble", 3, 1)
    record = Record(rules=game.rules, players=game.players)
    for move in game.moves:
        record = record.after(move)
    assert record.is_over and record.final_scores != game.scores
    with pytest.raises(SolverError, match="each rack in turn"):
        record.after("(A)")
    left = "/".join(str(rack) for rack in game.racks if rack)
    assert record.after(f"({left})").final_scores == game.scores


def test_six_passes_end_the_game():
    record = written(*["pass"] * 6)
    assert record.is_over
    assert record.after("(AAAAAAA/EEEEEEQ)").final_scores == (-7, -16)


def test_challenges_and_unknown_exchanges():
    record = written("8G CAT", "+5", "G8 .XZ", "withdrawn", "exchange 3")
    assert [event.kind for event in record.events][1:] == [
        "challenge",
        "play",
        "withdrawn",
        "exchange",
    ]
    assert (record.final_scores, record.mismatches) == ((15, 0), ())
    assert (len(record.board.placements), str(record.racks[1])) == (3, "XZ")
    assert gcg.loads(gcg.dumps(record)) == record


def test_a_play_that_went_out_can_be_withdrawn_or_rewarded():
    record = played("scrabble", 2, 1).record
    last = record.turns[-1]
    assert not record.after("--").is_over
    assert record.after("--").final_scores[last.player] == last.total - last.points
    rewarded = record.after("(challenge) +5")
    assert rewarded.final_scores[last.player] == record.final_scores[last.player] + 5
    assert (rewarded.events[-1].kind, rewarded.mismatches) == ("going_out", ())


def test_the_tiles_kept_are_remembered():
    record = NEW.after("8G CAT", rack="CATERSZ").after("pass")
    assert str(record.position(3).rack) == "ERSZ"
    assert str(record.after("G8 .OW").turns[-1].rack) == "EORSWZ"


@pytest.mark.parametrize(
    ("move", "rack", "cause"),
    [
        ("G8 .ZZ", None, "no more of Z"),
        ("G8 .OW", "ABC", "lacks OW"),
        ("pass", "QQ", "no more of Q"),
        ("1A CAT", None, "touches no tile"),
        ("-8", None, "cannot give up 8"),
        ("(ABC)", None, "has ended"),
        ("nonsense", None, "cannot read"),
    ],
)
def test_a_line_that_cannot_be_is_refused(move, rack, cause):
    with pytest.raises(SolverError, match=cause):
        written("8G CAT").after(move, rack=rack)


@pytest.mark.parametrize("line", ["--", "+5"])
def test_only_a_play_is_challenged(line):
    for record in (NEW, written("8G CAT", "pass"), written("8G CAT", "--")):
        with pytest.raises(IllegalMoveError, match="straight after a play"):
            record.after(line)


def test_a_correction_scores_the_later_turns_again():
    record = written("8G CAT", "8G CATS", "+5", "pass").corrected(2, note="Dull.")
    wanted = written("8G BAR", "8G BARS", "+5", "pass").corrected(2, note="Dull.")
    assert record.corrected(1, "8G BAR") == wanted
    assert record.corrected(1, "8G ZAP").final_scores == (28, 20)
    assert str(record.corrected(1, rack="ACTQ").turns[0].rack) == "ACQT"
    with pytest.raises(IllegalMoveError, match="turn 2 would no longer fit: J8 already holds"):
        record.corrected(1, "8H CAT")
    with pytest.raises(IllegalMoveError, match="a turn is"):
        record.corrected(2, "--")


def test_stepping_back_gives_the_rack_again():
    record = NEW.after("8G CAT", rack="CATERSZ").after("--").before(1)
    assert (record.events, str(record.position(1).rack)) == ((), "ACERSTZ")
    with pytest.raises(SolverError, match="no turn"):
        record.before(1)


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_real_games_are_unchanged_by_a_correction_that_changes_nothing(data):
    paths = sorted((data / "gcg").glob("*.gcg"))
    assert paths
    for path in paths:
        record = gcg.load(path, Rules.named("scrabble-pl") if "polish" in path.name else None)
        if record.turns and record.turns[0].move and not record.mismatches:
            again = record.corrected(1, record.turns[0].move, rack=record.turns[0].rack)
            assert (again.turns, again.final_scores) == (record.turns, record.final_scores), path
