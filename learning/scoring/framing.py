"""A survey's region of interest and scale decide what a model sees of its frames.

Each prediction carries a checksum of the two, so that changing either has the survey scored again.
"""

import zlib
from collections import defaultdict

from django.db.models import BigIntegerField, Case, When

from annotation.roads.models import Frame, Survey
from fissura.accounts.models import Project
from learning.training.examples import picture_of

WHOLE_FRAME = 0


def framing_of(survey: Survey) -> int:
    picture = picture_of(Frame(survey=survey, width=1, height=1))
    view = picture.region, picture.shrink
    return WHOLE_FRAME if view == (None, 1) else _checksum(view)


def framing_today(project: Project) -> Case:
    """For queries on frames."""
    cases = (When(survey__in=ids, then=framing) for framing, ids in _framings(project).items())
    return Case(*cases, default=WHOLE_FRAME, output_field=BigIntegerField())


def all_framings(project: Project) -> int:
    """Changes whenever that of any survey does."""
    framings = _framings(project)
    return _checksum(framings) if framings else WHOLE_FRAME


def _framings(project: Project) -> dict[int, list[int]]:
    surveys = defaultdict(list)
    for survey in project.surveys.order_by("pk"):
        if (framing := framing_of(survey)) != WHOLE_FRAME:
            surveys[framing].append(survey.pk)
    return dict(surveys)


def _checksum(value: object) -> int:
    return zlib.crc32(repr(value).encode())
