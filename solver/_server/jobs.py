"""Long work: a few jobs at once, each on its own thread, and none for a client that has gone."""

import asyncio
import json
import os
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from threading import BoundedSemaphore, Event
from time import monotonic
from typing import Any

from fastapi import HTTPException, Request
from fastapi.responses import StreamingResponse

from solver._json_forms import Json

MOST_JOBS = 4
CUT_OFF_SECONDS = 300
POLL_SECONDS = 0.05
GRACE_SECONDS = 0.5  # for a job whose client has just hung up to give its place to the next
THREADS = max(1, (os.cpu_count() or 1) - 1)  # for one job, which leaves a core for quick requests

Work = Callable[[Callable[[Json], object], Event], Json]
"""It takes a function to report to, and a flag to stop at."""


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"

    @staticmethod
    def of(line: Any) -> dict[int | str, dict[str, Any]]:
        """For OpenAPI."""
        return {200: {"model": line, "description": "One of these on each line."}}


class Jobs:
    def __init__(self) -> None:
        self._places, self._pool = BoundedSemaphore(MOST_JOBS), ThreadPoolExecutor(MOST_JOBS)

    async def result(self, request: Request, work: Work) -> Json:
        async with aclosing(self._reports(request, work)) as reports:
            async for report, is_final in reports:
                if is_final:
                    return report
        raise HTTPException(400, "the client went away")

    async def stream(self, request: Request, work: Work) -> JsonLines:
        reports = self._reports(request, work)
        first = await anext(reports, None)  # Bad input is found while the status can still tell.

        async def lines() -> AsyncIterator[str]:
            async with aclosing(reports):
                latest = first
                while latest is not None:
                    yield json.dumps(latest[0] | {"is_final": latest[1]}) + "\n"
                    latest = await anext(reports, None)

        return JsonLines(lines())

    async def _reports(
        self, request: Request, work: Work
    ) -> AsyncGenerator[tuple[Json, bool], None]:
        """Each with whether it is the last. A slow reader gets only the newest."""
        await self._take_a_place()
        stop, newest, deadline = Event(), deque[Json](maxlen=1), monotonic() + CUT_OFF_SECONDS
        started = self._pool.submit(work, newest.append, stop)
        started.add_done_callback(lambda _: self._places.release())
        job = asyncio.wrap_future(started)
        try:
            while not (await asyncio.wait([job], timeout=POLL_SECONDS))[0]:
                if await request.is_disconnected():
                    return
                if monotonic() > deadline:
                    stop.set()
                if newest:
                    yield newest.pop(), False
            yield job.result(), True
        finally:
            stop.set()
            job.cancel()

    async def _take_a_place(self) -> None:
        deadline = monotonic() + GRACE_SECONDS
        while not self._places.acquire(blocking=False):
            if monotonic() > deadline:
                busy = f"{MOST_JOBS} long jobs are running, which is the limit: try when one ends"
                raise HTTPException(429, busy, {"Retry-After": "1"})
            await asyncio.sleep(POLL_SECONDS)
