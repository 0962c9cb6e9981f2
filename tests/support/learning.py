"""Small generated roads, models that take no training, and a worker's part in this process."""

import tempfile
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path

import torch
from django.core.files.storage import default_storage
from PIL import Image

from annotation.geometry.masks import mask_shape
from annotation.stretches.models import Stretch
from annotation.synthetic import road_frame
from fissura.jobs.models import Job
from fissura.jobs.running import run_job
from fissura.progress import silent
from learning.approval.comparing import compare
from learning.approval.deciding import approve
from learning.engine.model import Model, load_model
from learning.engine.provenance import record_trained_on
from learning.engine.starter import STARTER_PATH
from learning.versions.adding import add_candidate
from tests.support.factories import class_id, label, make_frames, make_section


@cache
def _road(seed, damaged):
    pixels, mask = road_frame(seed, 384, 256, classes=["crack"] * 3 * damaged)
    output = BytesIO()
    Image.fromarray(pixels).save(output, "JPEG", quality=90)
    return output.getvalue(), mask == 1


def road_frames(project, how_many, *, labelled_by=None, damaged=True, **fields):
    """Each with its own picture of cracked road, and with its true label if someone is named."""
    frames, first = [], project.frames.count()
    for seed in range(first, first + how_many):
        image, cracks = _road(seed, damaged)
        [frame] = make_frames(project, 1, image=image, **fields)
        if labelled_by:
            shape = mask_shape(cracks, class_id(project), "drawn")
            label(frame, labelled_by, [shape] if shape else [])
        frames.append(frame)
    return frames


def blind_stretches(project, user, stretches=6, each=3, road="A 1"):
    """Held-out frames, labelled blind: by default enough for a verdict."""
    section, frames = make_section(project, "Held out", road), []
    for start in range(stretches):
        stretch = Stretch.objects.create(section=section, start=start, end=start + 1, role="test")
        place = {"section": section, "stretch": stretch, "role": "test", "blind": True}
        frames += road_frames(project, each, labelled_by=user, **place)
    return frames


def starter_variant(path, *, sightless=False, trained_on=(), **card):
    """Save the starter model again. A sightless one finds nothing anywhere."""
    model = load_model(STARTER_PATH)
    if sightless:
        with torch.no_grad():
            model.network.head.bias -= 20
    Model(replace(model.card, **card), model.network).save(path)
    record_trained_on(path, trained_on)
    return path


def make_candidate(project, **variant):
    with tempfile.TemporaryDirectory() as folder:
        path = starter_variant(Path(folder) / "model.safetensors", **variant)
        return add_candidate(project, path, "imported")


def make_report(project, **variant):
    return compare(make_candidate(project, **variant), silent)


def make_active(project, **variant):
    return approve(make_report(project, **variant), None, "").version


def run_queued_jobs(most=50):
    """In the order of their making, as one worker would. Returns them as they ended."""
    ended = []
    while job := Job.objects.filter(state="queued").order_by("pk").first():
        run_job(job.pk)
        ended.append(Job.objects.get(pk=job.pk))
        assert len(ended) < most, "jobs keep making more jobs"
    return ended


def lose_both_copies(version):
    for name in (version.file, f"spare/{version.file}"):
        default_storage.delete(name)
