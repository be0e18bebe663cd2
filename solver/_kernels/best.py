"""The best choice, without listing every play.

A span is a stretch of a lane that one word could fill. Each gets a ceiling on its equity, and the
set of subsets of the rack that could fit it. Spans are tried from the highest ceiling down, by
looking up each subset with the span's old tiles in the anagram index. Only what is strictly below
the best in hand is skipped, so ties come out as they do in the full list.
"""

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i32x64,
    i64,
    lowest,
    p_i64,
    p_u8,
    popcount,
    u8,
    u32,
    u32x256,
    u64,
)
from cython.cimports.lexicon._kernels.flat import next_tiles, step
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.anagrams import FOLDED, KEY_BYTES, completions, key_at
from cython.cimports.solver._kernels.best import (
    INDEXED_BLANKS,
    INDEXED_RACK,
    LANE_SPANS,
    NO_SPAN,
    SPAN_ROOM,
    TABLED_MULTIPLIERS,
    TIERS,
    Seeker,
    Stride,
    Subsets,
    both,
    either,
    is_empty,
    only,
)
from cython.cimports.solver._kernels.choice import (
    Choice,
    Turn,
    best_without_playing,
    is_better,
    is_first_way,
    playing,
    repeats,
)
from cython.cimports.solver._kernels.generate import list_all
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    LETTER,
    SEPARATOR,
    Lane,
    PlayList,
    Run,
    Setting,
    anchors,
    has,
    locate,
)
from cython.cimports.solver._kernels.leaves import POINT

NOTHING = declare(cython.const[i64], -(1 << 40))
ALL = declare(cython.const[u64], -1)
TIER_SHIFT = declare(cython.const[i32], 11)  # a tier is about two points of equity


def choose(turn: pointer[Turn], best: pointer[Choice]) -> i32:
    setting, rack = turn.setting, turn.rack
    best[0] = best_without_playing(turn)
    many_blanks: bint = rack.size > INDEXED_BLANKS and rack.tiles[INDEXED_BLANKS] == BLANK
    if not setting.index or rack.size > INDEXED_RACK or many_blanks:
        return choose_from_list(turn, best)
    # 1. Value each subset of the rack.
    seeker = declare(Seeker)
    seeker.turn, seeker.setting, seeker.best = turn, setting, best[0]
    seeker.index = setting.index
    seeker.span_count = 0
    study_rack(address(seeker))
    # 2. List the spans, each with its ceiling.
    for number in range(setting.rows + setting.cols):
        if anchors(address(turn.grid.lanes[number])):
            if seeker.span_count + LANE_SPANS > SPAN_ROOM:
                try_spans(address(seeker))
            list_spans(address(seeker), number)
    # 3. Look for words in them, the most promising first.
    try_spans(address(seeker))
    best[0] = seeker.best
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def choose_from_list(turn: pointer[Turn], best: pointer[Choice]) -> i32:
    found = PlayList(cython.NULL, 0, 0)
    try:
        list_all(turn.setting, turn.grid, turn.rack, address(found))
        for i in range(found.count):
            choice = playing(turn, address(found.plays[i]))
            if is_better(address(choice), best):
                best[0] = choice
    finally:
        free(found.plays)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def study_rack(seeker: pointer[Seeker]) -> void:
    """For each subset: its points and leave, and which letters on the board make a word of it."""
    rack, setting = seeker.turn.rack, seeker.setting
    seeker.everything = bit(rack.size) - 1
    seeker.keys[0] = seeker.points[0] = seeker.dearest[0] = seeker.blanks = seeker.usable = 0
    for i in range(rack.size):
        tile = rack.tiles[i]
        key: u64 = 0 if tile == BLANK else setting.keys[tile]
        value = setting.values[tile]
        seeker.blanks |= (tile == BLANK) << i
        seeker.usable |= setting.letters if tile == BLANK else bit(tile)
        seeker.holding[i] = holding(i)
        half: i32 = 1 << i
        for smaller in range(half):
            seeker.keys[half + smaller] = seeker.keys[smaller] + key
            seeker.points[half + smaller] = seeker.points[smaller] + value
            seeker.dearest[half + smaller] = max(seeker.dearest[smaller], value)
    seeker.dearest_tile = seeker.dearest[seeker.everything]
    # All the look-ups come first, so that their cache misses overlap.
    completing = declare(u32x256)
    subset: u32
    for subset in range(seeker.everything + 1):
        completing[subset] = completions(seeker.index, seeker.keys[subset])
    memset(seeker.sized, 0, sizeof(seeker.sized))
    memset(seeker.through, 0, sizeof(seeker.through))
    seeker.words = Subsets(0, 0)
    for size in range(rack.size + 1):
        for multiplier in range(TABLED_MULTIPLIERS + 1):
            seeker.tops[size][multiplier] = seeker.word_tops[size][multiplier] = NOTHING
    repeated = repeats(rack)
    with_blank = Subsets(0, 0)
    for subset in range(1, seeker.everything + 1):
        if not is_first_way(seeker.everything ^ subset, repeated):
            continue
        this, size = only(subset), popcount(subset)
        leave = seeker.leaves[subset] = seeker.turn.leaves[seeker.everything ^ subset]
        seeker.sized[size] = either(seeker.sized[size], this)
        raise_tops(seeker.tops[size], seeker.points[subset], leave)
        letters = completing[subset]
        if subset & seeker.blanks:
            with_blank = either(with_blank, this)
            is_a_word: bint = letters != 0 or popcount(subset & seeker.blanks) > 1
        else:
            is_a_word = completing[subset & subset - 1] >> (rack.tiles[lowest(subset)] & FOLDED) & 1
            while letters:
                seeker.through[lowest(letters)] = either(seeker.through[lowest(letters)], this)
                letters &= letters - 1
        if is_a_word:
            seeker.words = either(seeker.words, this)
            raise_tops(seeker.word_tops[size], seeker.points[subset], leave)
    for letter in range(FOLDED + 1 if seeker.blanks else 0):
        seeker.through[letter] = either(seeker.through[letter], with_blank)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def holding(place: i32) -> Subsets:
    """The subsets that have the tile at this place: runs of 2 ** place bits, off then on."""
    if place == INDEXED_RACK - 1:
        return Subsets(0, ALL)
    pattern: u64 = ~(ALL // (bit(1 << place) + 1))
    return Subsets(pattern, pattern)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def raise_tops(tops: p_i64, points: i64, leave: i64) -> void:
    """Entry 0 has the points alone, to extend the table to any multiplier."""
    tops[0] = max(tops[0], points * POINT)
    for multiplier in range(1, TABLED_MULTIPLIERS + 1):
        tops[multiplier] = max(tops[multiplier], multiplier * points * POINT + leave)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def restrict(seeker: pointer[Seeker], stride: pointer[Stride], allowed: u64) -> void:
    """Note which subsets have a tile for a square, and the dearest such tile."""
    rack = seeker.turn.rack
    subsets = Subsets(0, 0)
    dearest: i32 = 0
    allowed &= seeker.usable
    if allowed:
        for i in range(rack.size):
            fits: u64 = -((allowed | bit(BLANK)) >> rack.tiles[i] & 1)
            subsets = either(subsets, both(seeker.holding[i], Subsets(fits, fits)))
            dearest = max(dearest, cast(i32, seeker.points[1 << i] & fits))
    stride.subsets, stride.dearest = subsets, dearest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def run_key(setting: pointer[Setting], lane: pointer[Lane], run: pointer[Run]) -> u64:
    key: u64 = 0
    for at in range(run.first, run.last + 1):
        key += setting.keys[lane.squares[at].tile & LETTER]
    return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_spans(seeker: pointer[Seeker], number: i32) -> void:
    setting = seeker.setting
    lane = address(seeker.turn.grid.lanes[number])
    empty: u32 = ~(lane.filled | lane.walls)
    plain = Stride(Subsets(ALL, ALL), 0, seeker.dearest_tile, 0, 0, 0)
    for at in range(1, max(setting.rows, setting.cols) + 1):
        seeker.strides[at] = plain
    constrained = empty & (lane.touched | lane.filled >> 1)
    while constrained:
        at = lowest(constrained)
        constrained &= constrained - 1
        stride = address(seeker.strides[at])
        allowed = lane.squares[at].allowed
        if has(lane.filled, at + 1):
            # The GADDAG knows which letters ever come just before a run.
            run = address(lane.runs[at + 1])
            allowed &= next_tiles(setting.gaddag, run.link)
            stride.key, stride.run_score = run_key(setting, lane, run), run.score
            stride.run_length = run.last - at
            stride.run_letter = lane.squares[at + 1].tile & LETTER
        restrict(seeker, stride, allowed)
        empty &= ~(cast(u32, is_empty(stride.subsets)) << at)
    # A span starts at an anchor, or within a rack's length before one.
    reached = starts = anchors(lane) & empty
    for _ in range(seeker.turn.rack.size - 1):
        starts |= starts >> 1 & empty
    while starts:
        grow_spans(seeker, lane, number, lowest(starts), empty, reached)
        starts &= starts - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grow_spans(
    seeker: pointer[Seeker], lane: pointer[Lane], number: i32, start: i32, empty: u32, anchored: u32
) -> void:
    """List the spans whose first new tile is at `start`.

    A new tile worth v adds v * multiplier, as on a plain square, and then v * weight for its letter
    premium and cross word. The first part is bounded together with the leave, by `tops`. The second
    is bounded square by square, by the dearest tile allowed there.
    """
    setting = seeker.setting
    subsets = Subsets(ALL, ALL)
    key: u64 = 0
    old_points: i64 = 0
    old_count: i32 = 0
    through: u8 = 0
    if has(lane.filled, start - 1):
        run = address(lane.runs[start - 1])
        following = next_tiles(setting.gaddag, step(setting.gaddag, run.link, SEPARATOR))
        first = declare(Stride)
        restrict(seeker, address(first), following & lane.squares[start].allowed)
        subsets, key, old_points = first.subsets, run_key(setting, lane, run), run.score
        old_count, through = start - run.first, lane.squares[start - 1].tile & LETTER
    anchor = start + lowest(anchored >> start)
    multiplier: i64 = 1
    cross_points: i64 = 0
    premium_extra: i64 = 0
    premium_weight: i64 = 0
    cross_extra: i64 = 0
    cross_weight: i64 = 0
    at = start
    for count in range(1, seeker.turn.rack.size + 1):
        square, stride = address(lane.squares[at]), address(seeker.strides[at])
        subsets = both(subsets, stride.subsets)
        multiplier *= square.word_multiplier
        cross_points += square.cross_score * square.cross_multiplier
        premium_weight += square.letter_multiplier - 1
        premium_extra += (square.letter_multiplier - 1) * stride.dearest
        cross_weight += square.letter_multiplier * square.cross_multiplier
        cross_extra += square.letter_multiplier * square.cross_multiplier * stride.dearest
        key += stride.key
        old_points += stride.run_score
        old_count += stride.run_length
        through = max(through, stride.run_letter)
        at += 1 + stride.run_length
        if at > anchor:
            fitting = both(subsets, seeker.sized[count])
            tops = address(seeker.tops[count][0])
            if old_count == 0:
                fitting, tops = both(fitting, seeker.words), address(seeker.word_tops[count][0])
            elif old_count == 1:
                fitting = both(fitting, seeker.through[through & FOLDED])
            tabled = min(multiplier, TABLED_MULTIPLIERS)
            fixed = old_points * multiplier + cross_points
            fixed += setting.bingo if count == setting.rack_size else 0
            extra = premium_extra * multiplier + cross_extra
            ceiling = (fixed + extra) * POINT + tops[tabled] + (multiplier - tabled) * tops[0]
            weight = premium_weight * multiplier + cross_weight
            span = address(seeker.spans[seeker.span_count])
            span.ceiling, span.key, span.subsets, span.through = ceiling, key, fitting, through
            span.fixed, span.extra, span.weight, span.multiplier = fixed, extra, weight, multiplier
            span.number, span.start, span.stop, span.count = number, start, at, count
            seeker.span_count += (ceiling >= seeker.best.equity) & (not is_empty(fitting))
        if not has(empty, at):
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_spans(seeker: pointer[Seeker]) -> void:
    """Roughly from the highest ceiling down. The order affects only the speed."""
    heads = declare(i32x64)
    for tier in range(TIERS):
        heads[tier] = NO_SPAN
    floor = seeker.best.equity
    for i in range(seeker.span_count):
        tier = min((seeker.spans[i].ceiling - floor) >> TIER_SHIFT, TIERS - 1)
        seeker.spans[i].next = heads[tier]
        heads[tier] = i
    seeker.span_count = 0
    for tier in reversed(range(TIERS)):
        if tier < min((seeker.best.equity - floor) >> TIER_SHIFT, TIERS - 1):
            return
        i = heads[tier]
        while i != NO_SPAN:
            if seeker.spans[i].ceiling >= seeker.best.equity:
                seeker.span = address(seeker.spans[i])
                seeker.lane = address(seeker.turn.grid.lanes[seeker.span.number])
                try_subsets(seeker, seeker.span.subsets.low, 0)
                try_subsets(seeker, seeker.span.subsets.high, 64)
            i = seeker.spans[i].next


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_subsets(seeker: pointer[Seeker], subsets: u64, offset: u32) -> void:
    span = seeker.span
    while subsets:
        subset = offset + lowest(subsets)
        subsets &= subsets - 1
        # No tile of a subset is worth more than its dearest.
        extra = min(span.extra, span.weight * seeker.dearest[subset])
        points = span.fixed + extra + cast(i64, span.multiplier) * seeker.points[subset]
        if points * POINT + seeker.leaves[subset] < seeker.best.equity:
            continue
        seeker.leave = seeker.leaves[subset]
        key = span.key + seeker.keys[subset]
        seeker.blank_count = popcount(subset & seeker.blanks)
        if seeker.blank_count:
            try_blanks(seeker, key, seeker.blank_count - 1, seeker.setting.letters)
        elif not span.through or may_complete(seeker, key, span.through):
            try_words(seeker, key)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def may_complete(seeker: pointer[Seeker], key: u64, letter: u8) -> bint:
    return completions(seeker.index, key - seeker.setting.keys[letter]) >> (letter & FOLDED) & 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_blanks(seeker: pointer[Seeker], key: u64, blank: i32, letters: u64) -> void:
    """Give the blanks letters in ascending order. The index knows what the last one can be."""
    if blank == 0:
        completing: u64 = completions(seeker.index, key)
        letters &= completing | completing << FOLDED + 1
    while letters:
        letter = lowest(letters)
        seeker.blank_letters[blank] = letter
        if blank == 0:
            try_words(seeker, key + seeker.setting.keys[letter])
        else:
            try_blanks(seeker, key + seeker.setting.keys[letter], blank - 1, letters)
        letters &= letters - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def try_words(seeker: pointer[Seeker], key: u64) -> void:
    index, span, lane = seeker.index, seeker.span, seeker.lane
    first: i32 = lane.runs[span.start - 1].first if has(lane.filled, span.start - 1) else span.start
    bucket = address(index.buckets[key >> index.bucket_shift])
    at = bucket[0]
    while at < bucket[1]:
        entry = address(index.words[at])
        at += KEY_BYTES + 1 + entry[KEY_BYTES]
        if key_at(entry) == key and entry[KEY_BYTES] == span.stop - first:
            try_word(seeker, address(entry[KEY_BYTES + 1]), first)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_word(seeker: pointer[Seeker], letters: p_u8, first: i32) -> void:
    span, play = seeker.span, address(seeker.play)
    squares = address(seeker.lane.squares[first])
    fits: u64 = 1
    for i in range(span.stop - first):
        fits &= squares[i].allowed >> letters[i] | (squares[i].tile & LETTER == letters[i])
    if not fits:
        return
    play.score, play.count = span.fixed, 0
    for i in range(span.stop - first):
        if not squares[i].tile:
            weight = squares[i].letter_multiplier * (span.multiplier + squares[i].cross_multiplier)
            seeker.weights[play.count] = cast(i64, weight) * seeker.setting.values[letters[i]]
            play.score += seeker.weights[play.count]
            play.tiles[play.count] = letters[i]
            play.count += 1
    locate(play, seeker.setting, span.number, span.start)
    place_blanks(seeker, seeker.blank_count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def place_blanks(seeker: pointer[Seeker], remaining: i32) -> void:
    """Try each blank on each new tile that has its letter, then weigh the play."""
    play = address(seeker.play)
    if play.score * POINT + seeker.leave < seeker.best.equity:
        return  # a blank can only lower the score
    if remaining == 0:
        choice = playing(seeker.turn, play)
        if is_better(address(choice), address(seeker.best)):
            seeker.best = choice
        return
    for i in range(play.count):
        if play.tiles[i] == seeker.blank_letters[remaining - 1]:
            play.tiles[i] += BLANKED
            play.score -= seeker.weights[i]
            place_blanks(seeker, remaining - 1)
            play.score += seeker.weights[i]
            play.tiles[i] -= BLANKED
