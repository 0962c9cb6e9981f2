"""The files that the database refers to."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage

from fissura.accounts.models import Project


class Reference(NamedTuple):
    name: str
    sha256: str | None
    owner: str  # such as "frame"

    @property
    def is_linked(self) -> bool:
        """An image that was imported in place lies outside the file storage."""
        return self.name.startswith("/")

    def open(self) -> IO[bytes]:
        return Path(self.name).open("rb") if self.is_linked else default_storage.open(self.name)


def references(project: Project | None = None) -> Iterator[Reference]:
    for label, name_field, hash_field, project_path in settings.FILE_REFERENCES:
        model = apps.get_model(label)
        rows = model.objects.filter(**{project_path: project}) if project else model.objects.all()
        columns = [name_field, hash_field] if hash_field else [name_field]
        distinct = rows.exclude(**{name_field: ""}).order_by().values_list(*columns).distinct()
        for name, *digest in distinct.iterator():
            yield Reference(name, digest[0] if digest else None, str(model._meta.verbose_name))
