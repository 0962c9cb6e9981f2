"""Runs inside the installation, through `Installation.call`."""

import numpy as np
from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from annotation.roads.models import Survey
from benchmarks.support.furnishing import furnish
from benchmarks.support.seeding import seed
from fissura.accounts.models import User
from fissura.accounts.projects import find_project
from learning.inspection.models import ID_TYPE
from learning.inspection.standing import standing_of
from learning.scoring.sweeps import note_what_is_known, sweep_of, update_sweep
from learning.training.models import Plan

AUDIT_FRAMES = 3000
_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def fill(frames: int) -> tuple[dict[str, int | str], dict[str, str], int]:
    """A project at rest. Returns its objects, a superuser's cookie and the bytes it added."""
    project, empty = find_project(None), _database_bytes()
    objects = furnish(project, seed(project, frames, sections=max(frames // 500, 4)))
    Plan.objects.update_or_create(project=project, defaults={"automatic": False})
    sweep_of(project)
    note_what_is_known(project)
    update_sweep(project, finished=True, ranked_at=timezone.now())
    browser = Client()
    browser.force_login(
        User.objects.create_superuser("owner"), settings.AUTHENTICATION_BACKENDS[-1]
    )
    cookie = {name: morsel.value for name, morsel in browser.cookies.items()}
    return objects, cookie, _database_bytes() - empty


def open_audit(survey_id: int) -> int:
    """It asks for no recall, since the seeded survey is far from ready for an audit."""
    survey = Survey.objects.get(pk=survey_id)
    standing = standing_of(survey, recall=0.5)
    unseen = np.random.default_rng(0).permutation(standing.now.ids[standing.now.unseen])
    audit = survey.audits.create(
        look=len(standing.audits) + 1,
        level=0.04,
        recall=0,
        drawn=unseen.astype(ID_TYPE).tobytes(),
        size=min(AUDIT_FRAMES, len(unseen) // 2),
        started_by=User.objects.get(username="owner"),
    )
    return audit.pk


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE[connection.vendor])
        return int(cursor.fetchone()[0])
