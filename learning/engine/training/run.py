"""From labelled frames to a model with thresholds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from annotation.geometry.truth import is_kind_of
from fissura.errors import InputError
from fissura.progress import Progress, silent
from learning.engine.card import MOST_CLASSES, Card, ModelClass, Options
from learning.engine.examples import Example, LabelClass, parents_of
from learning.engine.model import Model, with_head
from learning.engine.network import Network, best_device, build_network
from learning.engine.registry import DEFAULT_NETWORK
from learning.engine.training.crops import Crops, Stock, fitting_crop, spot_weights
from learning.engine.training.fit import fit
from learning.engine.training.selection import read_sheets, shortlist, shown_classes
from learning.engine.training.thresholds import with_thresholds


class Budget(NamedTuple):
    """The ceilings of a run, which hold however many labels there are."""

    frames: int
    pixels: int
    steps: float  # as a share of the network's recipe
    pace: float  # likewise, for the learning rate


FROM_SCRATCH = Budget(frames=3000, pixels=800_000_000, steps=1.0, pace=1.0)
CONTINUED = Budget(frames=1200, pixels=400_000_000, steps=0.33, pace=0.6)
MOST_CALIBRATION_FRAMES = 150
SAMPLED = 8  # frames that settle the size of the crops
LEAST_NEW_SHARE = 0.4  # of the crops, however many old labels are replayed
PLENTY_OF_SPOTS = 66_667  # about 200 frames; fewer labels get fewer steps
LEAST_STEP_SHARE = 0.225
LEAST_PACE = 0.2


class NoDistressError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "No distress is labelled yet. Mark some on a few frames, then train again."
        )


def train(
    examples: Sequence[Example],
    calibration: Sequence[Example],
    classes: Sequence[LabelClass],
    *,
    start: Model | None = None,
    replay: Sequence[Example] = (),
    network: str = DEFAULT_NETWORK,
    options: Options | None = None,
    seed: int = 0,
    steps: int | None = None,
    progress: Progress = silent,
) -> Model:
    """Learn from `examples`, and from `replay`: the labels that `start` has already seen."""
    budget = CONTINUED if start else FROM_SCRATCH
    random = np.random.default_rng(seed)
    new = shortlist(examples, budget.frames // 2 if replay else budget.frames, random)
    old = shortlist(replay, budget.frames - len(new), random)
    parents = parents_of(classes)
    learned = _classes_to_learn([*new, *old], classes, parents, start)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = _untrained(learned, start, network, options or {})
        stock, new_spots = _stock(model.network, new, old, learned, parents, budget, progress)
        weights, new_share = _weights(stock, new_spots)
        crops = Crops(stock, weights, best_device())
        if not start:
            model.network.prepare(crops.draw(256)[0].float().cpu())
        steps = steps or _steps(model.network, len(crops.spots), budget)
        # The less that is new, the less the weights should move away from what they know.
        pace = min(max(math.sqrt(new_share), LEAST_PACE), budget.pace)
        fit(model.network, crops, steps, pace, progress)
    card = Card(model.card.network, model.card.options, model.card.classes, steps=steps)
    held_out = shortlist(calibration, MOST_CALIBRATION_FRAMES, random)
    trained = shortlist([*new, *old], len(new) + len(old), random)
    return with_thresholds(Model(card, model.network), held_out, trained, classes, progress)


def _classes_to_learn(
    examples: Sequence[Example],
    classes: Sequence[LabelClass],
    parents: dict[int, int],
    start: Model | None,
) -> list[LabelClass]:
    """Those that some shape shows, and those that the starting model knows."""
    shown = set().union(*map(shown_classes, examples))
    taught = [c for c in classes if any(is_kind_of(each, c.id, parents) for each in shown)]
    if not any(each.is_distress for each in taught):
        raise NoDistressError
    inherited = {each.name.casefold() for each in start.card.classes} if start else set()
    learned = [each for each in classes if each in taught or each.name.casefold() in inherited]
    if len(learned) > MOST_CLASSES:
        raise InputError(f"A model can learn {MOST_CLASSES} classes, not {len(learned)}.")
    return learned


def _untrained(
    classes: Sequence[LabelClass], start: Model | None, network: str, options: Options
) -> Model:
    if not start:
        start = Model(Card(network, options, ()), build_network(network, 1, options))
    known = {each.name.casefold(): row for row, each in enumerate(start.card.classes)}
    rows = [known.get(each.name.casefold()) for each in classes]
    own = tuple(
        ModelClass(
            each.name, each.is_distress, 0.5 if row is None else start.card.classes[row].threshold
        )
        for each, row in zip(classes, rows, strict=True)
    )
    return Model(Card(start.card.network, start.card.options, own), with_head(start.network, rows))


def _stock(
    network: Network,
    new: Sequence[Example],
    old: Sequence[Example],
    classes: Sequence[LabelClass],
    parents: dict[int, int],
    budget: Budget,
    progress: Progress,
) -> tuple[Stock, int]:
    """The stock, and how many of its spots are new. Those come first."""
    sample = read_sheets([*new[:SAMPLED], *old[:SAMPLED]], classes, parents, 1, silent)
    crop = fitting_crop(list(sample), network.recipe.crop)
    stock = Stock(len(classes), crop, network.margin, budget.pixels)
    room = budget.pixels // 2 if old else budget.pixels
    new_spots = stock.fill(read_sheets(new, classes, parents, room, progress), room)
    room = budget.pixels - stock.used_pixels
    spots = stock.fill(read_sheets(old, classes, parents, room, progress), budget.pixels)
    if not spots:
        raise InputError(
            "None of the labelled frames could be read, or their labels cover nothing."
        )
    return stock, new_spots


def _weights(stock: Stock, new_spots: int) -> tuple[NDArray[np.float64], float]:
    """Each spot's chance, and the share that new labels would have without their boost."""
    shows = np.concatenate(stock.shows)
    if not shows.any():
        raise NoDistressError
    weights = spot_weights(shows)
    new_share = weights[:new_spots].sum()
    if 0 < new_share < LEAST_NEW_SHARE:
        weights[:new_spots] *= LEAST_NEW_SHARE / new_share
        weights[new_spots:] *= (1 - LEAST_NEW_SHARE) / (1 - new_share)
    return weights, new_share


def _steps(network: Network, spots: int, budget: Budget) -> int:
    share = min(max(math.sqrt(spots / PLENTY_OF_SPOTS), LEAST_STEP_SHARE), 1)
    return round(network.recipe.steps * budget.steps * share)
