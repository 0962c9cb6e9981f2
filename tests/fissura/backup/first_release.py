"""Made first-release.zip: `python -m tests.fissura.backup.first_release`.

Every later version must restore that file, so it is never made again once a release is out.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.installation import Installation

BACKUP = Path(__file__).with_name("first-release.zip")
FRAMES, CONFIRMED = 20, 4


def fill():
    from django.core.files.storage import default_storage

    from benchmarks.support.furnishing import furnish
    from benchmarks.support.seeding import seed
    from fissura.accounts.projects import find_project
    from learning.versions.models import Version

    project = find_project(None)
    furnish(project, seed(project, FRAMES, 2, labelled=CONFIRMED / FRAMES, size=(320, 192)))
    # The candidate is a copy of the starter, and one copy is enough for a repository.
    starter, candidate = Version.objects.order_by("number")
    default_storage.delete(candidate.file)
    Version.objects.update(file=starter.file)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        site = Installation(Path(folder))
        site.call("tests.fissura.backup.first_release.fill")
        print(site.run("backup", BACKUP, "--overwrite").stdout)
