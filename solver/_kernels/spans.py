"""The stretches of a lane that one word could fill, each with a ceiling on its equity.

A new tile worth v adds v * multiplier, as on a plain square, and then more for its letter premium
and cross word. The first part is bounded together with the leave, by `tops`. The second is bounded
square by square, by the dearest tile allowed there.
"""

import cython
from cython import address, cast, declare, pointer, void
from cython.cimports.lexicon._kernels.basics import i32, i64, lowest, p_i64, u32, u64
from cython.cimports.lexicon._kernels.flat import next_tiles, step_without_branch
from cython.cimports.solver._kernels.anagrams import FOLDED
from cython.cimports.solver._kernels.choice import Turn
from cython.cimports.solver._kernels.hand import (
    INDEXED_RACK,
    MANY_OLD,
    NO_OLD,
    ONE_OLD,
    both,
    folded,
    unfolded,
)
from cython.cimports.solver._kernels.layout import SEPARATOR, Lane, Run, anchors, has
from cython.cimports.solver._kernels.leaves import POINT
from cython.cimports.solver._kernels.spans import (
    NEED_BITS,
    TABLED_MULTIPLIERS,
    Span,
    Spans,
    Stride,
    Strides,
)

NOTHING = declare(cython.const[i64], -(1 << 40))


def note_tops(spans: pointer[Spans], turn: pointer[Turn]) -> void:
    hand = address(turn.hand)
    for size in range(1, turn.rack.size + 1):
        alone, through = address(spans.tops[size][0][0]), address(spans.tops[size][1][0])
        for multiplier in range(TABLED_MULTIPLIERS + 1):
            alone[multiplier] = NOTHING
        words = folded(both(hand.sized[size], hand.fitting[NO_OLD]))
        raise_tops(spans, alone, alone, turn, words, size)
        raise_tops(spans, through, alone, turn, folded(hand.sized[size]) ^ words, size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def raise_tops(
    spans: pointer[Spans], tops: p_i64, least: p_i64, turn: pointer[Turn], subsets: u64, size: i32
) -> void:
    bingo: i64 = POINT * turn.setting.bingo if size == turn.setting.rack_size else 0
    bare, single, double, triple = least[0], least[1], least[2], least[3]
    while subsets:
        place = lowest(subsets)
        subsets &= subsets - 1
        subset = unfolded(place, size)
        points: i64 = POINT * turn.hand.points[subset]
        rest: i64 = bingo + turn.leaves[turn.hand.everything ^ subset]
        for multiplier in range(1, TABLED_MULTIPLIERS + 1):
            spans.worth[size][multiplier][place] = rest + multiplier * points
        bare, single = max(bare, points), max(single, rest + points)
        double, triple = max(double, rest + 2 * points), max(triple, rest + 3 * points)
    tops[0], tops[1], tops[2], tops[3] = max(bare, 0), single, double, triple


def list_spans(spans: pointer[Spans], turn: pointer[Turn], number: i32, floor: i64) -> void:
    """Add those of a lane whose ceilings reach `floor`. Each belongs to its first anchor."""
    lane, strides = address(turn.grid.lanes[number]), declare(Strides)
    passable = note_strides(strides, turn, lane)
    remaining = anchors(lane) & passable
    is_open = passable & ~remaining
    while remaining:
        anchor = lowest(remaining)
        remaining &= remaining - 1
        # All that comes before the anchor: a run of old tiles, or else some new ones.
        lead = Stride(0, 0, 0, 0, turn.hand.everything, 1, anchor)
        first: i32 = anchor
        if has(lane.filled, anchor - 1):
            run, gaddag = address(lane.runs[anchor - 1]), turn.setting.gaddag
            following = next_tiles(gaddag, step_without_branch(gaddag, run.link, SEPARATOR))
            lead.need = places_for(turn, following & lane.squares[anchor].allowed)
            if not lead.need:
                continue
            lead.key, lead.scaled, lead.old = run.key, run.score, old_tiles(lane, run)
            first = run.first
        multiplier: i64 = 1
        for count in range(1, turn.rack.size + 1):
            grow(spans, turn, strides, address(lead), multiplier, number, first, count, floor)
            if not has(is_open, anchor - count):
                break
            first -= 1
            lead.scaled += strides[first].scaled
            multiplier *= strides[first].multiplier


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def note_strides(strides: pointer[Stride], turn: pointer[Turn], lane: pointer[Lane]) -> u32:
    """Give a mask of the squares that the rack has a tile for."""
    hand, gaddag = address(turn.hand), turn.setting.gaddag
    passable: u32 = ~(lane.filled | lane.walls)
    constrained: u32 = passable & (lane.touched | lane.filled >> 1)
    plain: u32 = passable ^ constrained
    everything, dearest = hand.everything, hand.dearest[hand.everything]
    while plain:
        at = lowest(plain)
        plain &= plain - 1
        square = address(lane.squares[at])
        scaled: i32 = (square.letter_multiplier - 1) * dearest
        strides[at] = Stride(0, scaled, 0, 0, everything, square.word_multiplier, at + 1)
    while constrained:
        at = lowest(constrained)
        constrained &= constrained - 1
        square, stride = address(lane.squares[at]), address(strides[at])
        allowed = square.allowed
        stride[0] = Stride(0, 0, 0, 0, 0, square.word_multiplier, at + 1)
        if has(lane.filled, at + 1):
            # The GADDAG knows which letters ever come just before a run.
            run = address(lane.runs[at + 1])
            allowed &= next_tiles(gaddag, run.link)
            stride.key, stride.scaled = run.key, run.score
            stride.old, stride.next = old_tiles(lane, run), run.last + 1
        stride.need = places_for(turn, allowed)
        value: i32 = hand.dearest[stride.need]
        stride.scaled += (square.letter_multiplier - 1) * value
        value *= square.letter_multiplier
        stride.plain = (square.cross_score + value) * square.cross_multiplier
        passable &= ~(cast(u32, stride.need == 0) << at)
    walls = lane.walls & ~(lane.walls << 1)
    while walls:
        strides[lowest(walls)].need = 0
        walls &= walls - 1
    return passable


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def places_for(turn: pointer[Turn], letters: u64) -> u32:
    """A mask of the rack's tiles that can be one of these letters."""
    tiles: u64 = letters | (letters != 0)  # with the blank
    places: u32 = 0
    for i in range(INDEXED_RACK):
        places |= cast(u32, tiles & turn.hand.tiles[i] != 0) << i
    return places


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def old_tiles(lane: pointer[Lane], run: pointer[Run]) -> i32:
    return (run.last - run.first + 1) * ONE_OLD + (lane.squares[run.first].tile & FOLDED)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grow(
    spans: pointer[Spans],
    turn: pointer[Turn],
    strides: pointer[Stride],
    lead: pointer[Stride],
    multiplier: i64,
    number: i32,
    first: i32,
    fewest: i32,
    floor: i64,
) -> void:
    """List the spans that start on the square `first`, one new tile longer each time."""
    stride: pointer[Stride] = address(strides[lead.next])
    listed: i64 = spans.count
    key: u64 = lead.key
    needs: u64 = lead.need
    scaled: i64 = lead.scaled
    plain: i64 = 0
    old: i32 = lead.old
    for count in range(fewest, turn.rack.size + 1):
        key += stride.key
        needs = needs << NEED_BITS | stride.need
        multiplier *= stride.multiplier
        scaled += stride.scaled
        plain += stride.plain
        old = min(old + stride.old, MANY_OLD)
        tops: p_i64 = address(spans.tops[count][old != NO_OLD][0])
        tabled: i64 = multiplier
        ceiling: i64 = POINT * (scaled * multiplier + plain)
        if multiplier > TABLED_MULTIPLIERS:
            tabled = TABLED_MULTIPLIERS
            ceiling += (multiplier - tabled) * tops[0]
        ceiling += tops[tabled]
        span: pointer[Span] = address(spans.all[listed])
        span.ceiling, span.key, span.needs, span.multiplier = ceiling, key, needs, tabled
        span.number, span.first, span.stop = number, first, stride.next
        span.count, span.old = count, old
        listed += (ceiling >= floor) & turn.hand.fitting_sizes[old] >> count
        stride = address(strides[stride.next])
        if not stride.need:
            break
    spans.count = listed
