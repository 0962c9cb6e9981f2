from learning.engine.training.run import train

__all__ = ["train"]
