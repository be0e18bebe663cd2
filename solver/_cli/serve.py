"""`tilewright serve`: the board in a browser, and the HTTP API."""

import re
import secrets
import socket
import threading
import webbrowser
from errno import EADDRINUSE
from importlib.util import find_spec
from pathlib import Path

import click

import lexicon
from solver import Leaves
from solver._cli.shared import options, word_lists
from solver._cli.shared.output import note, print_json, printable

USUAL_PORT = 8765
_TOKEN = re.compile(r"[A-Za-z0-9._~-]{16,200}")
_ORIGIN = re.compile(r"https?://[^/\s*]+")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes any that is free. Default: {USUAL_PORT}, if that is free.",
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Any other needs a token.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option(
    "--games",
    "games_path",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where games are saved. Default: in your data folder.",
)
@click.option(
    "--token",
    envvar="TILEWRIGHT_TOKEN",
    show_envvar=True,
    metavar="TEXT",
    help="What every client must show. Default: a new one, if --host is not the loopback.",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Let pages of this site call the API, as in http://localhost:3000.",
)
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@options.json_option
def serve(
    *,
    port: int | None,
    host: str,
    no_browser: bool,
    games_path: Path | None,
    token: str | None,
    origins: tuple[str, ...],
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Open a board in the browser, and answer other programs over HTTP.

    The page solves positions, follows and plays games, and reviews them. /openapi.json describes
    the routes. Ctrl-C stops it.
    """
    if not all(map(find_spec, ("fastapi", "filelock", "uvicorn"))):
        raise click.UsageError('serve needs the web extra: in the source, pip install ".[web]"')
    from solver._server import folder, guard, house, running, shelf

    if token is not None and not _TOKEN.fullmatch(token):
        raise click.UsageError("--token must be 16 to 200 letters, digits, dots or dashes")
    origins = tuple(origin.removesuffix("/").lower() for origin in origins)
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise click.UsageError("--allow-origin takes a site's address, as in http://localhost:3000")
    rules = options.load_rules(rules_name)
    word_list = word_lists.for_rules(lexicon_path, rules)
    leaves = None if leaves_path is None else Leaves.load(leaves_path, rules)
    stock = shelf.Shelf(options.typed_rules(rules_name), word_list, leaves)
    games = folder.Folder(games_path or lexicon.lists.folder().with_name("games"))
    with _door(host, port) as door:
        address, port = door.getsockname()[:2]
        if not guard.is_loopback(address):
            token = token or secrets.token_urlsafe(24)
            note("traffic is not encrypted: serve only a network that you trust, or use a proxy")
        name = "localhost" if address in ("0.0.0.0", "::") else address
        url = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        page = f"{url}?token={token}" if token else url
        if as_json:
            print_json({"url": url, "token": token, "games": str(games.path)})
        else:
            click.echo(f"Tilewright is at {page}")
            click.echo(f"Games are saved in {printable(str(games.path))}. Ctrl-C stops.")
        if not no_browser:  # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        running.serve(house.House(stock, games), guard.Access(token, origins, port or 0), door)


def _door(host: str, port: int | None) -> socket.socket:
    from solver._server.running import listen

    try:
        return listen(host, USUAL_PORT if port is None else port)
    except (OSError, UnicodeError) as error:
        if port is None and getattr(error, "errno", None) == EADDRINUSE:
            return listen(host, 0)
        cause = getattr(error, "strerror", None) or error
        raise click.UsageError(f"cannot listen on {host}: {cause}") from None
