"""Pickles name only the public packages, so that private modules are free to move."""

import sys
from collections.abc import Mapping
from functools import partial
from types import FunctionType, ModuleType
from typing import TypeVar

Thing = TypeVar("Thing")


def public(thing: Thing) -> Thing:
    """Give a class or a function the address that users import it from."""
    package = thing.__module__.partition("._")[0]
    for member in vars(thing).values():
        if isinstance(function := getattr(member, "__func__", member), FunctionType):
            function.__module__ = package
    thing.__module__ = package
    return thing


def publish(package: str) -> None:
    """`public` for every name of a package that imports them all at once."""
    for name in sys.modules[package].__all__:
        if callable(thing := getattr(sys.modules[package], name)):
            public(thing)


def keep_old_modules(package: str, modules: str, private: Mapping[str, str]) -> None:
    """Stand in for the modules that older pickles name. `private` says where such names went."""
    for module in modules.split():
        stand_in = sys.modules[f"{package}.{module}"] = ModuleType(f"{package}.{module}")
        vars(stand_in)["__getattr__"] = partial(_moved, package, private)


def _moved(package: str, private: Mapping[str, str], name: str) -> object:
    if name not in private and name not in sys.modules[package].__all__:
        raise AttributeError(name)
    from pkgutil import resolve_name

    return resolve_name(private.get(name, f"{package}:{name}"))


class Outdated:
    """Takes the place of a private object in an old pickle. Its owner reads what it needs."""

    def __init__(self, *_: object) -> None: ...
