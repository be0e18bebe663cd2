"""Python's own numbers, text and dicts, for the values that only act like them."""

from numbers import Integral, Real
from typing import Any, NoReturn

_ALREADY = (int, str, float, bool, type(None))


def plain(value: Any) -> Any:
    """A NumPy number or a subclass of `str` as an `int`, `float` or `str`. All else is kept.

    Those overflow, print otherwise, or are refused by `json`, `random` and the kernels.
    """
    if type(value) in _ALREADY:
        return value
    if isinstance(value, str):
        return str.__str__(value)  # `str()` would give an enum member's name
    if isinstance(value, Integral):
        return int(value)
    if type(value) is tuple:
        return tuple(map(plain, value))
    return float(value) if isinstance(value, Real) else value


class ReadOnlyDict(dict[str, int]):
    """Unlike a mapping proxy, it can be copied, which `dataclasses.asdict` and pandas do."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this mapping is read-only: change a copy, made with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
