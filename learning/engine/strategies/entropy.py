"""Frames with cells that could as well be distress as intact."""

from learning.engine.strategies.base import Strategy

ENTROPY = Strategy("Entropy", lambda summary, lot: summary.uncertainty)
