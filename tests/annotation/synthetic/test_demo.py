import csv
import json

import numpy as np
import pytest
from PIL import Image

from annotation.imports.options import ImportOptions
from annotation.imports.starting import import_here
from annotation.stretches.models import FrameRole
from annotation.synthetic import write_demo
from fissura.progress import silent

WIDTH = 128


@pytest.fixture(scope="session")  # database tests run apart from the rest of their module
def demo(tmp_path_factory):
    return write_demo(tmp_path_factory.mktemp("demo"), width=WIDTH)


def masks(folder):
    return np.stack([np.asarray(Image.open(path)) for path in sorted(folder.glob("*.png"))])


def test_roads_are_mostly_intact_and_worse_a_year_on(demo):
    before, after = masks(demo.last_year / "masks"), masks(demo.answers)
    assert set(np.unique(before)) == set(range(7))
    assert 0.1 < before.any(axis=(1, 2)).mean() < after.any(axis=(1, 2)).mean() < 0.4
    assert not list(demo.this_year.rglob("*.png"))


def test_the_manifest_places_every_frame_along_its_track(demo):
    with (demo.this_year / "manifest.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["file"] for row in rows} == {p.name for p in (demo.this_year / "images").iterdir()}
    track = np.array(
        [(row["latitude"], row["longitude"]) for row in rows if row["road"] == "Mill Road"], float
    )
    steps = np.diff(track, axis=0) * 111_200 * (1, np.cos(np.radians(track[0, 0])))
    assert np.hypot(*steps.T) == pytest.approx(2, abs=0.05)


def test_the_top_of_a_frame_is_the_bottom_of_the_next(demo):
    scale = json.loads((demo.last_year / "survey.json").read_text())["mm_per_pixel"]
    first, second = (
        np.asarray(Image.open(demo.last_year / "images" / name).convert("L"), dtype=float)
        for name in ("MR-01_0010.jpg", "MR-01_0012.jpg")
    )
    overlap = len(first) - round(2000 / scale)
    assert overlap > 0
    assert np.abs(first[:overlap] - second[-overlap:]).mean() < 2
    assert np.abs(first[:overlap] - second[:overlap]).mean() > 5


def test_the_demo_has_enough_damaged_test_stretches_for_a_verdict_on_a_model(demo, project):
    import_here(project, ImportOptions(path=str(demo.last_year)), progress=silent)
    tested = project.frames.filter(role=FrameRole.TEST, state="confirmed")
    assert tested.exclude(revisions__shapes=[]).values("stretch").distinct().count() >= 7
