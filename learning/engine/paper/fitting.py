"""Trains a network as the paper does: on single patches, intact against distress."""

import time

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from annotation.images.decode import Pixels
from fissura.progress import Progress
from learning.engine.network import Network
from learning.engine.paper.networks import PatchNetwork
from learning.engine.paper.patchsets import PatchSet, centre
from learning.engine.paper.runs import Budget
from learning.engine.patches import PATCH
from learning.engine.training.optimiser import Optimiser

_BATCH = 128
_LEAST_STEPS = 600  # a small budget is spent in smaller batches


def fit(network: Network, train: PatchSet, budget: Budget, progress: Progress) -> int:
    """Train until either budget runs out, and return the number of patches seen."""
    device = next(network.parameters()).device
    pixels = torch.from_numpy(input_of(network, train.pixels)).to(device)
    labels = torch.from_numpy(train.labels).to(device).float()
    network.prepare(pixels[:1024, None].float())
    batch = int(np.clip(budget.patches // _LEAST_STEPS, 16, _BATCH))
    optimiser = Optimiser(network, pace=1, most_norm=2)
    network.train()
    seen, started = 0, time.monotonic()
    while (spent := budget.spent(seen, time.monotonic() - started)) < 1 or not seen:
        optimiser.schedule(min(spent + 0.5 / budget.patches, 0.999))
        chosen = (seen + torch.arange(batch, device=device)) % len(labels)  # stored shuffled
        patches = pixels[chosen].flip([axis for axis in (1, 2) if torch.rand(()) < 0.5])
        logits = distress_logits(network, patches)
        network.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, labels[chosen]).backward()
        optimiser.step()
        seen += batch
        progress(seen, budget.patches)
    network.eval()
    return seen


def input_of(network: Network, pixels: Pixels) -> Pixels:
    """As much of the stored patches as the network looks at."""
    if isinstance(network, PatchNetwork):
        return centre(pixels, network.patch)
    cells_around = (pixels.shape[-1] - PATCH) // 2 // network.stride
    return centre(pixels, PATCH + 2 * cells_around * network.stride)


def distress_logits(network: Network, patches: Tensor) -> Tensor:
    grey = patches[:, None].float()
    with torch.autocast("cuda", torch.bfloat16, enabled=grey.is_cuda):
        if isinstance(network, PatchNetwork):
            intact, distress = network.classify(grey).float().unbind(dim=1)
            return distress - intact  # its sigmoid is the softmax over the two
        cells = network.head(network.features(grey)).float()[:, 0]
    start, count = (grey.shape[-1] - PATCH) // 2 // network.stride, PATCH // network.stride
    inner = cells[:, start : start + count, start : start + count].flatten(1)
    highest: Tensor = inner.topk(max(1, count**2 // 8)).values
    return highest.mean(dim=1)
