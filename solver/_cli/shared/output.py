"""Plain text and JSON. Nothing here imports Rich, which is slow to load."""

import json
from collections.abc import Mapping

import click

from solver import Exchange, Move, Play, Rack


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    """A count and its noun: `1 play`, `1,200 plays`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def note(message: str) -> None:
    """Tell the user something on standard error, which keeps JSON on standard output clean."""
    click.echo(f"note: {printable(message)}", err=True)


def print_json(document: Mapping[str, object]) -> None:
    """Print one JSON object on one line."""
    click.echo(json.dumps(document))


def play_json(play: Play, rack: Rack) -> dict[str, object]:
    """A play as every command reports it."""
    breakdown = play.board.breakdown(play)
    return {
        "move": str(play),
        "square": play.square,
        "word": play.word,
        "direction": "down" if play.is_down else "across",
        "score": play.score,
        "leave": str(rack.without(play)),
        "is_bingo": play.is_bingo,
        "cross_words": [{"word": w.word, "score": w.score} for w in breakdown.words[1:]],
        "placements": [placement._asdict() for placement in play.placements],
    }


def move_json(move: Move, rack: Rack) -> dict[str, object]:
    """A play, an exchange or a pass, with its kind and its leave."""
    if isinstance(move, Play):
        return {"kind": "play", **play_json(move, rack)}
    kind = "exchange" if isinstance(move, Exchange) else "pass"
    return {"kind": kind, "move": str(move), "score": 0, "leave": str(rack.without(move))}
