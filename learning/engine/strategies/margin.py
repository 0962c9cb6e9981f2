"""Frames whose two likeliest answers are close, be they two classes or a class and intact."""

from learning.engine.strategies.base import Strategy

MARGIN = Strategy("Margin", lambda summary, lot: summary.margin)
