"""Runs inside the installation, through `Installation.call`."""

from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from benchmarks.support.furnishing import furnish
from benchmarks.support.seeding import seed
from fissura.accounts.models import User
from fissura.accounts.projects import find_project
from learning.scoring.sweeps import note_what_is_known, sweep_of, update_sweep
from learning.training.models import Plan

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


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(_SIZE[connection.vendor])
        return int(cursor.fetchone()[0])
