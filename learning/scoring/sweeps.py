from django.db.models import Q, QuerySet

from annotation.roads.models import Frame, FrameState
from fissura.accounts.models import Project
from learning.scoring.framing import all_framings, framing_today
from learning.scoring.models import Chunk, Sweep, Unreadable
from learning.versions.models import Version


def sweep_of(project: Project) -> Sweep:
    return Sweep.objects.get_or_create(project=project)[0]


def update_sweep(project: Project, **fields: object) -> None:
    Sweep.objects.filter(project=project).update(**fields)


def restart_sweep(project: Project) -> None:
    """Drop what was planned, and give unreadable frames another try."""
    Chunk.objects.filter(version__project=project).delete()
    resume_sweep(project)
    update_sweep(project, done=0, total=0)


def resume_sweep(project: Project) -> None:
    unreadable_frames(project).delete()
    fields = {"finished": not project.frames.exists(), "problem": ""}
    Sweep.objects.update_or_create(project=project, defaults=fields)


def unlabelled_frames(project: Project) -> QuerySet[Frame]:
    return project.frames.filter(state=FrameState.UNLABELLED)


def unreadable_frames(project: Project) -> QuerySet[Unreadable]:
    return Unreadable.objects.filter(project=project)


def lacking_score(frames: QuerySet[Frame], version: Version) -> QuerySet[Frame]:
    is_current = Q(prediction__scorer=version, prediction__framing=framing_today(version.project))
    return frames.filter(Q(prediction=None) | ~is_current, unreadable=None)


def note_what_is_known(project: Project) -> None:
    """So that `has_news` can tell, without looking at every frame, whether there is more to do."""
    newest = unlabelled_frames(project).order_by("pk").values_list("pk", flat=True).last()
    update_sweep(project, newest_frame_id=newest or 0, framings=all_framings(project))


def has_news(sweep: Sweep) -> bool:
    new_frames = unlabelled_frames(sweep.project).filter(pk__gt=sweep.newest_frame_id)
    return new_frames.exists() or sweep.framings != all_framings(sweep.project)
