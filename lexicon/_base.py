"""The `Lexicon` interface: four members, and every query derived from them."""

import os
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import cached_property
from typing import Any, TypeVar

from lexicon._alphabet import Alphabet
from lexicon._patterns import checked, read_pattern

Progress = TypeVar("Progress")


class Lexicon(Set[str]):
    """An immutable set of words that can be walked tile by tile.

    A backend supplies `alphabet`, `root`, `step` and `is_word`. Queries are lazy, come in
    alphabet order, and give each word once.
    """

    alphabet: Alphabet
    """The tiles that words are spelled with. An attribute or a property."""

    root: Any
    """The state before any tile. States are opaque and hashable. An attribute or a property."""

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
        return self._follow(self.root, self.alphabet._cut(prefix))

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

    def matching(self, pattern: str) -> Iterator[str]:
        """The words that fit: `?` is one tile, `*` any run, `[AEI]` and `[^AEI]` classes."""
        tokens = read_pattern(pattern, self.alphabet)
        stars = {place for place, token in enumerate(tokens) if token is None}
        takes = dict(enumerate(tokens))

        def or_past_star(places: set[int]) -> set[int]:
            return places | {place + 1 for place in places & stars}

        def advance(places: set[int], tile: str) -> set[int] | None:
            taken = {place + 1 for place in places if tile in (takes.get(place) or ())}
            return or_past_star(taken | places & stars) or None

        return self._search(or_past_star({0}), advance, lambda at: len(tokens) in at, self.root)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that `lexicon.load` opens."""
        from lexicon._storage import save

        save(self, path)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} words>"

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
