"""The product's settings on a scratch folder. `--postgres` swaps the database: see conftest."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="fissura-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("FISSURA_")]:
    if _name != "FISSURA_ROAD_DATA":
        del os.environ[_name]
os.environ.update(FISSURA_DATA=_scratch, DATABASE_URL="", REDIS_URL="")

from fissura.settings import *  # noqa: E402, F403
from fissura.settings import DATABASES  # noqa: E402

SECRET_KEY = "only for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A file and not memory, so that threads meet the same locks as in production.
DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/tests.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
