"""Pruning never changes an answer, and both engines rank alike."""

import json
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings, strategies as st

import lexicon
from lexicon import _tables
from solver import Board, Ending, Exchange, Leaves, Pass, Play, Position, Rules, Solver, cgp
from solver._kernels import anagrams, player
from solver._solver import player_of
from tests.solver.cases import ALPHABETS, lexicon_of, make_case, scattered_board, seeds, setups
from tests.solver.equity_cases import LEAVE_KINDS, endings, random_leaves, with_bag

SCRABBLE = Rules.named("scrabble")


@pytest.fixture(scope="module")
def positions(data):
    lines = (data / "positions.jsonl").read_text("utf-8").splitlines()
    return [cgp.loads(json.loads(line)["cgp"]) for line in lines]


def scored(move):
    return move and (move, move.score, str(move))


def assert_best_is_first(solver, position):
    """The two best choices, once they are seen to head the full lists."""
    plays = solver.plays(position.board, position.rack)
    play, move = solver.best_play(position.board, position.rack), solver.best_move(position)
    assert scored(play) == scored(plays[0] if plays else None), cgp.dumps(position)
    assert scored(move) == scored(solver.rank(position, limit=1)[0].move), cgp.dumps(position)
    return play, move


def index_probe(words, rules):
    """Tells whether a search goes through the index: with an empty one, it finds no play."""
    engine = player_of(Solver(words, rules)).compiled
    engine.kernel.attach_index(anagrams.build(_tables.flat(engine._graph), 1))
    return lambda position: not player.best_play(engine.kernel, position.board, position.rack)


def random_positions(case, solver, random, turns):
    """The turns of a game of random plays, then a board of scattered tiles."""
    board = Board(case.rules)
    for turn in range(turns + 1):
        if turn == turns:
            board = scattered_board(case, random)
        rack = [random.choice(case.letters) if t == "?" else t for t in case.random_rack(random)]
        blanks = min(len(rack), random.choice((0, 0, 0, 1, 1, 2, 3, 4)))
        position = Position(board, rack[blanks:] + ["?"] * blanks)
        yield position
        if plays := solver.plays(board, position.rack):
            board = board.after(random.choice(plays))


def test_best_is_first_on_every_reference_position(enable, positions):
    solver = Solver(enable)
    moves = [assert_best_is_first(solver, position)[1] for position in positions]
    assert len(moves) == 1500
    assert any(isinstance(move, Exchange) for move in moves)
    assert all(map(index_probe(enable, SCRABBLE), positions))


@pytest.mark.parametrize("kind", LEAVE_KINDS)
def test_best_is_first_on_real_boards_with_any_leaves(enable, positions, kind):
    leaves = random_leaves(SCRABBLE, SCRABBLE.alphabet, kind, Random(1))
    solver = Solver(enable, leaves=leaves)
    for position in positions[LEAVE_KINDS.index(kind) :: 15]:
        assert_best_is_first(solver, position)


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_best_is_first_under_any_rules(alphabet):
    seen = Counter()

    @settings(max_examples=120)
    @given(setups(alphabet), endings, st.sampled_from(LEAVE_KINDS), seeds)
    @example(make_case(alphabet, rack_size=10), Ending(), "additive", 1)
    def check(case, ending, kind, seed):
        random = Random(seed)
        case = with_bag(case, random, tiles=random.choice((5, 20, 30, 300)), ending=ending)
        words, rules = lexicon_of(case), case.rules
        solver = Solver(words, rules, leaves=random_leaves(rules, case.letters, kind, random))
        is_indexed = index_probe(words, rules)
        for position in random_positions(case, solver, random, 6):
            play, move = assert_best_is_first(solver, position)
            seen[type(move).__name__] += 1
            if play is None:
                continue
            path = "index" if is_indexed(position) else "list"
            first, second = solver.rank(position, limit=2)
            seen[f"{path}, {position.rack.count('?')} blanks"] += 1
            seen[f"{path}, {'some' if position.bag_size else 'empty'} bag"] += 1
            seen[f"{path}, tie"] += first.equity == second.equity
            seen[f"{path}, blank played"] += any(each.is_blank for each in play.placements)
            seen["rack of 10"] += len(position.rack) == 10
            seen["digraph"] += any(len(each.tile) > 1 for each in play.placements)
            seen["past 32"] += any(rules.alphabet.index(p.tile) >= 32 for p in play.placements)

    check()
    wanted = [f"index, {count} blanks" for count in range(4)]
    wanted += ["index, some bag", "index, empty bag", "index, tie", "index, blank played"]
    wanted += ["list, 4 blanks", "rack of 10", "Play", "Exchange", "Pass"]
    wanted += {"english": [], "widest": ["past 32"]}.get(alphabet, ["digraph"])
    assert [kind for kind in wanted if not seen[kind]] == [], seen


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_both_engines_rank_alike(alphabet):
    seen = Counter()

    @settings(max_examples=30)
    @given(setups(alphabet, sides=st.integers(2, 6)), endings, st.sampled_from(LEAVE_KINDS), seeds)
    def check(case, ending, kind, seed):
        random = Random(seed)
        case = with_bag(case, random, tiles=random.choice((5, 20, 300)), ending=ending)
        words, leaves = lexicon_of(case), random_leaves(case.rules, case.letters, kind, random)
        compiled = Solver(words, case.rules, leaves=leaves)
        reference = Solver(words, case.rules, leaves=leaves, engine="reference")
        for position in random_positions(case, compiled, random, 2):
            choices = compiled.rank(position)
            assert choices == reference.rank(position), cgp.dumps(position)
            seen.update((type(each.move), position.bag_size > 0) for each in choices)

    check()
    assert set(seen) == {(Play, True), (Play, False), (Exchange, True), (Pass, True), (Pass, False)}


def test_both_engines_rank_real_positions_alike(enable, positions):
    compiled, reference = Solver(enable), Solver(enable, engine="reference")
    plain = [position for position in positions if "?" not in position.rack]
    opening = next(position for position in plain if position.board.is_empty)
    ending = next(position for position in plain if not position.bag_size)
    for position in (opening, ending, *plain[:4]):
        assert compiled.rank(position) == reference.rank(position)


@pytest.mark.parametrize("size", [7, 10])
def test_the_largest_scores_do_not_overflow(size):
    values = dict.fromkeys(SCRABBLE.alphabet, 1000)
    rules = replace(SCRABBLE, layout=("Q" * 12,), start=(0, 0), values=values, rack_size=size)
    words, leaves = lexicon.build(["A" * n for n in range(2, 11)]), Leaves({}, rules)
    solver, position = Solver(words, rules, leaves=leaves), Position(Board(rules), "A" * size)
    _, move = assert_best_is_first(solver, position)
    assert move.score == size * 1000 * 4**size + 50
    assert solver.rank(position) == Solver(words, rules, leaves=leaves, engine="reference").rank(
        position
    )


@pytest.mark.parametrize("engine", ["compiled", "reference"])
def test_equity_is_score_plus_leave(engine):
    leaves = Leaves({"S": 8.5, "ST": 20}, SCRABBLE)
    solver = Solver(lexicon.build(["CAT", "CATS", "AT"]), leaves=leaves, engine=engine)
    choices = solver.rank(Position(Board(SCRABBLE).after("8G CAT"), "QST"))
    assert [(str(each.leave), each.score, each.equity) for each in choices[:2]] == [
        ("ST", 0, 20),
        ("S", 0, 8.5),
    ]
    assert choices[-1].move == Pass()


@pytest.mark.parametrize("engine", ["compiled", "reference"])
def test_an_unplayable_rack_is_exchanged(enable, engine):
    solver, position = Solver(enable, engine=engine), Position(Board(SCRABBLE), "FFGKMVW")
    assert not solver.plays(position.board, position.rack)
    assert isinstance(solver.best_move(position), Exchange)


def test_threads_share_a_solver_from_its_first_search(enable, positions):
    some = positions[::4]
    expected = list(map(Solver(enable).best_move, some))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Solver(enable).best_move, some)) == expected


@pytest.mark.parametrize("damage", ["bit flipped", "cut short", "empty", "stamped nonsense"])
def test_a_damaged_index_is_rebuilt(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(_tables, "WORTH_CACHING", 0)
    words, board = lexicon.build(["CAT", "ACT", "CATS", "AT"]), Board(SCRABBLE)
    expected = Solver(words).plays(board, "CATS")[0]
    assert not list(tmp_path.glob("anagrams*")), "listing plays needs no index"
    assert Solver(words).best_play(board, "CATS") == expected
    (path,) = tmp_path.glob("anagrams*")
    sound = path.read_bytes()
    nonsense = sound[4:-1] + b"\xff"
    stamp = zlib.crc32(nonsense, zlib.crc32(path.stem.encode())).to_bytes(4, "little")
    damaged = {
        "bit flipped": sound[:-1] + bytes([sound[-1] ^ 1]),
        "cut short": sound[: len(sound) // 2],
        "empty": b"",
        "stamped nonsense": stamp + nonsense,
    }
    path.write_bytes(damaged[damage])
    assert Solver(words).best_play(board, "CATS") == expected
    assert path.read_bytes() == sound
