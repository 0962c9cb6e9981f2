"""What writers are given: a place to write to, the classes and a stream of frames."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, Protocol

from annotation.geometry.shapes import Shape


class Target(Protocol):
    def write(self, name: str, data: bytes) -> None: ...
    def stream(self, name: str) -> AbstractContextManager[IO[bytes]]: ...


class Item(NamedTuple):
    """One frame on its way out."""

    id: int
    file: str  # the image's name in the dataset; no two items share its stem
    width: int
    height: int
    shapes: list[Shape]  # `class_id` is an index into the dataset's classes
    ignored: list[Shape]
    place: dict[str, Any]  # road, section, station and so on

    @property
    def stem(self) -> str:
        return self.file.rpartition(".")[0]


@dataclass
class Dataset:
    target: Target
    classes: list[str]
    items: Iterable[Item]
    is_split: bool = False  # it is the `train` or the `test` folder of an export


def class_index(shape: Shape) -> int:
    assert shape["class_id"] is not None, "regions to ignore are kept apart from shapes"
    return shape["class_id"]
