"""Small random endgames, and a plain minimax over the turns of `Game` to solve them."""

from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import reject, strategies as st

from solver import Ending, Pass, Position, Solver
from solver._checking.samples import ALPHABETS
from solver._model.board import board_of_cells
from solver._model.turns import after, supposing
from tests.solver.cases import lexicon_of, make_case, scattered_board, seeds
from tests.solver.equity_cases import endings

MOST_STATES = 3000  # One case in a hundred has so many that minimax would take minutes.
ONE_IN_BAG = (
    "7S7/2ROBORANT5/7R4I2/7M4N2/7E4D2/7N4U2/2E4T4C2/ROUP2FAHS2T2/2LUVVY1MAWKs2/1JOBE4ZO4/"
    "1AG1I2P2E4/1DIANOIA3TELL/FEs1Y2WIGEON2/I1T4ADO3Q1/G6S1TECHIE AEILNRR/ 397/379 0"
)


def make_endgame(alphabet, ending, seed, *, in_bag):
    """A solver and a position whose tile set is just the board, the racks and the bag."""
    random = Random(seed)
    size = random.randint(1, 3 if in_bag == 1 else 2) if in_bag else random.randint(2, 4)
    rows, cols = random.randint(3, 6), random.randint(3, 6)
    case = make_case(alphabet, rows=rows, cols=cols, rack_size=size, seed=seed)
    if random.random() < 0.3:
        board = scattered_board(case, random)
    else:
        *_, (board, _, _) = case.random_game(random, random.randint(1, 6))

    def deal(count):
        return ["?" if random.random() < 0.1 else random.choice(case.letters) for _ in range(count)]

    mine = deal(size if in_bag else random.randint(1, min(size, 3)))
    unseen = deal(size + in_bag if in_bag else random.randint(1, size))
    counts = Counter(mine + unseen + ["?" if p.is_blank else p.tile for p in board.placements])
    worth = random.choice([(0, 0, 1), (0, 1, 2, 5), (1, 3, 10)])
    rules = replace(
        case.rules,
        counts={tile: counts[tile] for tile in case.rules.counts},
        values={tile: random.choice(worth) for tile in case.rules.values} | {"?": 0},
        exchange_minimum=7,
        ending=ending,
    )
    scoreless = random.randrange(ending.scoreless_turns or 3)
    position = Position(
        board_of_cells(rules, bytes(board)),
        mine,
        random.choice([(0, 0), (random.randrange(20), random.randrange(20))]),
        [unseen[: random.choice((0, 0, 1, size))]],
        scoreless,
        passes=random.randrange(ending.passes or scoreless + 1),
        turns_left=random.choice((1, 2, 2)) if ending.last_turns and not in_bag else None,
    )
    return Solver(lexicon_of(case), rules), position


def endgames(*, in_bag=0):
    kinds = st.just(Ending()) | endings
    alphabets = st.sampled_from(list(ALPHABETS))
    return st.builds(make_endgame, alphabets, kinds, seeds, in_bag=st.just(in_bag))


def minimax(solver, state, known=None):
    """Player 0's final lead. It prunes nothing, and plays out every run of passes."""
    known = {} if known is None else known
    if state.is_over:
        return state.lead
    key = (
        bytes(state.board),
        state.racks,
        state.bag.tiles,
        state.turn,
        state.clock,
        any(state.scores),
    )
    if len(known) > MOST_STATES:
        reject()
    if key not in known:
        moves = [*solver.plays(state.board, state.racks[state.turn]), Pass()]
        leads = [minimax(solver, after(state, move), known) for move in moves]
        known[key] = (min if state.turn else max)(leads) - state.lead
    return state.lead + known[key]


def replayed(solver, position, moves):
    """The spread that a line gains, once it is shown to be legal and to end the game."""
    start = state = supposing(position)
    for move in moves:
        assert not state.is_over
        checked = solver.check(state.board, str(move), rack=state.racks[state.turn])
        assert (checked, checked.score) == (move, move.score)
        state = after(state, move)
    while not state.is_over:
        assert moves[-2:] == (Pass(), Pass())
        state = after(state, Pass())
    return state.lead - start.lead
