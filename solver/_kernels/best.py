"""The best choice, without listing every play.

A span is a stretch of a lane that one word could fill. Each gets a ceiling on its equity, and the
set of subsets of the rack that could fit it. Spans are tried from the highest ceiling down, by
looking up each subset with the span's old tiles in the anagram index. Only what is strictly below
the best in hand is skipped, so ties come out as they do in the full list.
"""

import cython
from cython import address, cast, declare, pointer, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i32x64,
    i64,
    lowest,
    p_i32,
    p_u8,
    popcount,
    prefetch,
    u32,
    u64,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.solver._kernels.anagrams import (
    FOLDED,
    KEY_BYTES,
    completions,
    key_at,
    may_be_word,
)
from cython.cimports.solver._kernels.best import (
    ENOUGH_ANAGRAMS,
    ENOUGH_TRIES,
    NEAR_ROOM,
    NO_SPAN,
    TIERS,
    TRY_ROOM,
    Keys,
    Near,
    Seeker,
    Try,
)
from cython.cimports.solver._kernels.choice import (
    Choice,
    Turn,
    best_without_playing,
    is_better,
    playing,
)
from cython.cimports.solver._kernels.generate import list_plays
from cython.cimports.solver._kernels.hand import NO_OLD, both, folded, unfolded
from cython.cimports.solver._kernels.layout import (
    ALL_LANES,
    BLANKED,
    PlayList,
    Square,
    anchors,
    locate,
)
from cython.cimports.solver._kernels.leaves import POINT
from cython.cimports.solver._kernels.spans import (
    LANE_SPANS,
    NEED_BITS,
    SPAN_ROOM,
    Span,
    list_spans,
    note_tops,
)

TIER_SHIFT = declare(cython.const[i32], 11)  # a tier is about two points of equity


def choose(turn: pointer[Turn], best: pointer[Choice]) -> i32:
    best[0] = best_without_playing(turn)
    return improve(turn, ALL_LANES, best, cython.NULL)


def improve(turn: pointer[Turn], lanes: u64, best: pointer[Choice], near: pointer[Near]) -> i32:
    """Put the best play of a mask of lanes in `best`, if it is better than what is there.

    Any `near` gains the plays that come within its margin of the best. That needs an indexed hand.
    """
    if not turn.hand.is_indexed:
        return improve_from_list(turn, lanes, best)
    seeker = declare(Seeker)
    seeker.turn, seeker.index, seeker.best = turn, turn.setting.index, best[0]
    seeker.near, seeker.least = near, best.equity - (near.margin if near else 0)
    seeker.try_count = seeker.anagram_count = seeker.spans.count = 0
    # 1. List the spans, each with its ceiling.
    note_tops(address(seeker.spans), turn)
    for number in range(turn.setting.rows + turn.setting.cols):
        if lanes >> number & 1 and anchors(address(turn.grid.lanes[number])):
            if seeker.spans.count + LANE_SPANS >= SPAN_ROOM:
                try_spans(address(seeker))
            list_spans(address(seeker.spans), turn, number, seeker.least)
    # 2. Look for words in them, the most promising first.
    try_spans(address(seeker))
    best[0] = seeker.best
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def improve_from_list(turn: pointer[Turn], lanes: u64, best: pointer[Choice]) -> i32:
    found = PlayList(cython.NULL, 0, 0)
    try:
        list_plays(turn.setting, turn.grid, lanes, address(turn.rack), address(found))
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
def try_spans(seeker: pointer[Seeker]) -> void:
    """Roughly from the highest ceiling down. The order affects only the speed."""
    spans, heads = address(seeker.spans.all[0]), declare(i32x64)
    floor, tiers = seeker.least, cast(u64, 0)
    for tier in range(TIERS):
        heads[tier] = NO_SPAN
    for i in range(seeker.spans.count):
        tier = TIERS - 1 - min((spans[i].ceiling - floor) >> TIER_SHIFT, TIERS - 1)
        spans[i].next, heads[tier] = heads[tier], i
        tiers |= bit(tier)
    seeker.spans.count = 0
    while tiers:
        tier = lowest(tiers)
        tiers &= tiers - 1
        if tier and TIERS - 1 - tier < (seeker.least - floor) >> TIER_SHIFT:
            break
        i = heads[tier]
        while i != NO_SPAN:
            if spans[i].ceiling >= seeker.least:
                add_tries(seeker, address(spans[i]))
            i = spans[i].next
    sift(seeker)
    look_up(seeker)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_tries(seeker: pointer[Seeker], span: pointer[Span]) -> void:
    """Note each subset that fits the span, and whose own ceiling reaches the best in hand."""
    hand, spans = address(seeker.turn.hand), address(seeker.spans)
    subsets = both(hand.sized[span.count], hand.fitting[span.old])
    needs: u64 = span.needs
    while needs:
        subsets = both(subsets, hand.meeting[needs & bit(NEED_BITS) - 1])
        needs >>= NEED_BITS
    top: i64 = spans.tops[span.count][span.old != NO_OLD][span.multiplier]
    least: i64 = top - (span.ceiling - seeker.least)
    worth: p_i32 = address(spans.worth[span.count][span.multiplier][0])
    remaining: u64 = folded(subsets)
    count: i64 = seeker.try_count
    while remaining:
        place = lowest(remaining)
        remaining &= remaining - 1
        seeker.tries[count] = Try(span, place)
        count += worth[place] >= least
    seeker.try_count = count
    if count >= ENOUGH_TRIES:
        sift(seeker)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sift(seeker: pointer[Seeker]) -> void:
    """Keep the tries that may make a word. All take each step together, so cache misses overlap."""
    index, hand, tries = seeker.index, address(seeker.turn.hand), address(seeker.tries[0])
    size, blanks, keys = seeker.try_count, hand.blanks, declare(Keys)
    seeker.try_count = 0
    for i in range(size):
        tries[i].subset = unfolded(tries[i].subset, tries[i].span.count)
        keys[i] = tries[i].span.key + hand.keys[tries[i].subset]
        if tries[i].subset & blanks:
            prefetch(address(index.completions[keys[i] >> index.completion_shift]))
        else:
            prefetch(address(index.sieve[keys[i] >> index.sieve_shift]))
    count: i64 = seeker.anagram_count
    for i in range(size):
        anagram = address(seeker.anagrams[count])
        anagram.key, anagram.span, anagram.subset = keys[i], tries[i].span, tries[i].subset
        count += may_be_word(index, keys[i]) & (tries[i].subset & blanks == 0)
    seeker.anagram_count = count
    for i in range(size if blanks else 0):
        if tries[i].subset & blanks:
            seeker.spelled.span, seeker.spelled.subset = tries[i].span, tries[i].subset
            letters = seeker.turn.setting.letters
            spell_blanks(seeker, keys[i], popcount(tries[i].subset & blanks) - 1, letters)
    if seeker.anagram_count >= ENOUGH_ANAGRAMS:
        look_up(seeker)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spell_blanks(seeker: pointer[Seeker], key: u64, blank: i32, letters: u64) -> void:
    """Give the blanks letters in ascending order. The index knows what the last one can be."""
    if blank == 0:
        completing: u64 = completions(seeker.index, key)
        letters &= completing | completing << FOLDED + 1
    while letters:
        seeker.spelled.blank_letters[blank] = lowest(letters)
        seeker.spelled.key = key + seeker.turn.setting.keys[lowest(letters)]
        if blank:
            spell_blanks(seeker, seeker.spelled.key, blank - 1, letters)
        else:
            if seeker.anagram_count >= TRY_ROOM:
                look_up(seeker)
            seeker.anagrams[seeker.anagram_count] = seeker.spelled
            seeker.anagram_count += 1
        letters &= letters - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_up(seeker: pointer[Seeker]) -> void:
    index = seeker.index
    for i in range(seeker.anagram_count):
        prefetch(address(index.words[index.buckets[seeker.anagrams[i].key >> index.bucket_shift]]))
    for i in range(seeker.anagram_count):
        seeker.now = address(seeker.anagrams[i])
        if seeker.now.span.ceiling >= seeker.least:
            try_words(seeker, seeker.now.key)
    seeker.anagram_count = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_words(seeker: pointer[Seeker], key: u64) -> void:
    index, span = seeker.index, seeker.now.span
    squares = address(seeker.turn.grid.lanes[span.number].squares[span.first])
    length: i32 = span.stop - span.first
    bucket = address(index.buckets[key >> index.bucket_shift])
    at: u32 = bucket[0]
    while at < bucket[1]:
        entry = address(index.words[at])
        at += KEY_BYTES + 1 + entry[KEY_BYTES]
        letters = address(entry[KEY_BYTES + 1])
        if key_at(entry) == key and entry[KEY_BYTES] == length and fits(letters, squares, length):
            weigh(seeker, letters, squares, length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fits(letters: p_u8, squares: pointer[Square], length: i32) -> cython.bint:
    all_fit: u64 = 1
    for i in range(length):
        all_fit &= squares[i].allowed >> letters[i]
    return all_fit


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh(seeker: pointer[Seeker], letters: p_u8, squares: pointer[Square], length: i32) -> void:
    """Score a word that fits, at first as if it had no blanks."""
    setting, play, span = seeker.turn.setting, address(seeker.play), seeker.now.span
    multiplier: i64 = 1
    for i in range(length):
        multiplier *= squares[i].word_multiplier
    play.score, play.count = setting.bingo if span.count == setting.rack_size else 0, 0
    for i in range(length):
        square = address(squares[i])
        if square.tile:
            play.score += multiplier * setting.values[square.tile]
            continue
        weight = square.letter_multiplier * (multiplier + square.cross_multiplier)
        seeker.weights[play.count] = weight * setting.values[letters[i]]
        play.score += seeker.weights[play.count] + square.cross_score * square.cross_multiplier
        play.tiles[play.count] = letters[i]
        play.count += 1
    start = span.first + lowest(~(seeker.turn.grid.lanes[span.number].filled >> span.first))
    locate(play, setting, span.number, start)
    place_blanks(seeker, popcount(seeker.now.subset & seeker.turn.hand.blanks))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def place_blanks(seeker: pointer[Seeker], remaining: i32) -> void:
    """Try each blank on each new tile that has its letter, then weigh the play."""
    turn, play = seeker.turn, address(seeker.play)
    leave = turn.leaves[turn.hand.everything ^ seeker.now.subset]
    if play.score * POINT + leave < seeker.least:
        return  # a blank can only lower the score
    if remaining == 0:
        choice = playing(turn, play)
        if is_better(address(choice), address(seeker.best)):
            seeker.least += choice.equity - seeker.best.equity
            seeker.best = choice
        if seeker.near and seeker.near.count < NEAR_ROOM:
            seeker.near.choices[seeker.near.count] = choice
            seeker.near.count += 1
        return
    for i in range(play.count):
        if play.tiles[i] == seeker.now.blank_letters[remaining - 1]:
            play.tiles[i] += BLANKED
            play.score -= seeker.weights[i]
            place_blanks(seeker, remaining - 1)
            play.score += seeker.weights[i]
            play.tiles[i] -= BLANKED
