"""A training round: from confirmed labels to a candidate with its report."""

import random
from collections.abc import Mapping
from typing import Any

from annotation.classes.lookup import classes_by_name
from annotation.roads.models import Frame
from fissura.errors import InputError
from fissura.jobs.models import Job
from fissura.progress import Progress
from learning.approval.comparing import compare
from learning.approval.notifying import announce
from learning.engine.inference import predict
from learning.engine.model import Model
from learning.engine.prediction import Prediction
from learning.engine.provenance import fingerprint, record_trained_on
from learning.engine.training import train
from learning.training.examples import label_classes, picture_of
from learning.training.material import gather_material
from learning.training.models import Plan, plan_of
from learning.training.requesting import NO_LABELS, note_round
from learning.versions.adding import add_candidate
from learning.versions.files import images_seen, scratch_path
from learning.versions.loading import load_if_sound
from learning.versions.lookup import active_version
from learning.versions.models import Lesson, Origin, Version

SUMMARISED_FRAMES = 300


def train_round(job: Job, progress: Progress) -> dict[str, Any]:
    # After a crash, the candidate may be there already.
    version = Version.objects.filter(job=job).first() or _train(job, progress)
    report = compare(version, progress)
    if job.params.get("announce"):
        announce(report)
    return {"model": version.number, "verdict": report.verdict}


def _train(job: Job, progress: Progress) -> Version:
    project, plan, seed = job.project, plan_of(job.project), job.params.get("seed", job.pk)
    note_round(project)
    parent, start = (None, None) if job.params.get("from_scratch") else _starting_point(plan)
    by_name, classes = classes_by_name(project), label_classes(project)
    material = gather_material(project, parent, seed)
    if not material.labelled_frames:
        raise InputError(NO_LABELS)

    model = train(
        material.new,
        material.calibration,
        classes,
        start=start,
        replay=material.replay,
        network=plan.network,
        seed=seed,
        steps=job.params.get("steps") or plan.steps,
        progress=progress,
    )
    seen = material.new.opened | material.replay.opened
    inherited = images_seen(parent) if parent else set()
    with scratch_path() as path:
        model.save(path)
        record_trained_on(path, inherited | {fingerprint(frame.sha256) for frame in seen})
        return add_candidate(
            project,
            path,
            Origin.TRAINED,
            classes=by_name,
            lessons=_lessons(model, seen, progress),
            parent=parent,
            job=job,
            labelled_frames=material.labelled_frames,
        )


def _starting_point(plan: Plan) -> tuple[Version, Model] | tuple[None, None]:
    active = active_version(plan.project)
    if active and active.network == plan.network and (model := load_if_sound(active)):
        return active, model
    return None, None


def _lessons(model: Model, seen: Mapping[Frame, list[int]], progress: Progress) -> list[Lesson]:
    lessons = {pk: Lesson(revision_id=pk) for revisions in seen.values() for pk in revisions}
    frames = sorted(filter(seen.get, seen), key=lambda frame: frame.pk)
    sample = random.Random(0).sample(frames, min(len(frames), SUMMARISED_FRAMES))
    results = predict(model, map(picture_of, sample))
    for done, (frame, result) in enumerate(zip(sample, results, strict=True)):
        progress(done, len(sample), "Noting what it has learnt")
        if isinstance(result, Prediction):
            lessons[seen[frame][0]].summary = result.summary.to_bytes()
    return list(lessons.values())
