"""Frames on which dropout samples of the last layer disagree, though each is sure of itself."""

from learning.engine.strategies.base import Strategy

BALD = Strategy("MC-dropout BALD", lambda summary, lot: summary.disagreement)
