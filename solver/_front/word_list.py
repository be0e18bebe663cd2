"""The word list in use, and which other words it lets pass."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import lexicon
from lexicon import Lexicon, lists
from solver import Board, IllegalMoveError, Move, Rules, Solver

if TYPE_CHECKING:
    from solver import Review

WORDS_SHOWN = 8


@dataclass(frozen=True)
class WordList:
    """Suggestions come from `words`. If the user chose no list, the wide one is accepted too."""

    words: Lexicon
    label: str
    is_lenient: bool = False
    excluded: frozenset[str] = frozenset()

    @staticmethod
    def of(
        words: Lexicon, label: str, *, is_chosen: bool, excluded: frozenset[str] = frozenset()
    ) -> WordList:
        if is_chosen or label != "standard":
            return WordList(words, label)
        return WordList(words, label, True, excluded.union(lists.changes(label).excluded))

    def __str__(self) -> str:
        return self.label if "." in self.label else f"the {self.label} list"  # a file, or a name

    def is_wide_only(self, word: str) -> bool:
        if not self.is_lenient or word in self.words:
            return False
        return (
            word in lexicon.english() and self.words.alphabet.normalize(word) not in self.excluded
        )

    def is_foreign_to(self, rules: Rules) -> bool:
        """Whether this is a bundled list, which is English, and the tiles are not."""
        if self.label not in ("standard", "wide", "common"):
            return False
        if rules.alphabet.tiles != lexicon.Alphabet.named("english").tiles:
            return True
        # French and Dutch use the same letters, so only their values give them away.
        return any(rules.values == Rules.named(n).values for n in ("scrabble-fr", "scrabble-nl"))

    def accepted(self) -> Lexicon:
        """Every word that passes."""
        if not self.is_lenient:
            return self.words
        words = self.words | (lexicon.english() - self.excluded)
        words.name = self.words.name
        return words

    def referee(self, rules: Rules) -> Solver:
        """For checking typed moves. Its engine builds no tables."""
        return Solver(self.accepted(), rules, engine="reference")

    def verdicts(self, asked: Iterable[str], definitions: Mapping[str, str]) -> dict[str, Any]:
        """Whether each is a word, as JSON."""
        typed = {self.words.alphabet.normalize(word.strip()): word.strip() for word in asked}
        wide_only = list(filter(self.is_wide_only, typed))
        valid = {word: text in self.words or word in wide_only for word, text in typed.items()}
        return {
            "valid": all(valid.values()),
            "words": valid,
            "lexicon": self.label,
            "wide_only": wide_only,
            "definitions": {w: definitions[w] for w in valid if valid[w] and w in definitions},
        }

    def judged(self, review: Review) -> tuple[Review, list[str]]:
        """The review with only the phonies that this list refuses, and the words let pass."""
        passed = {w for turn in review.turns for w in turn.unknown_words if self.is_wide_only(w)}
        turns = (
            replace(turn, unknown_words=tuple(w for w in turn.unknown_words if w not in passed))
            for turn in review.turns
        )
        return replace(review, turns=tuple(turns), lexicon=self.label), sorted(passed)

    def tell_wide_only(self, words: Iterable[str]) -> str:
        """A sentence about those of the words that pass only by the wide list, if any."""
        found = list(dict.fromkeys(filter(self.is_wide_only, words)))
        verb = "is" if len(found) == 1 else "are"
        return f"{some(found)} {verb} accepted, but only by the wide list, not {self}" * bool(found)


def some(words: list[str]) -> str:
    more = len(words) - WORDS_SHOWN
    return ", ".join(words[:WORDS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


class Refereed(Solver):
    """Suggests only the list's own words, but lets a typed move have any that it accepts."""

    def __init__(self, solver: Solver, referee: Solver, word_list: WordList) -> None:
        self.__dict__.update(vars(solver))  # and so shares its tables
        self._referee, self._judge = referee, str(word_list)

    def check(
        self, board: Board, move: Move | str, *, rack: str | Iterable[str] | None = None
    ) -> Move:
        try:
            return self._referee.check(board, move, rack=rack)
        except IllegalMoveError as error:
            if words := error.unknown_words:
                raise IllegalMoveError(f"{error} ({self._judge})", unknown_words=words) from None
            raise


def definitions_in_file(
    path: str | PathLike[str], words: Lexicon, **reading: Any
) -> Mapping[str, str]:
    """Those in the file that gave these words. Most lists have none."""
    try:
        found = lexicon.WordMap.load(path, alphabet=words.alphabet, value="definition", **reading)
    except lexicon.FormatError:
        return {}
    return found if all(isinstance(text, str) for text in found.values()) else {}
