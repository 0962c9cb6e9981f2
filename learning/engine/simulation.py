"""Replay the labelling loop on frames whose labels are known, but hidden until they are served."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from fissura.errors import InputError
from learning.engine.coldstart import summarise_without_model
from learning.engine.examples import Example, LabelClass
from learning.engine.inference import predict
from learning.engine.model import Model
from learning.engine.prediction import Prediction
from learning.engine.strategies import SHORTLIST, Candidate, priority, rerank
from learning.engine.summary import Summary
from learning.engine.training import train
from learning.engine.training.run import NoDistressError

# Given the waiting and the labelled frames, the keys of the next so many to label.
Chooser = Callable[[Sequence[Candidate], Sequence[Candidate], int], list[int]]


class PoolFrame(NamedTuple):
    example: Example
    section: int | str
    position: float


class Round(NamedTuple):
    revealed: list[Example]
    model: Model | None  # None until some distress has turned up


def queue_order(strategy: str) -> Chooser:
    return partial(_served_next, strategy=strategy)


def _served_next(
    waiting: Sequence[Candidate], labelled: Sequence[Candidate], count: int, strategy: str
) -> list[int]:
    own = {c.key: priority(c.summary, c.key, strategy) for c in waiting if c.summary}
    shortlist = sorted(waiting, key=lambda each: -own[each.key])[:SHORTLIST]
    priorities = own | rerank(shortlist, labelled, strategy)
    return sorted(priorities, key=lambda key: -priorities[key])[:count]


def rounds(
    pool: Sequence[PoolFrame],
    classes: Sequence[LabelClass],
    sizes: Sequence[int],
    choose: Chooser,
    seed: int,
    steps: int | None = None,
) -> Iterator[Round]:
    """Start with no labels and no model, and retrain at each of `sizes` labels."""
    # Keys seed the strategies' lots, so each seed gets its own.
    frames = {seed * len(pool) + index: frame for index, frame in enumerate(pool)}
    revealed: dict[int, Example] = {}
    model, seen = None, 0
    for size in sizes:
        candidates = _candidates(frames, model, Random(seed + size))
        waiting = [each for each in candidates if each.key not in revealed]
        labelled = [each for each in candidates if each.key in revealed]
        for key in choose(waiting, labelled, size - len(revealed)):
            revealed[key] = frames[key].example
        examples = list(revealed.values())
        new, old = examples[seen:], examples[:seen]
        with suppress(NoDistressError):
            model = train(new, [], classes, start=model, replay=old, seed=seed + size, steps=steps)
            seen = len(examples)
        yield Round(examples, model)


def _candidates(frames: dict[int, PoolFrame], model: Model | None, lots: Random) -> list[Candidate]:
    """The readable frames, as the model sees them."""
    summaries: dict[int, Summary] = {}
    if model:
        results = predict(model, (frame.example.picture for frame in frames.values()))
        pairs = zip(frames, results, strict=True)
        summaries = {key: each.summary for key, each in pairs if isinstance(each, Prediction)}
    else:
        # Without a model the live queue, too, looks at no more than a shortlist's worth.
        for key in lots.sample(list(frames), min(len(frames), SHORTLIST)):
            with suppress(InputError):
                summaries[key] = summarise_without_model(frames[key].example.picture)
    return [Candidate(key, summary, *frames[key][1:]) for key, summary in summaries.items()]
