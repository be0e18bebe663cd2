"""A backend on marisa-trie."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any
from unicodedata import category

from lexicon._base import Lexicon, heed_overrides
from lexicon._formats.marisa import Saved, keys_of, trie_of
from lexicon._graph.spelling import spell_all, words_of
from lexicon._kernels import marisa as kernel
from lexicon._pickles import public
from lexicon._text.alphabet import FIRST_MARK, Alphabet, digraphs, sought

if TYPE_CHECKING:
    from marisa_trie import Trie

SURROGATE_COUNT = 0x800
SMALL_ALPHABET = 64
JAMO = range(0x1100, 0x1200)  # the only letters that merge with a neighbour when normalized


@public
class Marisa(Lexicon):
    """Words in a marisa-trie. It has no nodes to hold, so a state is the key so far.

    `words` may be a `marisa_trie.Trie`. It is shared if it is just the trie that we would build,
    and otherwise copied, since queries need its keys in the alphabet's case and order.
    """

    root: str = ""

    def __init__(self, words: Iterable[str] = (), *, alphabet: Alphabet | None = None) -> None:
        from marisa_trie import BinaryTrie, BytesTrie, Trie

        given = words if isinstance(words, Trie | BinaryTrie | BytesTrie) else None
        spelled = spell_all(words if given is None else keys_of(given), alphabet)
        trie = trie_of(words_of(spelled.graph, _keys_for(spelled.alphabet).values()))
        if type(given) is Trie and given.tobytes() == trie.tobytes():
            trie = given
        self._adopt(trie, spelled.alphabet)

    def _adopt(self, trie: "Trie", alphabet: Alphabet) -> None:
        self.alphabet, self._trie = alphabet, trie
        self._keys = _keys_for(alphabet)
        self._tiles = {ord(key): tile for tile, key in self._keys.items()}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        heed_overrides(cls, Marisa, "__contains__", "with_prefix")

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

    __contains__ = kernel.contains
    with_prefix = kernel.with_prefix

    @cached_property
    def _compiled_keys(self) -> kernel.Keys:
        slow_key = partial(_key, self.alphabet, self._keys)
        return kernel.Keys(self._trie, self._keys, _normal_forms(self.alphabet), slow_key)

    def __getstate__(self) -> object:
        vars(self).pop("_compiled_keys", None)  # It is made again on demand.
        return super().__getstate__()


def reopened(saved: Saved) -> Marisa:
    """A saved file's words, in its own trie if that will do."""
    if not _is_plain(saved.alphabet):
        return Marisa(iter(saved.trie), alphabet=saved.alphabet)
    words = Marisa.__new__(Marisa)
    words._adopt(saved.trie, saved.alphabet)
    return words


def _is_plain(alphabet: Alphabet) -> bool:
    """Whether words can be their own keys."""
    return not digraphs(alphabet) and list(alphabet) == sorted(alphabet)


def _keys_for(alphabet: Alphabet) -> dict[str, str]:
    """One character a tile, in order, so C is no prefix of CH. NUL would end a look-up."""
    if _is_plain(alphabet):
        return {tile: tile for tile in alphabet}
    return {
        tile: chr(code if code < FIRST_MARK else code + SURROGATE_COUNT)
        for code, tile in enumerate(alphabet, 1)
    }


def _key(alphabet: Alphabet, keys: dict[str, str], word: str) -> str | None:
    tiles = sought(alphabet, word)
    return "".join(map(keys.__getitem__, tiles)) if all(map(keys.__contains__, tiles)) else None


@lru_cache(maxsize=32)
def _normal_forms(alphabet: Alphabet) -> "array[int]":
    """By code point, the one character that it becomes whatever stands beside it, or 0."""
    written = "".join([*alphabet, *alphabet.folds])
    characters = {*written, *written.lower(), *map(chr, range(ord("!"), ord("~")))}
    forms = array("I", [0]) * (ord(max(characters)) + 1)
    for char in characters:
        form = alphabet.normalize(char)
        if len(form) == 1 and category(char)[0] != "M" and ord(char) not in JAMO:
            forms[ord(char)] = ord(form)
    return forms
