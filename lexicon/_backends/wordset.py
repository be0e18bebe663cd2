"""The simplest backend, and the one to read before writing your own."""

from collections.abc import Iterable

from lexicon._base import Lexicon
from lexicon._graph.spelling import spell_all
from lexicon._pickles import public
from lexicon._text.alphabet import Alphabet


@public
class WordSet(Lexicon):
    """Words in a set, beside a set of their prefixes. A state is the tiles so far."""

    root: tuple[str, ...] = ()

    def __init__(self, words: Iterable[str] = (), *, alphabet: Alphabet | None = None) -> None:
        spelled = spell_all(words, alphabet)  # checks the words, and infers an alphabet
        self.alphabet = spelled.alphabet
        self._words = frozenset(map(self.alphabet.split, spelled))
        self._prefixes = frozenset(w[:n] for w in self._words for n in range(1, len(w) + 1))

    def step(self, state: tuple[str, ...], tile: str) -> tuple[str, ...] | None:
        after = (*state, tile)
        return after if after in self._prefixes else None

    def is_word(self, state: tuple[str, ...]) -> bool:
        return state in self._words

    def __len__(self) -> int:
        return len(self._words)
