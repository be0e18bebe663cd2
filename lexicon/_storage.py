"""Making, loading and saving lexicons of any backend."""

import os
from collections.abc import Callable, Iterable
from functools import cache

from lexicon import _file
from lexicon._alphabet import Alphabet
from lexicon._base import Lexicon
from lexicon._dawg import Dawg, as_dawg
from lexicon._marisa import Marisa
from lexicon._spelling import MAX_INPUT_BYTES, batches, spell, spell_all
from lexicon._wordset import WordSet
from lexicon.files import decode, read_bytes, write_atomically

Backend = Callable[..., Lexicon]
BACKENDS: dict[str, Backend] = {"dawg": Dawg, "marisa": Marisa, "wordset": WordSet}


def build(
    words: Iterable[str],
    *,
    backend: Backend = Dawg,
    alphabet: Alphabet | None = None,
    keep_case: bool = False,
) -> Lexicon:
    """A lexicon of these words, in any order and case. Without an alphabet, one is inferred."""
    if alphabet is None and isinstance(words, Lexicon):
        alphabet = words.alphabet
    return _convert(Dawg._from_graph(*spell_all(words, alphabet, keep_case=keep_case)), backend)


def load(
    path: str | os.PathLike[str],
    *,
    backend: Backend | None = None,
    alphabet: Alphabet | None = None,
) -> Lexicon:
    """Open a word list or a saved lexicon, told apart by content."""
    data = read_bytes(path, limit=MAX_INPUT_BYTES, what="a word list")
    if _file.is_ours(data):
        dawg, saved_by = _file.loads(data)
        return _convert(dawg, backend or BACKENDS.get(saved_by, Dawg))
    graph, alphabet, _, _ = spell(batches(decode(data).split()), alphabet)
    return _convert(Dawg._from_graph(graph, alphabet), backend or Dawg)


def save(words: Lexicon, path: str | os.PathLike[str]) -> None:
    name = next((name for name, backend in BACKENDS.items() if type(words) is backend), "dawg")
    write_atomically(path, _file.dumps(as_dawg(words), name))


@cache
def english(*, common: bool = False) -> Lexicon:
    """The bundled English list, made from SCOWL. `common` keeps to everyday words."""
    name = "common.lex" if common else "english.lex"
    return load(os.path.join(os.path.dirname(__file__), "_data", name))


def _convert(dawg: Dawg, backend: Backend) -> Lexicon:
    return dawg if backend is Dawg else backend(dawg, alphabet=dawg.alphabet)
