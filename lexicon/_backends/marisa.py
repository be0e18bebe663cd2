"""A backend on marisa-trie."""

from collections.abc import Iterable, Iterator

from lexicon._base import Lexicon
from lexicon._graph.spelling import spell_all, words_of
from lexicon._pickles import public
from lexicon._text.alphabet import FIRST_MARK, Alphabet
from lexicon._text.patterns import checked

SURROGATE_COUNT = 0x800
SMALL_ALPHABET = 64


@public
class Marisa(Lexicon):
    """Words in a marisa-trie. It has no nodes to hold, so a state is the key so far.

    A key has one character a tile, so C is no prefix of CH. None is NUL, which ends a look-up.
    """

    root: str = ""

    def __init__(self, words: Iterable[str] = (), *, alphabet: Alphabet | None = None) -> None:
        import marisa_trie

        spelled = spell_all(words, alphabet)
        self.alphabet = spelled.alphabet
        self._keys = {
            tile: chr(code if code < FIRST_MARK else code + SURROGATE_COUNT)
            for code, tile in enumerate(self.alphabet, 1)
        }
        self._tiles = {ord(key): tile for tile, key in self._keys.items()}
        keys = words_of(spelled.graph, self._keys.values())
        self._trie = marisa_trie.Trie(keys, order=marisa_trie.LABEL_ORDER)

    def step(self, state: str, tile: str) -> str | None:
        key = self._keys.get(tile)
        return state + key if key and next(self._trie.iterkeys(state + key), None) else None

    def is_word(self, state: str) -> bool:
        return state in self._trie

    def children(self, state: str) -> Iterator[tuple[str, str]]:
        # Deep in the trie, or with many tiles, reading the keys beats probing for each tile.
        if len(state) < 3 and len(self._keys) <= SMALL_ALPHABET:
            return ((t, state + key) for t, key in self._keys.items() if self.step(state, t))
        following = dict.fromkeys(key[: len(state) + 1] for key in self._trie.iterkeys(state))
        return ((self._tiles[ord(after[-1])], after) for after in following if after != state)

    def __len__(self) -> int:
        return len(self._trie)

    def with_prefix(self, prefix: str) -> Iterator[str]:
        state = self.walk(checked(prefix))
        keys = self._trie.iterkeys(state) if isinstance(state, str) else ()
        return (key.translate(self._tiles) for key in keys)
