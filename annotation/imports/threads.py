import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fissura.progress import Progress

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

CHUNK = 200  # rows for one transaction, during which annotators wait on SQLite
_MOST_THREADS = 8


def in_chunks(
    work: Callable[[_Item], _Result], items: Sequence[_Item], progress: Progress, step: str
) -> Iterator[list[tuple[_Item, _Result]]]:
    """Items with their results, in order. Threads do the next chunk while the caller saves one."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        ahead = [pool.submit(work, item) for item in items[:CHUNK]]
        for start in range(0, len(items), CHUNK):
            futures, chunk = ahead, []
            ahead = [pool.submit(work, item) for item in items[start + CHUNK : start + 2 * CHUNK]]
            for index, future in enumerate(futures, start):
                progress(index, len(items), step)
                chunk.append((items[index], future.result()))
            yield chunk
    finally:
        pool.shutdown(cancel_futures=True)
