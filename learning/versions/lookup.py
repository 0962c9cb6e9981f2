from django.db.models import QuerySet

from fissura.accounts.models import Project
from learning.versions.models import Lesson, State, Version


def versions_of(project: Project) -> QuerySet[Version]:
    return Version.objects.filter(project=project).select_related("project")


def active_version(project: Project) -> Version | None:
    return versions_of(project).filter(is_active=True).first()


def waiting_version(project: Project) -> Version | None:
    return versions_of(project).filter(state=State.CANDIDATE).first()


def lessons_behind(version: Version) -> QuerySet[Lesson]:
    """What this version and its ancestors saw."""
    parents = dict(versions_of(version.project).values_list("pk", "parent"))
    lineage = [version.pk]
    while parent := parents[lineage[-1]]:
        lineage.append(parent)
    return Lesson.objects.filter(version__in=lineage)


def lock_versions(project: Project) -> None:
    """Serialises changes to a project's versions until the transaction ends."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
