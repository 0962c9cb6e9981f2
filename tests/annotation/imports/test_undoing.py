import pytest

from annotation.imports.starting import undo_here
from annotation.labels.models import Revision
from annotation.queue.models import PoolEntry
from fissura.errors import ConflictError
from fissura.progress import silent
from tests.annotation.imports.folders import photos, run, voc, write
from tests.support.factories import label


def undo(project, summary):
    return undo_here(project, summary["import"], silent)


def test_undo_leaves_nothing_and_the_import_can_be_made_again(project, tmp_path):
    folder = write(tmp_path / "May", photos(50) | {"0.xml": voc()})
    done = undo(project, run(project, folder))

    assert done == {"labels_removed": 1, "frames_removed": 50, "frames_kept": 0}
    assert not any(rows.exists() for rows in (project.surveys, project.roads, Revision.objects))
    assert not list((tmp_path / "files" / "frames").rglob("*.jpg"))
    assert run(project, folder)["labels_added"] == 1


def test_undo_keeps_frames_that_people_have_labelled_and_linked_files(project, annotator, tmp_path):
    folder = write(tmp_path / "May", photos(3))
    summary = run(project, folder, link=True)
    label(project.frames.get(path="1.jpg"), annotator)

    assert undo(project, summary)["frames_kept"] == 1
    assert project.frames.get().state == "confirmed"
    assert len(list(folder.iterdir())) == 3


def test_an_audited_survey_cannot_be_undone(project, expert, tmp_path):
    summary = run(project, write(tmp_path / "May", photos(1)))
    project.surveys.get().audits.create(look=1, recall=0.9, drawn=b"", size=0, started_by=expert)
    with pytest.raises(ConflictError, match="audited"):
        undo(project, summary)
    assert project.frames.exists()


def test_undoing_later_labels_puts_their_frames_back_in_the_pool(project, tmp_path):
    run(project, write(tmp_path / "May", photos(1)))
    undo(project, run(project, write(tmp_path / "later", {"0.xml": voc()}), survey="May"))
    assert project.frames.get().state == "unlabelled"
    assert PoolEntry.objects.count() == 1
