"""Random endings, bags and leave values, to go with the cases of `cases.py`."""

from array import array
from dataclasses import replace

from hypothesis import strategies as st

from solver import Ending, Leaves
from solver._engine.leaves.terms import Terms
from solver._engine.leaves.values import leaves_of
from solver._kernels.leaves import SHAPE_COUNT, term_count

LEAVE_KINDS = ["additive", "per leave", "zero", "whole points", "huge"]

endings = st.builds(
    Ending,
    scoreless_turns=st.sampled_from([6, 1, 3]),
    passes=st.sampled_from([0, 1, 2, 4]),
    scoreless_at_zero=st.booleans(),
    zero_play_is_scoreless=st.booleans(),
    going_out=st.sampled_from(["double", "transfer", "none"]),
    rack_penalty=st.booleans(),
    last_turns=st.booleans(),
) | st.builds(Ending, scoreless_turns=st.just(0), passes=st.integers(1, 4))


def random_leaves(rules, letters, kind, random):
    """Zeros and whole points make ties abound. Huge values make leaves outweigh scores."""
    if kind == "zero":
        return Leaves({}, rules)
    if kind == "per leave":
        tiles, longest = [*letters, "?"], min(4, rules.rack_size)
        kept = [tuple(random.choices(tiles, k=random.randint(1, longest))) for _ in range(150)]
        return Leaves({leave: random.uniform(-30, 30) for leave in kept}, rules)
    most, step = {"additive": (6000, 1), "whole points": (1, 1000), "huge": (10**6, 1)}[kind]

    def terms(count):
        return array("i", random.choices(range(-most * step, most * step + 1, step), k=count))

    order = random.randint(1, 2 if len(rules.alphabet) > 32 else 3)
    by_multiset = terms(term_count(len(rules.alphabet), order))
    by_multiset[0] = 0  # the empty one, which also stands for all that are too large
    return leaves_of(Terms(rules.alphabet, order, True, by_multiset, terms(SHAPE_COUNT)))


def with_bag(case, random, *, tiles, ending):
    """The case with a set of just this many tiles, and mostly with small values, which tie."""
    rules = case.rules
    drawn = random.choices([*case.letters, "?"], k=tiles)
    values = rules.values
    if random.random() < 0.7:
        values = {tile: min(value, random.choice((1, 4))) for tile, value in values.items()}
    rules = replace(
        rules,
        counts={tile: drawn.count(tile) for tile in rules.counts},
        values=values,
        exchange_minimum=random.choice((0, 1, 3, 7)),
        ending=ending,
    )
    return replace(case, rules=rules)
