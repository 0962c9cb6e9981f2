"""From a batch's features and probabilities to the numbers that rank its frames."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.engine.summary import Summary

SCORE_CELLS = 4  # one cell alone is too easily a speck of dirt
DOUBT_CELLS = 8
DROPOUT_SAMPLES = 16
DROPOUT = 0.5
MOST_FEATURES = 48


def summarise(
    features: Tensor, maps: Tensor, inside: Tensor, head: nn.Conv2d, distress: list[int]
) -> list[Summary]:
    """`features` and `maps` are N × channel × cell; `inside` is N × cell."""
    anything = maps[:, distress].amax(dim=1)
    doubts, doubtful = _entropy(anything).topk(min(DOUBT_CELLS, anything.shape[1]))
    figures = [
        _mean_of_highest(anything, SCORE_CELLS),
        doubts.mean(dim=1),
        _margin(maps.take_along_dim(doubtful[:, None], dim=2)),
        _disagreement(features.take_along_dim(doubtful[:, None], dim=2), head, distress),
    ]
    rows = zip(
        torch.stack(figures, dim=1).tolist(),
        _mean_of_highest(maps, SCORE_CELLS).cpu().numpy(),
        _embedding(features, anything, inside).cpu().numpy(),
        strict=True,
    )
    return [Summary._make([*numbers, scores, embedding]) for numbers, scores, embedding in rows]


def _mean_of_highest(values: Tensor, count: int) -> Tensor:
    return values.topk(min(count, values.shape[-1])).values.mean(dim=-1)


def _entropy(probability: Tensor) -> Tensor:
    nats: Tensor = torch.special.entr(probability) + torch.special.entr(1 - probability)
    return nats / math.log(2)


def _margin(maps: Tensor) -> Tensor:
    intact = 1 - maps.amax(dim=1, keepdim=True)
    first, second = torch.cat([maps, intact], dim=1).topk(2, dim=1).values.unbind(dim=1)
    return (1 - (first - second)).mean(dim=1)


def _disagreement(features: Tensor, head: nn.Conv2d, distress: list[int]) -> Tensor:
    # The same masks serve every frame, so that a frame's rank does not depend on its batch.
    draws = torch.rand(
        DROPOUT_SAMPLES, features.shape[1], generator=torch.Generator().manual_seed(0)
    )
    masks = (draws >= DROPOUT).to(features) / (1 - DROPOUT)
    samples = head(features[:, :, None] * masks.T[:, :, None])[:, distress].amax(dim=1).sigmoid()
    return (_entropy(samples.mean(dim=1)) - _entropy(samples).mean(dim=1)).mean(dim=1).clamp(min=0)


def _embedding(features: Tensor, anything: Tensor, inside: Tensor) -> Tensor:
    """What the suspicious cells look like, then what the whole surface looks like."""
    weights = functional.normalize(torch.stack([anything**2, inside], dim=1), p=1, dim=2)
    means = weights @ features.transpose(1, 2)
    narrowed = functional.adaptive_avg_pool1d(means, min(MOST_FEATURES, means.shape[2]))
    return functional.normalize(narrowed, dim=2).flatten(1)
