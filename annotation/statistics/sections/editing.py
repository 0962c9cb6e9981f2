from collections.abc import Iterable

from django.db import transaction

from annotation.queue.steering import steer
from annotation.roads.models import Section
from annotation.statistics.grid.cells import LONGEST_M
from fissura.accounts.models import User
from fissura.errors import InputError


@transaction.atomic
def save_section(section: Section, mode: str, assignees: Iterable[User]) -> None:
    """Store a corrected name and bounds, and the steering. Imports go on finding it by its key."""
    start, end = section.start_m, section.end_m
    if (start is None) != (end is None):
        raise InputError("Give both the start and the end, or neither.")
    if start is not None and end is not None and not 0 < end - start <= LONGEST_M:
        raise InputError(f"The end must lie after the start, by at most {LONGEST_M // 1000} km.")
    namesakes = section.road.sections.filter(name=section.name, direction=section.direction)
    if namesakes.exclude(pk=section.pk).exists():
        raise InputError(f"{section.road} already has a section called “{section.name}”.")
    section.save(update_fields=["name", "start_m", "end_m"])
    steer(section, mode, assignees)
