"""Runs inside the installation."""

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from scipy.ndimage import gaussian_filter

from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.models import Prediction
from annotation.queue.models import PoolEntry
from benchmarks.support.seeding import seed
from fissura.accounts.projects import find_project
from learning.scoring.sweeps import update_sweep
from learning.training.models import Plan

SIZE = WIDTH, HEIGHT = 1920, 1080
_CELL = 16
_SERVED_FIRST = 3000


def fill(frames: int) -> None:
    project = find_project("default")
    # Training and scoring would compete for the cores, and are measured elsewhere.
    Plan.objects.update_or_create(project=project, defaults={"automatic": False})
    update_sweep(project, problem="Switched off for the benchmark.")
    scorer = seed(project, frames, sections=max(1, frames // 500), size=SIZE).scorer
    assert scorer is not None
    packed = pack_map(_busy_map(len(scorer.class_ids)))
    first = PoolEntry.objects.order_by("-teach").values("pk")[:_SERVED_FIRST]
    Prediction.objects.filter(pk__in=first).update(
        map_file=default_storage.save("maps/busy", ContentFile(packed)),
        map_offset=0,
        map_length=len(packed),
    )


def _busy_map(classes: int) -> ProbabilityMap:
    """About ten ragged findings in three classes, as on a badly damaged frame."""
    noise = np.random.default_rng(0).normal(size=(classes, -(-HEIGHT // _CELL), WIDTH // _CELL))
    field = gaussian_filter(noise, (0, 3, 3))
    field /= field.std()
    field[3:] -= 3
    return ProbabilityMap((1 / (1 + np.exp(-4 * (field - 2.3)))).astype(np.float32), _CELL)
