"""The game as immutable values: rules, tiles, moves, boards, turns and records."""
