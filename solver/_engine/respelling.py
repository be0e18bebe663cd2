"""A lexicon in the tiles of some rules, where its own digraphs, case or accents differ."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lexicon import Alphabet, Lexicon, _tables
from solver._model.tiles import digraphs

# A state of the backend, and the characters of its last tile that are yet to be read.
Place = tuple[Any, str]


def walked(words: Lexicon, alphabet: Alphabet) -> Lexicon:
    """The words in this alphabet. Each step is a step of the backend, and nothing is copied."""
    return words if _spell_alike(words.alphabet, alphabet) else _Respelled(words, alphabet)


def copied(words: Lexicon, alphabet: Alphabet) -> Lexicon:
    """The same words as `walked` gives, in a form that tables are quickly made from."""
    if _spell_alike(words.alphabet, alphabet):
        return words
    return _tables.respelled(_tables.listable(words), alphabet)


def _spell_alike(own: Alphabet, other: Alphabet) -> bool:
    are_kept = all(other.normalize(tile) == tile for tile in own)
    return are_kept and set(digraphs(own)) == set(digraphs(other))


class _State(NamedTuple):
    places: frozenset[Place]  # several, since E may stand for the backend's E or its É
    barred: frozenset[str]  # text that cannot come next: after the tile C, an H would make it CH


class _Respelled(Lexicon):
    """It reads the backend a character at a time. A state may lead to no word."""

    def __init__(self, words: Lexicon, alphabet: Alphabet) -> None:
        self._words, self.alphabet = words, alphabet
        # By first character, or by "" for a tile that folds to nothing, as a hyphen may.
        self._tiles: dict[str, list[tuple[str, str]]] = {}
        for tile in words.alphabet:
            text = alphabet.normalize(tile)
            self._tiles.setdefault(text[:1], []).append((tile, text[1:]))
        self.root = _State(frozenset(self._with_silent((words.root, ""))), frozenset())

    def step(self, state: _State, tile: str) -> _State | None:
        places, barred = state
        for char in tile:
            places = frozenset(
                each
                for place in places
                for after in self._read(place, char)
                for each in self._with_silent(after)
            )
            if not places or char in barred:
                return None
            barred = frozenset(text[1:] for text in barred if text[0] == char)
        longer = (each for each in digraphs(self.alphabet) if each.startswith(tile))
        return _State(places, barred | {each[len(tile) :] for each in longer if each != tile})

    def is_word(self, state: _State) -> bool:
        return any(not unread and self._words.is_word(at) for at, unread in state.places)

    def _read(self, place: Place, char: str) -> Iterator[Place]:
        state, unread = place
        if not unread:
            for tile, rest in self._tiles.get(char, ()):
                if (after := self._words.step(state, tile)) is not None:
                    yield after, rest
        elif unread[0] == char:
            yield state, unread[1:]

    def _with_silent(self, place: Place) -> Iterator[Place]:
        yield place
        for after in self._read(place, ""):
            yield from self._with_silent(after)
