"""How unfamiliar a survey looks to a model."""

import numpy as np
from scipy.spatial.distance import cdist

from learning.engine.summary import Floats

DRIFT_LIMIT = 2.0
MOST_FRAMES = 1000


def drift(survey: Floats, trained: Floats) -> float:
    """How far a survey's embeddings lie from those of the trained frames.

    The unit is the distance between trained frames, so about 1 means that they look alike.
    """
    if not len(survey) or len(trained) < 2:
        return 1.0
    survey, trained = (each[:: len(each) // MOST_FRAMES + 1] for each in (survey, trained))
    # The very nearest frame is often the next one along the road, so look a little further.
    rank = max(1, len(trained) // 10)
    away = np.partition(cdist(survey, trained), rank - 1)[:, rank - 1]
    among = np.partition(cdist(trained, trained), rank)[:, rank]
    return float(np.median(away) / max(np.median(among), 1e-6))
