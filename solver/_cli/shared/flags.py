"""Options that go straight to the shared code that uses them."""

from collections.abc import Callable
from typing import Any

import click


def shared_option(flag: str, **attributes: Any) -> Callable[[Any], Any]:
    """An option that shared code reads with `shared_value`, so that commands need not pass it."""

    def keep(context: click.Context, parameter: click.Parameter, value: object) -> None:
        context.meta[parameter.name or ""] = value

    return click.option(flag, expose_value=False, callback=keep, **attributes)


def shared_value(name: str) -> Any:
    return click.get_current_context().meta.get(name)
