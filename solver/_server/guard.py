"""Who may ask, and how much they may send. Every request passes here first."""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 1 << 20
MOST_LIST_BYTES = 64 << 20
LIST_ROUTE = "/api/files/lexicon"
HEADERS = {
    # The board's SVG sizes itself with a style attribute.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """Without a token, only this machine is served. `origins` are other sites that may call."""

    token: str | None = None
    origins: tuple[str, ...] = ()
    port: int = 0

    @property
    def cookie(self) -> str:
        return f"tilewright-token-{self.port}"  # Browsers share cookies among a host's ports.

    def is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), (self.token or "").encode())


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request, received = Request(scope), 0
        limit = MOST_LIST_BYTES if scope["path"] == LIST_ROUTE else MOST_BYTES
        too_large = f"the request is too large: the limit is {limit:,} bytes"

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self._stranger(request) or self._without_token(request)
        if answer is None and int(request.headers.get("content-length", 0)) > limit:
            answer = _refusal(413, too_large)
        await (answer or self.app)(scope, receive_counted, send_with_headers)

    def _stranger(self, request: Request) -> Response | None:
        """Another site can make a browser call us, even under a name that it points at us."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if self.access.token is None and not is_loopback(_name_in(host)):
            return _refusal(
                400, "without a token, the Host header must name this machine's loopback"
            )
        if origin not in (None, f"http://{host}", f"https://{host}", *self.access.origins):
            return _refusal(403, "the Origin header names another site: see --allow-origin")
        return None

    def _without_token(self, request: Request) -> Response | None:
        access = self.access
        if access.token is None:
            return None
        if request.scope["path"] == "/" and access.is_token(request.query_params.get("token")):
            # The token moves to a cookie, so that an address that is shared does not hold it.
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(access.cookie, access.token, httponly=True, samesite="lax")
            return welcome
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if access.is_token(
            bearer if scheme.lower() == "bearer" else request.cookies.get(access.cookie)
        ):
            return None
        told = "send `Authorization: Bearer TOKEN`, or open the address that the server printed"
        return _refusal(401, f"this server needs its token: {told}", {"WWW-Authenticate": "Bearer"})


def _name_in(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _refusal(status: int, cause: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": cause}, status, headers)
