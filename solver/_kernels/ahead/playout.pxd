from lexicon._kernels.basics cimport high_half, i32, i64, scramble, u8, u32, u64
from solver._kernels.choice cimport Choice
from solver._kernels.engine cimport Engine
from solver._kernels.layout cimport MAX_RACK, TRANSFER, Grid, Rack, Setting
from solver._kernels.leaves cimport Model

cdef enum:
    MAX_TILES = 2000
    MOST_TURNS = 2000
    NOT_COUNTING = -1

# What decides whether a game goes on.
cdef struct Clock:
    i32 scoreless_turns
    i32 passes
    i32 turns_left

# A game for two. It follows solver.Game exactly, down to the order of the bag.
cdef struct Match:
    Setting* setting
    u64 random_state
    i32 turn
    bint is_over
    Clock clock
    i64 scores[2]
    i32 bingos[2]
    Rack racks[2]
    i32 bag_size
    u8 bag[MAX_TILES + MAX_RACK]
    Grid grid

cdef object read_match(Engine engine, object position, object theirs, Match* game)
cdef object read_move(Engine engine, Match* game, object move, Choice* choice)
cdef void deal(Match* game, Setting* setting, u64 seed) noexcept nogil
cdef void copy_all_but_grid(Match* game, Match* source) noexcept nogil
cdef void copy_match(Match* game, Match* source) noexcept nogil
cdef void end_game(Match* game) noexcept nogil
cdef void put_back(Match* game, u8 tile) noexcept nogil
cdef void refill(Match* game, Rack* rack, i32 size) noexcept nogil
cdef i32 decide(Match* game, Model* model, Choice* choice) except -1 nogil
cdef void make(Match* game, Choice* choice) noexcept nogil
cdef void account(Match* game, Choice* choice) noexcept nogil

cdef inline u32 random_below(u64* random_state, u32 count) noexcept nogil:
    random_state[0] += 0x9E3779B97F4A7C15ULL
    return high_half(<u64>high_half(scramble(random_state[0])) * count)

cdef inline i32 rack_points(Setting* setting, Rack* rack) noexcept nogil:
    cdef i32 i, points = 0
    for i in range(rack.size):
        points += setting.values[rack.tiles[i]]
    return points

cdef inline Rack part_of(Rack* rack, u32 mask) noexcept nogil:
    cdef Rack part = rack[0]
    cdef i32 i
    part.size = 0
    for i in range(rack.size):
        part.tiles[part.size] = rack.tiles[i]
        part.size += mask >> i & 1
    return part

cdef inline bint count_turn(
    Setting* setting, Clock* clock, i64 score, bint is_play, bint is_pass, i32 bag_size, bint has_scored
) noexcept nogil:
    """Count a turn, and say whether a limit on turns ends the game."""
    if score > 0 or (is_play and not setting.zero_play_is_scoreless):
        clock.scoreless_turns = 0
    else:
        clock.scoreless_turns += 1
    clock.passes = clock.passes + 1 if is_pass else 0
    if clock.turns_left != NOT_COUNTING:
        clock.turns_left -= 1
    elif setting.last_turns and not bag_size:
        clock.turns_left = 2
    cdef i32 limit = setting.scoreless_limit if has_scored else setting.scoreless_limit_at_zero
    return clock.turns_left == 0 or clock.scoreless_turns >= limit or 0 < setting.pass_limit <= clock.passes

cdef inline i64 rack_gain(
    Setting* setting, i64 own_points, bint has_tiles, i64 other_points, bint other_has_tiles
) noexcept nogil:
    """What the final racks add to one player's score."""
    if not has_tiles:
        return setting.going_out * other_points
    cdef bint pays = setting.rack_penalty if other_has_tiles else setting.going_out == TRANSFER
    return -own_points if pays else 0
