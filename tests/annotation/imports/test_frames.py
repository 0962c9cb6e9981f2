import os
import zipfile
from collections import Counter

import pytest
from django.core.files.storage import default_storage

from annotation.imports.options import ImportOptions
from annotation.imports.starting import import_here
from annotation.queue.models import PoolEntry
from fissura.errors import InputError
from fissura.jobs.heartbeat import CancelledError
from tests.annotation.imports.folders import jpeg, photos, problems, run, voc, write


def places(project):
    return {f.path: (f.section.road.name, f.section.name) for f in project.frames.all()}


def test_a_plain_folder_becomes_a_survey_with_copies_in_the_pool(project, tmp_path):
    folder = write(tmp_path / "May", photos(12) | {".DS_Store": "x", "notes.pdf": "x"})
    summary = run(project, folder)

    frames = list(project.frames.order_by("position"))
    assert [frame.path for frame in frames] == [f"{number}.jpg" for number in range(12)]
    assert (summary["survey"], summary["frames_added"], PoolEntry.objects.count()) == (
        "May",
        12,
        12,
    )
    assert default_storage.open(frames[3].file).read() == (folder / "3.jpg").read_bytes()
    assert list(problems(summary, "unused")) == ["notes.pdf"]


def test_linking_copies_nothing(project, tmp_path):
    folder = write(tmp_path / "May", photos(1))
    run(project, folder, link=True)
    assert project.frames.get().file == str(folder / "0.jpg")
    assert not default_storage.exists("frames")


def test_a_frame_is_its_survey_and_its_path(project, tmp_path):
    folder = write(tmp_path / "May", {"B 1/north/1.jpg": None, "B 1/south/images/1.jpg": None})
    run(project, folder)
    assert places(project) == {
        "B 1/north/1.jpg": ("B 1", "north"),
        "B 1/south/images/1.jpg": ("B 1", "south"),
    }

    first = project.frames.get(path="B 1/north/1.jpg").sha256
    again = run(project, write(folder, {"B 1/north/1.jpg": None, "B 1/north/1.xml": voc()}))
    assert (again["frames_added"], again["frames_known"], again["labels_added"]) == (0, 1, 0)
    assert list(problems(again, "conflict")) == ["B 1/north/1.jpg"]
    assert project.frames.get(path="B 1/north/1.jpg").sha256 == first

    assert run(project, folder, survey="June")["frames_added"] == 2
    assert project.sections.count() == 2


def test_bad_files_are_listed_and_the_rest_goes_in(project, tmp_path):
    bad = {"cut/a.jpg": jpeg()[:-300], "empty.png": b"", "text.jpg": "hello", "x.zip": "PK"}
    folder = write(tmp_path / "May", photos(2) | bad | {"broken.json": "{", "v.mp4": "no"})
    (folder / "gone.jpg").symlink_to("nowhere")
    (folder / "loop").symlink_to(".")
    (folder / os.fsdecode(b"stra\xdfe.jpg")).write_bytes(jpeg())
    summary = run(project, folder)

    assert summary["frames_added"] == 3
    assert set(problems(summary, "rejected")) == {*bad, "broken.json", "v.mp4", "gone.jpg", "loop"}
    assert project.sections.count() == 1


def test_a_dry_run_reports_what_the_import_then_does_and_changes_nothing(project, tmp_path):
    folder = write(tmp_path / "May", photos(60) | {"0.xml": voc("D00"), "bad.jpg": "x"})
    preview = run(project, folder, dry_run=True)
    assert not any([project.surveys.exists(), project.roads.exists(), project.imports.exists()])
    assert project.classes.count() == 6
    assert not default_storage.exists("frames")

    real = run(project, folder)
    assert preview == real | {"dry_run": True, "import": None}


def test_an_interrupted_import_resumes_in_the_same_batch(project, tmp_path):
    folder = write(tmp_path / "May", photos(260))
    planned = run(project, folder, dry_run=True)["roles"]

    def stop_late(done, total, step=""):
        if "copying" in step and done == 230:
            raise CancelledError

    with pytest.raises(CancelledError):
        import_here(project, ImportOptions(str(folder)), progress=stop_late)
    assert project.frames.count() == 200

    summary = run(project, folder)
    assert (summary["frames_known"], summary["frames_added"]) == (200, 60)
    assert project.imports.get().frames.count() == 260
    assert Counter(project.frames.values_list("role", flat=True)) == planned
    assert len(list((tmp_path / "files" / "frames").rglob("*.jpg"))) == 260


def test_gps_photos_are_cut_into_sections_in_the_order_of_their_times(project, tmp_path):
    files = {
        f"{9 - step}.jpg": jpeg(position=(50 + step * 0.0004, 11), time=f"2024:05:03 09:30:0{step}")
        for step in range(6)
    }
    run(project, write(tmp_path / "May", files), section_metres=100)

    frames = list(project.frames.order_by("-path"))
    assert [frame.station_m for frame in frames] == pytest.approx(
        [44.48 * step for step in range(6)], abs=0.1
    )
    assert Counter(frame.section.name for frame in frames) == {
        "0+000 to 0+100": 3,
        "0+100 to 0+200": 2,
        "0+200 to 0+300": 1,
    }
    assert str(project.surveys.get().date) == "2024-05-03"


def test_survey_json_describes_a_new_survey(project, tmp_path):
    described = {"name": "Spring", "date": "2026-04-01", "view": "top_down", "mm_per_pixel": 1.2}
    folder = write(tmp_path / "May", photos(1) | {"survey.json": described})
    run(project, folder)
    survey = project.surveys.get()
    assert (survey.name, survey.view, survey.mm_per_pixel) == ("Spring", "top_down", 1.2)

    with pytest.raises(InputError, match=r"survey\.json, mm_per_pixel"):
        run(project, write(folder, {"survey.json": {"mm_per_pixel": -1}}))


def test_nothing_to_import_is_an_error(project, tmp_path):
    with pytest.raises(InputError, match="no images"):
        run(project, write(tmp_path / "May", {"a.pdf": "x"}))
    with pytest.raises(InputError, match="does not exist"):
        run(project, tmp_path / "June")
    assert not project.imports.exists()


def test_a_zipped_folder_gives_the_same_frames_and_stays_inside_its_target(project, tmp_path):
    folder = write(tmp_path / "May", {"Straße/1.jpg": None})
    with zipfile.ZipFile(tmp_path / "May.zip", "w") as archive:
        archive.write(folder / "Straße/1.jpg", "May/Straße/1.jpg")
        archive.writestr("May\\Straße\\2.jpg", jpeg())
        archive.writestr("__MACOSX/May/._1.jpg", "x")
        archive.writestr("../outside.jpg", jpeg())
    run(project, folder)
    summary = run(project, tmp_path / "May.zip", link=True)

    assert (summary["frames_known"], summary["frames_added"]) == (1, 1)
    assert list(problems(summary, "rejected")) == ["../outside.jpg"]
    assert not project.frames.get(path="Straße/2.jpg").is_linked


def test_an_archive_that_expands_too_far_is_refused(project, tmp_path, monkeypatch):
    monkeypatch.setattr("annotation.imports.archives.FREE_EXPANSION", 2**20)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.bmp", bytes(2**21))
    with pytest.raises(InputError, match="100 times its size"):
        run(project, tmp_path / "a.zip")


def test_slips_in_a_surveys_description_are_named(project, tmp_path):
    folder = write(tmp_path / "May", photos(1) | {"survey.json": {"roi": [[0, 0], [1, 1], [0, 0]]}})
    with pytest.raises(InputError, match="three or more corners"):
        run(project, folder)
    summary = run(project, write(folder, {"survey.json": {"mm_per_px": 1.2}}))
    assert "“mm_per_px” is no setting" in problems(summary, "note")["survey.json"]
