"""Runs one function over many chunks on any executor, and sends it to each worker only once."""

import hashlib
import os
import pickle
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from solver._support.errors import SolverError, quoted

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_CHUNKS_A_WORKER = 4
_KEPT_FUNCTIONS = 2

# In a worker: the functions that it has been sent, by the digest of their pickles.
_received: dict[str, Callable[[Any], Any]] = {}
_receiving = threading.Lock()


class _NotReceivedError(Exception):
    """The worker has not seen the function, and cannot read the file that holds it."""


def run_chunks(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], executor: Executor | None
) -> Generator[Result, None, None]:
    """`map(work, chunks)`, in order, with a bounded number of chunks in flight.

    `work` may hold something large, such as a `Solver`. Close the generator to cancel the rest.
    """
    if executor is None:
        yield from map(work, chunks)
        return
    if not isinstance(executor, Executor):
        raise SolverError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    waiting = iter(chunks)
    # Each chunk, its future, and how many copies of `work` had gone out before it did.
    flying: deque[tuple[Chunk, Future[Result], int]] = deque()
    copies = 0
    limit = _CHUNKS_A_WORKER * _worker_count(executor)
    with _senders(work, executor) as (send, send_in_full):
        try:
            while True:
                for chunk in islice(waiting, limit - len(flying)):
                    flying.append((chunk, send(chunk), copies))
                if not flying:
                    return
                chunk, future, copies_then = flying[0]
                try:
                    result = future.result()
                except _NotReceivedError:
                    if copies_then < copies:  # The worker may have had its copy since.
                        flying[0] = chunk, send(chunk), copies
                    else:
                        copies += 1
                        flying[0] = chunk, send_in_full(chunk), copies
                else:
                    flying.popleft()
                    yield result
        except _lost_worker_errors() as error:
            raise SolverError(f"a worker process died: {error}") from error
        finally:
            for _, future, _ in flying:
                future.cancel()


_Send = Callable[[Any], Future[Any]]


@contextmanager
def _senders(work: Callable[[Any], Any], executor: Executor) -> Iterator[tuple[_Send, _Send]]:
    """How to submit a chunk, and how to do so again if the worker turns out to lack `work`."""
    if isinstance(executor, ThreadPoolExecutor):

        def send(chunk: object) -> Future[Any]:
            return executor.submit(work, chunk)

        yield send, send
        return
    client = _dask_client(executor)
    try:
        # Dask's pickler also takes lambdas and functions typed into a notebook.
        pickled = (sys.modules["cloudpickle"] if client else pickle).dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SolverError(
            f"cannot send the work to other processes ({error}): "
            "define strategies at the top level of a module"
        ) from error
    digest = hashlib.sha256(pickled).hexdigest()

    def submit(source: Any, chunk: object) -> Future[Any]:
        return executor.submit(_run, digest, source, chunk)

    if client:
        # Unlike scattered data, a task's result is made again when the workers that hold it die.
        shared = client.submit(bytes, pickled, pure=False)
        try:
            yield partial(submit, shared), partial(submit, pickled)
        finally:
            shared.release()
        return
    with tempfile.TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "work.pickle")
        path.write_bytes(pickled)
        yield partial(submit, str(path)), partial(submit, pickled)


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


def _dask_client(executor: Executor) -> Any:
    is_dask = type(executor).__module__.startswith("distributed.")
    return getattr(executor, "_client", None) if is_dask else None


def _worker_count(executor: Executor) -> int:
    """A generous guess: executors have no public way to tell, and a cluster may grow."""
    if client := _dask_client(executor):
        return max(sum(client.nthreads().values()), 16)
    return getattr(executor, "_max_workers", None) or max(os.cpu_count() or 1, 16)


def _lost_worker_errors() -> tuple[type[Exception], ...]:
    dask = sys.modules.get("distributed")
    return (BrokenExecutor, dask.KilledWorker) if dask else (BrokenExecutor,)
