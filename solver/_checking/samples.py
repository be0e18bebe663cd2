"""Random rules, word lists and positions that are small but rich in plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from lexicon import Alphabet
from solver._checking.oracle import Found, all_plays
from solver._model.board import Board
from solver._model.move import Placement, Play
from solver._model.rules import Rules

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
GREEK = "".join(chr(code) for code in range(0x391, 0x3AA) if code != 0x3A2)
CYRILLIC = "".join(chr(code) for code in range(0x410, 0x41D))

# Each alphabet, with the letters that are likeliest to show a fault: a digraph and its halves,
# and the letters at the ends of a 32-bit and a 64-bit mask.
ALPHABETS = {
    "english": (Alphabet.named("english"), ("A", "Z")),
    "spanish": (Alphabet.named("spanish"), ("C", "H", "CH", "L", "LL")),
    "catalan": (Alphabet.named("catalan"), ("L", "L·L", "N", "NY", "QU")),
    "widest": (Alphabet(tuple(LATIN + GREEK + CYRILLIC)), ("A", *GREEK[5:7], CYRILLIC[-1])),
}


@dataclass(frozen=True)
class Setup:
    """Rules and words to play by. Most words use only `letters`, so that they cross often."""

    rules: Rules
    words: tuple[str, ...]
    letters: tuple[str, ...]

    def oracle(self, board: Board, rack: Sequence[str]) -> list[Found]:
        spelled = {tuple(self.rules.alphabet.split(word)) for word in self.words}
        return all_plays(spelled, self.rules, list(board.placements), rack)

    def random_rack(self, random: Random) -> tuple[str, ...]:
        """A rack with up to three blanks. Some are short, and some are dealt from a long word."""
        size = self.rules.rack_size
        if random.random() < 0.2:
            size = random.randint(1, size)
        tiles = random.choices(self.letters, k=size)
        if random.random() < 0.5:
            word = max(random.choices(self.words, k=4), key=len)
            tiles = [*self.rules.alphabet.split(word), *tiles][:size]
        blanks = min(size, self.rules.counts["?"], random.choice((0, 0, 0, 1, 1, 2, 3)))
        random.shuffle(tiles)
        return (*tiles[blanks:], *"?" * blanks)

    def random_game(
        self, random: Random, turns: int
    ) -> Iterator[tuple[Board, tuple[str, ...], list[Found]]]:
        """The board, rack and oracle's plays at each turn of a game of random plays."""
        board = Board(self.rules)
        for _ in range(turns):
            rack = self.random_rack(random)
            plays = self.oracle(board, rack)
            yield board, rack, plays
            if plays:
                tiles, score = random.choice(plays)
                board = board.after(Play(tuple(Placement(*tile) for tile in tiles), score, board))


def random_setup(random: Random, alphabet: str, *, rows: int, cols: int, rack_size: int) -> Setup:
    tiles, awkward = ALPHABETS[alphabet]
    everything = tuple(tiles)
    letters = tuple(dict.fromkeys([*awkward, *random.sample(everything, 2)]))
    # One-letter words and words too long for the board are there to be passed over.
    lengths = [1, *[2] * 12, *[3] * 14, *[4] * 8, 5, 5, 6, 7, 8, rack_size, rack_size + 1, 26]
    words = ["".join(random.choices(letters, k=length)) for length in lengths]
    words += [word + random.choice(letters) for word in random.sample(words, 6)]
    words += [random.choice(letters) + word for word in random.sample(words, 6)]
    words += ["".join(random.choices(everything, k=random.randint(2, 3))) for _ in range(6)]
    rules = random_rules(random, tiles, letters, rows=rows, cols=cols, rack_size=rack_size)
    return Setup(rules, tuple(sorted(set(words))), letters)


def random_rules(
    random: Random, tiles: Alphabet, letters: Sequence[str], *, rows: int, cols: int, rack_size: int
) -> Rules:
    """Random premiums, blocked squares and values, with plenty of each of `letters`."""
    kinds = "." * 14 + "dtqDTQ" + "#" * random.choice((0, 1, 3))
    layout = [random.choices(kinds, k=cols) for _ in range(rows)]
    row, col = random.randrange(rows), random.randrange(cols)
    layout[row][col] = random.choice(".dDQ")
    return replace(
        Rules.named("scrabble"),
        name="random",
        layout=tuple("".join(line) for line in layout),
        start=(row, col),
        alphabet=tiles,
        counts={"?": 9} | {tile: 100 if tile in letters else 10 for tile in tiles},
        values={"?": 0} | {tile: random.choice((0, 1, 1, 2, 3, 10, 1000)) for tile in tiles},
        rack_size=rack_size,
        bingo=random.choice((0, 35, 50, 10_000)),
    )
