"""A worker's health check: `python -m fissura.health` fails if no job could reach it."""

import sys

from fissura.bootstrap import start_django
from fissura.health import probes

start_django()
sys.exit(probes.database_problem() or probes.broker_problem())
