from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def prefetched(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int,
    set_up: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """`map` in threads, only a little ahead of the reader, so that memory stays bounded."""
    with ThreadPoolExecutor(threads, initializer=set_up) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
