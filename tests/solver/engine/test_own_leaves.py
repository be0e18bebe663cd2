"""A subclass of `Leaves` that overrides `value`."""

import pickle
from collections import Counter
from dataclasses import replace

import pytest

import lexicon
from solver import Board, Leaves, Position, Rules, Solver, SolverError, play_match, strategies

RULES = replace(Rules.named("scrabble"), rack_size=4)
WORDS = lexicon.build(["at", "cat", "cats", "act", "acts", "as", "ta", "to", "toe", "ten", "in"])
POSITION = Position(Board(RULES), "CATS")


class Hoarder(Leaves):
    def value(self, leave):
        return super().value(leave) + 40 * list(leave).count("C")


class ByLength(Leaves):
    """It never calls the `__init__` of `Leaves`."""

    def __init__(self, points):
        self.points, self.asked = points, []

    def value(self, leave):
        self.asked.append(leave)
        return self.points * (3 - len(leave))


@pytest.mark.parametrize("engine", ["compiled", "reference"])
@pytest.mark.parametrize("leaves", [Hoarder({"CS": 5}, RULES), ByLength(2.5)], ids=repr)
def test_every_equity_has_the_subclass_s_value(leaves, engine):
    solver = Solver(WORDS, RULES, engine=engine, leaves=leaves)
    position = Position(Board(RULES).after("8G AT"), "CAS?")
    choices = [each for each in solver.rank(position) if each.move.spent]
    assert {len(each.leave) for each in choices} == {0, 1, 2, 3}
    assert [c.equity for c in choices] == [c.score + leaves.value(c.leave) for c in choices]
    assert solver.best_move(position) == choices[0].move
    assert solver.leaves is leaves


def test_simulations_strategies_and_matches_use_it():
    class Local(Leaves):  # which cannot be pickled, though its solver can
        def value(self, leave):
            return {"C": 90, "CS": 95}.get(str(leave), 0)

    own = Solver(WORDS, RULES, leaves=Local({}, RULES))
    listed = Solver(WORDS, RULES, leaves=Leaves({"C": 90, "CS": 95}, RULES))

    def results(solver):
        return (
            str(POSITION.rack.without(strategies.equity(solver)(POSITION))),
            solver.simulate(POSITION, iterations=20, seed=1),
            play_match(solver, None, ["equity", "greedy"], games=4, seed=1),
        )

    assert results(own) == results(listed) == results(pickle.loads(pickle.dumps(own)))
    assert results(own)[0] == "CS"


@pytest.mark.parametrize("name", ["own.leaves", "own.csv", "own.klv2"])
def test_its_values_are_saved(name, tmp_path):
    Hoarder({"CS": 5}, RULES).save(tmp_path / name)
    assert [*map(Leaves.load(tmp_path / name, RULES).value, ["CS", "CC?", "S"])] == [45, 80, 0]
    assert Hoarder.load(tmp_path / name, RULES).value("CS") == 85
    with pytest.raises(SolverError) as refusal:
        ByLength(2).save(tmp_path / name)
    assert refusal.value.option == "rules"
    ByLength(2).save(tmp_path / name, rules=RULES)
    assert Leaves.load(tmp_path / name, RULES).value("Q") == 4


def test_it_can_adjust_the_default_values():
    assert Hoarder.default(RULES).value("CS") == Leaves.default(RULES).value("CS") + 40
    assert type(ByLength.default(RULES)) is Leaves


def test_it_is_pickled_and_compared_as_itself():
    leaves = Hoarder({"CS": 5}, RULES)
    twin = pickle.loads(pickle.dumps(leaves))
    assert twin == leaves != Leaves({"CS": 5}, RULES)
    assert twin.value("CS") == 45
    assert pickle.loads(pickle.dumps(ByLength(2))) == ByLength(2) != ByLength(3)


def test_each_solver_asks_once_about_each_leave():
    leaves = ByLength(1)
    first = Solver(WORDS, RULES, leaves=leaves)
    first.simulate(POSITION, iterations=2)
    assert len(leaves.asked) == len(set(leaves.asked))
    assert ("C", "?") in leaves.asked and ("Z", "Z") not in leaves.asked
    leaves.points = 100
    assert Solver(WORDS, RULES, leaves=leaves).rank(POSITION)[0].equity > 300
    assert first.rank(POSITION)[0].equity < 100


def test_too_many_leaves_and_wild_values_are_refused():
    leaves = ByLength(1)
    with pytest.raises(SolverError, match="limit of 5,000,000"):
        Solver(WORDS, replace(RULES, rack_size=10), leaves=leaves)
    assert not leaves.asked
    with pytest.raises(SolverError, match="within 1000 points"):
        Solver(WORDS, RULES, leaves=ByLength(float("nan")))
    with pytest.raises(SolverError, match="other tiles"):
        Solver(WORDS, Rules.named("scrabble-es"), leaves=Hoarder({}, RULES))


def test_a_function_is_asked_once_about_each_leave():
    asked = Counter()

    def value_of(leave):
        asked[leave] += 1
        return 30 * leave.count("Q") - len(leave) + 0.5

    leaves = Leaves.from_function(value_of, RULES)
    solver = Solver(lexicon.english(), RULES, leaves=leaves)
    (best,) = solver.rank(Position(Board(RULES), "QVVW"), limit=1)
    assert (str(best.leave), best.equity, leaves.value("")) == ("Q", 29.5, 0.5)
    assert set(asked.values()) == {1} and {(), ("E", "E", "?")} < set(asked)
    assert ("Z", "Z") not in asked
    assert pickle.loads(pickle.dumps(leaves)) == leaves


@pytest.mark.parametrize(
    ("value_of", "message"),
    [
        (5, "value_of"),
        (lambda _: None, "the empty leave .* not None"),
        (lambda _: float("nan"), "within 1000 points"),
    ],
)
def test_a_bad_function_is_refused(value_of, message):
    with pytest.raises(SolverError, match=message):
        Leaves.from_function(value_of, RULES)
