import json

from click.testing import CliRunner
from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage

from fissura.cli.main import main


def check():
    result = CliRunner().invoke(main, ["check", "--json"])
    problems = json.loads(result.stdout)["problems"]
    return result.exit_code, {found["file"]: found["problem"] for found in problems}


def test_missing_and_changed_files_are_found(frames, tmp_path):
    assert check() == (0, {})
    map_file = frames[2].prediction.map_file
    default_storage.delete(frames[0].file)
    default_storage.delete(map_file)
    (tmp_path / "files" / frames[1].file).write_bytes(b"changed")
    expected = {frames[0].file: "missing", map_file: "missing", frames[1].file: "changed"}
    assert check() == (1, expected)


def test_every_field_that_names_a_file_is_checked():
    named_like_files = {
        (model._meta.label, field.name)
        for model in apps.get_models()
        for field in model._meta.local_fields
        if field.name.split("_")[-1] == "file"
    }
    assert named_like_files <= {reference[:2] for reference in settings.FILE_REFERENCES}
