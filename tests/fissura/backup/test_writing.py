from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from annotation.predictions.models import Prediction
from fissura.backup.writing import write_backup
from fissura.errors import InputError
from fissura.progress import silent
from tests.fissura.backup.archives import backed_up, contents
from tests.support.factories import label, make_frames, make_scorer, predict


def meanwhile(step, action):
    """A `Progress` that has someone else act each time that the backup reports this step."""

    def act():
        action()
        connection.close()

    def progress(done, total, current=""):
        if current == step:
            with ThreadPoolExecutor() as pool:
                pool.submit(act).result(30)

    return progress


def test_people_work_on_and_the_archive_shows_one_moment(frames, project, annotator, tmp_path):
    work = meanwhile("Copying the database", lambda: label(make_frames(project, 1)[0], annotator))
    held = contents(backed_up(tmp_path / "backup.zip", work))
    assert project.revisions.count() > 10
    assert len(held["tables/annotation_frame.jsonl"]) == 4
    assert len(held["tables/annotation_revision.jsonl"]) == 2


def test_a_file_replaced_during_the_backup_is_not_missed(frames, project, tmp_path):
    replaced = []

    def rescore():
        if len(replaced) < 6:
            replaced.append(Prediction.objects.get().map_file)
            predict(make_scorer(project), frames[2])
            default_storage.delete(replaced[-1])

    written = write_backup(tmp_path / "backup.zip", meanwhile("Copying files", rescore))
    held = contents(tmp_path / "backup.zip")
    (prediction,) = held["tables/annotation_prediction.jsonl"]
    assert f"files/{prediction['map_file']}" in held
    assert written.missing == []


def test_a_file_that_was_already_lost_is_reported(frames, tmp_path):
    default_storage.delete(frames[0].file)
    assert write_backup(tmp_path / "backup.zip", silent).missing == [frames[0].file]


def test_the_archive_is_private_and_holds_no_login(frames, annotator, client_for, tmp_path):
    session = client_for(annotator).session.session_key
    path = backed_up(tmp_path / "backup.zip")
    assert path.stat().st_mode & 0o077 == 0
    assert session not in str(contents(path))


def test_an_interrupted_backup_keeps_the_last_one(frames, tmp_path):
    path = tmp_path / "backups" / "backup.zip"
    path.parent.mkdir()
    before = backed_up(path).read_bytes()

    def disk_fills(done, total, step=""):
        raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="No space left"):
        write_backup(path, disk_fills)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]
