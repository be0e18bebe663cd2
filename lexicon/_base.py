"""The `Lexicon` interface: four members, and every query derived from them."""

import os
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import cached_property
from importlib import import_module
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast, overload
from weakref import finalize

from lexicon._errors import LexiconError, PatternError
from lexicon._formats.suffixes import content_for
from lexicon._formats.wordlist import Skipped
from lexicon._graph.sets import combine
from lexicon._graph.spelling import WordGraph, spell_all
from lexicon._phrases import MAX_TILES, phrases
from lexicon._pickles import public
from lexicon._text.alphabet import Alphabet, cut, sought
from lexicon._text.grids import Grid, read_grid
from lexicon._text.patterns import (
    RackQuery,
    Token,
    checked,
    counted,
    leading,
    read_lengths,
    read_pattern,
    read_phrase,
    read_rack_query,
)
from lexicon.files import write_atomically

Fact = TypeVar("Fact")
Progress = TypeVar("Progress")


def built_in_backends() -> dict[str, Callable[..., "Lexicon"]]:
    """By the name in a saved file."""
    package = import_module("lexicon")  # late, since they import this module
    return {name.lower(): getattr(package, name) for name in ("Dawg", "Marisa", "WordSet")}


@public
class Hooks(NamedTuple):
    """The tiles that make a word when put in front of some tiles, and when put behind."""

    front: tuple[str, ...]
    back: tuple[str, ...]


@public
class Lexicon(Set[str]):
    """An immutable set of words that can be walked tile by tile.

    A backend supplies `alphabet`, `root`, `step` and `is_word`. Queries are lazy, and those for
    single words give each once, in alphabet order.
    """

    if TYPE_CHECKING:  # Declared so, a backend may make either an attribute or a property.

        @cached_property
        def alphabet(self) -> Alphabet:
            """The tiles that words are spelled with."""

        @cached_property
        def root(self) -> Any:
            """The state before any tile. States are opaque and hashable."""

    else:
        alphabet: Alphabet
        root: Any

    name: str | None = None
    """What `named` knows it as, or else the stem of the file that it came from."""

    skipped: tuple[Skipped, ...] = ()
    """What `load` left out of the word list, by reason."""

    @abstractmethod
    def step(self, state: Any, tile: str) -> Hashable | None:
        """The state after one more tile, or None if no word goes on that way."""

    @abstractmethod
    def is_word(self, state: Any) -> bool:
        """Whether the tiles that led to this state are a word."""

    def children(self, state: Any) -> Iterator[tuple[str, Hashable]]:
        """Each tile that can come next, with its state."""
        for tile in self.alphabet:
            if (after := self.step(state, tile)) is not None:
                yield tile, after

    def walk(self, prefix: str) -> Hashable | None:
        """The state after the tiles of a prefix, or None if no word starts with it."""
        return self._follow(self.root, sought(self.alphabet, prefix))

    def __contains__(self, word: object) -> bool:
        state = self.walk(word) if isinstance(word, str) else None
        return state is not None and self.is_word(state)

    def __iter__(self) -> Iterator[str]:
        return self.with_prefix("")

    def __len__(self) -> int:
        return self._count(self.root)

    def has_prefix(self, prefix: str) -> bool:
        """Whether some word starts with these tiles."""
        return self.walk(prefix) is not None if checked(prefix) else len(self) > 0

    def with_prefix(self, prefix: str) -> Iterator[str]:
        """The words that start with these tiles."""
        state = self.walk(checked(prefix))
        if state is None:
            return iter(())
        return self._search(True, lambda on, _: on, bool, state, self.alphabet.normalize(prefix))

    def matching(
        self, pattern: str, *, min_length: int = 1, max_length: int | None = None
    ) -> Iterator[str]:
        """The words that fit: `?` is one tile, `*` any run, `[AEI]` and `[^AEI]` classes."""
        tokens = read_pattern(pattern, self.alphabet)
        return self._matching(tokens, read_lengths(min_length, max_length))

    def _matching(self, tokens: list[Token], lengths: range) -> Iterator[str]:
        stars = {place for place, token in enumerate(tokens) if token is None}
        takes = dict(enumerate(tokens))

        def or_past_star(places: set[int]) -> set[int]:
            return places | {place + 1 for place in places & stars}

        def advance(so_far: tuple[set[int], int], tile: str) -> tuple[set[int], int] | None:
            places, length = so_far
            taken = {place + 1 for place in places if tile in (takes.get(place) or ())}
            places = or_past_star(taken | places & stars)
            return (places, length + 1) if places and length + 1 < lengths.stop else None

        def accepts(so_far: tuple[set[int], int]) -> bool:
            return len(tokens) in so_far[0] and so_far[1] in lengths

        return self._search((or_past_star({0}), 0), advance, accepts, self.root)

    def anagrams(self, tiles: str | Iterable[str]) -> Iterator[str]:
        """The words that use every one of these tiles. `?` is a blank."""
        return self._from_rack(read_rack_query(tiles, self.alphabet))

    def words_from(
        self,
        tiles: str | Iterable[str],
        *,
        through: str | Iterable[str] | None = None,
        min_length: int = 1,
        max_length: int | None = None,
        reuse: bool = False,
        required: str | Iterable[str] = "",
    ) -> Iterator[str]:
        """The words that use some of these tiles, and exactly one of `through` if given.

        With `reuse`, a tile that is no blank may be used again. A word has all that is `required`.
        """
        lengths = read_lengths(min_length, max_length)
        return self._from_rack(
            read_rack_query(
                tiles, self.alphabet, lengths, through=through, required=required, reuse=reuse
            )
        )

    def _from_rack(self, query: RackQuery) -> Iterator[str]:
        through = set(query.through or ())

        def advance(used: tuple[str, ...], tile: str) -> tuple[str, ...] | None:
            used += (tile,)
            if len(used) >= query.lengths.stop:
                return None
            owed = Counter(used) - query.tiles
            return used if owed.total() <= query.blanks + bool(through & owed.keys()) else None

        def accepts(used: tuple[str, ...]) -> bool:
            is_through = query.through is None or not through.isdisjoint(used)
            return len(used) in query.lengths and is_through and query.required <= Counter(used)

        nothing: tuple[str, ...] = ()
        return self._search(nothing, advance, accepts, self.root)

    def in_grid(
        self, rows: str | Iterable[str | Iterable[str]], *, min_length: int = 1
    ) -> Iterator[str]:
        """The words that a path of touching squares spells, using none twice, as in Boggle.

        A row is text such as "TA[QU]E", or a list of its squares. `?` is any tile and `.` a hole.
        """
        return self._in_grid(read_grid(rows, self.alphabet), counted(min_length, "min_length"))

    def _in_grid(self, grid: Grid, shortest: int) -> Iterator[str]:
        def advance(used: tuple[str, ...], tile: str) -> tuple[str, ...] | None:
            return (*used, tile) if grid.traces((*used, tile), is_whole=False) else None

        def accepts(used: tuple[str, ...]) -> bool:
            return len(used) >= shortest and grid.traces(used, is_whole=True)

        nothing: tuple[str, ...] = ()
        return self._search(nothing, advance, accepts, self.root)

    def phrases(
        self,
        tiles: str | Iterable[str],
        *,
        max_words: int | None = None,
        min_length: int = 1,
        stop: Event | None = None,
    ) -> Iterator[tuple[str, ...]]:
        """Each set of words that together use all these tiles, until `stop` is set.

        A word may repeat. Spaces and punctuation are ignored.
        """
        rack = read_phrase(tiles, self.alphabet)
        if len(rack) > MAX_TILES:
            raise PatternError(f"a phrase may have at most {MAX_TILES} tiles")
        most = len(rack) if max_words is None else counted(max_words, "max_words")
        words = self.words_from(rack, min_length=min_length)
        return phrases(words, rack, self.alphabet, most, stop) if rack else iter(())

    def similar(self, word: str, *, distance: int = 1) -> Iterator[str]:
        """The words within `distance` insertions, deletions or changes of a tile, itself too."""
        target, limit = cut(self.alphabet, checked(word)), counted(distance, "distance")

        def advance(above: list[int], tile: str) -> list[int] | None:
            row = [above[0] + 1]
            for i, wanted in enumerate(target):
                row.append(min(row[i] + 1, above[i + 1] + 1, above[i] + (tile != wanted)))
            return row if min(row) <= limit else None

        top = list(range(len(target) + 1))
        return self._search(top, advance, lambda row: row[-1] <= limit, self.root)

    def prefixes_of(self, text: str) -> Iterator[str]:
        """The words that this text starts with, shortest first."""
        return self._prefixes_of(cut(self.alphabet, leading(text)))

    def _prefixes_of(self, tiles: list[str]) -> Iterator[str]:
        state = self.root
        for length, tile in enumerate(tiles, 1):
            if (state := self._follow(state, [tile])) is None:
                return
            if self.is_word(state):
                yield "".join(tiles[:length])

    def hooks(self, word: str) -> Hooks:
        """The single tiles that turn this into a word, in front and behind."""
        tiles = cut(self.alphabet, checked(word))
        return Hooks(self._fillers([], tiles), self._fillers(tiles, []))

    def _fillers(self, before: list[str], after: list[str]) -> tuple[str, ...]:
        state = self._follow(self.root, before)
        return tuple(
            tile
            for tile, onwards in (() if state is None else self.children(state))
            if (end := self._follow(onwards, after)) is not None and self.is_word(end)
        )

    def index(self, word: str) -> int:
        """The number of words before this one."""
        rank = self._rank(cut(self.alphabet, checked(word)))
        if rank is None:
            raise LexiconError(f"{word!r} is not in the lexicon")
        return rank

    def _rank(self, tiles: list[str]) -> int | None:
        state, before = self.root, 0
        for wanted in tiles:
            before += self.is_word(state)
            for tile, after in self.children(state):
                if tile == wanted:
                    state = after
                    break
                before += self._count(after)
            else:
                return None
        return before if self.is_word(state) else None

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"there is no word {index} among {len(self):,}") from None
        return self._select(chosen) if isinstance(chosen, int) else list(map(self._select, chosen))

    def _select(self, before: int) -> str:
        state, word = self.root, ""
        while before or not self.is_word(state):
            before -= self.is_word(state)
            for tile, after in self.children(state):
                if before < self._count(after):
                    state, word = after, word + tile
                    break
                before -= self._count(after)
        return word

    def __and__(self, other: Iterable[Any]) -> "Lexicon":
        return self._combine(other, both=True)

    def __or__(self, other: Iterable[Any]) -> "Lexicon":
        return self._combine(other, ours=True, theirs=True, both=True)

    def __sub__(self, other: Iterable[Any]) -> "Lexicon":
        return self._combine(other, ours=True)

    def __rsub__(self, other: Iterable[Any]) -> "Lexicon":
        return self._combine(other, theirs=True)

    def __xor__(self, other: Iterable[Any]) -> "Lexicon":
        return self._combine(other, ours=True, theirs=True)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    # Set's own comparisons trust `in` to be exact, but ours takes "cat" for CAT.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Set):
            return NotImplemented
        if self is other:
            return True
        return len(self) == len(other) and _has_all(other, self) and _has_all(self, other)

    def __hash__(self) -> int:
        return _once(self, "hash", lambda: hash(frozenset(self)))

    def __le__(self, other: Set[Any]) -> bool:
        return not self - other if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Set[Any]) -> bool:
        return _has_all(self, other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Set[Any]) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Set[Any]) -> bool:
        return self >= other and not self <= other

    def _combine(
        self, other: Iterable[str], *, ours: bool = False, theirs: bool = False, both: bool = False
    ) -> "Lexicon":
        if isinstance(other, Lexicon) and other.alphabet == self.alphabet:
            other = other._word_graph()
        elif not theirs and isinstance(other, Iterable) and not isinstance(other, str | bytes):
            other = filter(self.__contains__, other)  # The rest need not even be words.
        backend = built_in_backends()[self._saved_as]
        return backend(combine(self._word_graph(), other, (ours, theirs, both)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that `lexicon.load` opens, of the kind that its name says.

        That is text for .txt, .csv, .tsv or .json, a KWG for .kwg, a marisa-trie for .marisa, and
        otherwise our own format. A further .gz packs it.
        """
        write_atomically(path, content_for(path, self._word_graph(), self._saved_as))

    def _word_graph(self) -> WordGraph:
        return spell_all(self, self.alphabet)

    @property
    def _saved_as(self) -> str:
        """A backend of the user's own may not be built from words alone, so a `Dawg` stands in."""
        backends = built_in_backends().items()
        return next((name for name, kind in backends if type(self) is kind), "dawg")

    def __repr__(self) -> str:
        must_walk = type(self).__len__ is Lexicon.__len__
        return f"<{type(self).__name__}{'' if must_walk else f' of {len(self):,} words'}>"

    def _follow(self, state: Any, tiles: Iterable[str]) -> Hashable | None:
        after: Hashable | None = state
        for tile in tiles:
            if tile not in self.alphabet or (after := self.step(after, tile)) is None:
                return None
        return after

    def _search(
        self,
        progress: Progress,
        advance: Callable[[Progress, str], Progress | None],
        accepts: Callable[[Progress], bool],
        state: Any,
        prefix: str = "",
    ) -> Iterator[str]:
        """The words beyond a state, where `advance` gives up on a prefix by returning None."""
        stack = [(prefix, state, progress)]
        while stack:
            prefix, state, progress = stack.pop()
            if self.is_word(state) and accepts(progress):
                yield prefix
            stack += [
                (prefix + tile, after, further)
                for tile, after in self.children(state)
                if (further := advance(progress, tile)) is not None
            ][::-1]

    @cached_property
    def _counts(self) -> dict[Hashable, int]:
        return {}

    def _count(self, state: Any) -> int:
        """The number of words at and beyond a state."""
        if state not in self._counts:
            total = int(self.is_word(state))
            for _, after in self.children(state):
                total += self._count(after)
            self._counts[state] = total
        return self._counts[state]


def heed_overrides(subclass: type[Lexicon], backend: type[Lexicon], *shortcuts: str) -> None:
    """Give a subclass that walks in its own way the plain forms of queries that would not ask."""

    def is_inherited(name: str) -> bool:
        return getattr(subclass, name) is getattr(backend, name)

    if not all(map(is_inherited, ("step", "is_word", "walk"))):
        for name in filter(is_inherited, shortcuts):
            setattr(subclass, name, getattr(Lexicon, name))


def word_graph(words: Lexicon) -> WordGraph:
    """The words of any backend, as a graph. It is walked only the first time."""
    return _once(words, "graph", words._word_graph)


# By id, and outside the lexicons: a copy or a pickle must not carry what is known of another.
_KNOWN: dict[int, dict[str, Any]] = {}


def _once(words: Lexicon, key: str, find: Callable[[], Fact]) -> Fact:
    if (known := _KNOWN.get(id(words))) is None:
        known = _KNOWN[id(words)] = {}
        finalize(words, _KNOWN.pop, id(words), None)
    if key not in known:
        known[key] = find()
    return cast(Fact, known[key])


def _has_all(words: Set[Any], others: Iterable[Any]) -> bool:
    return all(map(words.__contains__, others))
