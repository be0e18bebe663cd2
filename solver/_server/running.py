"""Listening on a socket until Ctrl-C."""

import socket
import sys
from contextlib import suppress

import uvicorn

from solver import Board, Position
from solver._server.app import application
from solver._server.guard import Access
from solver._server.house import House
from solver._server.notes import listening

SWITCH_SECONDS = 0.001  # how long an analysis may keep the interpreter from a quick request


def listen(host: str, port: int) -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    door = socket.create_server(address[:2], family=family, backlog=1024)
    # Or each answer's body would wait some 40 ms for its headers to be acknowledged.
    door.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return door


def serve(house: House, access: Access, door: socket.socket) -> None:
    rules = house.shelf.default_rules
    config = uvicorn.Config(
        application(house, access),
        log_level="warning",  # An access log would show the token.
        timeout_graceful_shutdown=1,
        proxy_headers=False,
        ws="none",
    )
    sys.setswitchinterval(SWITCH_SECONDS)
    with listening(), suppress(KeyboardInterrupt):
        # The tables are loaded now, so that the first answer is as quick as the rest.
        house.shelf.table(rules, None).solver.best_move(
            Position(Board(rules), rules.alphabet.tiles[:1])
        )
        uvicorn.Server(config).run([door])
