import pytest
from hypothesis import Phase, find, given, settings

import lexicon
from solver import Board, Rules
from solver._checking.case import brute_force, shrunk
from solver.testing import Case, cases, check_same_plays, move_set
from tests import broken_backends as broken
from tests.broken_backends import own_words

either_list = pytest.mark.parametrize("words", [None, own_words()], ids=["default", "own"])
FAILURE = "other plays than brute force|the backend failed"
FIRST_FOUND = settings(phases=[Phase.generate], max_examples=1000)


def name(backend):
    return backend.__name__


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr("solver.testing.shrunk", lambda case, fails: case)


@pytest.mark.parametrize("backend", broken.WRONG_PLAYS, ids=name)
@either_list
def test_each_kind_of_fault_is_caught(backend, words, no_shrinking):
    with pytest.raises(AssertionError, match=FAILURE):
        check_same_plays(backend, words=words, seed=3)


@pytest.mark.parametrize("backend", broken.WRONG_ON_THE_DEFAULT_WORDS, ids=name)
def test_the_default_words_have_rare_tiles_and_a_long_list(backend, no_shrinking):
    with pytest.raises(AssertionError, match=FAILURE):
        check_same_plays(backend)


@pytest.mark.parametrize("words", [own_words(), [], ["A"], ["AB" * 20]], ids=len)
def test_a_sound_backend_passes_on_the_users_words(words):
    check_same_plays(broken.Trie, words=words)


@pytest.mark.parametrize(
    ("backend", "smallest"),
    [
        (broken.LosesQ, r"words: \w*Q\w*\nrack: \w\n"),
        (broken.LosesEights, r"words: \w{8}\nrack: \w\n"),
        (broken.Keeps100, " and 81 more\n"),
    ],
)
def test_a_failure_gives_a_smallest_case(backend, smallest):
    with pytest.raises(AssertionError, match=smallest):
        check_same_plays(backend, words=own_words())


def test_a_full_board_shrinks_to_the_squares_that_matter():
    board = Board(Rules.named("scrabble")).after("8G CAT").after("G8 COT")
    case = Case(("CAT", "CATS", "COT", "DOG"), board, ("D", "S", "G"))
    small = shrunk(case, lambda c: any(t[2] == "S" for p in brute_force(c) for t in p.tiles))
    assert (small.words, small.rack, small.rules.layout) == (("CATS",), ("S",), ("....",))


@pytest.mark.parametrize("engine", ["reference", "compiled"])
def test_a_move_set_has_notation_and_scores(engine):
    case = Case(("AT", "ATE"), Board(Rules.named("scrabble")).after("8G AT"), ("?",))
    expected = {("8G ATe", 2), ("G8 At", 1), ("H7 aT", 1)}
    assert move_set(broken.Trie, case, engine=engine) == expected


def plays(case):
    return " ".join(move for move, _ in move_set(lexicon.Dawg, case, engine="compiled"))


@pytest.mark.parametrize(
    "wanted",
    [
        lambda case: case.rack.count("?") == 2 and plays(case),
        lambda case: "[" in plays(case),
        lambda case: "#" in "".join(case.rules.layout) and plays(case),
        lambda case: len(case.board.placements) >= 25 and case.rules.rows > 3 and plays(case),
    ],
    ids=["blanks", "digraphs", "blocked squares", "crowded boards"],
)
def test_cases_cover(wanted):
    assert wanted(find(cases(), wanted, settings=FIRST_FOUND))


@pytest.mark.parametrize("backend", [broken.LosesQ, broken.LosesEights, broken.Keeps100], ids=name)
def test_a_property_test_catches_a_broken_backend(backend):
    @FIRST_FOUND
    @given(cases())
    def same_moves(case):
        assert move_set(backend, case) == move_set(lexicon.Dawg, case)

    with pytest.raises(AssertionError) as caught:
        same_moves()
    assert "rack: " in "".join(caught.value.__notes__)


def test_words_out_of_reach_are_dropped_with_no_search(monkeypatch):
    monkeypatch.setattr("lexicon._testing.shrinking.BUDGET", 0)
    with pytest.raises(AssertionError, match="words: A ZIGZAGGING\n"):
        check_same_plays(broken.LosesOneWord, words=own_words())


def test_a_fault_that_needs_earlier_calls_keeps_its_plays():
    with pytest.raises(AssertionError, match=r"on the same lexicon\nmissing: \d"):
        check_same_plays(broken.KeepsItsIterators, words=["at", "ate", "cat", "cats", "tax"])
