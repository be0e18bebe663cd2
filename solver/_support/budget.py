"""What a long call may spend, and how it is stopped: a deadline, a flag, progress and threads."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Any, Protocol, TypeVar

from solver._support.errors import SolverError, check_count, check_function, quoted
from solver._support.plain import plain

POLL_SECONDS = 0.02
REPORT_SECONDS = 0.1
MOST_THREADS = 1024


class Stoppable(Protocol):
    """A kernel that gives up soon after another thread sets this."""

    is_stopped: Any


class Flag:
    """Stands in for a kernel, for work that comes in pieces too short to need stopping."""

    is_stopped = False


Kernel = TypeVar("Kernel", bound=Stoppable)
Result = TypeVar("Result")


class Budget:
    """The clock starts when it is made. With `catches_ctrl_c`, Ctrl-C acts as `stop` does."""

    def __init__(
        self,
        *,
        seconds: float | None = None,
        stop: threading.Event | None = None,
        progress: Callable[[Any], object] | None = None,
        jobs: int | None = None,
        catches_ctrl_c: bool = False,
    ) -> None:
        seconds = plain(seconds)
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise SolverError(f"seconds must be 0 or more, not {quoted(seconds)}")
        if stop is not None and not hasattr(stop, "is_set"):
            raise SolverError(f"stop must be a threading.Event, not {quoted(stop)}")
        if progress is not None:
            check_function("progress", progress)
        self._jobs = None if jobs is None else check_count("jobs", jobs)
        self._deadline = inf if seconds is None else monotonic() + min(seconds, 1e9)
        self._stop, self._progress, self._catches_ctrl_c = stop, progress, catches_ctrl_c
        self._ctrl_c = threading.Event()
        self._next_report = 0.0
        self._pool = ThreadPoolExecutor(MOST_THREADS)  # They start on demand, and end with it.

    @property
    def threads(self) -> int:
        has_affinity = hasattr(os, "sched_getaffinity")
        cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        return min(self._jobs or cores, cores, MOST_THREADS)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - monotonic())

    @property
    def is_stopped(self) -> bool:
        """Whether the caller has asked for the results so far."""
        return self._ctrl_c.is_set() or (self._stop is not None and self._stop.is_set())

    @property
    def is_spent(self) -> bool:
        return self.is_stopped or not self.seconds_left

    def until_stopped(self, items: Iterable[Result]) -> Iterator[Result]:
        return takewhile(lambda _: not self.is_stopped, items)

    def limited(self, seconds: float, *, catches_ctrl_c: bool = True) -> Budget:
        """For one step of the work: the same stop and threads, its own deadline, no progress."""
        step = self.within(seconds)
        step._progress = None
        step._catches_ctrl_c &= catches_ctrl_c
        return step

    def within(self, seconds: float) -> Budget:
        """The same budget, with another deadline."""
        other = self._copy()
        other._deadline = monotonic() + seconds
        return other

    def reporting(self, convert: Callable[[Any], object]) -> Budget:
        """The same budget, for work whose reports must be put in the caller's terms."""
        inner, progress = self._copy(), self._progress
        inner._progress = progress and (lambda so_far: progress(convert(so_far)))
        return inner

    def report(self, so_far: Callable[[], object], *, sparingly: bool = False) -> None:
        """Tell `progress`, if anyone listens. `sparingly` skips a report soon after another."""
        if self._progress is not None and not (sparingly and monotonic() < self._next_report):
            self._progress(so_far())
            self._next_report = monotonic() + REPORT_SECONDS

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Ctrl-C ends the block, and then either stops the budget or goes on up."""
        try:
            yield
        except KeyboardInterrupt:
            if not self._catches_ctrl_c:
                raise
            self._ctrl_c.set()

    def run(
        self,
        kernels: Sequence[Kernel],
        work: Callable[[Kernel], Result],
        so_far: Callable[[], object] | None = None,
    ) -> list[Result] | None:
        """Work each kernel on a thread, while this one keeps watch. None if they were cut short."""
        # Made first, since Ctrl-C in `submit` would lose the future of a kernel that has started.
        futures: list[Future[Result]] = [Future() for _ in kernels]
        results = None
        with self.guard():
            try:
                for kernel, future in zip(kernels, futures, strict=True):
                    if not self.is_spent:
                        self._pool.submit(_attend, future, work, kernel)
                while results is None and not self.is_spent:
                    done, busy = wait(
                        futures, min(self.seconds_left, POLL_SECONDS), FIRST_EXCEPTION
                    )
                    finished = [future.result() for future in futures if future in done]
                    results = None if busy else finished
                    if so_far is not None:
                        self.report(so_far, sparingly=bool(busy))
            finally:
                _halt(kernels, futures)
        return results

    def _copy(self) -> Budget:
        twin = Budget.__new__(Budget)
        vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process cannot see the flag, so its work just runs to the end."""
        return Budget, ()


def _attend(future: Future[Result], work: Callable[[Kernel], Result], kernel: Kernel) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work(kernel))
        except BaseException as error:
            future.set_exception(error)


def _halt(kernels: Sequence[Stoppable], futures: Sequence[Future[Any]]) -> None:
    futures = [future for future in futures if not future.cancel()]
    for kernel in kernels:
        kernel.is_stopped = True
    # Whatever is pressed, since a kernel must never be used by two threads at once.
    while not all(future.done() for future in futures):
        with suppress(KeyboardInterrupt):
            wait(futures)
    for kernel in kernels:
        kernel.is_stopped = False
