"""The files that commands write. Each is checked before the long work, not after it."""

import io
import os
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from lexicon.files import write_atomically

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

Others = Mapping[str, str | Path | None]
"""The command's other files, by what they are."""


def check_output(option: str, path: str | Path | None, others: Others) -> None:
    """Refuse a file that cannot be written, or that is one of `others`."""
    if path is None:
        return
    out = Path(path)
    if out.is_dir():
        raise click.UsageError(f"{option} needs a file, and {path} is a folder")
    is_device = out.exists() and not out.is_file()
    if not (is_device or (out.parent.is_dir() and os.access(out.parent, os.W_OK))):
        raise click.UsageError(
            f"{option} {path} needs a folder that exists and that you can write in"
        )
    for what, other in others.items():
        if other is not None and _are_one_file(out, Path(other)):
            raise click.UsageError(f"{option} would overwrite {what} {other}")


def _are_one_file(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()


def check_plot(path: Path | None, others: Others) -> None:
    if path is None:
        return
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise click.UsageError(f"--plot {path} must end in one of {', '.join(PLOT_SUFFIXES)}")
    check_output("--plot", path, others)
    if find_spec("matplotlib") is None:
        raise click.UsageError("--plot needs matplotlib: pip install matplotlib")


def save_figure(figure: Any, path: Path) -> None:
    """In the format that the suffix names."""
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())
