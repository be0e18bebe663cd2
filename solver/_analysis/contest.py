"""The order of work in a pre-endgame: rank every move cheaply, and then race the leaders.

1. Moves are played out by equity on a few draws, the better ones on more, and so on.
2. They are searched, each about as much as its rank deserves: the second half as much as the
   first, the third a third. A move is dropped once it has lost too many draws to be the best.
3. If time is left, the moves that will be listed are searched to the end.

Threads take the tasks from one queue, so a choice may be made while a few results are still out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import RLock

from solver._analysis.draws import Draws, in_every_order
from solver._analysis.prospect import Prospect
from solver._engine.equity import Choice
from solver._kernels.ahead.foresight import Foresight
from solver._model.board import with_tiles
from solver._model.move import Exchange, Move, Play
from solver._model.position import Position
from solver._support.budget import Budget

Task = Callable[[Foresight], None]

FIRST_DEALS = 8
NARROWING = 2.5  # Each round keeps this many times fewer moves, on this many times the deals.
FEWEST = 4
EQUITY_TRUST = 0.06  # A point of equity counts as this many wins among the deals played.
DEALS_A_TASK = 32
DEPTH_STEP = 2
DEEPEST = 200
NODES_A_DEAL = 10  # what the first search of a deal is likely to cost
MOST_CELLS = 4_000_000  # moves times deals, of 13 bytes each
MOST_REPLIES = 200_000


class Contest:
    def __init__(
        self, position: Position, draws: Draws, choices: Iterator[Choice], named: set[Move]
    ) -> None:
        """`choices` is every move, in the order in which to look at them."""
        self._position, self._draws, self._choices, self._named = position, draws, choices, named
        self._cells = self._replies = 0
        self._has_met_all = False
        self.lock = RLock()
        self.waiting: list[Prospect] = []  # played out on only some deals, the likeliest first
        self.entered: list[Prospect] = []

    def run(
        self,
        tasks: Iterator[Task],
        kernels: Sequence[Foresight],
        budget: Budget,
        so_far: Callable[[], object],
    ) -> None:
        def work(kernel: Foresight) -> None:
            while not kernel.is_stopped:
                with self.lock:
                    task = next(tasks, None)
                if task is None:
                    return
                task(kernel)

        budget.run(kernels, work, so_far)

    def ranked(self) -> list[Prospect]:
        def key(each: Prospect) -> tuple[float, bool, float]:
            return (
                each.chance,
                not each.unproven,
                each.merit if each.unproven else each.choice.equity,
            )

        leaders = sorted((each for each in self.entered if each.seen), key=key, reverse=True)
        return leaders + [each for each in self.waiting if each.seen]

    def is_best(self, prospect: Prospect) -> bool:
        """Whether every other move is proven to be no better."""
        rivals = (each for each in self.entered if each is not prospect)
        are_out = all(each.draws.is_whole and each.most <= prospect.least for each in rivals)
        return prospect.least == 1 or (are_out and self._has_met_all and not self.waiting)

    def screen(self, breadth: Budget) -> Iterator[Task]:
        """Step 1. New moves are taken on for as long as `breadth` lasts."""
        deals, field = FIRST_DEALS, list[Prospect]()
        fewest = FEWEST + len(self._named)
        while (len(field) < fewest or not breadth.is_spent) and (prospect := self._meet()):
            field.append(prospect)
            self.waiting.append(prospect)
            yield from self._play_out(prospect, deals)
        while True:
            doubt = EQUITY_TRUST * max(1 / deals - 1 / len(self._draws.deals), 0)
            field.sort(key=lambda each: -each.merit - doubt * each.choice.equity)
            self.waiting[: len(field)] = field
            if deals >= len(self._draws.deals):
                return
            deals = round(deals * NARROWING)
            field = field[: max(round(len(field) / NARROWING), FEWEST)]
            for prospect in field:
                yield from self._play_out(prospect, deals)

    def race(self) -> Iterator[Task]:
        """Step 2. Named moves are never dropped."""
        for prospect in [each for each in self.waiting if self._is_named(each)]:
            yield from self._enter(prospect)
        live = list(self.entered)
        while True:
            floor = self._floor
            live = [each for each in live if each.unproven and not self._is_out(each, floor)]
            live.sort(key=lambda each: (not self._is_named(each), -each.merit))
            dues = [
                (each.work + NODES_A_DEAL * each.unproven) * rank
                for rank, each in enumerate(live, 1)
            ]
            newcomer_due = NODES_A_DEAL * len(self._draws.deals) * (len(self.entered) + 1)
            if (
                floor < 1
                and min(dues, default=newcomer_due) >= newcomer_due
                and self._has_waiting()
            ):
                yield from self._enter(self.waiting[0])
                live.append(self.entered[-1])
            elif live:
                yield from self._search(live[dues.index(min(dues))], floor)
            else:
                return

    def finish(self, count: int, is_wanted: Callable[[Prospect], bool]) -> Iterator[Task]:
        """Step 3, for the named moves and the best `count`."""
        while True:
            while len(self.entered) < count and self._has_waiting():
                yield from self._enter(self.waiting[0])
            listed = (p for at, p in enumerate(self.ranked()) if at < count or self._is_named(p))
            if not (wanted := [each for each in listed if each.unproven and is_wanted(each)]):
                return
            prospect = min(wanted, key=lambda each: each.work)
            yield from (
                self._enter(prospect) if prospect in self.waiting else self._search(prospect, -1)
            )

    @property
    def _floor(self) -> float:
        return max((each.least for each in self.entered), default=0.0)

    def _is_named(self, prospect: Prospect) -> bool:
        return prospect.choice.move in self._named

    def _is_out(self, prospect: Prospect, floor: float) -> bool:
        return prospect.most <= floor and not self._is_named(prospect)

    def _meet(self) -> Prospect | None:
        """A move that has not been looked at."""
        if self._cells > MOST_CELLS:
            return None
        choice = next(self._choices, None)
        self._has_met_all = choice is None
        self._cells += len(self._draws.deals)
        return None if choice is None else Prospect(choice, self._draws)

    def _has_waiting(self) -> bool:
        if not self.waiting and (prospect := self._meet()):
            self.waiting.append(prospect)
        return bool(self.waiting)

    def _enter(self, prospect: Prospect) -> Iterator[Task]:
        """Play a move out on every deal, so that it can be compared with the others that were."""
        move = prospect.choice.move
        draws = in_every_order(self._draws, self._position.bag_size, len(move.spent))
        if isinstance(move, Exchange) and self._position.bag_size > 1:
            draws = draws._replace(is_whole=False)  # The tiles put back lie in just one order.
        if draws.deals is self._draws.deals:
            entrant, prospect.draws = prospect, draws
        else:
            entrant = Prospect(prospect.choice, draws)
            self._cells += len(draws.deals)
        yield from self._play_out(entrant, len(draws.deals))
        self.waiting.remove(prospect)
        self.entered.append(entrant)

    def _play_out(self, prospect: Prospect, deals: int) -> Iterator[Task]:
        def task(indexes: range, kernel: Foresight) -> None:
            some = [prospect.draws.deals[at] for at in indexes]
            leads = kernel.play_out(prospect.choice.move, some) or ()
            with self.lock:
                for at, lead in zip(indexes, leads, strict=False):
                    prospect.note_playout(at, lead)

        rest = range(prospect.dealt, min(deals, len(prospect.draws.deals)))
        prospect.dealt += len(rest)
        return (
            partial(task, rest[at : at + DEALS_A_TASK]) for at in range(0, len(rest), DEALS_A_TASK)
        )

    def _search(self, prospect: Prospect, floor: float) -> Iterator[Task]:
        """Search each unproven deal a step deeper, those most likely to lose first."""
        move, board = prospect.choice.move, self._position.board
        after = with_tiles(board, move.placements) if isinstance(move, Play) else board
        depth = min(DEPTH_STEP * prospect.searches, DEEPEST)
        prospect.searches += 1

        def task(at: int, kernel: Foresight) -> None:
            if found := kernel.judge(move, after, prospect.draws.deals[at], depth):
                lead, is_proven, reply, nodes = found
                with self.lock:
                    if reply and not prospect.is_proven[at] and self._replies < MOST_REPLIES:
                        self._replies += at not in prospect.replies
                        prospect.replies[at] = reply
                    prospect.note_search(at, lead, is_proven, depth)
                    prospect.work += nodes

        for at in sorted(range(len(prospect.chances)), key=prospect.chances.__getitem__):
            if not (prospect.is_proven[at] or self._is_out(prospect, floor)):
                yield partial(task, at)
