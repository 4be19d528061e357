"""Spreading a batch over all cores."""

import os
import signal
import time
from collections.abc import Callable, Sequence
from typing import Any
lazy from concurrent.futures import ProcessPoolExecutor

_WORTH_A_POOL = 0.1  # seconds: about what starting one costs
_work: Callable[[Any], Any]


def map_on_all_cores[Job, Result](work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Results in order. A batch that is over quickly never starts a pool."""
    results: list[Result] = []
    deadline = time.monotonic() + _WORTH_A_POOL
    while len(results) < len(jobs) and (time.monotonic() < deadline or len(results) == len(jobs) - 1):
        results.append(work(jobs[len(results)]))
    if rest := jobs[len(results) :]:
        pool = ProcessPoolExecutor(initializer=_hire, initargs=(work,))
        try:
            results += pool.map(_do, rest, chunksize=max(1, len(rest) // (16 * (os.cpu_count() or 1))))
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def _hire(work: Callable[[Any], Any]) -> None:
    """A worker is given its work once, so that whatever that has prepared lasts for the batch, and no longer."""
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _do(job: Any) -> Any:
    return _work(job)
