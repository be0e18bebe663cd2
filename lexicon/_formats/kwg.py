"""KWG files. They have no magic number, checksum or alphabet; see docs/formats.md."""

import sys
import warnings
from array import array
from collections import Counter
from functools import cache

from lexicon._errors import FormatError, InputWarning, LexiconError
from lexicon._formats import lex
from lexicon._graph.spelling import WordGraph, spell_all
from lexicon._kernels import kwg, minimize, ranks
from lexicon._kernels.graph import MAX_WORD_LENGTH, Graph
from lexicon._text.alphabet import Alphabet, encode, is_ad_hoc, tile_codes
from lexicon._text.languages import WOLGES_SWEDISH

MAX_BYTES = 4 << 22
ENDS_RUN = 1 << 22
SAMPLE = 200  # words that are looked at to tell what a file holds
RARELY_IN_ORDER = 7  # hardly any word this long has its letters in alphabetical order


def is_kwg(data: bytes) -> bool:
    """Whether it starts with a bare pointer to a root. Only UTF-16 text can look the same."""
    dawg, gaddag = _pointer(data, 0), _pointer(data, 1)
    # A root beyond the end means a file cut short, but it takes more to be sure that it is a KWG.
    return dawg is not None and (4 * dawg < len(data) or gaddag is not None or _has_edges(data))


def _pointer(data: bytes, index: int) -> int | None:
    """Where a node leads, if it is a bare pointer and not an edge."""
    node = int.from_bytes(data[4 * index : 4 * index + 4], "little")
    return node - ENDS_RUN if len(data) >= 8 and node // ENDS_RUN == 1 else None


def _has_edges(data: bytes) -> bool:
    """Whether the first nodes have small tile numbers, as the high bytes of text seldom all do."""
    return all(0 < tile < 64 for tile in data[7:64:4])


def file_tiles(alphabet: Alphabet) -> tuple[str, ...]:
    """The tiles as other programs number them, from 1."""
    is_swedish = alphabet.tiles == Alphabet.named("swedish").tiles
    return tuple(WOLGES_SWEDISH.split()) if is_swedish else alphabet.tiles


def read_graph(data: bytes, *, first_tile: int = 1) -> Graph:
    if len(data) % 4 or len(data) > MAX_BYTES:
        raise FormatError("it is cut short or too long")
    nodes = array("I", data)
    if sys.byteorder == "big":
        nodes.byteswap()
    graph = kwg.read(nodes, first_tile=first_tile)
    if len(nodes) > 2 and not graph.word_count():
        raise FormatError("it has no DAWG part")
    return graph


def loads(data: bytes, alphabet: Alphabet | None) -> WordGraph:
    """The words of a KWG, which is taken for English if no alphabet is given."""
    try:
        graph = read_graph(data)
    except LexiconError as error:
        raise FormatError(f"the KWG file is damaged: {error}") from None
    if not _pointer(data, 1) and _holds_alphagrams(graph):
        raise FormatError(
            "it holds alphagrams (each word's letters in alphabetical order), not words: "
            "use the .kwg file of the word list itself"
        )
    chosen = alphabet or Alphabet.named("english")
    tiles = file_tiles(chosen)
    highest = max(graph.tiles(), default=0)
    if highest > len(tiles):
        raise FormatError(
            f"the KWG file uses {highest} tiles, but the alphabet has {len(chosen)}: a KWG does "
            "not name its alphabet, so give the right one",
            option="alphabet",
        )
    if tiles != chosen.tiles and _is_numbered_by_wolges(graph, data, chosen):
        return _renumbered(WordGraph(graph, Alphabet(tiles)), chosen)
    if chosen.name == "english" and not _looks_english(graph):
        _warn(
            "a KWG does not name its alphabet, so this one was read as english (A to Z), but its "
            "words do not look English: if they are in another alphabet, name it"
        )
    return WordGraph(graph, chosen)


def dumps(words: WordGraph) -> bytes:
    """A KWG with both the DAWG and the GADDAG, as the engines need."""
    if is_ad_hoc(words.alphabet):
        raise FormatError(
            "a KWG does not hold its alphabet, so these words would be read back as others: "
            "build or load them with alphabet=, or save a .lex file"
        )
    tiles = file_tiles(words.alphabet)
    is_renumbered = tiles != words.alphabet.tiles
    graph = _renumbered(words, Alphabet(tiles)).graph if is_renumbered else words.graph
    data = _packed(graph, minimize.gaddag(graph, 1, MAX_WORD_LENGTH))
    # A node that nothing leads to, with the last tile, shows the numbering whatever the words are.
    return data + (len(tiles) << 24 | ENDS_RUN).to_bytes(4, "little") if is_renumbered else data


def _packed(dawg: Graph, gaddag: Graph) -> bytes:
    nodes = kwg.write(dawg, gaddag)
    if sys.byteorder == "big":
        nodes.byteswap()
    return nodes.tobytes()


def _renumbered(words: WordGraph, alphabet: Alphabet) -> WordGraph:
    old = words.alphabet.tiles
    codes = {code: tile_codes(alphabet).get(old[code - 1], 0) for code in words.graph.tiles()}
    if all(codes.values()):
        return WordGraph(minimize.recoded(words.graph, codes), alphabet)
    # Tiles that the alphabet lacks are folded, as in a word list: MÜSLI becomes MUSLI.
    folding = Alphabet(alphabet.tiles, folds=Alphabet.named("swedish").folds)
    return WordGraph(spell_all(iter(words), folding).graph, alphabet)


def _is_numbered_by_wolges(graph: Graph, data: bytes, swedish: Alphabet) -> bool:
    """Whether a Swedish file's tiles from 26 are Ü Z Å Ä Æ Ö, and not the alphabet's Z Å Ä Ö.

    Earlier releases wrote the alphabet's order. If no number settles it, tile 27 does: Z is mostly
    found beside vowels, and Å beside consonants.
    """
    if max(data[3::4]) > len(swedish):
        return True
    z, a_ring, a_dots = encode(swedish, "ZÅÄ")
    beside = _neighbours(graph, a_ring)
    by_vowels = sum(beside.pop(vowel, 0) for vowel in encode(swedish, "AEIOUYÄÖ"))
    by_consonants = beside.total() - beside[a_ring]
    ours = _packed(graph, minimize.from_lines(bytearray()))
    if not (_pointer(data, 1) and data.startswith(ours[8:], 8)):
        return by_vowels >= by_consonants
    # It is laid out as we write. So it is in the alphabet's order, unless wolges' gives it an Å, no
    # Ü, and a Z that is only ever beside vowels.
    if not by_vowels or by_consonants or graph.tiles() & {z, a_dots} != {a_dots}:
        return False
    _warn(
        "this Swedish KWG has too few words to show how its tiles are numbered: "
        "they were taken to end Y Ü Z Å Ä Æ Ö, as in wolges, and not Y Z Å Ä Ö",
        depth=2,
    )
    return True


def _neighbours(graph: Graph, tile: int) -> Counter[int]:
    """How many edges of each tile come just before or after one of this tile."""
    found: Counter[int] = Counter()
    for state in range(graph.state_count):
        for code, target in graph.children(state):
            if code == tile:
                found.update(after for after, _ in graph.children(target))
            elif graph.step(target, tile) is not None:
                found[code] += 1
    return found


def _sample(graph: Graph) -> list[list[int]]:
    """The tiles of some entries, evenly spread."""
    count = graph.word_count()
    size = min(count, SAMPLE)
    return [ranks.select(graph, i * count // size) for i in range(size)]


def _holds_alphagrams(graph: Graph) -> bool:
    """Whether more entries have their tiles in order than chance would explain."""
    entries = _sample(graph)
    is_telling = len(entries) == SAMPLE or any(len(entry) >= RARELY_IN_ORDER for entry in entries)
    return is_telling and all(entry == sorted(entry) for entry in entries)


def _looks_english(graph: Graph) -> bool:
    """Whether the bundled list has a good share of the words."""
    words = [word for word in _sample(graph) if len(word) > 1]
    # Tournament lists have many rare words, but in a short list a few matches may be chance.
    share = 0.3 if graph.word_count() >= SAMPLE else 0.6
    return sum(ranks.rank(_english(), word) is not None for word in words) >= share * len(words)


@cache
def _english() -> Graph:
    from importlib.resources import files

    return lex.loads((files("lexicon") / "_data" / "english.lex").read_bytes())[0].graph


def _warn(message: str, depth: int = 1) -> None:
    """`depth` counts the calls from `loads` to here; the warning names who called `load`."""
    warnings.warn(InputWarning(message, option="alphabet"), stacklevel=3 + depth)
