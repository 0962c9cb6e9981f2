"""The product's settings plus the sample jobs, for real processes."""

from fissura.settings import *  # noqa: F403
from fissura.settings import JOB_MODULES

JOB_MODULES = [*JOB_MODULES, "tests.fissura.jobs.samples"]
