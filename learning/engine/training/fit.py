"""The training loop."""

from functools import partial

import torch
from torch.optim.lr_scheduler import LambdaLR

from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.model import is_finite
from learning.engine.network import Network, keep_freed_memory, placed
from learning.engine.training.augment import augmented
from learning.engine.training.crops import Crops
from learning.engine.training.loss import loss
from learning.engine.training.optimiser import optimisers, rate_factor

REPORT_EVERY = 10
DIVERGED = "Training diverged, so no model was made. Train again, or train from scratch."


def fit(network: Network, crops: Crops, steps: int, pace: float, progress: Progress) -> None:
    keep_freed_memory()
    placed(network, crops.device).train()
    steppers = optimisers(network, pace)
    schedules = [LambdaLR(each, partial(rate_factor, steps=steps)) for each in steppers]
    batch = network.recipe.batch * network.recipe.crop // crops.crop
    for step in range(steps):
        grey, marks = augmented(*crops.draw(batch))
        error = loss(network(grey), marks, network.stride)
        network.zero_grad()
        error.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        for stepper, schedule in zip(steppers, schedules, strict=True):
            stepper.step()
            schedule.step()
        network.constrain()
        if step % REPORT_EVERY == 0:
            if not error.isfinite():
                raise InputError(DIVERGED)
            progress(step, steps, "Training")
    if not is_finite(network.cpu().eval()):
        raise InputError(DIVERGED)
