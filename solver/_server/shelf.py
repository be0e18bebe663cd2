"""The rules and word lists that a client may name, and the solvers that are kept ready for them."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import lexicon
from lexicon import InputWarning
from solver import Leaves, Rules, Solver, SolverError
from solver._front.word_list import Refereed, WordList

SOLVERS_KEPT = 8


@dataclass(frozen=True)
class Table:
    """What a game is played with. Each solver is made when it is first needed."""

    rules: Rules
    word_list: WordList
    leaves: Leaves | None

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.word_list.words, self.rules, leaves=self.leaves)

    @cached_property
    def referee(self) -> Solver:
        return self.word_list.referee(self.rules)

    @cached_property
    def refereed(self) -> Solver:
        return Refereed(self.solver, self.referee, self.word_list)


class Shelf:
    """`rules` are for every request that names none. None leaves them to each position or game."""

    def __init__(self, rules: Rules | None, word_list: WordList, leaves: Leaves | None) -> None:
        self._given, self._word_list, self._leaves = rules, word_list, leaves
        self.default_rules = rules or Rules.named("scrabble")
        self._rules = {name: Rules.named(name) for name in Rules.names()}
        if self.default_rules not in self._rules.values():
            name = self.default_rules.name
            self._rules[f"{name} (own)" if name in self._rules else name] = self.default_rules
        self._table = lru_cache(SOLVERS_KEPT)(self._new_table)
        self._list = lru_cache(SOLVERS_KEPT)(self._new_list)

    @property
    def rule_names(self) -> list[str]:
        return list(self._rules)

    @property
    def list_names(self) -> list[str]:
        """The default comes first."""
        return list(dict.fromkeys([self._word_list.label, *lexicon.names()]))

    def rules(self, key: str | None) -> Rules | None:
        """By name, or from the text of a rules file."""
        if key is None:
            return self._given
        return self._rules.get(key) or (Rules.loads(key) if "=" in key else Rules.named(key))

    def key_of(self, rules: Rules) -> str:
        """What a client sends to get these rules again."""
        return (
            next((name for name, each in self._rules.items() if each == rules), "") or rules.dumps()
        )

    def word_list(self, name: str | None, exclude: Iterable[str] = ()) -> WordList:
        return self._list(self._known(name), frozenset(exclude))

    def table(
        self, rules: Rules, name: str | None, exclude: Iterable[str] = (), hint: str | None = None
    ) -> Table:
        """With the list of that name, or else the one that a file names in `hint`."""
        if name is None and hint is not None:
            try:
                name = self._known(hint)
            except SolverError:
                _note(f"the game was played with {hint}, so {self._word_list} stands in")
        table = self._table(rules, self._known(name), frozenset(exclude))
        if table.word_list.is_foreign_to(rules):
            _note(f"the bundled word lists are English: add one of your own for {rules.name}")
        return table

    def forget(self) -> None:
        """After a list has been added or replaced."""
        self._table.cache_clear()
        self._list.cache_clear()

    def _known(self, name: str | None) -> str:
        if name is None or name in (self._word_list.label, self._word_list.words.name):
            return self._word_list.label
        for known in (names := self.list_names):
            if known.casefold() == name.casefold():
                return known
        raise SolverError(f"no word list is named {name!r:.70}: choose from {', '.join(names)}")

    def _new_list(self, name: str, exclude: frozenset[str]) -> WordList:
        is_default = name == self._word_list.label
        whole = self._word_list if is_default else WordList(lexicon.named(name), name)
        if not exclude:
            return whole
        struck = frozenset(map(whole.words.alphabet.normalize, exclude))
        words = whole.words - struck
        words.name = whole.words.name
        return replace(whole, words=words, excluded=whole.excluded | struck)

    def _new_table(self, rules: Rules, name: str, exclude: frozenset[str]) -> Table:
        has_same_tiles = rules.values == self.default_rules.values
        return Table(rules, self._list(name, exclude), self._leaves if has_same_tiles else None)


def _note(text: str) -> None:
    warnings.warn(InputWarning(text), stacklevel=3)
