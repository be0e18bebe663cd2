"""Leave values: what the tiles kept on a rack are worth, in points."""

import gzip
import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import as_file
from typing import Any

from lexicon import Alphabet, Lexicon, LexiconError
from lexicon._pickles import public
from lexicon.files import decode, read_bytes, write_atomically
from solver._engine.leaves import csv_file, klv_file, own_file
from solver._engine.leaves.terms import POINT, Terms, rule_of_thumb, thousandths
from solver._model.rack import Rack
from solver._model.rules import MAX_RACK, Rules
from solver._support.data import DATA
from solver._support.errors import SolverError, check_type

TRAINED = ("scrabble", "wwf", "wordfeud", "crossplay", "super")
DELIMITERS = {".csv": ",", ".txt": ",", ".tsv": "\t"}


@public
class Leaves:
    """The value of every leave, for one alphabet.

    Trained values are a sum of terms: one for each tile, pair, triple and four on the leave, and
    one for the balance of vowels and consonants. Imported values have one term for each leave.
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

    @staticmethod
    def default(rules: Rules, *, words: Lexicon | None = None) -> "Leaves":
        """The bundled values for these tiles, or else a rule of thumb: see `is_fallback`.

        Scrabble has a second set for older word lists, where Q and Z have no two-letter word.
        """
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        for name in TRAINED:
            known = Rules.named(name)
            if (known.counts, known.values) == (rules.counts, rules.values):
                is_older = words is not None and not ("QI" in words or "ZA" in words)
                return _bundled(name, "-older" if is_older and name == "scrabble" else "")
        return leaves_of(rule_of_thumb(rules), is_fallback=True, rules=rules)

    @staticmethod
    def load(path: str | os.PathLike[str], rules: Rules) -> "Leaves":
        """Open our own file, a KLV2 or a `leave,value` CSV, told apart by content."""
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
        try:
            data = read_bytes(path, limit=own_file.MAX_BYTES, what="leave values")
        except LexiconError as error:
            raise SolverError(str(error)) from None
        try:
            return leaves_of(_read_terms(data, rules), rules=rules)
        except (LexiconError, SolverError) as error:
            raise SolverError(f"{path}: {error}") from None

    def save(self, path: str | os.PathLike[str], *, rules: Rules | None = None) -> None:
        """Write a file that `load` opens: a KLV2, a CSV or our own format, as its name says.

        A KLV2 or a CSV lists the leaves that `rules` allow, by default those that these values
        were made or loaded with.
        """
        if rules is not None:
            check_type(rules, Rules, "rules", ": use Rules.named(...)")
            if rules.alphabet.tiles != self._terms.alphabet.tiles:
                raise SolverError(f"these values are for other tiles than those of {rules.name}")
        name = os.fspath(path).lower()
        suffix = os.path.splitext(name.removesuffix(".gz"))[1]
        if suffix == ".klv2":
            data = klv_file.dumps(self._terms, rules or self._rules)
        elif suffix in DELIMITERS:
            data = csv_file.dumps(self._terms, rules or self._rules, DELIMITERS[suffix]).encode()
        elif suffix == ".json":
            data = own_file.dumps(own_file.to_json(self._terms))
        else:
            return own_file.write_json(own_file.to_json(self._terms), path)
        write_atomically(path, gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data)

    @property
    def is_fallback(self) -> bool:
        """Whether these are only a rule of thumb, which `train` would improve on."""
        return self._is_fallback

    def value(self, leave: str | Iterable[str]) -> float:
        """What keeping these tiles is worth while the bag has tiles."""
        return self._terms.value(Rack.parse(leave, _any_rules(self._terms.alphabet))) / POINT

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Leaves) and self._terms.equals(other._terms)

    def __reduce__(self) -> tuple[Any, ...]:
        return Leaves._from_terms, (*self._terms.arguments(), self._is_fallback)

    @staticmethod
    def _from_terms(*arguments: Any) -> "Leaves":
        """Pickles name this."""
        return leaves_of(Terms(*arguments[:-1]), is_fallback=arguments[-1])

    def __repr__(self) -> str:
        return f"<Leaves: {len(self._terms.table.terms) - 1:,} terms>"


def terms_of(leaves: Leaves) -> Terms:
    return leaves._terms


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
    with as_file(DATA / f"{name}{variant}.leaves") as path:
        return Leaves.load(path, Rules.named(name))
