"""The default backend: a minimal DAWG, built and searched by compiled kernels."""

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any
from unicodedata import combining

from lexicon._base import Lexicon, heed_overrides
from lexicon._graph.spelling import WordGraph, spell_all
from lexicon._kernels import ranks
from lexicon._kernels.lookup import Lookup
from lexicon._kernels.packing import pack, unpack
from lexicon._kernels.walks import (
    MAX_GRID_ALPHABET,
    MAX_PATTERN,
    EditWalk,
    GridWalk,
    PatternWalk,
    RackWalk,
    Spelling,
)
from lexicon._pickles import public
from lexicon._text.alphabet import (
    Alphabet,
    digraphs,
    encode,
    tile_codes,
)
from lexicon._text.grids import Grid
from lexicon._text.patterns import RackQuery, Token, checked, counted

# Below this code point, only the combining accents merge with a neighbour when normalized.
SHORTCUT_LIMIT = 0x590
# Attributes that follow from the graph, so that a pickle leaves them out.
REBUILT = frozenset({"alphabet", "root", "_codes", "_spelling", "_counts"})


@public
class Dawg(Lookup, Lexicon):
    """Words as the smallest automaton that accepts them. States are integers."""

    def __init__(self, words: Iterable[str] = (), *, alphabet: Alphabet | None = None) -> None:
        self._adopt(spell_all(words, alphabet))

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        heed_overrides(cls, Dawg, "has_prefix")

    def _adopt(self, words: WordGraph) -> None:
        graph, alphabet = words.graph, words.alphabet
        self.alphabet = alphabet
        self.root = graph.root
        self._codes = tile_codes(alphabet)
        self._spelling = Spelling(alphabet.tiles)
        self._attach(
            graph, self._spelling, self._codes, _shortcuts(alphabet), partial(encode, alphabet)
        )

    @property
    def state_count(self) -> int:
        return self._graph.state_count

    @property
    def transition_count(self) -> int:
        return self._graph.edge_count

    def __len__(self) -> int:
        return self._graph.word_count()

    def _matching(self, tokens: list[Token], lengths: range) -> Iterator[str]:
        if len(tokens) > MAX_PATTERN:
            return super()._matching(tokens, lengths)
        codes = [None if token is None else self._coded(token) for token in tokens]
        return PatternWalk(self._graph, self._spelling, codes, lengths)

    def similar(self, word: str, *, distance: int = 1) -> Iterator[str]:
        target = encode(self.alphabet, checked(word))
        return EditWalk(self._graph, self._spelling, target, counted(distance, "distance"))

    def _from_rack(self, query: RackQuery) -> Iterator[str]:
        tiles, blanks, through, required, lengths = query
        held = {self._codes[tile]: count for tile, count in tiles.items()}
        others = None if through is None else self._coded(through)
        wanted = self._coded(required.elements())
        return RackWalk(
            self._graph,
            self._spelling,
            held,
            blanks,
            through=others,
            required=wanted,
            lengths=lengths,
        )

    def _in_grid(self, grid: Grid, shortest: int) -> Iterator[str]:
        if len(self.alphabet) > MAX_GRID_ALPHABET:
            return super()._in_grid(grid, shortest)
        return GridWalk(self._graph, self._spelling, grid.faces, grid.width, self._codes, shortest)

    def _prefixes_of(self, tiles: list[str]) -> Iterator[str]:
        return ("".join(tiles[:n]) for n in ranks.word_lengths(self._graph, self._coded(tiles)))

    def _fillers(self, before: list[str], after: list[str]) -> tuple[str, ...]:
        codes = ranks.fillers(self._graph, self._coded(before), self._coded(after))
        return tuple(self.alphabet.tiles[code - 1] for code in codes)

    def _select(self, before: int) -> str:
        tiles = self.alphabet.tiles
        return "".join([tiles[code - 1] for code in ranks.select(self._graph, before)])

    def _coded(self, tiles: Iterable[str]) -> list[int]:
        return [self._codes.get(tile, 0) for tile in tiles]

    def _word_graph(self) -> WordGraph:
        # A subclass may walk differently, so it is read afresh.
        return (
            WordGraph(self._graph, self.alphabet) if type(self) is Dawg else super()._word_graph()
        )

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {name: value for name, value in vars(self).items() if name not in REBUILT}
        return Dawg._unpickle, (type(self), pack(self._graph), self.alphabet), kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)

    @staticmethod
    def _unpickle(backend: "type[Dawg]", stream: bytes, alphabet: Alphabet) -> "Dawg":
        dawg = backend.__new__(backend)
        dawg._adopt(WordGraph(unpack(stream, len(alphabet)), alphabet))
        return dawg


@lru_cache(maxsize=32)
def _shortcuts(alphabet: Alphabet) -> "array[int]":
    """By code point, the code of each character that is one tile whatever stands beside it."""
    in_digraphs = {tile[0] for tile in digraphs(alphabet)}
    codes = array("I", [0]) * SHORTCUT_LIMIT
    for written in (*alphabet, *alphabet.folds):
        for char in {written, written.lower()}:
            if len(char) == 1 and ord(char) < SHORTCUT_LIMIT and not combining(char):
                tile = alphabet.normalize(char)
                if len(tile) == 1 and tile not in in_digraphs:
                    codes[ord(char)] = tile_codes(alphabet).get(tile, 0)
    return codes
