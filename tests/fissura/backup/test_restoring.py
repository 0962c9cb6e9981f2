import json
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from benchmarks.support.installation import Installation
from fissura.backup.restoring import restore_backup
from fissura.errors import InputError
from fissura.progress import silent
from fissura.serving.exclusive import sole_use_of_data_folder
from tests.fissura.backup.archives import backed_up, contents, rewritten
from tests.support.factories import label, make_frames


@pytest.fixture
def backup(frames, tmp_path):
    return backed_up(tmp_path / "backup.zip")


def test_overwriting_brings_back_every_row_and_file(backup, frames, project, annotator, tmp_path):
    label(frames[3], annotator)
    default_storage.delete(frames[0].file)
    (tmp_path / "files" / frames[1].file).write_bytes(b"changed")
    with pytest.raises(InputError, match="--overwrite"):
        restore_backup(backup, silent, overwrite=False)
    assert project.revisions.count() == 3

    restore_backup(backup, silent, overwrite=True)
    assert contents(backed_up(tmp_path / "again.zip")) == contents(backup)
    assert make_frames(project, 1)[0].pk > frames[-1].pk


def test_indexes_and_constraints_are_back_afterwards(backup):
    restore_backup(backup, silent, overwrite=True)
    with connection.cursor() as cursor:
        found = connection.introspection.get_constraints(cursor, "jobs_job")
    assert ("accounts_project", "id") in [each["foreign_key"] for each in found.values()]
    assert found["one_unfinished_job_per_key"]["unique"]
    assert found["jobs_by_state"]["index"]


def test_a_backup_moves_to_a_new_installation_on_postgresql(backup, postgres, tmp_path):
    site = Installation(tmp_path / "moved", postgres, env={"FISSURA_STARTER": "off"})
    site.run("restore", backup)
    site.run("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(backup)


def cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:-2000])
    return backup


def with_a_flipped_bit(backup):
    data = bytearray(backup.read_bytes())
    data[500] ^= 1
    backup.write_bytes(data)
    return backup


def without_a_file(backup):
    return rewritten(backup, {ZipFile(backup).namelist()[0]: None})


def with_a_name_outside_storage(backup):
    return rewritten(backup, {ZipFile(backup).namelist()[0]: None, "files/../outside": b""})


def from_a_newer_version(backup):
    manifest = json.loads(ZipFile(backup).read("manifest.json"))
    manifest["migrations"].append(["annotation", "9999_from_the_future"])
    return rewritten(backup, {"manifest.json": json.dumps(manifest)})


def with_rows_that_do_not_fit(backup):
    name = "tables/accounts_project.jsonl"
    return rewritten(backup, {name: ZipFile(backup).read(name).replace(b"\n[", b"\n[99")})


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (cut_short, "damaged"),
        (with_a_flipped_bit, "damaged"),
        (without_a_file, "damaged"),
        (with_a_name_outside_storage, "outside the file storage"),
        (from_a_newer_version, "newer version"),
        (with_rows_that_do_not_fit, "database is unchanged"),
    ],
)
def test_a_bad_archive_changes_nothing(backup, frames, annotator, tmp_path, spoil, says):
    label(frames[3], annotator)
    before = contents(backed_up(tmp_path / "before.zip"))
    with pytest.raises(InputError, match=says):
        restore_backup(spoil(backup), silent, overwrite=True)
    assert contents(backed_up(tmp_path / "after.zip")) == before


def test_nothing_is_restored_under_a_running_server(backup):
    with sole_use_of_data_folder(), pytest.raises(InputError, match="already running"):
        restore_backup(backup, silent, overwrite=True)
