import json

from benchmarks.support.installation import Installation
from tests.annotation.imports.folders import photos, voc, write


def test_import_export_and_undo_from_a_shell(tmp_path):
    with Installation(tmp_path) as site:
        write(tmp_path / "May", photos(2) | {"0.xml": voc("D00"), "bad.jpg": "x"})
        shown = site.run("import", "May", "--map", "D00=crack").stdout
        assert "added 2 frames and 1 label to the survey “May”" in shown
        assert "rejected: bad.jpg: It is not a JPEG" in shown

        assert (
            site.json("export", "--format", "coco", "--out", "out", "--survey", "May")["frames"]
            == 1
        )
        [image] = json.loads((tmp_path / "out" / "annotations.json").read_text())["images"]
        assert (tmp_path / "out" / "images" / image["file_name"]).is_file()

        assert site.json("undo-import", 1)["frames_removed"] == 2
