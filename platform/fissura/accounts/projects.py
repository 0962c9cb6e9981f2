from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.text import slugify

from fissura.accounts.models import Project
from fissura.errors import InputError


@transaction.atomic
def create_project(name: str) -> Project:
    _check_name_is_free(name)
    project = Project.objects.create(name=name, slug=_free_slug(name))
    for step in settings.PROJECT_SETUP:
        import_string(step)(project)
    return project


def rename_project(project: Project, name: str) -> None:
    """Its short name stays, and with it every link and script."""
    if name.casefold() != project.name.casefold():
        _check_name_is_free(name)
    project.name = name
    project.save()


def _check_name_is_free(name: str) -> None:
    if Project.objects.filter(name__iexact=name).exists():
        raise InputError(f"A project named “{name}” already exists.")


def _free_slug(name: str) -> str:
    slug = stem = slugify(name)[:40] or "project"
    taken = set(Project.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    number = 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug


def ensure_default_project() -> None:
    if not Project.objects.exists():
        create_project("Default")


def find_project(name: str | None) -> Project:
    """By short name or full name; without one, the project that the installation began with."""
    projects = list(Project.objects.order_by("pk"))
    if name is None:
        return projects[0]
    by_name = {project.name.casefold(): project for project in projects}
    by_slug = {project.slug: project for project in projects}
    if found := (by_name | by_slug).get(name.casefold()):
        return found
    raise InputError(f"There is no project “{name}”. The projects are: {', '.join(by_slug)}.")
