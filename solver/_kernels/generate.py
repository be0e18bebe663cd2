"""Every play, by walking the GADDAG out from each anchor: left first, then right.

A play belongs to the first anchor that it covers, so the walk left stops short of other anchors.

One walk at a time would mostly wait, for memory and for branches that were guessed wrong. So walks
advance in batches, a tile at a time. A list is filtered by writing every item and counting only
those that pass, and each node is fetched well before it is read.
"""

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    all_if,
    bit,
    i32,
    i64,
    lowest,
    p_u8,
    u32,
    u64,
)
from cython.cimports.lexicon._kernels.flat import (
    expect,
    is_word,
    links,
    next_link,
    next_tiles,
    step,
    step_without_branch,
)
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memset
from cython.cimports.solver._kernels.generate import (
    BATCH,
    LEFT,
    LETTER_BITS,
    RIGHT,
    Fork,
    Forks,
    Picks,
    Walk,
    Walker,
)
from cython.cimports.solver._kernels.layout import (
    BLANK,
    BLANKED,
    LETTER,
    SEPARATOR,
    Grid,
    Play,
    PlayList,
    Rack,
    Setting,
    anchors,
    has,
    locate,
)


def list_plays(
    setting: pointer[Setting],
    grid: pointer[Grid],
    lanes: u64,
    rack: pointer[Rack],
    found: pointer[PlayList],
) -> i32:
    """Add the plays of a mask of lanes to `found`, in no particular order."""
    walker = declare(Walker)
    walker.setting, walker.gaddag = setting, setting.gaddag
    walker.lanes, walker.found, walker.out_of_memory = grid.lanes, found, False
    memset(walker.places, 0, sizeof(walker.places))
    walker.letters[0] = 0
    for i in range(rack.size):
        walker.places[rack.tiles[i]] |= bit(i)
        for smaller in range(1 << i):
            walker.letters[(1 << i) + smaller] = walker.letters[smaller] | bit(rack.tiles[i])
    for count in range(rack.size + 1):
        walker.batches[count][LEFT].size = walker.batches[count][RIGHT].size = 0
    lanes &= bit(setting.rows + setting.cols) - 1
    while lanes:
        start_lane(address(walker), lowest(lanes), bit(rack.size) - 1)
        lanes &= lanes - 1
    for count in range(rack.size + 1):
        extend_left(address(walker), count)
        extend_right(address(walker), count)
    if walker.out_of_memory:
        with cython.gil:
            raise MemoryError
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def start_lane(walker: pointer[Walker], number: i32, held: u32) -> void:
    """Start a walk at each anchor. It reads the tiles beside it first, which rule out the most."""
    lane = address(walker.lanes[number])
    left, right = address(walker.batches[0][LEFT]), address(walker.batches[0][RIGHT])
    remaining = anchors(lane)
    closed: u32 = remaining | lane.filled | lane.walls
    while remaining:
        anchor = lowest(remaining)
        remaining &= remaining - 1
        if not lane.squares[anchor].allowed & usable(walker, held):
            continue
        walk = Walk(0, walker.setting.root, 0, 0, 1, 0, held, number, anchor, anchor, 1)
        if has(lane.filled, anchor - 1):
            walk.word = lane.runs[anchor - 1].score
            walk.link = step(walker.gaddag, lane.runs[anchor - 1].link, SEPARATOR)
            right.walks[right.size] = walk
            right.size += 1
            continue
        walk.end += 1
        if has(lane.filled, anchor + 1):
            run = address(lane.runs[anchor + 1])
            walk.word, walk.link, walk.end = run.score, run.link, run.last + 1
        while not has(closed, anchor - walk.room):
            walk.room += 1
        left.walks[left.size] = walk
        left.size += 1
    if left.size >= BATCH:
        extend_left(walker, 0)
    if right.size >= BATCH:
        extend_right(walker, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def usable(walker: pointer[Walker], held: u32) -> u64:
    """The letters that a rack can put down: any of them while it has a blank."""
    tiles = walker.letters[held]
    return (tiles | all_if(tiles & bit(BLANK))) & ~bit(BLANK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extend_left(walker: pointer[Walker], count: i32) -> void:
    """Each word of `count` new tiles may end here, turn to the right, or grow further left."""
    batch, turned = address(walker.batches[count][LEFT]), address(walker.batches[count][RIGHT])
    forks, words, turns = declare(Forks), declare(Picks), declare(Picks)
    fork_count: i32 = 0
    word_count: i32 = 0
    turn_count: i32 = 0
    for i in range(batch.size):
        walk = address(batch.walks[i])
        squares = address(walker.lanes[walk.number].squares[0])
        tiles, spare = next_tiles(walker.gaddag, walk.link), usable(walker, walk.held)
        letters = tiles & squares[walk.at].allowed & spare & all_if(walk.room)
        forks[fork_count] = Fork(letters, walk)
        fork_count += letters != 0
        words[word_count] = turns[turn_count] = i
        word_count += is_word(walk.link)
        turn_count += (tiles & bit(SEPARATOR)) & (squares[walk.end].allowed & spare != 0)
    batch.size = 0
    if count:
        record(walker, batch.walks, words, word_count, count, LEFT)
        for i in range(turn_count):
            walk, after = address(batch.walks[turns[i]]), address(turned.walks[turned.size])
            after[0] = walk[0]
            after.at, after.end = walk.end, walk.at + 1
            after.link = links(walker.gaddag, walk.link)[SEPARATOR]
            expect(walker.gaddag, after.link)
            turned.size += 1
            if turned.size == 2 * BATCH:
                extend_right(walker, count)
        if turned.size >= BATCH:
            extend_right(walker, count)
    add_tiles(walker, forks, fork_count, count, LEFT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extend_right(walker: pointer[Walker], count: i32) -> void:
    """Each word reads any tiles in its way, and then may end or grow further right."""
    batch = address(walker.batches[count][RIGHT])
    read_through(walker, batch.walks, batch.size)
    forks, words = declare(Forks), declare(Picks)
    fork_count: i32 = 0
    word_count: i32 = 0
    for i in range(batch.size):
        walk = address(batch.walks[i])
        allowed = walker.lanes[walk.number].squares[walk.at].allowed
        letters = next_tiles(walker.gaddag, walk.link) & allowed & usable(walker, walk.held)
        forks[fork_count] = Fork(letters, walk)
        fork_count += letters != 0
        words[word_count] = i
        word_count += is_word(walk.link)
    batch.size = 0
    record(walker, batch.walks, words, word_count, count, RIGHT)
    add_tiles(walker, forks, fork_count, count, RIGHT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def read_through(walker: pointer[Walker], walks: pointer[Walk], size: i32) -> void:
    """Take each walk that has come to old tiles past them. It may end up at link 0."""
    waiting = declare(Picks)
    count: i32 = 0
    for i in range(size):
        waiting[count] = i
        count += has(walker.lanes[walks[i].number].filled, walks[i].at)
    while count:
        size, count = count, 0
        for i in range(size):
            walk = address(walks[waiting[i]])
            lane = address(walker.lanes[walk.number])
            tile = lane.squares[walk.at].tile
            walk.link = step_without_branch(walker.gaddag, walk.link, tile & LETTER)
            expect(walker.gaddag, walk.link)
            walk.word += walker.setting.values[tile]
            walk.at += 1
            waiting[count] = waiting[i]
            count += (walk.link != 0) & has(lane.filled, walk.at)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_tiles(
    walker: pointer[Walker], forks: pointer[Fork], size: i32, count: i32, side: i32
) -> void:
    """Follow each fork with each of its letters that is held, and then with a blank for each."""
    chosen = declare(Forks)
    kept: i32 = 0
    for i in range(size):
        letters = forks[i].letters & walker.letters[forks[i].walk.held]
        chosen[kept] = Fork(letters, forks[i].walk)
        kept += letters != 0
    add_kind(walker, chosen, kept, count, side, False)
    if walker.places[BLANK]:
        kept = 0
        for i in range(size):
            chosen[kept] = forks[i]
            kept += forks[i].walk.held & walker.places[BLANK] != 0
        add_kind(walker, chosen, kept, count, side, True)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_kind(
    walker: pointer[Walker],
    forks: pointer[Fork],
    size: i32,
    count: i32,
    side: i32,
    is_blank: bint,
) -> void:
    """Give every fork its first letter, then those that have one their second, and so on."""
    gaddag = walker.gaddag
    while size:
        batch = address(walker.batches[count + 1][side])
        if batch.size + size > 2 * BATCH:
            advance(walker, count + 1, side)
        longer = address(batch.walks[batch.size])
        batch.size += size
        kept: i32 = 0
        for i in range(size):
            letters, walk, after = forks[i].letters, forks[i].walk, address(longer[i])
            letter: u64 = lowest(letters)
            letters &= letters - 1
            forks[kept] = Fork(letters, walk)
            kept += letters != 0
            link = next_link(gaddag, walk.link, next_tiles(gaddag, walk.link), letter)
            expect(gaddag, link)
            tile = BLANK if is_blank else letter
            places: u32 = walk.held & walker.places[tile]
            square = address(walker.lanes[walk.number].squares[walk.at])
            value = walker.setting.values[tile] * square.letter_multiplier
            after[0] = walk[0]
            after.link = link
            after.held = walk.held ^ places & -places
            after.word = walk.word + value
            after.cross = walk.cross + (square.cross_score + value) * square.cross_multiplier
            after.multiplier = walk.multiplier * square.word_multiplier
            if side == LEFT:
                after.letters = walk.letters << LETTER_BITS | letter
                after.blanks = walk.blanks << 1 | is_blank
                after.at, after.room = walk.at - 1, walk.room - 1
            else:
                after.letters = walk.letters | letter << LETTER_BITS * count
                after.blanks = walk.blanks | is_blank << count
                after.at = walk.at + 1
        size = kept
        if batch.size >= BATCH:
            advance(walker, count + 1, side)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def advance(walker: pointer[Walker], count: i32, side: i32) -> void:
    if side == LEFT:
        extend_left(walker, count)
    else:
        extend_right(walker, count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def record(
    walker: pointer[Walker], walks: pointer[Walk], words: p_u8, size: i32, count: i32, side: i32
) -> void:
    setting, found = walker.setting, walker.found
    if found.count + size > found.room:
        larger = realloc(found.plays, (2 * found.room + 2048) * sizeof(Play))
        if not larger:
            walker.out_of_memory = True
            return
        found.plays = cast(pointer[Play], larger)
        found.room = 2 * found.room + 2048
    bonus = setting.bingo if count == setting.rack_size else 0
    for i in range(size):
        walk, play = address(walks[words[i]]), address(found.plays[found.count])
        first = walk.at + 1 if side == LEFT else walk.end
        is_lone_down: bint = count == 1 and walk.number >= setting.rows
        if is_lone_down and walker.lanes[walk.number].squares[first].cross_multiplier:
            continue  # one tile that makes words both ways is found across
        found.count += 1
        play.score = cast(i64, walk.word) * walk.multiplier + walk.cross + bonus
        play.count = count
        locate(play, setting, walk.number, first)
        letters, blanks = walk.letters, walk.blanks
        for j in range(count):
            play.tiles[j] = letters & LETTER | (blanks & 1) * BLANKED
            letters >>= LETTER_BITS
            blanks >>= 1
