"""The application: its routes, its page, and how a refusal is told."""

import json
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lexicon import LexiconError
from solver import SolverError
from solver._server import answers
from solver._server.guard import Access, Guard
from solver._server.house import House
from solver._server.routes import files, games, guesses, positions, records, reviews, setup, words

LONGEST_MESSAGE = 600


def application(house: House, access: Access) -> FastAPI:
    app = FastAPI(
        title="Tilewright",
        version=version("tilewright"),
        # These pages would load scripts from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.house = house
    refusal = {"description": "Refused. `detail` names the cause.", "model": answers.Refusal}
    for module in (setup, positions, words, games, records, reviews, files, guesses):
        app.include_router(module.router, prefix="/api", responses={"4XX": refusal})
    # The stand-alone pages have the same styles, and step through a game in the same way.
    app.mount("/shared", StaticFiles(packages=[("solver._pages", "templates/shared")]))
    page = StaticFiles(packages=[("solver._server", "page")])
    app.mount("/page", page)

    @app.get("/", include_in_schema=False)
    async def index(request: Request) -> Response:
        return await page.get_response("index.html", request.scope)

    for kind in (
        SolverError,
        LexiconError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
        OSError,
    ):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, access=access)
    if access.origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=access.origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    status, cause, headers = 422, str(error), None
    if isinstance(error, HTTPException):
        status, cause, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        cause = "; ".join(
            f"{'.'.join(map(str, each['loc'][1:] or each['loc']))}: {each['msg']}"
            for each in error.errors()[:5]
        )
        if "json" not in request.headers.get("content-type", "") and isinstance(error.body, bytes):
            cause = "the body must be JSON, sent with Content-Type: application/json"
    elif isinstance(error, OSError):
        status, cause = 507, f"the server could not use its files: {error.strerror}"
    # In ASCII, since a message may quote half of a surrogate pair.
    body = json.dumps({"detail": cause[:LONGEST_MESSAGE]})
    return Response(body, status, headers, media_type="application/json")
