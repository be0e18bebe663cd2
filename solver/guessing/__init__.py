"""Jotto, Wordle, Mastermind and Bulls and Cows: targets, guesses and a feedback function."""

from lexicon import _pickles
from solver.guessing._assistant.advice import Advice, Slip, Suggestion
from solver.guessing._assistant.assistant import Assistant, assistant
from solver.guessing._bounds import lower_bound
from solver.guessing._build import build_tree
from solver.guessing._equilibrium import Equilibrium, equilibrium
from solver.guessing._feedback import (
    Pegs,
    allowed_in_hard_mode,
    bulls_and_cows,
    codes,
    jotto,
    jotto_words,
    mastermind,
    tidy,
    wordle,
)
from solver.guessing._improve import improve
from solver.guessing._play import (
    Evaluation,
    Round,
    adversarial_chooser,
    evaluate,
    fixed_chooser,
    play,
    random_chooser,
    random_guesser,
)
from solver.guessing._puzzle import partition
from solver.guessing._ranking import Rating, rank_guesses
from solver.guessing._search import Progress
from solver.guessing._tree import Tree

__all__ = [
    "Advice",
    "Assistant",
    "Equilibrium",
    "Evaluation",
    "Pegs",
    "Progress",
    "Rating",
    "Round",
    "Slip",
    "Suggestion",
    "Tree",
    "adversarial_chooser",
    "allowed_in_hard_mode",
    "assistant",
    "build_tree",
    "bulls_and_cows",
    "codes",
    "equilibrium",
    "evaluate",
    "fixed_chooser",
    "improve",
    "jotto",
    "jotto_words",
    "lower_bound",
    "mastermind",
    "partition",
    "play",
    "random_chooser",
    "random_guesser",
    "rank_guesses",
    "tidy",
    "wordle",
]
_pickles.publish(__name__)
