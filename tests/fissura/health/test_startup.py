import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from fissura.bootstrap import migrate
from fissura.errors import InputError
from fissura.health.startup import check_before_serving


def test_storage_that_cannot_be_written_stops_the_start(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    settings.MEDIA_ROOT.touch()
    with pytest.raises(InputError, match=f"Files cannot be stored. Check {settings.MEDIA_ROOT}"):
        check_before_serving()


def test_a_database_of_a_newer_version_is_left_alone(db):
    MigrationRecorder(connection).record_applied("annotation", "9999_from_the_future")
    with pytest.raises(InputError, match="newer version"):
        migrate()
