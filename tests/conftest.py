import pytest
from hypothesis import settings

from benchmarks.support.data import ROAD_DATA

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def road_data():
    """The folder of real labelled roads."""
    if not ROAD_DATA.is_dir():
        pytest.skip(f"needs real road data in {ROAD_DATA} (or FISSURA_ROAD_DATA)")
    return ROAD_DATA
