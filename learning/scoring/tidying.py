from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.predictions.models import Prediction
from annotation.predictions.storing import map_folder
from fissura.accounts.models import Project

# A file is saved just before the rows that refer to it.
GRACE = timedelta(minutes=10)


def delete_unused_maps(project: Project) -> None:
    stored = set(_map_files(project))
    predictions = Prediction.objects.filter(scorer__project=project)
    for name in stored - set(predictions.values_list("map_file", flat=True).distinct()):
        with suppress(FileNotFoundError):  # another worker was quicker
            if default_storage.get_modified_time(name) < timezone.now() - GRACE:
                default_storage.delete(name)


def _map_files(project: Project) -> Iterator[str]:
    for scorer in project.scorers.all():
        with suppress(FileNotFoundError):  # it never scored a frame
            folder = map_folder(scorer)
            yield from (f"{folder}/{name}" for name in default_storage.listdir(folder)[1])
