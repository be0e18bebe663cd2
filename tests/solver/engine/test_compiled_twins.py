"""Text, checks, cross-checks and columns: each compiled path gives what the plain one does."""

import gc
import pickle
import weakref
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from random import Random

import pytest
from hypothesis import example, given, settings

import lexicon
from solver import Board, IllegalMoveError, Placement, Play, Rack, Rules, Solver, table
from solver._model.move import main_word, spell, write_word
from solver._model.squares import square_name
from solver._model.table import play_columns
from solver._solver import player_of
from tests.solver.cases import ALPHABETS, lexicon_of, make_case, scattered_board, seeds, setups

each_alphabet = pytest.mark.parametrize("alphabet", ALPHABETS)


def for_each_turn(alphabet, check):
    """`check(case, solver, board, rack, random)` on played and on scattered boards."""

    @settings(max_examples=12)
    @given(setups(alphabet), seeds)
    @example(make_case(alphabet, rows=12, cols=25), 1)
    def run(case, seed):
        random, solver = Random(seed), Solver(lexicon_of(case), case.rules)
        board = Board(case.rules)
        for turn in range(5):
            rack = Rack.parse(case.random_rack(random), case.rules)
            check(case, solver, scattered_board(case, random) if turn == 4 else board, rack, random)
            if plays := solver.plays(board, rack):
                board = board.after(random.choice(plays))

    run()


def some(plays, random, count=25):
    return [plays[at] for at in random.sample(range(len(plays)), min(count, len(plays)))]


def plain_texts(play):
    word = main_word(play)
    square = square_name(word[0].row, word[0].col, down=play.is_down)
    return f"{square} {write_word(word, play.board.rules.alphabet)}", square, spell(word)


def changed(play, case, random):
    """Most of these are illegal, and some are not even in a line."""
    tiles, rules = list(play.placements), case.rules
    at = random.randrange(len(tiles))
    down, right = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
    match random.randrange(6):
        case 0:
            tiles[at] = tiles[at]._replace(tile=random.choice(case.letters))
        case 1:
            tiles = [each._replace(row=each.row + down, col=each.col + right) for each in tiles]
        case 2:
            tiles[at] = tiles[at]._replace(row=tiles[at].row + down, col=tiles[at].col + right)
        case 3:
            del tiles[at]
        case 4:
            row, col = random.randrange(rules.rows), random.randrange(rules.cols)
            tiles.append(Placement(row, col, random.choice(case.letters)))
        case _:
            random.shuffle(tiles)
    return Play(tuple(tiles), 0, play.board)


@each_alphabet
def test_text(alphabet):
    seen = Counter()

    def check(case, solver, board, rack, random):
        for play in some(solver.plays(board, rack), random):
            for each in play, changed(play, case, random):
                if each.placements:
                    assert (str(each), each.square, each.word) == plain_texts(each)
            seen.update(char for char in "[1" if char in str(play))

    for_each_turn(alphabet, check)
    assert seen["1"] and (seen["["] or alphabet in ("english", "widest"))


def test_text_keeps_apart_tiles_that_would_read_as_one():
    rules = Rules.named("scrabble-es")
    tiles = tuple(Placement(7, 7 + at, tile) for at, tile in enumerate(["C", "H", "L", "LL", "R"]))
    play = Play(tiles, 0, Board(rules))
    assert str(play) == plain_texts(play)[0] == "8H [C]H[L][LL]R"


@each_alphabet
def test_checking_a_play(alphabet):
    seen = Counter()

    def verdict(solver, play):
        try:
            scored = solver.check(play.board, play)
        except IllegalMoveError as error:
            return str(error)
        return scored, scored.score

    def check(case, solver, board, rack, random):
        reference = Solver(solver.words, case.rules, engine="reference")
        for play in some(solver.plays(board, rack), random):
            quick = player_of(solver).compiled.checked(board, replace(play, score=-1))
            assert (quick, quick.score) == (play, play.score)
            other = changed(play, case, random)
            assert verdict(solver, other) == verdict(reference, other)
            seen[type(verdict(solver, other))] += 1

    for_each_turn(alphabet, check)
    assert min(seen[str], seen[tuple]) > 50


@pytest.mark.parametrize(
    "tiles",
    [
        [(7, 7, "A", False), (7, 10**30, "T", False)],
        [(7, -1, "A", False), (7, 0, "T", False)],
        [(7, 14, "A", False), (8, 0, "T", False)],
        [(7, 7, "A", False), (7, 8, "?", False)],
        [(7, 7, "A", False)] * 30,
        [(0, 0, "A", False), (0, 1, "T", False)],
    ],
)
def test_odd_plays_are_refused_with_a_reason(tiles):
    solver = Solver(lexicon.build(["at"]))
    board = Board(solver.rules)
    with pytest.raises(IllegalMoveError):
        solver.check(board, Play(tuple(Placement(*each) for each in tiles), 0, board))


@each_alphabet
def test_cross_checks(alphabet):
    sizes = set()

    def check(case, solver, board, rack, random):
        reference = Solver(solver.words, case.rules, engine="reference")
        for down in False, True:
            checks = solver.cross_checks(board, down=down)
            assert list(checks.items()) == list(reference.cross_checks(board, down=down).items())
            sizes.update(map(len, checks.values()))

    for_each_turn(alphabet, check)
    assert sizes >= {0, 1, 2}


@each_alphabet
def test_columns(alphabet):
    rows = Counter()

    def check(case, solver, board, rack, random):
        plays = solver.plays(board, rack)
        chosen = sorted(random.sample(range(len(plays)), min(len(plays), 40)))
        plain = play_columns([plays[at] for at in chosen], rack)
        columns = table(plays)
        assert list(columns) == list(plain)
        for name, column in columns.items():
            assert len(column) == len(plays)
            assert [column[at] for at in chosen] == plain[name]()
        rows.update(columns["is_down"])

    for_each_turn(alphabet, check)
    assert min(rows[False], rows[True]) > 100


def test_plays_made_in_the_kernel_are_like_any_other():
    solver = Solver(lexicon.build(["at"]))
    play = solver.plays(Board(solver.rules), "AT")[0]
    made = Play(play.placements, play.score, play.board)
    assert (play, hash(play), pickle.dumps(play)) == (made, hash(made), pickle.dumps(made))
    with pytest.raises(FrozenInstanceError):
        play.score = 100


def test_a_board_that_holds_its_own_plays_is_collected():
    class Remembering(Board):
        pass

    solver = Solver(lexicon.build(["at"]))
    board = Remembering(solver.rules)
    vars(board)["plays"] = list(solver.plays(board, "AT"))
    watched = weakref.ref(board)
    del board
    gc.collect()
    assert watched() is None
