"""Models as files that pass between projects and installations."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse

from fissura.accounts.models import Project, User
from fissura.errors import InputError
from learning.approval.reports import request_report
from learning.versions.adding import add_candidate
from learning.versions.files import intact_bytes, scratch_path
from learning.versions.models import Origin, Version

MOST_MEGABYTES = 200


def exported_file(version: Version) -> FileResponse:
    name = f"{version.project.slug}-model-{version.number}.safetensors"
    return FileResponse(BytesIO(intact_bytes(version)), as_attachment=True, filename=name)


def import_version(project: Project, upload: UploadedFile, user: User) -> Version:
    """An exported model arrives as a candidate. Its weights are tried when it is compared."""
    if (upload.size or 0) > MOST_MEGABYTES * 10**6:
        raise InputError(f"A model file can have up to {MOST_MEGABYTES} MB.")
    with scratch_path() as path:
        path.write_bytes(upload.read())
        version = add_candidate(project, path, Origin.IMPORTED)
    request_report(version, user)
    return version
