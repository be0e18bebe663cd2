"""The keys in marisa-trie's bytes, read without marisa-trie, which can crash on damaged ones.

A file is a chain of tries. Each lists its nodes level by level (LOUDS). A node's label is one
byte, or else a link to a longer one: to a node of the next trie, or from the last into its tail.
"""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, compress

from lexicon._errors import FormatError
from lexicon._graph.spelling import MAX_INPUT_BYTES

MAGIC = b"We love Marisa.\0"
MAX_TRIES = 127
MAX_NODES = 1 << 24
MAX_KEY = 1 << 16
SHORTCUT = struct.Struct("<III")  # parent, child, link
UNUSED = 0xFFFFFFFF
NO_LINK = 0xFFFFFF00


@dataclass(frozen=True)
class Layer:
    """One trie of the chain. Bits are text of 0 and 1."""

    shape: str  # for each node, a 1 for each child and then a 0
    ends_key: str
    is_link: str
    low_bytes: bytes  # the label, or the low byte of the link
    high_bits: str  # the rest of each link
    high_width: int
    tail: bytes
    tail_ends: str  # empty if each label in the tail ends with NUL


def require(holds: object, flaw: str) -> None:
    if not holds:
        raise FormatError(f"the marisa-trie is damaged: {flaw}")


class Layout:
    """Where the parts of a trie lie. `end` is the offset after the last."""

    def __init__(self, data: bytes) -> None:
        self._data, self.end = data, 0
        require(self._take(len(MAGIC)) == MAGIC, "its header is wrong or cut short")
        self.layers = [self._layer()]
        while "1" in self.layers[-1].is_link and not self.layers[-1].tail:
            require(len(self.layers) < MAX_TRIES, "it has too many tries")
            self.layers.append(self._layer())
        self.shortcuts = [self._shortcuts() for _ in self.layers][::-1]
        nodes = sum(len(layer.low_bytes) + len(layer.tail) for layer in self.layers)
        self.is_too_large = nodes > MAX_NODES

    def _take(self, size: int) -> bytes:
        self.end += size
        require(self.end <= len(self._data), "it is cut short")
        return self._data[self.end - size : self.end]

    def _number(self, size: int) -> int:
        return int.from_bytes(self._take(size), "little")

    def _vector(self) -> bytes:
        size = self._number(8)
        return self._take(size + -size % 8)[:size]

    def _flags(self) -> str:
        units, size, ones = self._vector(), self._number(4), self._number(4)
        for _ in ("rank", "select 0", "select 1"):  # indexes, which follow from the bits
            self._vector()
        bits = _bits(units, size)
        require(bits.count("1") == ones, "a count of bits is wrong")
        return bits

    def _layer(self) -> Layer:
        shape, ends_key, is_link = self._flags(), self._flags(), self._flags()
        low_bytes = self._vector()
        units, width, _, count = self._vector(), self._number(4), self._number(4), self._number(8)
        require(width <= 32 and count == is_link.count("1"), "its links do not add up")
        high_bits, tail = _bits(units, width * count), self._vector()
        return Layer(shape, ends_key, is_link, low_bytes, high_bits, width, tail, self._flags())

    def _shortcuts(self) -> bytes:
        cache = self._vector()
        self._take(8)  # the root's number of children, and the settings
        require(len(cache) % SHORTCUT.size == 0, "its cache is of the wrong size")
        return cache


def _bits(units: bytes, size: int) -> str:
    require(size <= 8 * len(units) <= size + 64, "a run of bits is of the wrong size")
    return f"{int.from_bytes(units, 'little'):0{size}b}"[::-1][:size]


def keys_in(layout: Layout) -> list[bytes]:
    """Every key, in no useful order."""
    if layout.is_too_large:
        raise FormatError(f"the marisa-trie has more than the limit of {MAX_NODES:,} nodes")
    first = layout.layers[0]
    linked: Callable[[int], bytes] = partial(_from_tail, layout.layers[-1])
    wanted = _tail_starts(layout.layers[-1])  # each must be linked to, or it would not be there
    room = MAX_INPUT_BYTES
    for layer, shortcuts in zip(layout.layers[::-1], layout.shortcuts[::-1], strict=True):
        parents, links = _parents(layer), _links(layer)
        _check_shortcuts(shortcuts, parents, links)
        require(wanted.issubset(links), "a label is part of no key")
        texts, branches = [b""], set()
        for parent, label in zip(parents[1:], _labels(links, linked), strict=True):
            # The later tries are read from a node up to the root.
            text = texts[parent] + label if layer is first else label + texts[parent]
            texts.append(text)
            branches.add(parent << 8 | label[0 if layer is first else -1])
            if (room := room - len(text)) < 0:
                raise FormatError(f"the keys take more than the limit of {MAX_INPUT_BYTES:,} bytes")
        require(len(branches) == len(texts) - 1, "two branches start alike")
        linked = partial(_from_trie, texts)
        wanted = set(range(1, len(texts))).difference(parents)
    require(len(first.ends_key) >= len(texts), "its nodes do not add up")
    require(all(first.ends_key[leaf] == "1" for leaf in wanted), "a branch ends in no key")
    return list(compress(texts, map("1".__eq__, first.ends_key)))


def _tail_starts(layer: Layer) -> set[int]:
    """Where each stored label starts. Shorter ones may share its end."""
    ends = layer.tail_ends.encode() or layer.tail
    pieces = ends.split(b"1" if layer.tail_ends else b"\0")[:-1]
    return set(accumulate((len(piece) + 1 for piece in pieces), initial=0)) - {len(ends)}


def _parents(layer: Layer) -> list[int]:
    """By node. The root is its own."""
    count = len(layer.low_bytes)
    fits = layer.shape.count("1") == count == len(layer.is_link) and layer.shape.startswith("10")
    require(fits and len(layer.shape) <= 2 * count + 2, "its nodes do not add up")
    runs = layer.shape[2:].split("0")
    parents = [node for node, run in enumerate(runs) for _ in run]
    require(all(map(int.__le__, parents, range(count))), "it has a loop")
    return [0, *parents]


def _links(layer: Layer) -> list[int]:
    """By node, its link, or else its byte and NO_LINK."""
    width, bits = layer.high_width, layer.high_bits
    highs = (int(bits[i * width : (i + 1) * width][::-1] or "0", 2) for i in range(MAX_NODES))
    return [
        low | (next(highs) << 8 if is_link == "1" else NO_LINK)
        for low, is_link in zip(layer.low_bytes, layer.is_link, strict=True)
    ]


def _labels(links: list[int], linked: Callable[[int], bytes]) -> Iterator[bytes]:
    single = {NO_LINK | byte: bytes([byte]) for byte in range(256)}
    return (single.get(link) or linked(link) for link in links[1:])


def _check_shortcuts(shortcuts: bytes, parents: list[int], links: list[int]) -> None:
    """The cache repeats the busiest edges, so it shows damage where that would cost most."""
    for parent, child, link in SHORTCUT.iter_unpack(shortcuts):
        agrees = child < len(links) and (parents[child], links[child]) == (parent, link)
        require(agrees or child == UNUSED, "its cache disagrees with its nodes")


def _from_trie(texts: list[bytes], node: int) -> bytes:
    require(0 < node < len(texts), "a link leads nowhere")
    return texts[node]


def _from_tail(layer: Layer, start: int) -> bytes:
    if layer.tail_ends:
        end = layer.tail_ends.find("1", start, start + MAX_KEY) + 1
    else:
        end = layer.tail.find(b"\0", start, start + MAX_KEY)
    require(start < end <= len(layer.tail), "a link leads nowhere, or to a key of over 64 KiB")
    return layer.tail[start:end]
