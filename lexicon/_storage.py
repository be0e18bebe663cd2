"""Making, loading and saving lexicons of any backend."""

import os
from collections.abc import Callable, Iterable
from functools import cache

from lexicon import _file, _kwg
from lexicon._alphabet import Alphabet
from lexicon._base import Lexicon
from lexicon._blocks import is_utf16, text_blocks
from lexicon._dawg import Dawg, as_dawg
from lexicon._errors import AlphabetError, LexiconError
from lexicon._marisa import Marisa
from lexicon._spelling import MAX_INPUT_BYTES, batches, spell, spell_all
from lexicon._wordlist import UNSPELLED, WordListReader
from lexicon._wordset import WordSet
from lexicon.files import read_bytes, write_atomically

Backend = Callable[..., Lexicon]
BACKENDS: dict[str, Backend] = {"dawg": Dawg, "marisa": Marisa, "wordset": WordSet}


def build(
    words: Iterable[str],
    *,
    backend: Backend = Dawg,
    alphabet: Alphabet | str | None = None,
    keep_case: bool = False,
) -> Lexicon:
    """A lexicon of these words, in any order and case. Without an alphabet, one is inferred."""
    alphabet = _chosen(alphabet, keep_case)
    if alphabet is None and isinstance(words, Lexicon):
        alphabet = words.alphabet
    return convert(Dawg._from_graph(*spell_all(words, alphabet, keep_case=keep_case)), backend)


def load(
    path: str | os.PathLike[str],
    *,
    backend: Backend | None = None,
    alphabet: Alphabet | str | None = None,
    keep_case: bool = False,
    encoding: str | None = None,
    column: int | str | None = None,
    drop_capitalized: bool = False,
    stems: bool = False,
    progress: Callable[[float], object] | None = None,
) -> Lexicon:
    """Open a word list, a saved lexicon or a KWG, told apart by content. "-" is standard input.

    `column` is a number from 1, a name in the header, or "all". `stems` accepts a hunspell
    dictionary. `progress` is called with the share of a list read so far. The result's `skipped`
    tells what was left out.
    """
    alphabet = _chosen(alphabet, keep_case)
    reader = WordListReader(
        alphabet=alphabet, column=column, drop_capitalized=drop_capitalized, stems=stems
    )
    data = read_bytes(path, limit=MAX_INPUT_BYTES, what="a word list")

    def spelled(blocks: Iterable[str]) -> Dawg:
        graph, tiles, unspelled, example = spell(blocks, alphabet, keep_case=keep_case)
        reader.skip(UNSPELLED, example, unspelled)
        return Dawg._from_graph(graph, tiles)

    try:
        if _file.is_ours(data):
            dawg, saved_by = _file.loads(data)
            backend = backend or BACKENDS.get(saved_by)
            if alphabet and alphabet.tiles != dawg.alphabet.tiles:
                dawg = spelled(batches(dawg))
            elif alphabet and alphabet != dawg.alphabet:
                dawg = Dawg._from_graph(dawg._graph, alphabet)
        elif _kwg.is_kwg(data) and not is_utf16(data):
            dawg = _kwg.loads(data, alphabet)
        else:
            is_table = os.fspath(path).lower().removesuffix(".gz").endswith((".csv", ".tsv"))
            blocks = text_blocks(data, encoding, progress)
            del data  # so that it is freed before the graph is built
            dawg = spelled(reader.words(blocks, is_table=is_table))
    except LexiconError as error:
        raise type(error)(f"{'standard input' if path == '-' else path}: {error}") from None
    words = convert(dawg, backend or Dawg)
    if skipped := reader.report():
        vars(words)["skipped"] = skipped  # a third party's backend may be a frozen dataclass
    return words


def _chosen(alphabet: Alphabet | str | None, keep_case: bool) -> Alphabet | None:
    if isinstance(alphabet, str):
        alphabet = Alphabet.named(alphabet)
    if not isinstance(alphabet, Alphabet | None):
        raise AlphabetError(f"expected an Alphabet or a language's name, not {alphabet!r:.40}")
    if keep_case and alphabet and not alphabet.keep_case:
        raise AlphabetError("cannot keep case with an alphabet that has only capitals")
    return alphabet


def save(words: Lexicon, path: str | os.PathLike[str]) -> None:
    if os.fspath(path).lower().endswith(".kwg"):
        write_atomically(path, _kwg.dumps(as_dawg(words)))
        return
    name = next((name for name, backend in BACKENDS.items() if type(words) is backend), "dawg")
    write_atomically(path, _file.dumps(as_dawg(words), name))


@cache
def english(*, common: bool = False) -> Lexicon:
    """The bundled English list, made from SCOWL. `common` keeps to everyday words."""
    name = "common.lex" if common else "english.lex"
    return load(os.path.join(os.path.dirname(__file__), "_data", name))


def convert(dawg: Dawg, backend: Backend) -> Lexicon:
    if not callable(backend):
        raise LexiconError(f"a backend is a class, such as lexicon.Marisa, not {backend!r:.40}")
    return dawg if backend is Dawg else backend(dawg, alphabet=dawg.alphabet)
