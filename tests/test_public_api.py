"""The public names, signatures, commands and flags are a promise.

After a deliberate addition, run `.venv/bin/python -m tests.test_public_api` and commit the diff.
The snapshot only gains lines.
"""

import dataclasses
import importlib
import inspect
import pkgutil
import re
from functools import cached_property
from pathlib import Path

import click

from solver._cli.group import tilewright

SNAPSHOT = Path(__file__).with_name("public_api.txt")
PACKAGES = ("lexicon", "solver")
PROTOCOLS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


def public_modules(name):
    module = importlib.import_module(name)
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith("_"):
            yield from public_modules(f"{name}.{child.name}")


def public_names(module):
    """What `__all__` lists, or else the functions and classes that the module defines."""
    if hasattr(module, "__all__"):
        return module.__all__
    return [
        name
        for name, thing in vars(module).items()
        if not name.startswith("_") and getattr(thing, "__module__", None) == module.__name__
    ]


class Named(str):
    __repr__ = str.__str__


def signature(function):
    """Without annotations and addresses, whose spelling changes from one Python to the next."""
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        if default is not parameter.empty and callable(default):
            default = Named(getattr(default, "__name__", type(default).__name__))
        if parameter.name not in ("self", "cls"):
            parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters))


def is_promised(base):
    """Whether users can name this base class."""
    if not is_ours(base):
        return base is not object
    return any(
        base.__name__ in public_names(module)
        for package in PACKAGES
        for module in public_modules(package)
    )


def describe_class(path, cls):
    bases = [base.__name__ for base in cls.__bases__ if is_promised(base)]
    yield f"class {path}({', '.join(bases)})"
    members = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        members |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    if dataclasses.is_dataclass(cls):
        members |= dict.fromkeys(field.name for field in dataclasses.fields(cls))
    if "__init__" in members or "__new__" in members:
        yield f"{path}{signature(cls)}"
    for name, member in sorted(members.items()):
        if name.startswith("_") and name not in PROTOCOLS:
            continue
        if inspect.isroutine(member) and not isinstance(member, cached_property):
            yield f"{path}.{name}{signature(getattr(cls, name))}"
        else:
            yield f"{path}.{name}"


def describe_module(module):
    for name in sorted(public_names(module)):
        path, thing = f"{module.__name__}.{name}", getattr(module, name)
        if inspect.isclass(thing):
            yield from describe_class(path, thing)
        elif inspect.isroutine(thing):
            yield f"{path}{signature(thing)}"
        else:
            yield path


def describe_command(path, command):
    yield path
    for parameter in command.params:
        line = f"{path} {'/'.join(parameter.opts + parameter.secondary_opts)}"
        if not getattr(parameter, "is_flag", False):
            line += " VALUE" if isinstance(parameter, click.Option) else " (argument)"
            if isinstance(parameter.default, str | int | float):
                line += f" = {parameter.default}"
        yield line + (f" ${parameter.envvar}" if parameter.envvar else "")
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from describe_command(f"{path} {name}", command.get_command(context, name))


def public_api():
    modules = [module for package in PACKAGES for module in public_modules(package)]
    lines = [line for module in modules for line in describe_module(module)]
    return [*lines, *describe_command("tilewright", tilewright)]


def is_kept(promise, found):
    """A signature is also kept by one that only adds arguments with defaults, at its end."""
    if not promise.endswith(")"):
        return promise in found
    start = promise.removesuffix(")")
    added = r"((, )?(\*|\w+=[^=]+?))*\)" if start.endswith("(") else r"(, (\*|\w+=[^=]+?))*\)"
    return any(re.fullmatch(re.escape(start) + added, line) for line in found)


def test_only_optional_arguments_may_be_added():
    assert is_kept("f(a, b=1)", ["f(a, b=1, *, c=None, d=(1, 2))"])
    for changed in "f(a)", "f(a, b=10)", "f(a, b=1, *, c)", "f(a, c=2, b=1)", "f(a, *, b=1)":
        assert not is_kept("f(a, b=1)", [changed])


def test_the_public_api_matches_its_snapshot():
    promised, found = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(public_api())
    broken = [line for line in sorted(promised - found) if not is_kept(line, found)]
    assert broken == [], "these were promised, and have changed or gone"
    assert sorted(found - promised) == [], "to promise these: python -m tests.test_public_api"


if __name__ == "__main__":
    promised = SNAPSHOT.read_text(encoding="utf-8").splitlines()
    SNAPSHOT.write_text("\n".join(dict.fromkeys(promised + public_api())) + "\n", encoding="utf-8")
