"""From words as text to a minimal graph of tile codes. Every backend starts here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from lexicon._errors import AlphabetError, LexiconError, WordTooLongError
from lexicon._kernels.graph import MAX_WORD_LENGTH, Graph
from lexicon._kernels.minimize import from_lines, recoded
from lexicon._kernels.walks import Spelling, Walk
from lexicon._text.alphabet import Alphabet, inferred, mark_codes, marked
from lexicon._text.case import capitals, is_turkish
from lexicon.files import composed

MAX_INPUT_BYTES = 512 << 20
BATCH = 16384


@dataclass(frozen=True)
class WordGraph:
    """Words that are already spelled. A backend that is given these does not spell them again."""

    graph: Graph
    alphabet: Alphabet

    def __iter__(self) -> Iterator[str]:
        return words_of(self.graph, self.alphabet)


def batches(words: Iterable[str]) -> Iterator[str]:
    """The words as blocks of lines, since text methods are far quicker on blocks."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise LexiconError(
            f"expected a collection of words, not one {type(words).__name__}: "
            "put a word in a list, or use load() for a file"
        )
    remaining = iter(words)
    while batch := list(islice(remaining, BATCH)):
        try:
            block = "\n".join(batch) + "\n"
        except TypeError:
            stranger = next(word for word in batch if not isinstance(word, str))
            raise LexiconError(f"a word must be text, not {stranger!r:.40}") from None
        if block.count("\n") != len(batch):
            broken = next(word for word in batch if "\n" in word)
            raise LexiconError(f"{broken!r:.40} has a line break; use load() for a file")
        yield block


def spell(
    blocks: Iterable[str], alphabet: Alphabet | None, *, keep_case: bool = False
) -> tuple[WordGraph, int, str]:
    """The graph, the number of words that it cannot spell, and one of those."""
    if not isinstance(alphabet, Alphabet | None):
        raise AlphabetError(
            f"expected an Alphabet, such as Alphabet.named(...), not {alphabet!r:.40}"
        )
    lines, turkish = bytearray(), False
    for block in blocks:
        if alphabet:
            text = marked(alphabet, block)
        elif keep_case:
            text = composed(block)
        else:
            turkish = turkish if lines else is_turkish(composed(block))
            text = capitals(block, turkish=turkish)
        lines += text.encode("utf-8", "surrogatepass")
        if len(lines) > MAX_INPUT_BYTES:
            raise LexiconError(f"the words take more than the limit of {MAX_INPUT_BYTES:,} bytes")
    try:
        raw = from_lines(lines)
    except WordTooLongError:
        start = max(lines.split(b"\n"), key=len)[:20].decode(errors="ignore")
        raise LexiconError(
            f"{start}... is longer than the limit of {MAX_WORD_LENGTH} tiles"
        ) from None
    if raw.is_word(raw.root):
        raise LexiconError("a word cannot be empty")
    alphabet = alphabet or inferred(map(chr, raw.tiles()), keep_case=keep_case, turkish=turkish)
    marks = mark_codes(alphabet)
    graph = recoded(raw, marks)
    unspelled = raw.word_count() - graph.word_count()
    if not unspelled:
        return WordGraph(graph, alphabet), 0, ""
    at = lines.index(chr(min(raw.tiles() - marks.keys())).encode("utf-8", "surrogatepass"))
    line = lines[lines.rfind(b"\n", 0, at) + 1 : lines.index(b"\n", at)]
    tiles = {mark: alphabet.tiles[code - 1] for mark, code in marks.items()}
    example = line.decode("utf-8", "surrogatepass").translate(tiles)
    return WordGraph(graph, alphabet), unspelled, example


def spell_all(
    words: Iterable[str], alphabet: Alphabet | None, *, keep_case: bool = False
) -> WordGraph:
    """Like `spell`, but a word that cannot be spelled is an error."""
    if isinstance(words, WordGraph) and alphabet in (None, words.alphabet):
        return words
    spelled, unspelled, example = spell(batches(words), alphabet, keep_case=keep_case)
    if unspelled:
        spelled.alphabet.split(example)
        raise AlphabetError(f"cannot spell {example!r}")
    return spelled


def words_of(graph: Graph, tiles: Iterable[str]) -> Iterator[str]:
    """A graph's words in order, with each code written as the tile at that place."""
    return Walk(graph, Spelling(tuple(tiles)), [])
