"""Oracle = reference engine on every backend = compiled engine."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings, strategies as st

import lexicon
from lexicon import _tables
from lexicon.testing import check_backend
from solver import Board, Solver
from solver._model.board import board_of_cells
from solver.testing import cases, check_same_plays, move_set
from tests.solver.cases import (
    ALPHABETS,
    BACKENDS,
    Tally,
    lexicon_of,
    listed,
    make_case,
    scattered_board,
    seeds,
    setups,
)

each_alphabet = pytest.mark.parametrize("alphabet", ALPHABETS)
each_backend = pytest.mark.parametrize("backend", BACKENDS)

# The reference engine takes seconds a turn with blanks on a large board; the oracle does not.
small_sides = st.sampled_from([4, 5, 6, 7, 3, 2])

# For each of the three tests below, the seed of a game that holds every kind of play, whatever
# else this version of Hypothesis draws.
RICH_GAMES = {
    "english": (6, 4, 2),
    "spanish": (12, 13, 2),
    "catalan": (15, 4, 2),
    "widest": (29, 4, 4),
}


class FourMembers(lexicon.Lexicon):
    """Another lexicon seen through the interface alone, so every query is the default."""

    def __init__(self, inner):
        self.inner = inner

    @property
    def alphabet(self):
        return self.inner.alphabet

    @property
    def root(self):
        return self.inner.root

    def step(self, state, tile):
        return self.inner.step(state, tile)

    def is_word(self, state):
        return self.inner.is_word(state)


@pytest.fixture
def no_tables(monkeypatch):
    def refuse(*args, **kwargs):
        raise AssertionError("tables were built")

    # Every table passes through these two, however the caller imported its builder.
    monkeypatch.setattr(_tables, "word_graph", refuse)
    monkeypatch.setattr(_tables, "derived", refuse)
    case = make_case()
    with pytest.raises(AssertionError, match="tables were built"):
        Solver(lexicon_of(case), case.rules).plays(Board(case.rules), case.letters[:2])


@each_alphabet
def test_reference_engine_equals_the_oracle_on_each_backend(alphabet, no_tables):
    tally = Tally()

    @settings(max_examples=5)
    @given(setups(alphabet, sides=small_sides), seeds)
    @example(make_case(alphabet, rows=5, cols=6, rack_size=4), RICH_GAMES[alphabet][0])
    def check(case, seed):
        random = Random(seed)
        solvers = [Solver(lexicon_of(case, b), case.rules, engine="reference") for b in BACKENDS]
        turns = list(case.random_game(random, 5))
        board, rack = scattered_board(case, random), case.random_rack(random)[-4:]
        turns.append((board, rack, case.oracle(board, rack)))
        for board, rack, expected in turns:
            tally.add(board, expected)
            for solver in solvers:
                assert sorted(listed(solver.plays(board, rack))) == expected

    check()
    tally.assert_rich(alphabet)


def promised_order(play):
    first, last = play.placements[0], play.placements[-1]
    index = play.board.rules.alphabet.index
    codes = [index(tile.tile) + 64 * tile.is_blank for tile in play.placements]
    return -play.score, last.row > first.row, first.row, first.col, codes


def same_plays(compiled, reference, board, rack):
    """The plays, once both engines agree on them, their scores, their order and the best."""
    expected = list(reference.plays(board, rack))
    plays = compiled.plays(board, rack)
    assert len(plays) == len(expected)
    assert listed(plays) == listed(expected)
    assert expected == sorted(expected, key=promised_order)
    best = compiled.best_play(board, rack)
    assert listed([] if best is None else [best]) == listed(expected[:1])
    return expected


def both_engines(case):
    words = lexicon_of(case)
    return Solver(words, case.rules), Solver(words, case.rules, engine="reference")


@each_alphabet
def test_compiled_engine_equals_the_reference_over_whole_games(alphabet):
    tally = Tally()

    @settings(max_examples=5)
    @given(setups(alphabet, sides=small_sides), seeds)
    @example(make_case(alphabet, rows=5, cols=6, rack_size=4), RICH_GAMES[alphabet][1])
    def check(case, seed):
        random, engines = Random(seed), both_engines(case)
        board, bag, passes = Board(case.rules), 25, 0
        while bag > 0 and passes < 3:
            plays = same_plays(*engines, board, case.random_rack(random))
            tally.add(board, listed(plays))
            passes = 0 if plays else passes + 1
            if plays:
                play = random.choice(plays[:20])
                assert board.score(play) == play.score
                board, bag = board.after(play), bag - len(play.placements)

    check()
    tally.assert_rich(alphabet)


@each_alphabet
def test_compiled_engine_equals_the_oracle_on_large_and_scattered_boards(alphabet):
    tally = Tally()

    @settings(max_examples=5)
    @given(setups(alphabet), seeds)
    @example(make_case(alphabet, rows=25, cols=25, rack_size=10), RICH_GAMES[alphabet][2])
    def check(case, seed):
        random, solver = Random(seed), Solver(lexicon_of(case), case.rules)
        turns = list(case.random_game(random, 5))
        for density in (0.03, 0.5):
            board, rack = scattered_board(case, random, density), case.random_rack(random)
            turns.append((board, rack, case.oracle(board, rack)))
        for board, rack, expected in turns:
            tally.add(board, expected)
            plays = list(solver.plays(board, rack))
            assert sorted(listed(plays)) == expected
            assert plays == sorted(plays, key=promised_order)
            assert solver.best_play(board, rack) == next(iter(plays), None)

    check()
    tally.assert_rich(alphabet)


@each_alphabet
def test_a_word_as_long_as_the_widest_board(alphabet):
    case = make_case(alphabet, rows=25, cols=25, rack_size=10)
    tile = case.rules.alphabet.tiles[-1]
    rules = replace(case.rules, layout=("." * 25,) * 24 + ("Q" * 25,))
    case = replace(case, rules=rules, words=(tile * 24, tile * 25, tile * 26))
    code = len(rules.alphabet)
    board = board_of_cells(rules, bytes(24 * 25 + 5) + bytes([code] * 15) + bytes(5))
    rack = (tile,) * 9 + ("?",)
    plays = same_plays(*both_engines(case), board, rack)
    assert sorted(listed(plays)) == case.oracle(board, rack)
    assert len(plays) == 2 * 10 + 10


@pytest.mark.parametrize("tile_value", [1, 1000])
def test_the_highest_scores_do_not_overflow(tile_value):
    case = make_case(rows=2, cols=10, rack_size=10)
    values = {**case.rules.values, "A": tile_value}
    rules = replace(case.rules, layout=("Q" * 10,) * 2, values=values, bingo=50)
    case = replace(case, rules=rules, words=("A" * 10,))
    (play,) = same_plays(*both_engines(case), Board(rules), "A" * 10)
    assert play.score == 10 * tile_value * 4**10 + 50


@each_backend
@settings(max_examples=10)
@given(case=cases(), seed=seeds)
def test_overrides_equal_the_defaults(backend, case, seed):
    check_backend(backend, words=lexicon_of(case), seed=seed)


@settings(max_examples=40)
@given(cases())
def test_every_backend_and_engine_gives_the_same_moves(case):
    expected = move_set(lexicon.Dawg, case, engine="compiled")
    for backend in BACKENDS:
        assert move_set(backend, case) == expected


@each_backend
def test_a_sound_backend_passes(backend):
    check_same_plays(backend)


def test_a_backend_of_four_members_passes():
    check_same_plays(lambda words, alphabet: FourMembers(lexicon.Dawg(words, alphabet=alphabet)))
