"""Independent trainings side by side, one core each."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

import cv2
import torch

Job = TypeVar("Job")
Result = TypeVar("Result")


def side_by_side(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Iterator[Result]:
    with ProcessPoolExecutor(workers, get_context("spawn"), _keep_to_one_core) as pool:
        yield from pool.map(work, jobs)


def _keep_to_one_core() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
