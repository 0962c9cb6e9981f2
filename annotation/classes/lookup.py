from collections.abc import Iterable

from annotation.classes.defaults import COLOURS
from annotation.classes.models import LabelClass
from fissura.accounts.models import Project
from fissura.errors import InputError

MAX_NAME_LENGTH = 100


def name_key(name: str) -> str:
    """Names match whatever their letter case, spacing or underscores."""
    return " ".join(name.replace("_", " ").casefold().split())


def classes_by_name(project: Project) -> dict[str, LabelClass]:
    """Keyed by `name_key`, archived classes included."""
    return {name_key(found.name): found for found in project.classes.all()}


def next_colour(project: Project) -> str:
    return COLOURS[project.classes.count() % len(COLOURS)]


def ensure_class(project: Project, name: str) -> tuple[LabelClass, bool]:
    """The class of this name, and whether it had to be created."""
    if found := classes_by_name(project).get(name_key(name)):
        return found, False
    if not name_key(name) or len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A class name needs 1 to {MAX_NAME_LENGTH} characters: “{name[:120]}”.")
    return project.classes.create(name=name.strip(), colour=next_colour(project)), True


def parents_of(classes: Iterable[LabelClass]) -> dict[int, int]:
    """Child id to parent id, as `annotation.geometry.truth` takes it."""
    return {child.pk: child.parent_id for child in classes if child.parent_id}
