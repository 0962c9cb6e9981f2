"""Shares the frames that lack a score among the workers, the most promising first."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Greatest

from annotation.roads.models import Frame
from fissura.accounts.models import Project
from fissura.jobs.models import Job, JobState
from learning.scoring.models import Chunk, Sweep
from learning.scoring.sweeps import (
    lacking_score,
    note_what_is_known,
    sweep_of,
    unlabelled_frames,
    update_sweep,
)
from learning.training.labels import training_labels
from learning.versions.models import Version

# A chunk is a few seconds' work, which is how long training or a newer model has to wait.
CHUNK_PIXELS = 100_000_000
CHUNK_FRAMES = 200
# Planning only so far ahead keeps its write short, and lets new imports in.
PLANNED_FRAMES = 20_000
LABELLED_FRAMES = 2000
UNSCORED_PROMISE = 0.5


def free_chunks(version: Version) -> QuerySet[Chunk]:
    return version.chunks.exclude(job__state=JobState.RUNNING)


def claim_chunk(version: Version, job: Job) -> Chunk | None:
    while chunk := free_chunks(version).order_by("pk").first():
        if Chunk.objects.filter(pk=chunk.pk, job=chunk.job_id).update(job=job):
            return chunk
    return None


def release_chunks(job: Job) -> None:
    Chunk.objects.filter(job=job).update(job=None)


def plan_chunks(version: Version) -> None:
    project = version.project
    note_what_is_known(project)
    taken = {pk for ids in version.chunks.values_list("frame_ids", flat=True) for pk in ids}
    unlabelled = lacking_score(unlabelled_frames(project), version)
    labelled = lacking_score(_latest_labelled(project), version)
    most = PLANNED_FRAMES + len(taken)
    sizes = _sizes(_by_promise(unlabelled)[:most])
    if len(sizes) < most:
        sizes |= _sizes(labelled)
    groups = _grouped(item for item in sizes.items() if item[0] not in taken)
    if not (chunks := [Chunk(version=version, frame_ids=ids) for ids in groups]):
        return
    remaining = unlabelled.count() + labelled.count()
    with transaction.atomic():
        sweep = Sweep.objects.select_for_update().get(pk=sweep_of(project).pk)
        if not free_chunks(version).exists():  # or another worker has planned meanwhile
            Chunk.objects.bulk_create(chunks)
            done = 0 if sweep.finished else sweep.done
            update_sweep(project, finished=False, done=done, total=done + remaining)


def _latest_labelled(project: Project) -> QuerySet[Frame]:
    """These come last, to find labels that the model doubts. Older ones keep their figures."""
    latest = training_labels(project).order_by("-confirmed_at").values("frame")
    return Frame.objects.filter(pk__in=latest[:LABELLED_FRAMES])


def _sizes(frames: QuerySet[Frame]) -> dict[int, int]:
    return dict(frames.values_list("pk", F("width") * F("height")))


def _by_promise(frames: QuerySet[Frame]) -> QuerySet[Frame]:
    """What either order would serve soon, then new frames, then what looked intact before."""
    promise = Case(
        When(pool_entry__scorer=None, then=UNSCORED_PROMISE),
        default=Greatest("pool_entry__teach", "pool_entry__inspect"),
    )
    return frames.order_by(promise.desc(), "-pool_entry__teach")


def _grouped(sizes: Iterable[tuple[int, int]]) -> Iterator[list[int]]:
    group: list[int] = []
    pixels = 0
    for frame_id, size in sizes:
        group.append(frame_id)
        pixels += size
        if pixels >= CHUNK_PIXELS or len(group) == CHUNK_FRAMES:
            yield group
            group, pixels = [], 0
    if group:
        yield group
