"""The bag. The compiled playouts shuffle and draw in exactly the same way."""

from typing import NamedTuple

from solver._model.rack import Rack
from solver._model.rules import Rules

MASK = (1 << 64) - 1


def _random_below(state: int, count: int) -> tuple[int, int]:
    """One step of SplitMix64. Unlike `random`, it is the same in every Python, and in C."""
    x = state = (state + 0x9E3779B97F4A7C15) & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return state, ((x ^ x >> 31) >> 32) * count >> 32


class Bag(NamedTuple):
    """Shuffled tiles, drawn from the end. Saved games depend on this order for their seed."""

    tiles: tuple[str, ...]
    state: int

    @classmethod
    def full(cls, rules: Rules, seed: int) -> "Bag":
        tiles = Rack(tile for tile, count in rules.counts.items() for _ in range(count))
        return cls((), seed & MASK).with_tiles(tiles)

    def with_tiles(self, returned: Rack) -> "Bag":
        """Each tile takes a random place, and the one that was there moves to the end."""
        tiles, state = list(self.tiles), self.state
        for tile in returned:
            tiles.append(tile)
            state, place = _random_below(state, len(tiles))
            tiles[place], tiles[-1] = tiles[-1], tiles[place]
        return Bag(tuple(tiles), state)

    def draw(self, count: int) -> tuple[tuple[str, ...], "Bag"]:
        kept = max(len(self.tiles) - count, 0)
        return self.tiles[kept:], Bag(self.tiles[:kept], self.state)
