"""The ways that the last few tiles can lie: which are in the bag, and in what order."""

from collections import Counter, defaultdict
from itertools import permutations
from math import comb, factorial
from random import Random
from typing import NamedTuple

from solver._analysis.candidates import coded, count_multisets, multisets, pool
from solver._analysis.inference import Belief

MOST_ORDERS = 1000


class Draws(NamedTuple):
    """Deals as `Foresight` reads them, with shares that add up to 1. If not whole, a sample."""

    deals: list[bytes]
    shares: list[float]
    is_whole: bool


def ways(belief: Belief) -> int:
    """To choose the tiles in the bag, counting two Es as two."""
    return comb(pool(belief.position, "a pre-endgame").total(), belief.position.bag_size)


def draws_of(belief: Belief, most: int, random: Random) -> Draws:
    """Each set of tiles that the bag may hold, in one random order."""
    position, rules, size = belief.position, belief.position.rules, belief.position.bag_size
    tiles = coded(pool(position, "a pre-endgame").elements(), rules)
    known, is_whole = (
        coded(position.other_racks[0], rules),
        count_multisets(Counter(tiles), size) <= most,
    )
    if is_whole:
        bags = multisets(Counter(tiles), size)
    else:
        bags = list(Counter(bytes(sorted(random.sample(tiles, size))) for _ in range(most)).items())
    random.shuffle(bags)
    deals, weights = [], []
    for bag, count in bags:
        rack = bytearray(tiles)
        for tile in bag:
            rack.remove(tile)
        deals.append(known + rack + bytes(random.sample(bag, size)))
        weights.append(count * belief.fit_of(bytes(rack)))
    total = sum(weights)
    return Draws(deals, [weight / total for weight in weights], is_whole)


def in_every_order(draws: Draws, size: int, drawn: int) -> Draws:
    """For a move that draws only some of the bag, after which the order of the rest matters."""
    if drawn >= size or size == 1:
        return draws
    if len(draws.deals) * factorial(size) // factorial(drawn) > MOST_ORDERS:
        return draws._replace(is_whole=False)
    shares = defaultdict[bytes, float](float)
    for deal, share in zip(draws.deals, draws.shares, strict=True):
        for bag in permutations(deal[-size:]):
            ordered = *bag[: size - drawn], *sorted(bag[size - drawn :])
            shares[deal[:-size] + bytes(ordered)] += share / factorial(size)
    return Draws(list(shares), list(shares.values()), draws.is_whole)
