import os

import pytest


def need(available, what):
    """Skip a test that lacks something, except in CI, which must have everything."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return available
