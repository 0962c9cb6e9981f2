"""Kinds of background work, declared in the modules that `settings.JOB_MODULES` names.

Handlers are dotted paths, so that the web process can queue work without importing torch.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import TypeVar

from django.conf import settings


class Queue(StrEnum):
    GENERAL = "general"
    MODEL = "model"


@dataclass(frozen=True)
class JobKind:
    """The handler is `(job, progress) -> JSON result`. After a crash it runs again."""

    name: str
    handler: str
    queue: Queue = Queue.GENERAL


@dataclass(frozen=True)
class Periodic:
    """A quick function without arguments that beat calls, with a pause of `seconds` between."""

    name: str
    handler: str
    seconds: float


Declared = TypeVar("Declared", JobKind, Periodic)


@cache
def job_kinds() -> dict[str, JobKind]:
    return _declared(JobKind)


@cache
def periodic_tasks() -> dict[str, Periodic]:
    return _declared(Periodic)


def _declared(wanted: type[Declared]) -> dict[str, Declared]:
    return {
        value.name: value
        for module in settings.JOB_MODULES
        for value in vars(import_module(module)).values()
        if isinstance(value, wanted)
    }
