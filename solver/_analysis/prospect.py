"""What is known so far of one move in a pre-endgame, draw by draw."""

from __future__ import annotations

from array import array

from solver._analysis.draws import Draws
from solver._engine.equity import Choice
from solver._engine.odds import logistic, outcome
from solver._model.move import Move

# A game played out by equity is a guide to the winner, the better the greater the lead.
PLAYOUT_DOUBT = 14.0  # points
POINT_WORTH = 1 / 5000  # of a win: spread decides between moves that are all but won or lost
UNSEEN = -1.0


class Prospect:
    """Sums are kept as shares of all the draws, and a drawn game counts as half a win."""

    def __init__(self, choice: Choice, draws: Draws) -> None:
        self.choice, self.draws = choice, draws
        count = len(draws.deals)
        self.chances, self.leads = array("d", [UNSEEN]) * count, array("f", [0]) * count
        self.is_proven = bytearray(count)
        self.replies: dict[int, Move] = {}  # that win for the other player
        self.seen = self.won = self.lead = self.proven = self.proven_won = 0.0
        self.unproven = count
        self.dealt = self.searches = self.work = 0  # deals played out; rounds and nodes of search

    def note_playout(self, at: int, lead: int) -> None:
        if self.chances[at] == UNSEEN:
            self.leads[at] = lead
            self.lead += self.draws.shares[at] * lead
            self._set(at, logistic(lead / PLAYOUT_DOUBT))

    def note_search(self, at: int, lead: int, is_proven: bool, depth: int) -> None:
        """`lead` is only a bound. An unproven one is the surer, the deeper the search."""
        if self.is_proven[at]:
            return
        if is_proven:
            self.is_proven[at], self.unproven = True, self.unproven - 1
            self.proven += self.draws.shares[at]
            self.proven_won += self.draws.shares[at] * outcome(lead)
        side = 2 * outcome(lead) - 1
        margin = side * (lead + self.leads[at] / 2) / PLAYOUT_DOUBT
        sureness = 1.2 + min(depth, 20) / 4 + min(max(margin, -1), 2)
        self._set(at, outcome(lead) if is_proven else logistic(side * sureness))

    def _set(self, at: int, chance: float) -> None:
        share, before = self.draws.shares[at], self.chances[at]
        self.seen += share * (before == UNSEEN)
        self.won += share * (chance - max(before, 0))
        self.chances[at] = chance

    @property
    def chance(self) -> float:
        """Over the draws that were tried."""
        return round(self.won / self.seen, 9) if self.seen else 0.0

    @property
    def merit(self) -> float:
        return self.chance + POINT_WORTH * self.lead / self.seen if self.seen else 0.0

    @property
    def least(self) -> float:
        return round(self.proven_won, 9)

    @property
    def most(self) -> float:
        return round(1 - self.proven + self.proven_won, 9)
