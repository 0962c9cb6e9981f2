from typing import IO
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import transaction

from annotation.classes.lookup import classes_by_name, name_key, parents_of
from annotation.classes.models import ClassExample, LabelClass
from annotation.geometry.truth import is_kind_of
from annotation.roads.pictures import reduced_jpeg
from fissura.accounts.models import Project
from fissura.errors import InputError

MAX_EXAMPLES = 6
MAX_EXAMPLE_BYTES = 30 * 2**20


@transaction.atomic
def save_class(label_class: LabelClass) -> None:
    # The lock keeps two admins from making each other's class a parent at the same time.
    project = Project.objects.select_for_update(no_key=True).get(pk=label_class.project_id)
    others = {k: c for k, c in classes_by_name(project).items() if c.pk != label_class.pk}
    if twin := others.get(name_key(label_class.name)):
        raise InputError(f"There is already a class named “{twin.name}”.")
    if (parent_id := label_class.parent_id) is not None:
        if label_class.pk and is_kind_of(parent_id, label_class.pk, parents_of(others.values())):
            raise InputError("A class cannot be a kind of itself, or of one of its own kinds.")
        if parent_id not in [other.pk for other in others.values()]:
            raise InputError("The parent must be a class of this project.")
    if label_class.archived and all(other.archived for other in others.values()):
        raise InputError("At least one class must stay in use.")
    label_class.save()


def add_example(label_class: LabelClass, file: IO[bytes], caption: str) -> ClassExample:
    if label_class.examples.count() >= MAX_EXAMPLES:
        raise InputError(f"A class can have {MAX_EXAMPLES} example pictures. Remove one first.")
    data = file.read(MAX_EXAMPLE_BYTES + 1)
    if len(data) > MAX_EXAMPLE_BYTES:
        raise InputError(f"An example picture can have up to {MAX_EXAMPLE_BYTES // 2**20} MB.")
    picture = ContentFile(reduced_jpeg(data, 960), f"examples/{uuid4().hex}.jpg")
    return label_class.examples.create(file=picture, caption=caption)


def remove_example(example: ClassExample) -> None:
    example.delete()
    example.file.delete(save=False)
