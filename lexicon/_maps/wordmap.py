"""A value for each word, kept beside the graph in order of rank."""

import heapq
import os
import warnings
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from math import isnan
from typing import Any, TypeVar

from lexicon._backends.dawg import Dawg
from lexicon._base import Lexicon
from lexicon._errors import InputWarning, LexiconError
from lexicon._formats.suffixes import split_name
from lexicon._maps import saved
from lexicon._maps.tables import TableReader
from lexicon._pickles import public
from lexicon._storage import build
from lexicon._text.alphabet import Alphabet
from lexicon._text.patterns import counted
from lexicon.files import read_bytes, write_atomically

Value = TypeVar("Value")
ABSENT: Any = object()


@public
class WordMap(Mapping[str, Value]):
    """A read-only mapping from words, in any case, to values such as scores or definitions.

    Keys that are the same word, such as "cat" and "Cat", must have equal values, unless
    `merge(earlier, later)` makes one value of two.
    """

    def __init__(
        self,
        values: Mapping[str, Value] | Iterable[tuple[str, Value]] = (),
        *,
        backend: Callable[..., Lexicon] = Dawg,
        alphabet: Alphabet | str | None = None,
        keep_case: bool = False,
        merge: Callable[[Value, Value], Value] | None = None,
    ) -> None:
        if alphabet is None and isinstance(values, WordMap):
            alphabet = values.words.alphabet
        pairs = _pairs(values)
        words = build([word for word, _ in pairs], alphabet=alphabet, keep_case=keep_case)
        self._values: list[Value] = [ABSENT] * len(words)
        for word, value in pairs:
            rank = words.index(word)
            if (earlier := self._values[rank]) is ABSENT:
                self._values[rank] = value
            elif merge:
                self._values[rank] = merge(earlier, value)
            elif earlier is not value and earlier != value:
                both = f"{earlier!r:.40} and {value!r:.40}"
                raise LexiconError(f"{words[rank]} has two values: {both}", option="merge")
        self._words = words if backend is Dawg else build(words, backend=backend)

    @property
    def words(self) -> Lexicon:
        """The keys, with every query of a `Lexicon`."""
        return self._words

    def __getitem__(self, word: str) -> Value:
        try:
            return self._values[self._words.index(word)]
        except LexiconError:
            raise KeyError(word) from None

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._values)

    def values(self) -> ValuesView[Value]:
        return _Values(self, self._values)

    def items(self) -> ItemsView[str, Value]:
        return _Items(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} words>"

    def top(self, pattern: str = "*", limit: int | None = 10) -> list[tuple[str, Value]]:
        """The words that fit a pattern, with their values, highest first. None gives them all.

        The pattern is as for `Lexicon.matching`. Equal values come in alphabet order.
        """
        count = len(self) if limit is None else counted(limit, "limit")
        fitting = ((word, self[word]) for word in self._words.matching(pattern))
        try:
            return heapq.nlargest(count, self.items() if pattern == "*" else fitting, _by_value)
        except TypeError as error:
            raise LexiconError(f"the values cannot be put in order: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a table for .csv, .tsv or .txt, and otherwise JSON. A further .gz packs it."""
        write_atomically(path, saved.content_for(path, self._words, self._values))

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        backend: Callable[..., Lexicon] = Dawg,
        alphabet: Alphabet | str | None = None,
        keep_case: bool = False,
        encoding: str | None = None,
        column: int | str | None = None,
        value: int | str | None = None,
        decimal: str | None = None,
        merge: Callable[[Any, Any], Any] | None = None,
    ) -> "WordMap[Any]":
        """Open a saved map, or a list with a number or a definition for each word.

        `column` has the words and `value` the values: each is a number from 1 or a name in the
        header. `decimal` is "." or ",". Without `merge`, a repeated word gets its highest number
        or all its definitions. `.words.skipped` tells what was left out. "-" is standard input.
        """
        chosen = None if alphabet is None else build((), alphabet=alphabet).alphabet
        reader = TableReader(alphabet=chosen, column=column, value=value, decimal=decimal)
        data = read_bytes(path, limit=saved.MAX_BYTES, what="a word map")
        source = "standard input" if path == "-" else path
        stem, suffix = split_name(path)
        try:
            pairs, chosen = reader.read(data, encoding, suffix)
            found = WordMap(
                pairs,
                backend=backend,
                alphabet=chosen,
                keep_case=keep_case,
                merge=merge or reader.merge,
            )
        except LexiconError as error:
            raise type(error)(f"{source}: {error}", option=error.option) from None
        # A third party's backend may be a frozen dataclass.
        vars(found.words).update(name=None if path == "-" else stem, skipped=reader.report())
        for option, note in reader.notes.items():
            warnings.warn(InputWarning(f"{source}: {note}", option=option), stacklevel=2)
        return found


def _by_value(pair: tuple[str, Any]) -> tuple[bool, Any]:
    """NaN is the lowest, or it would upset the order of the rest."""
    _, value = pair
    return (False, 0) if isinstance(value, float) and isnan(value) else (True, value)


def _pairs(values: Mapping[str, Value] | Iterable[tuple[str, Value]]) -> list[tuple[str, Value]]:
    # Like dict(), take anything with items, such as a pandas Series.
    given: Any = values.items() if hasattr(values, "items") else values
    pairs = list(given) if isinstance(given, Iterable) else [given]
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise LexiconError(
                f"expected a mapping or (word, value) pairs, not {values!r:.40}: "
                "use WordMap.load() for a file"
            )
    return pairs


class _Values(ValuesView[Value]):
    """The default views would look each word up again."""

    def __init__(self, mapping: Mapping[str, Value], ranked: list[Value]) -> None:
        super().__init__(mapping)
        self._ranked = ranked

    def __iter__(self) -> Iterator[Value]:
        return iter(self._ranked)


class _Items(ItemsView[str, Value]):
    _mapping: Mapping[str, Value]

    def __iter__(self) -> Iterator[tuple[str, Value]]:
        return zip(self._mapping, self._mapping.values(), strict=True)
