"""Why one move is better than another, in a player's terms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from random import Random
from statistics import fmean

from solver._analysis.endgame import EndgameResult
from solver._analysis.inference import Belief
from solver._analysis.pre_endgame import PreEndgameCandidate
from solver._engine.leaves.terms import POINT
from solver._engine.player import Player
from solver._model.move import Move, Pass, Play
from solver._model.position import Position
from solver._model.rack import Rack
from solver._model.scoring import words_made
from solver._model.squares import column_name, square_name
from solver._support.budget import Budget

RACKS, FEWEST_RACKS = 100, 20
OFTEN = 0.1  # of the replies, for a place to be worth naming
DRAWS_SHOWN = 3
_TIMES = {2: "double", 3: "triple", 4: "quadruple"}


def leave_of(player: Player, position: Position, move: Move) -> str:
    leave = position.rack.without(move)
    worth = player.leaves.value(leave) / POINT
    kept = f"keeps {leave}, worth {worth:+.0f}" if leave else "keeps nothing"
    return f"{_named(move)} scores {move.score} and {kept}."


def replies_to(
    player: Player, belief: Belief, moves: Sequence[Move], budget: Budget, seed: int
) -> Iterator[str]:
    """What the other player makes of each move, from the same racks."""
    boards = [belief.position.board.after(move) for move in moves]
    racks = takewhile(lambda _: not budget.is_spent, islice(belief.racks(Random(seed)), RACKS))
    rows = [[player.best_move(Position(board, rack)) for board in boards] for rack in racks]
    if len(rows) < FEWEST_RACKS:
        return
    for move, replies in zip(moves, zip(*rows, strict=True), strict=True):
        bingos = fmean(isinstance(each, Play) and each.is_bingo for each in replies)
        mean = fmean(each.score for each in replies)
        reply = f"averages {mean:.0f}, and is a bingo {bingos:.0%} of the time"
        yield f"After {_named(move)} the reply {reply}."
        if isinstance(move, Play) and (opening := _opening(move, replies)):
            yield opening


def _opening(move: Play, replies: Sequence[Move]) -> str | None:
    """The place that gives away the most, among the replies that build on the new tiles."""
    places = defaultdict(list)
    for reply in replies:
        if isinstance(reply, Play) and (place := _place(reply)):
            words = words_made(reply.board, reply.placements)
            if any(tile in move.placements for word in words for tile in word):
                places[place].append(reply)
    if not places:
        return None
    place, plays = max(places.items(), key=lambda each: sum(play.score for play in each[1]))
    if len(plays) < OFTEN * len(replies):
        return None
    usual = sorted(plays, key=lambda play: play.score)[len(plays) // 2]
    return (
        f"It opens {place}, where {len(plays) / len(replies):.0%} of the replies go, "
        f"such as {usual} for {usual.score}."
    )


def _place(play: Play) -> str | None:
    """A bingo's lane, or else the best premium square that the play covers."""
    rules, (row, col, *_) = play.board.rules, play.placements[0]
    if play.is_bingo:
        return "a bingo lane in " + (
            f"column {column_name(col)}" if play.is_down else f"row {row + 1}"
        )
    for kind, multiplier in ("word", rules.word_multiplier), ("letter", rules.letter_multiplier):
        row, col = max((each[:2] for each in play.placements), key=lambda at: multiplier(*at))
        if times := _TIMES.get(multiplier(row, col)):
            return f"the {times}-{kind} square {square_name(row, col)}"
    return None


def draws_of(candidate: PreEndgameCandidate) -> str:
    total = candidate.wins + candidate.draws + candidate.losses
    about, drawn = (
        "" if candidate.is_exact else "about ",
        f", and ties {round(candidate.draws, 1):g}",
    )
    text = f"{_named(candidate.move)} wins {about}{round(candidate.wins, 1):g} of {total:.0f} draws"
    losing = [
        f"{Rack(each.tiles)}{f' (to {each.reply})' if each.reply else ''}"
        for each in candidate.losing_draws[:DRAWS_SHOWN]
    ]
    more = " and others" if len(candidate.losing_draws) > DRAWS_SHOWN else ""
    text += drawn if candidate.draws else ""
    return f"{text}." + (f" It loses if the bag holds {', '.join(losing)}{more}." if losing else "")


def line_of(line: EndgameResult) -> str:
    moves = ", ".join(f"{each} ({each.score})" if each.score else str(each) for each in line.moves)
    kind = "With best play" if line.is_exact else "As far as was searched"
    return f"{kind}: {moves}, for {line.spread:+}."


def _named(move: Move) -> str:
    return "a pass" if isinstance(move, Pass) else str(move)


def sentences(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text[0].upper() + text[1:] for text in texts)
