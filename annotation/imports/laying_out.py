"""Lays new frames out along their sections, before their images are read in full."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotation.formats.files import File
from annotation.images.probe import glance
from annotation.imports.manifest import Place
from annotation.imports.placing import Arrival, in_driving_order
from annotation.imports.threads import in_chunks
from annotation.roads.models import Frame, Road, Section, Survey
from annotation.stretches.models import Stretch
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress


def locate(files: Sequence[File], places: dict[str, Place], progress: Progress) -> list[Arrival]:
    """EXIF fills in the position and the time where the manifest gives none."""

    def located(file: File) -> Place:
        place = replace(places.get(file.name) or Place())
        if not (place.position and place.taken_at):
            with suppress(InputError, OSError):  # reported when the image is verified
                position, taken_at = glance(file.path)
                place.position, place.taken_at = (
                    place.position or position,
                    place.taken_at or taken_at,
                )
        place.taken_at = _aware(place.taken_at)
        return place

    chunks = in_chunks(located, files, progress, "Reading places and times")
    return [Arrival(file, place) for chunk in chunks for file, place in chunk]


def _aware(moment: datetime | None) -> datetime | None:
    if moment is None or not 1980 < moment.year < 3000:  # a clock that was never set
        return None
    return moment if moment.tzinfo else timezone.make_aware(moment)


def lay_out(project: Project, survey: Survey, arrivals: list[Arrival]) -> list[tuple[Frame, File]]:
    """Unsaved frames in road order. Roads and sections that are new are unsaved too."""
    by_section = defaultdict(list)
    for arrival in arrivals:
        place = arrival.place
        by_section[place.road, place.section, place.direction].append(arrival)
    roads = {road.key: road for road in project.roads.all()}
    keys = {key for _, key, _ in by_section}
    known = {
        (s.road.key, s.key, s.direction): s
        for s in project.sections.select_related("road")
        if s.key in keys
    }
    frames = []
    for (road_key, key, direction), group in by_section.items():
        road = roads.setdefault(road_key, Road(project=project, key=road_key, name=road_key))
        section = known.get((road_key, key, direction)) or Section(
            project=project, road=road, key=key, name=key, direction=direction
        )
        frames += _along(section, survey, group)
    return frames


def _along(section: Section, survey: Survey, arrivals: list[Arrival]) -> list[tuple[Frame, File]]:
    positioned = [(a.place.station_m, a) for a in arrivals if a.place.station_m is not None]
    positioned.sort(key=lambda pair: pair[0])
    if unstationed := [arrival for arrival in arrivals if arrival.place.station_m is None]:
        positioned += enumerate(in_driving_order(unstationed), _next_number(section, survey))
    return [(_frame(section, survey, at, arrival), arrival.file) for at, arrival in positioned]


def _next_number(section: Section, survey: Survey) -> int:
    if not (section.pk and survey.pk):
        return 0
    numbered = section.frames.filter(survey=survey, station_m=None)
    return int(numbered.aggregate(last=Max("position", default=-1.0))["last"]) + 1


def _frame(section: Section, survey: Survey, position: float, arrival: Arrival) -> Frame:
    place = arrival.place
    latitude, longitude = place.position or (None, None)
    return Frame(
        project_id=section.project_id,
        survey=survey,
        path=arrival.file.name,
        section=section,
        position=position,
        station_m=place.station_m,
        lane=place.lane,
        latitude=latitude,
        longitude=longitude,
        taken_at=place.taken_at,
    )


@transaction.atomic
def save_layout(
    project: Project, frames: Sequence[Frame], stretches: list[Stretch], planned_after: int
) -> bool:
    """False if another import has laid out stretches since this one was planned."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    if last_stretch(project) != planned_after:
        return False
    for section in {id(frame.section): frame.section for frame in frames}.values():
        if not section.road.pk:
            section.road.save()
        if not section.pk:
            section.save()
    Stretch.objects.bulk_create(stretches)
    return True


def last_stretch(project: Project) -> int:
    stretches = Stretch.objects.filter(section__project=project)
    return int(stretches.aggregate(last=Max("pk", default=0))["last"])
