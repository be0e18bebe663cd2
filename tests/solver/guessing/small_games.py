"""Games small enough to solve by trying everything."""

import math
from functools import cache

from hypothesis import strategies as st

from solver.guessing import allowed_in_hard_mode, jotto, mastermind, wordle


def higher_or_lower(guess, target):
    return guess < target


GAMES = [
    *[(wordle, mode) for mode in ("free", "consistent", "hard")],
    *[(f, mode) for f in (jotto, mastermind, higher_or_lower) for mode in ("free", "consistent")],
]


@st.composite
def word_lists(draw, most=9):
    """Words that differ in only a few places, as those make deep trees."""
    length = draw(st.integers(1, 12))
    letters = draw(st.sampled_from(["AB", "ABC", "ABCÉЖ", "ABCDEFGHIJ"]))
    stem = draw(st.text(letters, min_size=length, max_size=length))
    places = draw(st.sets(st.integers(0, length - 1), min_size=1))
    chance = draw(st.randoms(use_true_random=True))

    def word(places):
        return "".join(chance.choice(letters) if i in places else c for i, c in enumerate(stem))

    targets = list(dict.fromkeys(word(places) for _ in range(draw(st.integers(1, most)))))
    return targets, [word(range(length)) for _ in range(draw(st.integers(0, 4)))]


def least_total(targets, guesses, feedback, mode, cap, first=None, weights=None):
    """Try every allowed guess at every turn."""
    reply_to = cache(feedback)

    @cache
    def cost(remaining, allowed, turns):
        choices = remaining if mode == "consistent" else allowed
        return min(cost_of(g, remaining, allowed, turns) for g in choices) if turns else math.inf

    def cost_of(guess, remaining, allowed, turns):
        parts = {}
        for target in remaining - {guess}:
            parts.setdefault(reply_to(guess, target), set()).add(target)
        return sum((weights or {}).get(target, 1) for target in remaining) + sum(
            cost(frozenset(part), narrowed(allowed, guess, reply), turns - 1)
            for reply, part in parts.items()
        )

    @cache
    def narrowed(allowed, guess, reply):
        hints = [(guess, reply)] if mode == "hard" else []
        return frozenset(word for word in allowed if allowed_in_hard_mode(word, hints))

    start = frozenset(targets), frozenset(targets + guesses), cap or len(targets) + 1
    return cost(*start) if first is None else cost_of(first, *start)


@st.composite
def weighted_lists(draw, most=9):
    """Targets, other guesses and weights. These are often equal, and may be 0 or far apart."""
    targets, guesses = draw(word_lists(most))
    chance = draw(st.randoms(use_true_random=True))
    choices = draw(st.sampled_from([(1, 2), (0, 1, 3), (0.25, 1, 1000), range(1, 50)]))
    weights = {target: chance.choice(choices) for target in targets}
    return targets, guesses, weights if any(weights.values()) else {}
