import os
from pathlib import Path

# Real roads are never committed. Tests and benchmarks look for them beside the checkout.
ROAD_DATA = Path(
    os.environ.get("FISSURA_ROAD_DATA") or Path(__file__).parents[3] / "shared" / "data"
)
