"""Upper case keeps the targets apart, and of one length."""

import pytest

from solver import SolverError, guessing


@pytest.mark.parametrize(
    ("targets", "expected"),
    [("sır sir bir", "SIR SİR BİR"), ("süße maße mase", "SÜẞE MAẞE MASE"), ("ΐα αα", "ΐΑ ΑΑ")],
)
def test_each_target_is_found_as_typed(targets, expected):
    for given in targets.split(), expected.split():
        for typed, word in zip(targets.split(), expected.split(), strict=True):
            tree = guessing.build_tree(given, first=typed)
            assert (tree.first, sum(tree.histogram.values())) == (word, len(given))
            assert guessing.partition(typed, given)["G" * len(typed)] == [word]
            assert guessing.fixed_chooser(typed)(None, expected.split(), None) == word


def test_targets_and_guesses_share_a_language():
    assert {each.guess for each in guessing.rank_guesses(["sir"], ["sır"])} == {"SİR", "SIR"}


def test_a_list_may_spell_a_letter_out():
    assert guessing.tidy("buße", ["BUSSE"]) == "BUSSE"
    assert guessing.wordle("buße", "maße") == "..GG"


def test_a_pile_of_marks_is_refused():
    marks = "a" + "\u0301\u0323" * 100_000
    with pytest.raises(SolverError, match="combining marks"):
        guessing.wordle(marks, "crane")
    with pytest.raises(SolverError, match="combining marks"):
        guessing.rank_guesses([marks])
