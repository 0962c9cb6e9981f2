"""Choose which labelled frames a run reads, so that its time and memory have a ceiling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from fissura.errors import InputError
from fissura.prefetch import prefetched
from fissura.progress import Progress
from learning.engine.examples import Example, LabelClass
from learning.engine.training.sheets import Sheet, cut_sheets

MOST_CONSIDERED = 4000
READERS = 2


def shortlist(examples: Sequence[Example], most: int, random: np.random.Generator) -> list[Example]:
    """A sample that takes turns between the classes, so that a rare one is never crowded out."""
    drawn = random.choice(len(examples), min(len(examples), MOST_CONSIDERED), replace=False)
    considered = [examples[int(index)] for index in drawn]
    by_class: dict[int | None, list[int]] = defaultdict(list)
    for index, example in enumerate(considered):
        shown: Sequence[int | None] = sorted(shown_classes(example))
        for class_id in shown or [None]:
            by_class[class_id].append(index)
    in_turns = dict.fromkeys(chain.from_iterable(zip_longest(*by_class.values())))
    return [considered[index] for index in in_turns if index is not None][:most]


def shown_classes(example: Example) -> set[int]:
    shapes = (shape for label in example.labels for shape in label.shapes)
    return {shape["class_id"] for shape in shapes if shape["class_id"] is not None}


def read_sheets(
    examples: Sequence[Example],
    classes: Sequence[LabelClass],
    parents: dict[int, int],
    most_pixels: int,
    progress: Progress,
) -> Iterator[Sheet]:
    """The sheets of all readable frames; large frames share `most_pixels` evenly."""

    def read(example: Example) -> list[Sheet]:
        try:
            return cut_sheets(example, classes, parents, most_pixels // len(examples))
        except InputError:
            return []

    for done, sheets in enumerate(prefetched(read, examples, READERS)):
        progress(done, len(examples), "Reading labels")
        yield from sheets
