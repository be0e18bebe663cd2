"""Leave values: what the tiles kept on a rack are worth, in points."""

import gzip
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from lexicon import Alphabet, Lexicon, LexiconError
from lexicon._pickles import public
from lexicon.files import decode, read_bytes, write_atomically
from solver._engine.leaves import csv_file, klv_file, own_file
from solver._engine.leaves.listing import tabulated
from solver._engine.leaves.terms import POINT, Terms, rule_of_thumb, thousandths
from solver._model.rack import Rack
from solver._model.rules import MAX_RACK, Rules
from solver._support.data import DATA
from solver._support.errors import SolverError, check_function, check_type

TRAINED = ("scrabble", "wwf", "wordfeud", "crossplay", "super")
DELIMITERS = {".csv": ",", ".txt": ",", ".tsv": "\t"}


@public
class Leaves:
    """The value of every leave, for one alphabet.

    Trained values are a sum of terms: one for each tile, pair, triple and four on the leave, and
    one for the balance of vowels and consonants. Imported values have one term for each leave.

    A subclass may override `value`. A `Solver`, when it is made, and `save` then ask it about
    every leave that the rules allow, up to a limit of 5,000,000.
    """

    _is_fallback = False
    _rules: Rules | None = None  # for `save`, if they are known

    def __init__(self, values: Mapping[str, float], rules: Rules) -> None:
        """Values by leave, such as {"ERS": 15.5, "Q": -7}. Any other leave is worth 0."""
        racks = {Rack.parse(leave, rules): value for leave, value in values.items()}
        empty = Terms(rules.alphabet, max(map(len, racks), default=0), False)
        self._rules = rules
        self._terms = empty.filled(
            (empty.numbers(rack), thousandths(value, rack)) for rack, value in racks.items() if rack
        )

    @classmethod
    def default(cls, rules: Rules, *, words: Lexicon | None = None) -> "Leaves":
        """The bundled values for these tiles, or else a rule of thumb: see `is_fallback`.

        Scrabble has a second set for older word lists, where Q and Z have no two-letter word.
        """
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        for name in TRAINED:
            known = Rules.named(name)
            if (known.counts, known.values) == (rules.counts, rules.values):
                is_older = words is not None and not ("QI" in words or "ZA" in words)
                variant = "-older" if is_older and name == "scrabble" else ""
                return cls._adopt(_bundled(name, variant), rules)
        return cls._adopt(leaves_of(rule_of_thumb(rules), is_fallback=True, rules=rules), rules)

    @classmethod
    def load(cls, path: str | os.PathLike[str], rules: Rules) -> "Leaves":
        """Open our own file, a KLV2 or a `leave,value` CSV, told apart by content."""
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        try:
            data = read_bytes(path, limit=own_file.MAX_BYTES, what="leave values")
        except LexiconError as error:
            raise SolverError(str(error)) from None
        try:
            return cls._adopt(leaves_of(_read_terms(data, rules), rules=rules), rules)
        except (LexiconError, SolverError) as error:
            raise SolverError(f"{path}: {error}") from None

    @staticmethod
    def from_function(value_of: Callable[[Rack], float], rules: Rules) -> "Leaves":
        """Ask `value_of` once about each leave that the bag can make, and keep the answers.

        It gets a `Rack`, which may be empty. The limit is 5,000,000 leaves.
        """
        check_function("value_of", value_of)
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        return leaves_of(tabulated(value_of, rules), rules=rules)

    @classmethod
    def _adopt(cls, leaves: "Leaves", rules: Rules) -> "Leaves":
        """These values under a subclass's `value`, unless it needs an `__init__` of its own."""
        if cls.value is Leaves.value or cls.__init__ is not Leaves.__init__:
            return leaves
        adopted = cls.__new__(cls)
        vars(adopted).update(vars(leaves), _rules=rules)
        return adopted

    def save(self, path: str | os.PathLike[str], *, rules: Rules | None = None) -> None:
        """Write a file that `load` opens: a KLV2, a CSV or our own format, as its name says.

        A KLV2 or a CSV lists the leaves that `rules` allow, by default those that these values
        were made or loaded with.
        """
        if rules is not None:
            check_type(rules, Rules, "rules", ": use Rules.named(...)")
        terms = terms_of(self, rules)
        if rules is not None and rules.alphabet.tiles != terms.alphabet.tiles:
            raise SolverError(f"these values are for other tiles than those of {rules.name}")
        name = os.fspath(path).lower()
        suffix = os.path.splitext(name.removesuffix(".gz"))[1]
        if suffix == ".klv2":
            data = klv_file.dumps(terms, rules or self._rules)
        elif suffix in DELIMITERS:
            data = csv_file.dumps(terms, rules or self._rules, DELIMITERS[suffix]).encode()
        elif suffix == ".json":
            data = own_file.dumps(own_file.to_json(terms))
        else:
            return own_file.write_json(own_file.to_json(terms), path)
        write_atomically(path, gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data)

    @property
    def is_fallback(self) -> bool:
        """Whether these are only a rule of thumb, which `train` would improve on."""
        return self._is_fallback

    def value(self, leave: str | Iterable[str]) -> float:
        """What keeping these tiles is worth while the bag has tiles."""
        terms = self._terms
        numbers = terms.numbers(Rack.parse(leave, _any_rules(terms.alphabet)))
        return terms.table.value(bytes(sorted(numbers))) / POINT

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Leaves):
            return False
        if has_own_value(self) or has_own_value(other):
            return self is other or self.__reduce__() == other.__reduce__()
        return self._terms.equals(other._terms)

    def __reduce__(self) -> tuple[Any, ...]:
        if not has_own_value(self):
            terms = self._terms
            return Leaves._from_terms, (*terms.arguments(), self._is_fallback, terms.evaluator)
        state = dict(vars(self))
        own = state.pop("_terms", None)  # None if the subclass never called our `__init__`
        return Leaves._of_subclass, (type(self), own and own.arguments()), state

    @staticmethod
    def _of_subclass(kind: type["Leaves"], arguments: tuple[Any, ...] | None) -> "Leaves":
        """Pickles name this."""
        leaves = object.__new__(kind)
        if arguments:
            leaves._terms = Terms(*arguments)
        return leaves

    @staticmethod
    def _from_terms(*arguments: Any) -> "Leaves":
        """Pickles name this."""
        terms = Terms(*arguments[:5]).with_evaluator(arguments[6] if arguments[6:] else ())
        return leaves_of(terms, is_fallback=arguments[5])

    def __repr__(self) -> str:
        if has_own_value(self):
            return f"<{type(self).__name__}: leave values of its own>"
        return f"<Leaves: {len(self._terms.table.terms) - 1:,} terms>"


def has_own_value(leaves: Leaves) -> bool:
    return getattr(leaves.value, "__func__", None) is not Leaves.value


def terms_of(leaves: Leaves, rules: Rules | None = None) -> Terms:
    """The values as the engines read them. A subclass's own are worked out afresh each time."""
    if not has_own_value(leaves):
        return leaves._terms
    if (rules := rules or leaves._rules) is None:
        raise SolverError(
            f"{type(leaves).__name__} was made without rules, so its leaves are not known",
            option="rules",
        )
    if hasattr(leaves, "_terms") and leaves._terms.alphabet.tiles != rules.alphabet.tiles:
        raise SolverError(f"the leave values are for other tiles than those of {rules.name}")
    return tabulated(leaves.value, rules)


def leaves_of(terms: Terms, *, is_fallback: bool = False, rules: Rules | None = None) -> Leaves:
    leaves = Leaves.__new__(Leaves)
    leaves._terms, leaves._is_fallback, leaves._rules = terms, is_fallback, rules
    return leaves


def _read_terms(data: bytes, rules: Rules) -> Terms:
    if klv_file.is_klv(data):
        return klv_file.loads(data, rules)
    text = decode(data)
    if "\0" in text:
        raise SolverError("it is not leave values: expected a trained file, a KLV2 or a CSV")
    read = own_file.loads if text.lstrip().startswith("{") else csv_file.loads
    return read(text, rules)


@cache
def _any_rules(alphabet: Alphabet) -> Rules:
    ones = dict.fromkeys(alphabet, 1)
    return Rules(
        layout=(".",), start=(0, 0), alphabet=alphabet, counts=ones, values=ones, rack_size=MAX_RACK
    )


@cache
def _bundled(name: str, variant: str) -> Leaves:
    return Leaves.load(DATA / f"{name}{variant}.leaves", Rules.named(name))
