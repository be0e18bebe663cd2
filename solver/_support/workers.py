"""Runs one function over many chunks on any executor, and sends it to each worker only once."""

import hashlib
import os
import pickle
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from solver._support.budget import POLL_SECONDS, Budget
from solver._support.errors import SolverError, quoted

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_MOST_QUEUED = 16
_MOST_IN_FLIGHT = 1024
_KEPT_FUNCTIONS = 2

# In a worker: the functions that it has been sent, by the digest of their pickles.
_received: dict[str, Callable[[Any], Any]] = {}
_receiving = threading.Lock()


class _NotReceivedError(Exception):
    """The worker has not seen the function, and cannot read the file that holds it."""


def run_chunks(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    executor: Executor | None,
    budget: Budget,
) -> Generator[Result, None, None]:
    """`map(work, chunks)`, in order, until the budget is stopped.

    `work` may hold something large, such as a `Solver`. Close the generator to cancel the rest.
    """
    waiting = budget.until_stopped(chunks)
    if executor is None:
        yield from map(work, waiting)
        return
    if not isinstance(executor, Executor):
        raise SolverError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    flying: deque[_Flight] = deque()
    with tempfile.TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True) as folder:
        courier = _Courier(work, executor, folder)
        try:
            while True:
                if flying and flying[0].future.done() and not flying[0].has_bounced:
                    yield flying.popleft().future.result()
                    continue
                if budget.is_stopped:
                    return
                bounced = [at for at, flight in enumerate(flying) if flight.has_bounced]
                for at in bounced:
                    flying[at] = courier.send(flying[at].chunk, flying[at])
                room = 0 if bounced else _room([flight.future for flight in flying])
                flying.extend(map(courier.send, islice(waiting, room)))
                if not flying:
                    return
                wait([flying[0].future], POLL_SECONDS)
        except _lost_worker_errors() as error:
            if isinstance(error, BrokenExecutor):
                flying.clear()  # The pool is failing them all, and a cancel would trip it up.
            raise SolverError(f"a worker process died: {error}") from error
        finally:
            for flight in flying:
                flight.future.cancel()


def _room(futures: list[Future[Any]]) -> int:
    """No executor says how many workers it has, and Dask does not even say what is running."""
    running = sum(future.running() for future in futures)
    queued = sum(not future.done() for future in futures) - running if running else 0
    return max(0, min(_MOST_QUEUED - queued, _MOST_IN_FLIGHT - len(futures)))


class _Flight(NamedTuple):
    chunk: Any
    future: Future[Any]
    copies: int  # of the function, that had gone out by then

    @property
    def has_bounced(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), _NotReceivedError)


class _Courier:
    """Names the function by a file, and sends it whole only to workers that cannot read that."""

    def __init__(self, work: Callable[[Any], Any], executor: Executor, folder: str) -> None:
        self._work, self._executor, self._copies = work, executor, 0
        if isinstance(executor, ThreadPoolExecutor):
            return
        # Dask's pickler also takes lambdas and functions typed into a notebook.
        is_dask = type(executor).__module__.startswith("distributed.")
        try:
            self._pickled = (sys.modules["cloudpickle"] if is_dask else pickle).dumps(work)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SolverError(
                f"cannot send the work to other processes ({error}): "
                "define strategies at the top level of a module"
            ) from error
        self._digest = hashlib.sha256(self._pickled).hexdigest()
        self._path = os.path.join(folder, "work.pickle")
        Path(self._path).write_bytes(self._pickled)

    def send(self, chunk: object, bounced: _Flight | None = None) -> _Flight:
        if isinstance(self._executor, ThreadPoolExecutor):
            return _Flight(chunk, self._executor.submit(self._work, chunk), 0)
        # If a copy has gone out since it bounced, that worker may have it by now.
        in_full = bounced is not None and bounced.copies == self._copies
        self._copies += in_full
        source = self._pickled if in_full else self._path
        return _Flight(
            chunk, self._executor.submit(_run, self._digest, source, chunk), self._copies
        )


def _run(digest: str, source: bytes | str, chunk: object) -> object:
    """In a worker: run a chunk. `source` is the pickled function, or a file that may hold it."""
    with _receiving:
        if digest not in _received:
            pickled = source if isinstance(source, bytes) else _read(source, digest)
            if len(_received) >= _KEPT_FUNCTIONS:
                del _received[next(iter(_received))]
            _received[digest] = pickle.loads(pickled)
        work = _received[digest]
    return work(chunk)


def _read(path: str, digest: str) -> bytes:
    with suppress(OSError):
        pickled = Path(path).read_bytes()
        # On another machine, a file of that name is not ours.
        if hashlib.sha256(pickled).hexdigest() == digest:
            return pickled
    raise _NotReceivedError


def _lost_worker_errors() -> tuple[type[Exception], ...]:
    dask = sys.modules.get("distributed")
    return (BrokenExecutor, dask.KilledWorker) if dask else (BrokenExecutor,)
