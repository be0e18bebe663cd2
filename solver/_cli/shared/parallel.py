"""--jobs and --scheduler, for the commands that spread their work."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

MOST_JOBS = 256
CONNECT_SECONDS = 10
GRACE_SECONDS = 0.05

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="J",
    help="How many processes to use. Default: 1.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
)


@contextmanager
def open_executor(jobs: int | None, scheduler: str | None) -> Iterator[Executor | None]:
    """The executor that the options ask for, or None to work in this process."""
    if scheduler is not None:
        if jobs is not None:
            raise click.UsageError("give --jobs or --scheduler, not both")
        with _cluster(scheduler) as executor:
            yield executor
    elif jobs is None or jobs == 1:
        yield None
    else:
        with _processes(jobs) as executor:
            yield executor


class _Pool(ProcessPoolExecutor):
    def submit(self, *args: Any, **kwargs: Any) -> Future[Any]:
        """Hold Ctrl-C back, since a worker may start here and would die with a traceback."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(*args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(*args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    with _Pool(jobs, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            # Closing the pool would wait for chunks that nobody wants any more. It must drop the
            # cancelled ones first, or Python 3.11 prints a traceback when a worker ends.
            for worker in set(multiprocessing.active_children()) - others:
                threading.Timer(GRACE_SECONDS, worker.terminate).start()
            pool.shutdown(cancel_futures=True)
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    if not address.strip():
        raise click.UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise click.UsageError("--scheduler needs Dask: pip install distributed") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise click.UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            click.echo("note: the cluster has no workers yet; waiting for one", err=True)
        yield client.get_executor()
