"""The files that commands write. Each is checked before the long work, not after it."""

import io
import os
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from lexicon.files import write_atomically
from solver._cli.shared.flags import shared_option, shared_value

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

LOOKED_AT = 1 << 16
# What a command may replace unasked, by how the file starts.
KINDS = {
    # Ours, a marisa-trie or a KWG.
    "a saved lexicon": rb"\A(\x89TWLEX|We love Marisa\.\0|(..[\x40-\x7f]\0){2}...[^\0])",
    "trained leave values": rb'\A\{"format": ?"tilewright-leaves"',
    "a saved tree": rb'\A\{\s*"format": "tilewright-guess-tree"',
    "a page of a game": rb"\A<!DOCTYPE html>.*--seat0",
    "a reviewed game": rb"\n#note Tilewright review: ",
    "a picture": rb"\A(\x89PNG|%PDF|<\?xml.*<svg)",
}

force_option = shared_option("--force", is_flag=True, help="Replace a file of another kind.")

Others = Mapping[str, str | Path | None]
"""The command's other files, by what they are."""


def check_output(option: str, path: str | Path | None, kind: str, others: Others) -> None:
    """Refuse a file that cannot be written, is one of `others`, or holds something else."""
    if path is None:
        return
    out = Path(os.path.realpath(path))
    if out.is_dir() or str(path).endswith(("/", os.sep)):
        raise click.UsageError(f"{option} needs a file, and {path} names a folder")
    if os.path.exists(path) and not os.path.isfile(path):
        return  # a device, such as /dev/stdout
    if not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
        raise click.UsageError(
            f"{option} {path} needs a folder that exists and that you can write in"
        )
    for what, other in others.items():
        if other is not None and _are_one_file(out, Path(other)):
            raise click.UsageError(f"{option} would overwrite {what} {other}")
    if out.exists() and not (shared_value("force") or _is_of_kind(out, kind)):
        raise click.UsageError(
            f"{option} would overwrite {path}, which may be a file of your own and not {kind}: "
            "choose another name, or --force"
        )


def _is_of_kind(path: Path, kind: str) -> bool:
    with path.open("rb") as file:
        start = file.read(LOOKED_AT)
    with suppress(zlib.error):
        start = zlib.decompressobj(wbits=31).decompress(start, LOOKED_AT) or start  # if gzipped
    return not start or re.search(KINDS[kind], start, re.DOTALL) is not None


def _are_one_file(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()


def check_plot(path: Path | None, others: Others) -> None:
    if path is None:
        return
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise click.UsageError(f"--plot {path} must end in one of {', '.join(PLOT_SUFFIXES)}")
    check_output("--plot", path, "a picture", others)
    if find_spec("matplotlib") is None:
        raise click.UsageError("--plot needs matplotlib: pip install matplotlib")


def save_figure(figure: Any, path: Path) -> None:
    """In the format that the suffix names."""
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())
