"""Any frame is as good as any other: the baseline for all other strategies."""

from learning.engine.strategies.base import Strategy

RANDOM = Strategy("Random", lambda summary, lot: lot)
