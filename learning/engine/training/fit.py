"""The training loop."""

from torch import nn

from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.model import is_finite
from learning.engine.network import Network, keep_freed_memory, placed
from learning.engine.training.augment import augmented
from learning.engine.training.crops import Crops
from learning.engine.training.optimiser import Optimiser
from learning.engine.training.stepping import stepping

REPORT_EVERY = 10
DIVERGED = "Training diverged, so no model was made. Train again, or train from scratch."


def fit(network: Network, crops: Crops, steps: int, pace: float, progress: Progress) -> None:
    keep_freed_memory()
    placed(network, crops.device).train()
    optimiser = Optimiser(network, pace, most_norm=5)
    batch = network.recipe.batch * network.recipe.crop // crops.crop
    settled = round(steps * (1 - network.recipe.settling))
    for phase in filter(None, [range(settled), range(settled, steps)]):
        with stepping(network, optimiser, lambda: augmented(*crops.draw(batch))) as take_step:
            for step in phase:
                optimiser.schedule((step + 0.5) / steps)
                error = take_step()
                if step % REPORT_EVERY == 0:
                    if not error.isfinite():
                        raise InputError(DIVERGED)
                    progress(step, steps, "Training")
        _fix_statistics(network)
    network.zero_grad()
    if not is_finite(network.cpu().eval()):
        raise InputError(DIVERGED)


def _fix_statistics(network: Network) -> None:
    """A network leans on the statistics of small batches, which scoring will not give it."""
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.eval()
