"""What `solver` raises on bad input."""

from collections.abc import Iterable

from lexicon._pickles import public
from solver._support.plain import plain


@public
class SolverError(ValueError):
    """Bad input to `solver`. `option` names the argument that would settle it, if one would."""

    option: str | None = None

    def __init__(self, *args: object, option: str | None = None) -> None:
        super().__init__(*args)
        self.option = option


@public
class RulesError(SolverError):
    """A rule set that is unknown, unreadable or inconsistent."""


@public
class NotationError(SolverError):
    """Text that cannot be read as a rack, a move, a board or a position."""


@public
class IllegalMoveError(SolverError):
    """A readable move that may not be made. `unknown_words` are those not in the lexicon."""

    def __init__(self, message: str, *, unknown_words: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.unknown_words = tuple(unknown_words)


def check_type(value: object, kind: type, name: str, hint: str = "") -> None:
    """Name the slip, where the wrong type would fail later and obscurely."""
    if not isinstance(value, kind):
        raise SolverError(f"{name} must be of type {kind.__name__}, not {quoted(value)}{hint}")


def quoted(value: object) -> str:
    """A user's value as it may appear in a message: short, on one line, with no control codes."""
    try:
        text = repr(value)
    except Exception:  # a huge number, deep nesting, or any fault in the value's own __repr__
        text = "a huge number" if type(value) is int else f"a value of type {type(value).__name__}"
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:51])
    return text if len(text) <= 50 else text[:47] + "..."


def check_seed(seed: object) -> int:
    """The seed as a plain `int`."""
    if type(seed := plain(seed)) is not int:
        raise SolverError(f"the seed must be a whole number, not {quoted(seed)}")
    return seed


def check_count(
    name: str,
    value: object,
    low: int = 1,
    high: int | None = None,
    error: type[SolverError] = SolverError,
) -> int:
    """The count as a plain `int`. Use that, since a NumPy integer overflows."""
    value = plain(value)
    if type(value) is not int or value < low or (high is not None and value > high):
        span = f"of {low} or more" if high is None else f"from {low} to {high:,}"
        raise error(f"{name} must be a whole number {span}, not {quoted(value)}")
    return value


def check_function(name: str, value: object) -> None:
    if not callable(value):
        raise SolverError(f"{name} must be a function, not {quoted(value)}")
