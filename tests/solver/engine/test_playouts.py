"""A game played inside the kernel is the game that `Game` plays."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from solver import Exchange, Game, Leaves, Play, Rules, Solver, play_match, strategies
from solver._kernels import player
from solver._solver import player_of
from tests.solver.cases import ALPHABETS, lexicon_of, seeds, setups
from tests.solver.equity_cases import LEAVE_KINDS, endings, random_leaves, with_bag

PAIRINGS = list(product(["equity", "greedy"], repeat=2))


def assert_same_game(solver, names, seed, seen):
    game, bingos = Game(solver, seed=seed), [0, 0]
    while not game.is_over:
        seat = game.turn
        move = game.play(strategies.named(names[seat], solver)(game.position))
        bingos[seat] += isinstance(move, Play) and move.is_bingo
        seen[f"{names[seat]} {type(move).__name__}"] += 1
        seen["blank exchanged"] += isinstance(move, Exchange) and "?" in move.tiles
    seen["bingo"] += sum(bingos)
    seen["blank played"] += any(each.is_blank for each in game.board.placements)
    seen["blocked" if all(game.racks) else "went out"] += 1
    tables = [player_of(solver).leaves.table if name == "equity" else None for name in names]
    compiled = player.play_game(player_of(solver).compiled.indexed, *tables, seed)
    assert compiled == list(zip(game.scores, bingos, strict=True))


def words_for(rules):
    """Made-up words with the letters of the bag, enough for whole games."""
    random = Random(1)
    bag = [tile for tile in rules.alphabet for _ in range(rules.counts[tile])]
    lengths = [2] * 150 + [3] * 1000 + [4, 5, 7] * 1000
    words = ["".join(random.choices(bag, k=length)) for length in lengths]
    return lexicon.Dawg(words, alphabet=rules.alphabet)


@pytest.mark.parametrize("name", Rules.names())
def test_playouts_under_built_in_rules(name):
    rules, seen = Rules.named(name), Counter()
    solver = Solver(words_for(rules), rules)
    for names, seed in zip(PAIRINGS, [0, 1, 2**63, 2**64 - 1], strict=True):
        assert_same_game(solver, names, seed, seen)
    assert min(seen["equity Play"], seen["greedy Play"], seen["blank played"]) > 0


def test_playouts_on_enable(enable):
    solver, seen = Solver(enable), Counter()
    for seed, names in enumerate(PAIRINGS * 10):
        assert_same_game(solver, names, seed, seen)
    assert min(seen["bingo"], seen["went out"], seen["equity Exchange"]) > 0


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_playouts_under_any_rules(alphabet):
    seen = Counter()

    @settings(max_examples=80)
    @given(
        setups(alphabet), endings, st.sampled_from(LEAVE_KINDS), st.sampled_from(PAIRINGS), seeds
    )
    def check(case, ending, kind, names, seed):
        random = Random(seed)
        tiles = 2 * case.rules.rack_size + random.choice((0, 1, 5, 12, 30))
        case = with_bag(case, random, tiles=tiles, ending=ending)
        leaves = random_leaves(case.rules, case.letters, kind, random)
        assert_same_game(Solver(lexicon_of(case), case.rules, leaves=leaves), names, seed, seen)

    check()
    wanted = list(map(" ".join, product(["equity", "greedy"], ["Play", "Exchange", "Pass"])))
    wanted += ["bingo", "blank played", "blank exchanged", "blocked", "went out"]
    assert [kind for kind in wanted if not seen[kind]] == [], seen


@pytest.mark.parametrize("names", PAIRINGS)
def test_a_match_is_the_same_compiled_recorded_or_threaded(names, tmp_path, monkeypatch):
    solver = Solver(words_for(Rules.named("scrabble")))
    playouts, play_game = [], player.play_game
    monkeypatch.setattr(player, "play_game", lambda *args: playouts.append(1) or play_game(*args))
    recorded = play_match(solver, None, names, games=5, seed=3, gcg_dir=tmp_path)
    assert (len(list(tmp_path.iterdir())), len(playouts)) == (5, 0)
    assert play_match(solver, None, names, games=5, seed=3) == recorded
    assert len(playouts) == 5
    with ThreadPoolExecutor(3) as pool:
        assert play_match(solver, None, names, games=5, seed=3, executor=pool) == recorded


def test_a_player_with_its_own_leaves_stays_in_the_kernel(monkeypatch):
    solver = Solver(words_for(Rules.named("scrabble")))
    own = Solver(solver.words, leaves=Leaves({"Q": 40, "EE": 9}, solver.rules))
    playouts, play_game = [], player.play_game
    monkeypatch.setattr(player, "play_game", lambda *args: playouts.append(1) or play_game(*args))
    plain, quick = (
        play_match(solver, None, {"mine": mine, "base": "equity"}, games=4, seed=3)
        for mine in (own.best_move, strategies.equity(own))
    )
    assert (quick, len(playouts)) == (plain, 4)
