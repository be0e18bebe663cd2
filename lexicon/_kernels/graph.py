"""A minimal acyclic automaton, and the builder that keeps it minimal.

Every graph comes from a `Builder`, which closes a state only after the states that it leads to.
So edges point to lower numbers, there are no cycles, and every state leads to a word.
"""

from typing import TYPE_CHECKING

import cython
from cython import address, bint, cast, pointer, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import (
    bit,
    halves,
    high_half,
    i64,
    p_u64,
    resized,
    u32,
    u64,
    zeroed,
)
from cython.cimports.lexicon._kernels.graph import (
    LONGEST_WORD,
    MASKED_TILES,
    MOST_WORDS,
    NOWHERE,
    Edge,
    Outlook,
    State,
    degree,
    ends_word,
    follow,
)
from cython.cimports.libc.stdlib import free

from lexicon._errors import LexiconError, WordTooLongError

CODE_POINT_BITS = cython.declare(cython.const[u32], 21)
MIX_SHIFT = cython.declare(cython.const[u32], 29)
MAX_WORD_LENGTH = LONGEST_WORD
MAX_WORDS = MOST_WORDS


@cython.final
@cython.cclass
class Graph:
    if TYPE_CHECKING:
        states: pointer[State]
        edges: pointer[Edge]
        outlooks: pointer[Outlook]
        state_count: u32
        edge_count: u32
        root: u32

    def __dealloc__(self) -> None:
        free(self.states)
        free(self.edges)
        free(self.outlooks)

    def step(self, state: u32, tile: u32) -> int | None:
        check_state(self, state)
        target: i64 = follow(address(self.states[state]), self.edges, tile)
        return None if target == NOWHERE else target

    def is_word(self, state: u32) -> bool:
        check_state(self, state)
        return ends_word(address(self.states[state])) != 0

    def children(self, state: u32) -> list[tuple[int, int]]:
        check_state(self, state)
        edges: pointer[Edge] = address(self.edges[self.states[state].first])
        count: u32 = degree(address(self.states[state]))
        return [(edges[i].tile, edges[i].target) for i in range(count)]

    def word_count(self) -> int:
        return self.outlooks[self.root].words

    def tiles(self) -> set[int]:
        """The codes that some word uses."""
        return {self.edges[i].tile for i in range(self.edge_count)}

    def content(self) -> bytes:
        """The arrays as they lie in memory: equal for equal sets of words."""
        states: cython.p_char = cast(cython.p_char, self.states)
        edges: cython.p_char = cast(cython.p_char, self.edges)
        return states[: self.state_count * sizeof(State)] + edges[: self.edge_count * sizeof(Edge)]


@cython.cfunc
def check_state(graph: Graph, state: u32) -> None:
    if state >= graph.state_count:
        raise LexiconError(f"{state} is not a state of this lexicon")


@cython.cclass
class Builder:
    """Note `pending_count`, `push` a state's edges in tile order, then `close` it."""

    if TYPE_CHECKING:
        graph: Graph
        state_room: size_t
        edge_room: size_t
        registry: p_u64  # a hash set of states: the hash above, the number plus one below
        registry_room: size_t
        pending: pointer[Edge]
        pending_count: size_t
        pending_room: size_t

    def __cinit__(self) -> None:
        self.graph = Graph()
        self.registry_room = 1024
        self.registry = cast(p_u64, zeroed(self.registry_room, sizeof(u64)))

    def __dealloc__(self) -> None:
        free(self.registry)
        free(self.pending)

    def push(self, tile: u32, target: i64) -> i64:
        if target == NOWHERE:
            return 0
        if self.pending_count == self.pending_room:
            self.pending_room = 2 * self.pending_room + 256
            block = resized(self.pending, self.pending_room, sizeof(Edge))
            self.pending = cast(pointer[Edge], block)
        self.pending[self.pending_count] = Edge(tile, target)
        self.pending_count += 1
        return 0

    def close(self, mark: size_t, is_word: bint) -> i64:
        """The state with the edges pushed since `mark`: an equal old one, or else a new one."""
        count: u32 = self.pending_count - mark
        if count == 0 and not is_word:
            return NOWHERE
        edges: pointer[Edge] = address(self.pending[mark])
        self.pending_count = mark
        key: u64 = hash_state(edges, count, is_word)
        slot: size_t = key & (self.registry_room - 1)
        while self.registry[slot]:
            if high_half(self.registry[slot]) == key:
                old: u32 = cast(u32, self.registry[slot]) - 1
                state: pointer[State] = address(self.graph.states[old])
                if state.size == 2 * count + is_word and same_edges(
                    edges, address(self.graph.edges[state.first]), count
                ):
                    return old
            slot = (slot + 1) & (self.registry_room - 1)
        new: i64 = self.append(edges, count, is_word)
        self.add_to_registry(halves(key, new + 1))
        return new

    def append(self, edges: pointer[Edge], count: u32, is_word: bint) -> i64:
        """A new state, with no search for an equal one."""
        if self.graph.state_count == self.state_room:
            self.state_room = 2 * self.state_room + 256
            block = resized(self.graph.states, self.state_room, sizeof(State))
            self.graph.states = cast(pointer[State], block)
        if self.graph.edge_count + count >= self.edge_room:
            self.edge_room = 2 * self.edge_room + count + 256
            block = resized(self.graph.edges, self.edge_room, sizeof(Edge))
            self.graph.edges = cast(pointer[Edge], block)
        state: pointer[State] = address(self.graph.states[self.graph.state_count])
        state[0] = State(0, self.graph.edge_count, 2 * count + is_word)
        for i in range(count):
            self.graph.edges[state.first + i] = edges[i]
            if edges[i].tile < MASKED_TILES:
                state.tiles |= bit(edges[i].tile)
        self.graph.edge_count += count
        self.graph.state_count += 1
        return self.graph.state_count - 1

    def add_to_registry(self, entry: u64) -> i64:
        if 2 * self.graph.state_count > self.registry_room:
            larger: p_u64 = cast(p_u64, zeroed(4 * self.registry_room, sizeof(u64)))
            for slot in range(self.registry_room):
                if self.registry[slot]:
                    insert(larger, 4 * self.registry_room, self.registry[slot])
            free(self.registry)
            self.registry = larger
            self.registry_room *= 4
        insert(self.registry, self.registry_room, entry)
        return 0

    def finish(self, root: i64, survey: bint) -> Graph:
        """The graph. With `survey` it is checked against the limits and ready for queries."""
        graph: Graph = self.graph
        graph.root = self.append(self.pending, 0, False) if root == NOWHERE else root
        if survey:
            graph.outlooks = cast(pointer[Outlook], zeroed(graph.state_count, sizeof(Outlook)))
            for state in range(graph.state_count):
                look_beyond(graph, state)
        return graph


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hash_state(edges: pointer[Edge], count: u32, is_word: bint) -> u64:
    golden_ratio: u64 = 0x9E3779B97F4A7C15
    key: u64 = is_word
    for i in range(count):
        key = (key + (cast(u64, edges[i].target) << CODE_POINT_BITS | edges[i].tile)) * golden_ratio
        key ^= key >> MIX_SHIFT
    return high_half(key * golden_ratio)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def same_edges(these: pointer[Edge], those: pointer[Edge], count: u32) -> bint:
    i: u32 = 0
    while i < count and these[i].tile == those[i].tile and these[i].target == those[i].target:
        i += 1
    return i == count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def insert(table: p_u64, room: size_t, entry: u64) -> cython.void:
    slot: size_t = high_half(entry) & (room - 1)
    while table[slot]:
        slot = (slot + 1) & (room - 1)
    table[slot] = entry


@cython.cfunc
def look_beyond(graph: Graph, number: u32) -> None:
    state: pointer[State] = address(graph.states[number])
    outlook: pointer[Outlook] = address(graph.outlooks[number])
    words: u64 = ends_word(state)
    shortest: u32 = 0 if ends_word(state) else LONGEST_WORD
    longest: u32 = 0
    i: u32
    for i in range(state.first, state.first + degree(state)):
        beyond: pointer[Outlook] = address(graph.outlooks[graph.edges[i].target])
        outlook.tiles |= beyond.tiles | bit(graph.edges[i].tile)
        words += beyond.words
        shortest = min(shortest, beyond.shortest + 1)
        longest = max(longest, beyond.longest + 1)
    if longest > LONGEST_WORD:
        raise WordTooLongError(f"a word is longer than the limit of {MAX_WORD_LENGTH} tiles")
    if words > MOST_WORDS:
        raise LexiconError(f"there are more words than the limit of {MAX_WORDS:,}")
    outlook.words, outlook.shortest, outlook.longest = words, shortest, longest
