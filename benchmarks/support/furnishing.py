"""One of each object that routes.txt names, in a seeded project. Needs Django set up."""

from django.core.files.base import ContentFile

from annotation.labels.models import Status
from annotation.queue.models import PoolEntry
from annotation.roads.models import Survey
from benchmarks.support.seeding import Seeded
from fissura.accounts.models import Project, User
from fissura.jobs.models import JobState
from learning.approval.evidence import blind_frame_count
from learning.approval.models import Verdict
from learning.inspection.closing import finish_audit, reopen
from learning.inspection.models import Audit
from learning.versions.adding import add_candidate
from learning.versions.files import local_copy
from learning.versions.lookup import active_version
from learning.versions.models import Origin, Version


def furnish(project: Project, seeded: Seeded) -> dict[str, int | str]:
    scored = PoolEntry.objects.filter(project=project, reserved="", scorer__isnull=False)
    frame = scored.latest("pk").frame
    author = seeded.authors[0]
    label_class = project.classes.earliest("pk")
    with frame.open() as image:
        example = label_class.examples.create(file=ContentFile(image.read(), "example.jpg"))
    export = project.exports.create(name="Sample", options={}, file=ContentFile(b"PK", "a.zip"))
    return {
        "project": project.slug,
        "project_id": project.pk,
        "link": "unknown",
        "report": "sections.csv",
        "user": author.pk,
        "membership": author.memberships.get().pk,
        "model": _candidate(project).number,
        "job": project.jobs.create(kind="sample", title="Sample", state=JobState.DONE).pk,
        "label_class": label_class.pk,
        "example": example.pk,
        "survey": seeded.survey.pk,
        "audit": _passed_audit(seeded.survey, author).pk,
        "import": project.imports.create(name="Sample", created_by=author).pk,
        "export": export.pk,
        "road": frame.section.road_id,
        "section": frame.section_id,
        "frame": frame.pk,
        "revision": project.revisions.filter(status=Status.CONFIRMED).latest("pk").pk,
    }


def _passed_audit(survey: Survey, author: User) -> Audit:
    """It asks for no recall at all, so that it passes whatever has been labelled."""
    audit = survey.audits.create(look=1, recall=0, drawn=b"", size=0, started_by=author)
    finish_audit(audit, author)
    reopen(survey)
    return audit


def _candidate(project: Project) -> Version:
    active = active_version(project)
    assert active is not None
    with local_copy(active) as path:
        version = add_candidate(project, path, Origin.IMPORTED)
    version.reports.create(
        baseline=active, blind_frames=blind_frame_count(project), verdict=Verdict.TOO_FEW
    )
    return version
