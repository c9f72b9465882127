"""Shares work among the cores. The workers are forked, so they need no copy of the photographs."""

import multiprocessing
from collections.abc import Callable
from typing import Any

_task: Callable[[int], Any]


def _run(index: int) -> object:
    return _task(index)


def in_parallel[Result](task: Callable[[int], Result], indices: range) -> list[Result]:
    global _task
    _task = task
    with multiprocessing.get_context("fork").Pool() as pool:
        results: list[Any] = pool.map(_run, indices, chunksize=1 + len(indices) // 256)
    return results
