"""Tries each thing that Fissura depends on. A probe returns what to fix, or None."""

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from fissura import paths


def database_problem() -> str | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Exception as error:
        return f"The database does not answer. Check DATABASE_URL. {error}"
    return None


def broker_problem() -> str | None:
    from fissura.jobs.broker import connected

    try:
        with connected():
            return None
    except Exception as error:  # each transport raises its own kinds
        return f"Redis does not answer, so background jobs wait. Check REDIS_URL. {error}"


def storage_problem() -> str | None:
    try:
        default_storage.delete(default_storage.save(".probe", ContentFile(b"probe")))
    except Exception as error:  # each storage raises its own kinds
        bucket = settings.STORAGES["default"].get("OPTIONS", {}).get("bucket_name")
        place = f"the bucket {bucket} and the AWS_ keys" if bucket else settings.MEDIA_ROOT
        return f"Files cannot be stored. Check {place}. {error}"
    return None


def assets_problem() -> str | None:
    if (paths.ASSETS / "manifest.json").exists():
        return None
    return "The pages' scripts and styles have not been built. Run `make install`."
