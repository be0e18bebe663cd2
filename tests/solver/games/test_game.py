from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from solver import (
    Board,
    Exchange,
    Game,
    IllegalMoveError,
    Pass,
    Play,
    Position,
    Rack,
    Rules,
    Solver,
    SolverError,
    cgp,
    gcg,
    strategies,
)

# Fewest tiles in the bag for an exchange, passes that end a game, and what going out does.
FACTS = dict.fromkeys(Rules.names(), (7, 6, "double")) | {
    "scrabble-es": (1, 4, "double"),
    "scrabble-de": (7, 4, "transfer"),
    "scrabble-pl": (7, 4, "transfer"),
    "wwf": (1, 3, "transfer"),
    "wordfeud": (7, 3, "transfer"),
    "crossplay": (1, 4, "none"),
}
every_rule_set = pytest.mark.parametrize("name", Rules.names())


@cache
def english(name="scrabble"):
    return Solver(lexicon.english(), Rules.named(name))


def advance(game, until=lambda game: False):
    choose = strategies.greedy(game.solver)
    while not game.is_over and not until(game):
        game.play(choose(game.position))
    return game


def state(game):
    return game.position, game.racks, game.scores, game.bag_size, game.is_over, game.record


def worth(game, rack):
    return sum(game.rules.values[tile] for tile in rack)


@every_rule_set
@settings(max_examples=4)
@given(st.integers(0, 2**64), st.integers(2, 4), st.lists(st.integers(0, 9), max_size=40))
def test_tiles_and_scores_add_up_and_undo_restores(name, seed, seats, whims):
    game = Game(english(name), players=list("ABCD"[:seats]), seed=seed)
    greedy, states, scored = strategies.greedy(game.solver), [], [0] * seats
    whims = iter(whims)
    while not game.is_over:
        assert len(states) < 1000
        states.append(state(game))
        position, mover, whim = game.position, game.turn, next(whims, 9)
        if whim == 0:
            move = Pass()
        elif whim < 4 and position.can_exchange(whim):
            move = Exchange(Rack(position.rack[:whim]))
        else:
            move = greedy(position)
        assert position.bag_size == game.bag_size
        assert Counter(position.unseen) == Counter(
            game._now.bag.tiles + sum(game.racks[:mover] + game.racks[mover + 1 :], ())
        )
        scored[mover] += position.board.score(game.play(move))
        tiles = Counter("?" if each.is_blank else each.tile for each in game.board.placements)
        assert tiles + Counter(sum(game.racks, game._now.bag.tiles)) == Counter(game.rules.counts)
        assert game.is_over or list(game.scores) == scored
    for event in game.record.events[len(states) :]:
        scored[event.player] += event.points
    assert list(game.scores) == scored
    record = gcg.loads(gcg.dumps(game.record))
    assert (list(record.final_scores), list(record.mismatches)) == (scored, [])
    assert state(Game.resume(game.solver, record)) == state(game)
    while states:
        game.undo()
        assert state(game) == states.pop()


@every_rule_set
def test_exchange_limit(name):
    rules, (least, _, _) = Rules.named(name), FACTS[name]

    def with_bag(size):
        counts = dict.fromkeys(rules.counts, 0) | {"A": 14 + size}  # many copies of one tile
        return Game(lexicon.build(["AA"]), replace(rules, counts=counts))

    assert with_bag(least).play("-" + "A" * least).score == 0
    with pytest.raises(IllegalMoveError, match="in the bag"):
        with_bag(least - 1).play("-A")
    if least == 1:
        with pytest.raises(IllegalMoveError, match="needs 3 in the bag"):
            with_bag(2).play("-AAA")


@every_rule_set
def test_passes_end_the_game(name):
    game = advance(Game(english(name), seed=1), lambda game: any(game.scores))
    before = game.scores
    for _ in range(FACTS[name][1]):
        assert not game.winners
        game.play("pass")
    assert game.is_over
    lost = [0 if name == "crossplay" else worth(game, rack) for rack in game.racks]
    assert game.scores == (before[0] - lost[0], before[1] - lost[1])
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("pass")


@every_rule_set
def test_playing_out(name):
    rules = Rules.named(name)
    counts = dict.fromkeys(rules.counts, 0) | {"B": 15}
    words = lexicon.build(["B" * length for length in range(2, 16)])
    game = Game(words, replace(rules, counts=counts))
    row, col = rules.start
    square = f"{row + 1}{chr(ord('A') + col)}"
    first = game.play(f"{square} BB").score
    assert (game.bag_size, game.is_over) == (0, False)
    game.play("pass")
    first += game.play(f"{square} BBBBBBBB").score
    assert game.is_over  # An emptied rack ends the game there.
    left = 7 * rules.values["B"]
    gained, lost = {"double": (2 * left, 0), "transfer": (left, left), "none": (0, 0)}[
        FACTS[name][2]
    ]
    assert game.scores == (first + gained, -lost)
    assert game.winners == ("Player 1",)


def test_crossplay_gives_each_player_one_last_turn():
    game = advance(Game(english("crossplay"), seed=1), lambda game: not game.bag_size)
    for left in (2, 1):
        assert (game.position.turns_left, game.is_over) == (left, False)
        game.play("pass")
    assert game.is_over


@pytest.mark.parametrize(("name", "turns"), [("scrabble", 6), ("scrabble-es", 100), ("wwf", 100)])
def test_exchanges_from_the_start_end_the_game(name, turns):
    game = Game(english(name), seed=1)
    for _ in range(turns):
        game.play(Exchange(game.position.rack))
    assert game.is_over


@pytest.mark.parametrize("move", ["8H QQ", "1A AT", "8H JUKEBOX", "-ZZ", "-" + "A" * 18, "oops", 5])
def test_an_illegal_move_changes_nothing(move):
    game = Game(english(), seed=1)
    before = state(game)
    with pytest.raises(SolverError):
        game.play(move)
    assert state(game) == before


def test_exchanging_a_blank_that_is_not_there():
    games = (Game(english(), seed=seed) for seed in range(9))
    with pytest.raises(IllegalMoveError, match=r"lacks \?"):
        next(game for game in games if "?" not in game.racks[0]).play("-?")


def test_forty_copies_of_one_tile():
    rules = Rules.named("scrabble")
    rules = replace(rules, counts={**rules.counts, "E": 40})
    game = advance(Game(lexicon.english(), rules, seed=1))
    assert sum(each.tile == "E" for each in game.board.placements) > 20
    assert gcg.loads(gcg.dumps(game.record)).board == game.board


def test_a_resumed_game_draws_the_same_tiles():
    game = Game(english("wwf"), seed=5)
    game.play(Exchange(game.position.rack))
    advance(game, lambda game: len(game.moves) == 5)
    resumed = Game.resume(lexicon.english(), gcg.loads(gcg.dumps(game.record)))
    assert state(advance(resumed)) == state(advance(game))


@pytest.mark.parametrize(
    ("pragmas", "cause"), [((), "hold the bag"), ((("tilewright-seed", "2"),), "turn 1")]
)
def test_resume_needs_the_right_seed(pragmas, cause):
    record = advance(Game(english(), seed=1)).record
    with pytest.raises(SolverError, match=cause):
        Game.resume(english(), replace(record, pragmas=pragmas))


@pytest.mark.parametrize("name", strategies.names())
def test_with_no_play_a_strategy_exchanges(name):
    position = Position(Board(english().rules), "FFGKMVW")
    assert isinstance(strategies.named(name, english(), seed=1)(position), Exchange)


def test_gentle_keeps_to_common_words():
    game, gentle = Game(english(), seed=3), strategies.gentle(english())
    common, made = lexicon.english(common=True), []
    for _ in range(12):
        made += game.board.breakdown(move := gentle(game.position)).words
        game.play(move)
    assert len(made) > 10
    assert all(each.word in common for each in made)


def test_random_follows_its_seed():
    position = Game(english(), seed=1).position
    picks = [strategies.random(english(), seed=seed)(position) for seed in (1, 1, 2, 3)]
    assert picks[0] == picks[1]
    assert len(set(picks)) > 1


@pytest.mark.parametrize(
    ("name", "language", "digraphs"),
    [
        ("scrabble-es", "spanish", {"CH", "LL", "RR"}),
        ("scrabble-ca", "catalan", {"NY", "L·L", "QU"}),
    ],
)
def test_digraph_games_survive_round_trips(name, language, digraphs):
    path, rules = Path("/usr/share/dict", language), Rules.named(name)
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    solver, played = Solver(lexicon.load(path, alphabet=rules.alphabet), rules), set()
    for seed in range(6):
        game = advance(Game(solver, seed=seed))
        record = gcg.loads(gcg.dumps(game.record))
        assert tuple(event.move for event in record.turns) == game.moves
        assert (record.board, tuple(record.final_scores)) == (game.board, game.scores)
        assert not record.mismatches
        for move in reversed(game.moves):
            game.undo()
            assert cgp.loads(cgp.dumps(game.position), rules) == replace(game.position, passes=0)
            if isinstance(move, Play):
                assert game.board.parse(str(move)) == move
                played |= {each.tile for each in move.placements if not each.is_blank}
    assert digraphs <= played
