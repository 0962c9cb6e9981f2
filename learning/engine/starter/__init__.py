"""The model that a new project starts with. `python -m benchmarks starter` measures it."""

from pathlib import Path

STARTER_PATH = Path(__file__).with_name("starter.safetensors")
