"""Rules and words for tests that play whole games. One position is `solver.testing.cases`.

Hypothesis picks and shrinks the shape of a setup. A drawn seed fills it in.
"""

from collections import Counter
from random import Random

from hypothesis import strategies as st

import lexicon
from solver._checking.samples import ALPHABETS, random_setup
from solver._model.board import board_of_cells

BACKENDS = [lexicon.Dawg, lexicon.Marisa, lexicon.WordSet]

seeds = st.integers(0, 2**32)
sides = st.integers(3, 9) | st.integers(1, 25)


def make_case(alphabet="english", *, rows=7, cols=7, rack_size=7, seed=0):
    """A `Setup`: `.rules`, `.words`, `.oracle(board, rack)`, `.random_rack`, `.random_game`."""
    return random_setup(Random(seed), alphabet, rows=rows, cols=cols, rack_size=rack_size)


def setups(alphabet=None, *, sides=sides, rack_sizes=None):
    return st.builds(
        make_case,
        st.just(alphabet) if alphabet else st.sampled_from(list(ALPHABETS)),
        rows=sides,
        cols=sides,
        rack_size=st.sampled_from([7, 2, 3, 4, 5, 6, 8, 9, 10, 1])
        if rack_sizes is None
        else rack_sizes,
        seed=seeds,
    )


def lexicon_of(case, backend=lexicon.Dawg):
    return backend(case.words, alphabet=case.rules.alphabet)


def scattered_board(case, random, density=0.25):
    """Tiles strewn anywhere: islands, non-words and a bare start square, as a typed board has."""
    rules = case.rules
    cells = bytearray(rules.rows * rules.cols)
    for square in range(len(cells)):
        if random.random() < density and not rules.is_blocked(*divmod(square, rules.cols)):
            code = rules.alphabet.index(random.choice(case.letters)) + 1
            cells[square] = code + 64 * (random.random() < 0.1)
    return board_of_cells(rules, bytes(cells))


def listed(plays):
    """Plays in order as (tiles, score), which compares equal to the oracle's plays."""
    return [(play.placements, play.score) for play in plays]


class Tally(Counter):
    """What the generated cases held, so that a test cannot pass on empty move lists."""

    def add(self, board, plays):
        rules = board.rules
        taken = {(tile.row, tile.col) for tile in board.placements}
        for tiles, _ in plays:
            (row, col, *_), (last_row, last_col, *_) = tiles[0], tiles[-1]
            down, across = int(last_row > row), int(last_col > col)
            beside = {(r + s * across, c + s * down) for r, c, *_ in tiles for s in (-1, 1)}
            blanks = sum(is_blank for *_, is_blank in tiles)
            self["plays"] += 1
            self["down"] += down
            self["across"] += across
            self["one tile"] += len(tiles) == 1
            self["blanks"] += blanks > 0
            self["three blanks"] += blanks == 3
            self["cross words"] += len(tiles) > 1 and not taken.isdisjoint(beside)
            self["through tiles"] += last_row - row + last_col - col >= len(tiles)
            self["bingos"] += len(tiles) == rules.rack_size
            self["digraphs"] += any(len(tile[2]) > 1 for tile in tiles)
            self["past 32 letters"] += any(rules.alphabet.index(tile[2]) >= 32 for tile in tiles)

    def assert_rich(self, alphabet):
        wanted = ["plays", "down", "across", "one tile", "blanks", "three blanks", "cross words"]
        wanted += ["through tiles", "bingos"]
        wanted += {"english": [], "widest": ["past 32 letters"]}.get(alphabet, ["digraphs"])
        assert [kind for kind in wanted if not self[kind]] == [], self
