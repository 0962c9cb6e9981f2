import pytest

from benchmarks.support.installation import Installation
from tests.fissura.backup.first_release import BACKUP, CONFIRMED, FRAMES


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_of_the_first_release_still_opens(database, request, tmp_path):
    postgres = request.getfixturevalue("postgres") if database == "postgres" else None
    site = Installation(tmp_path, postgres)
    site.run("restore", BACKUP)
    assert site.json("check")["problems"] == []
    sections = site.json("stats")["sections"]
    assert sum(section["frames"] for section in sections) == FRAMES
    assert sum(section["confirmed"] for section in sections) == CONFIRMED
    assert sum(section["frames_by_class"].get("crack", 0) for section in sections) > 0
