"""The default backend: a minimal DAWG, built and searched by compiled kernels."""

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Self
from unicodedata import combining

from lexicon._alphabet import Alphabet
from lexicon._base import Lexicon
from lexicon._kernels import ranks
from lexicon._kernels.graph import Graph
from lexicon._kernels.lookup import Lookup
from lexicon._kernels.packing import pack, unpack
from lexicon._kernels.walks import MAX_PATTERN, EditWalk, PatternWalk, RackWalk, Spelling
from lexicon._patterns import RackQuery, checked, counted, read_pattern
from lexicon._spelling import spell_all

# Below this code point, only the combining accents merge with a neighbour when normalized.
SHORTCUT_LIMIT = 0x590
# Attributes that follow from the graph, so that a pickle leaves them out.
REBUILT = frozenset({"alphabet", "root", "_codes", "_spelling", "_counts"})


class Dawg(Lookup, Lexicon):
    """Words as the smallest automaton that accepts them. States are integers."""

    def __init__(self, words: Iterable[str] = (), *, alphabet: Alphabet | None = None) -> None:
        self._adopt(*spell_all(words, alphabet))

    @classmethod
    def _from_graph(cls, graph: Graph, alphabet: Alphabet) -> Self:
        dawg = cls.__new__(cls)
        dawg._adopt(graph, alphabet)
        return dawg

    def _adopt(self, graph: Graph, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.root = graph.root
        self._codes = alphabet._codes
        self._spelling = Spelling(alphabet.tiles)
        self._attach(graph, self._spelling, _shortcuts(alphabet), alphabet._encode)

    @property
    def state_count(self) -> int:
        return self._graph.state_count

    @property
    def transition_count(self) -> int:
        return self._graph.edge_count

    def step(self, state: int, tile: str) -> int | None:
        return self._graph.step(state, self._codes.get(tile, 0))

    def is_word(self, state: int) -> bool:
        return self._graph.is_word(state)

    def children(self, state: int) -> Iterator[tuple[str, int]]:
        tiles = self.alphabet.tiles
        return ((tiles[code - 1], after) for code, after in self._graph.children(state))

    def __len__(self) -> int:
        return self._graph.word_count()

    def matching(self, pattern: str) -> Iterator[str]:
        tokens = read_pattern(pattern, self.alphabet)
        if len(tokens) > MAX_PATTERN:
            return super().matching(pattern)
        codes = [None if token is None else self._coded(token) for token in tokens]
        return PatternWalk(self._graph, self._spelling, codes)

    def similar(self, word: str, *, distance: int = 1) -> Iterator[str]:
        target = self.alphabet._encode(checked(word))
        return EditWalk(self._graph, self._spelling, target, counted(distance, "distance"))

    def _from_rack(self, query: RackQuery) -> Iterator[str]:
        tiles, blanks, through, lengths = query
        others = None if through is None else self._coded(through)
        return RackWalk(self._graph, self._spelling, self._coded(tiles), blanks, others, lengths)

    def _prefixes_of(self, tiles: list[str]) -> Iterator[str]:
        return ("".join(tiles[:n]) for n in ranks.word_lengths(self._graph, self._coded(tiles)))

    def _fillers(self, before: list[str], after: list[str]) -> tuple[str, ...]:
        codes = ranks.fillers(self._graph, self._coded(before), self._coded(after))
        return tuple(self.alphabet.tiles[code - 1] for code in codes)

    def _rank(self, tiles: list[str]) -> int | None:
        return ranks.rank(self._graph, self._coded(tiles))

    def _select(self, before: int) -> str:
        tiles = self.alphabet.tiles
        return "".join([tiles[code - 1] for code in ranks.select(self._graph, before)])

    def _coded(self, tiles: Iterable[str]) -> list[int]:
        return [self._codes.get(tile, 0) for tile in tiles]

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {name: value for name, value in vars(self).items() if name not in REBUILT}
        return _unpickle, (type(self), pack(self._graph), self.alphabet), kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)


def _unpickle(backend: type[Dawg], stream: bytes, alphabet: Alphabet) -> Dawg:
    return backend._from_graph(unpack(stream, len(alphabet)), alphabet)


@lru_cache(maxsize=32)
def _shortcuts(alphabet: Alphabet) -> "array[int]":
    """By code point, the code of each character that is one tile whatever stands beside it."""
    in_digraphs = {tile[0] for tile in alphabet._digraphs}
    codes = array("I", [0]) * SHORTCUT_LIMIT
    for written in (*alphabet, *alphabet.folds):
        for char in {written, written.lower()}:
            if len(char) == 1 and ord(char) < SHORTCUT_LIMIT and not combining(char):
                tile = alphabet.normalize(char)
                if len(tile) == 1 and tile not in in_digraphs:
                    codes[ord(char)] = alphabet._codes.get(tile, 0)
    return codes


def as_dawg(words: Lexicon) -> Dawg:
    """The same words as a `Dawg`. A subclass may walk differently, so it is read afresh."""
    return words if type(words) is Dawg else Dawg(words, alphabet=words.alphabet)
