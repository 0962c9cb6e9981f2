"""The model that a new project starts with. `python -m learning.engine.starter` trains it."""

from pathlib import Path

STARTER_PATH = Path(__file__).with_name("starter.safetensors")
