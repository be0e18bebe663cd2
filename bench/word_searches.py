"""Searches as a user would write them, for `words.py` to time. Each pair has the same shape."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from typing import Any

from lexicon import Lexicon

Trie = dict[str, Any]
END = ""
AROUND = [
    [to for to in range(16) if max(abs(to // 4 - at // 4), abs(to % 4 - at % 4)) == 1]
    for at in range(16)
]


def dict_trie(words: Iterable[str]) -> Trie:
    root: Trie = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[END] = None
    return root


def boggle_by_dicts(root: Trie, rows: list[str]) -> set[str]:
    letters, found = "".join(rows), set()

    def extend(node: Trie, text: str, squares: Iterable[int], used: int) -> None:
        if END in node:
            found.add(text)
        for at in squares:
            if not used >> at & 1 and (after := node.get(letters[at])) is not None:
                extend(after, text + letters[at], AROUND[at], used | 1 << at)

    extend(root, "", range(16), 0)
    return found


def boggle_by_steps(words: Lexicon, rows: list[str]) -> set[str]:
    letters, found = "".join(rows), set()

    def extend(state: Any, text: str, squares: Iterable[int], used: int) -> None:
        if words.is_word(state):
            found.add(text)
        for at in squares:
            if not used >> at & 1 and (after := words.step(state, letters[at])) is not None:
                extend(after, text + letters[at], AROUND[at], used | 1 << at)

    extend(words.root, "", range(16), 0)
    return found


def boggle_by_prefix(
    has_prefix: Callable[[str], object], words: Container[str], rows: list[str]
) -> set[str]:
    letters, found = "".join(rows), set()

    def extend(text: str, squares: Iterable[int], used: int) -> None:
        if text in words:
            found.add(text)
        for at in squares:
            if not used >> at & 1 and has_prefix(longer := text + letters[at]):
                extend(longer, AROUND[at], used | 1 << at)

    extend("", range(16), 0)
    return found


def rack_by_dicts(root: Trie, rack: list[str]) -> set[str]:
    left, found = dict(Counter(rack)), set()

    def extend(node: Trie, text: str) -> None:
        if END in node:
            found.add(text)
        for tile, after in node.items():
            if left.get(tile):
                left[tile] -= 1
                extend(after, text + tile)
                left[tile] += 1

    extend(root, "")
    return found


def rack_by_children(words: Lexicon, rack: list[str]) -> set[str]:
    left, found = dict(Counter(rack)), set()

    def extend(state: Any, text: str) -> None:
        if words.is_word(state):
            found.add(text)
        for tile, after in words.children(state):
            if left.get(tile):
                left[tile] -= 1
                extend(after, text + tile)
                left[tile] += 1

    extend(words.root, "")
    return found
