"""Making, loading and saving lexicons of any backend."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain

from lexicon._backends.dawg import Dawg
from lexicon._backends.marisa import Marisa, reopened
from lexicon._base import Lexicon, built_in_backends
from lexicon._errors import AlphabetError, LexiconError
from lexicon._formats import kwg, lex, marisa, saved_text
from lexicon._formats.blocks import is_utf16, text_blocks
from lexicon._formats.suffixes import split_name
from lexicon._formats.wordlist import CAPITALIZED, UNSPELLED, WordListReader
from lexicon._graph.spelling import MAX_INPUT_BYTES, WordGraph, batches, spell, spell_all
from lexicon._pickles import public
from lexicon._text.alphabet import Alphabet
from lexicon.files import read_bytes

Backend = Callable[..., Lexicon]


@public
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
    return _held_in(backend, spell_all(words, alphabet, keep_case=keep_case))


@public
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
    """Open a word list, a saved lexicon, a marisa-trie or a KWG, told apart by content.

    "-" is standard input. `column` is a number from 1, a name in the header, or "all". `stems`
    accepts a hunspell dictionary. `progress` is called with the share of a list read so far. The
    result's `skipped` tells what was left out, and its `name` is the file's stem.
    """
    alphabet = _chosen(alphabet, keep_case)
    reader = WordListReader(
        alphabet=alphabet, column=column, drop_capitalized=drop_capitalized, stems=stems
    )
    data = read_bytes(path, limit=MAX_INPUT_BYTES, what="a word list")
    stem, suffix = split_name(path)

    def spelled(blocks: Iterable[str], alphabet: Alphabet | None) -> WordGraph:
        found, unspelled, example = spell(blocks, alphabet, keep_case=keep_case)
        reader.skip(UNSPELLED, example, unspelled)
        return found

    words: Lexicon | None = None
    try:
        if marisa.is_marisa(data):
            held = marisa.loads(data)
            if isinstance(held, list):
                backend = backend or Marisa
                found = spelled(batches(_entries(held, reader, drop_capitalized)), alphabet)
            else:
                backend = backend or built_in_backends().get(held.backend)
                if backend is Marisa and alphabet in (None, held.alphabet):
                    words = reopened(held)
                else:
                    found = spelled(batches(held.trie), alphabet or held.alphabet)
        elif lex.is_ours(data):
            found, saved_by = lex.loads(data)
            backend = backend or built_in_backends().get(saved_by)
            if alphabet and alphabet.tiles != found.alphabet.tiles:
                found = spelled(batches(found), alphabet)
            elif alphabet and alphabet != found.alphabet:
                found = WordGraph(found.graph, alphabet)
        elif kwg.is_kwg(data) and not is_utf16(data):
            found = kwg.loads(data, alphabet)
        else:
            if not alphabet and not keep_case and saved_text.is_english(data):
                alphabet = Alphabet.named("english")
            blocks = text_blocks(data, encoding, progress)
            del data  # so that it is freed before the graph is built
            first = next(blocks, "")
            if labelled := saved_text.from_label(first):
                saved, blocks = saved_text.loads(chain([labelled], blocks))
                alphabet = alphabet or saved
            else:
                blocks = reader.words(chain([first], blocks), is_table=suffix in saved_text.TABLES)
            found = spelled(blocks, alphabet)
    except LexiconError as error:
        source = "standard input" if path == "-" else path
        raise type(error)(f"{source}: {error}", option=error.option) from None
    if words is None:
        words = _held_in(backend or Dawg, found)
    # A third party's backend may be a frozen dataclass.
    if path != "-" and os.path.isfile(path):
        vars(words)["name"] = stem
    if skipped := reader.report():
        vars(words)["skipped"] = skipped
    return words


def _entries(keys: list[str], reader: WordListReader, drop_capitalized: bool) -> Iterator[str]:
    """A trie's keys, less those that `reader` is told were skipped."""
    for key in keys:
        if not key or "\n" in key:
            reader.skip("empty or several lines", repr(key))
        elif drop_capitalized and key != key.lower():
            reader.skip(CAPITALIZED, key)
        else:
            yield key


def _chosen(alphabet: Alphabet | str | None, keep_case: bool) -> Alphabet | None:
    if isinstance(alphabet, str):
        alphabet = Alphabet.named(alphabet)
    if not isinstance(alphabet, Alphabet | None):
        raise AlphabetError(f"expected an Alphabet or a language's name, not {alphabet!r:.40}")
    if keep_case and alphabet and not alphabet.keep_case:
        raise AlphabetError("cannot keep case with an alphabet that has only capitals")
    return alphabet


@public
@cache
def english(*, common: bool = False) -> Lexicon:
    """The bundled English list, made from SCOWL. `common` keeps to everyday words."""
    from importlib.resources import files

    name = "common.lex" if common else "english.lex"
    words = Dawg(lex.loads((files("lexicon") / "_data" / name).read_bytes())[0])
    words.name = None if common else "wide"
    return words


def _held_in(backend: Backend, spelled: WordGraph) -> Lexicon:
    if not callable(backend):
        raise LexiconError(f"a backend is a class, such as lexicon.Marisa, not {backend!r:.40}")
    words = Dawg(spelled)
    return words if backend is Dawg else backend(words, alphabet=words.alphabet)
