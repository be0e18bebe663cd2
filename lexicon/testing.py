"""Tools for authors of backends. Only `word_lists` needs Hypothesis, the `testing` extra."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TYPE_CHECKING

from lexicon._base import Lexicon
from lexicon._testing import samples
from lexicon._testing.comparing import SMALL, first_fault, shares_storage
from lexicon._testing.shrinking import simplest
from lexicon._text.alphabet import Alphabet

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = ["check_backend", "word_lists"]


def check_backend(
    factory: Callable[..., Lexicon], *, seed: int = 0, words: Iterable[str] | None = None
) -> None:
    """Raise `AssertionError`, with a smallest list that shows it, if a backend answers wrongly.

    `factory(words, alphabet=alphabet)` gets a list of distinct words, written as the alphabet
    writes them and in no particular order. `words` takes the place of the default lists; pass a
    `Lexicon` to choose the alphabet too.
    """
    samples.check_factory(factory)
    random = Random(seed)
    if words is None:
        lists = list(samples.awkward(random))
    else:
        alphabet, listed = samples.own(words)
        few = [samples.varied(listed, alphabet, random)[:SMALL]] if len(listed) > SMALL else []
        lists = [(alphabet, some) for some in (*few, *samples.growing(listed, random))]
    alphabet, listed = lists[0]
    if len(listed) > 1 and shares_storage(factory, listed, alphabet):
        raise AssertionError(
            "building a second lexicon changed the first: do they share a class attribute?\n"
            + samples.described(listed[:2], alphabet)
        )
    for alphabet, listed in lists:
        random.shuffle(listed)
        _check(factory, listed, alphabet, seed)


def _check(
    factory: Callable[..., Lexicon], words: list[str], alphabet: Alphabet, seed: int
) -> None:
    if (first := first_fault(factory, words, alphabet, seed)) is None:
        return
    error = first.error
    # A fault that needs earlier calls does not show in its own part alone.
    only = first.part if first_fault(factory, words, alphabet, seed, first.part) else None

    def fails(some: list[str]) -> bool:
        nonlocal error
        fault = first_fault(factory, some, alphabet, seed, only)
        # Another kind of error, such as a refusal of the empty list, is another fault.
        if fault is None or type(fault.error) is not type(error):
            return False
        error = fault.error
        return True

    near = [word for word in words if word.startswith(first.near)]
    words = simplest(near if fails(near) else words, alphabet, fails)
    what = error if isinstance(error, AssertionError) else f"the backend raised {error!r}"
    when = "" if only else ", after other calls on the same lexicon"
    raise AssertionError(f"{what}{when}\n{samples.described(words, alphabet)}") from error


def word_lists(alphabet: Alphabet | None = None) -> "SearchStrategy[list[str]]":
    """A Hypothesis strategy for lists of distinct words in an alphabet, English by default.

    The words often share beginnings and endings. A list may be empty, or have some 200 words.
    """
    samples.check_strategy(alphabet)
    from lexicon._testing.strategies import lists_of_words

    return lists_of_words(Alphabet.named("english") if alphabet is None else alphabet)
