"""The replay page with a review's notes, its chart of winning chances and its summary."""

from __future__ import annotations

from dataclasses import replace

from solver._engine.odds import chance, outcome
from solver._model.move import Play
from solver._model.turns import ENDING_KINDS
from solver._pages import page
from solver._pages.chart import Chart
from solver._reviews.review import Review, TurnReview, cost_of, notes_of, own_notes

MISTAKES_SHOWN = 5  # for each player


def review_page(review: Review) -> str:
    events = tuple(replace(event, notes=own_notes(event)) for event in review.record.events)
    charts = []
    if len(review.players) == 2:
        chances, proven = zip(*_chances(review), strict=True)
        lines = [[100 * each for each in chances], [100 - 100 * each for each in chances]]
        charts.append(Chart("Chance of winning, %", lines, proven))
    judge = f"the list {review.lexicon}" if review.lexicon else "a list that has no name"
    mistakes = [
        [(turn, cost_of(turn)) for turn in review.mistakes if turn.player == seat][:MISTAKES_SHOWN]
        for seat in range(len(review.players))
    ]
    return page.page(
        replace(review.record, events=events),
        notes={turn.index: notes_of(review, turn)[1:] for turn in review.turns},
        findings={turn.index: _finding(turn) for turn in review.turns},
        marked={turn.index for turn in review.turns if turn.is_mistake or turn.unknown_words},
        charts=charts,
        template="review.html",
        review=review,
        summary=_summary(review),
        mistakes=mistakes,
        judge=judge,
    )


def _finding(turn: TurnReview) -> page.Finding:
    better = turn.best if isinstance(turn.best, Play) and not turn.is_best else None
    if turn.is_mistake:
        return page.Finding(turn.notes[0], "mistake", better)
    return page.Finding(turn.notes[0], "good" if turn.is_best else "unsure", better)


def _chances(review: Review) -> list[tuple[float, bool]]:
    """The first player's at each step, and whether it is proven.

    Where a turn was not weighed, the score alone gives it.
    """
    record, turns = review.record, {turn.index: turn for turn in review.turns}
    first, second = record.final_scores
    chances = [(0.5, False)]
    for index, event in enumerate(record.events):
        if turn := turns.get(index):
            movers = turn.win_chance
            if movers is None:
                after = record.position(turn.number + 1)
                movers = chance(record.rules, after.scores[0] - after.scores[1], after.bag_size)
                is_again = (
                    turn.number < len(turns) and review.turns[turn.number].player == turn.player
                )
                movers = movers if is_again else 1 - movers
            chances.append((1 - movers if turn.player else movers, turn.is_exact))
        elif event.kind in ENDING_KINDS:
            chances.append((outcome(first - second), True))
        else:
            chances.append(chances[-1])
    return chances


def _summary(review: Review) -> dict[str, list[str]]:
    players = review.players
    rows = {
        "Turns weighed": [f"{each.weighed} of {each.turns}" for each in players],
        "Best moves": [str(each.best_moves) for each in players],
        "Mistakes": [str(each.mistakes) for each in players],
        "Win chance lost": [f"{each.chance_lost:.1%}" for each in players],
        "Points lost": [f"{each.points_lost:.1f}" for each in players],
        "Missed bingos": [str(each.missed_bingos) for each in players],
        f"Phonies, by {review.lexicon or 'the list used'}": [str(each.phonies) for each in players],
    }
    if len(players) > 2:
        del rows["Win chance lost"]
    return rows
