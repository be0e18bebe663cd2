"""Queries that follow single paths: rank, select, prefixes and hooks."""

import cython
from cython import address
from cython.cimports.lexicon._kernels.basics import i64, u32
from cython.cimports.lexicon._kernels.graph import NOWHERE, Graph, degree, ends_word, follow


def rank(graph: Graph, tiles: list[int]) -> int | None:
    """The number of words before this one, or None if it is no word."""
    state = address(graph.states[graph.root])
    before: u32 = 0
    tile: u32
    for tile in tiles:
        target = follow(state, graph.edges, tile)
        if target == NOWHERE:
            return None
        before += ends_word(state)
        edge = state.first
        while graph.edges[edge].tile != tile:
            before += graph.outlooks[graph.edges[edge].target].words
            edge += 1
        state = address(graph.states[target])
    return before if ends_word(state) else None


def select(graph: Graph, before: u32) -> list[int]:
    """The tiles of the word that has this many before it."""
    if before >= graph.outlooks[graph.root].words:
        raise IndexError(before)
    state = address(graph.states[graph.root])
    tiles = []
    while before or not ends_word(state):
        before -= ends_word(state)
        edge = state.first
        while before >= graph.outlooks[graph.edges[edge].target].words:
            before -= graph.outlooks[graph.edges[edge].target].words
            edge += 1
        tiles.append(graph.edges[edge].tile)
        state = address(graph.states[graph.edges[edge].target])
    return tiles


def word_lengths(graph: Graph, tiles: list[int]) -> list[int]:
    """The lengths at which these tiles have spelled a word."""
    lengths = []
    state: i64 = graph.root
    for length, tile in enumerate(tiles, 1):
        state = follow(address(graph.states[state]), graph.edges, tile)
        if state == NOWHERE:
            break
        if ends_word(address(graph.states[state])):
            lengths.append(length)
    return lengths


def fillers(graph: Graph, before: list[int], after: list[int]) -> list[int]:
    """The tiles that make a word between `before` and `after`."""
    number = follow_all(graph, graph.root, before)
    if number == NOWHERE:
        return []
    tiles = []
    state = address(graph.states[number])
    for i in range(state.first, state.first + degree(state)):
        end = follow_all(graph, graph.edges[i].target, after)
        if end != NOWHERE and ends_word(address(graph.states[end])):
            tiles.append(graph.edges[i].tile)
    return tiles


@cython.cfunc
def follow_all(graph: Graph, state: i64, tiles: list[int]) -> i64:
    for tile in tiles:
        if state != NOWHERE:
            state = follow(address(graph.states[state]), graph.edges, tile)
    return state
