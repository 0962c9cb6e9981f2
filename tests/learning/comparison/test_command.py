import json
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from fissura.errors import InputError
from fissura.progress import silent
from learning.comparison.commands import compare
from learning.comparison.sources import project_source
from learning.engine.paper.patchsets import centre
from tests.learning.engine.paper.chunks import write_chunks
from tests.support.factories import class_id, label, make_frames, make_section


def grey_png(value):
    output = BytesIO()
    Image.new("L", (320, 192), value).save(output, "PNG")
    return output.getvalue()


@pytest.fixture
def labelled(project, expert):
    """Adds labelled frames whose grey value tells where a patch came from."""
    box = {
        "kind": "box",
        "class_id": class_id(project),
        "points": [[0, 0], [40, 40]],
        "origin": "drawn",
    }

    def add(road, role, grey, how_many=1):
        section = make_section(project, road=road)
        for frame in make_frames(
            project, how_many, section=section, role=role, image=grey_png(grey)
        ):
            label(frame, expert, [box])

    return add


def greys(source):
    patches = source.draw(400, silent)
    return [
        set(centre(patches[split].pixels, 1).ravel()) for split in ("train", "validation", "test")
    ]


def test_the_test_patches_come_from_another_road(project, labelled):
    labelled("A 1", "train", 10, how_many=2)
    labelled("A 1", "calibrate", 20)
    labelled("A 1", "gap", 30)
    labelled("B 2", "train", 40)
    assert greys(project_source(project, None, without_paint=False)) == [{10}, {20}, {40}]
    with pytest.raises(InputError, match="These do: A 1, B 2"):
        project_source(project, "C 3", without_paint=False)


def test_with_one_road_its_test_stretches_serve_and_the_name_says_so(project, labelled):
    for role, grey in (("train", 10), ("calibrate", 20), ("test", 30)):
        labelled("A 1", role, grey)
    source = project_source(project, None, without_paint=False)
    assert greys(source) == [{10}, {20}, {30}]
    assert "not on another road" in source.name


def test_help_names_the_detectors():
    text = CliRunner().invoke(compare, ["--help"]).output
    assert all(f"  {name} " in text for name in ("asinvos", "asinvos-mod", "rcd", "crackit"))


def test_the_command_compares_on_gaps_chunks(project, tmp_path):
    gaps, out = write_chunks(tmp_path / "gaps", count=50), tmp_path / "out"
    options = ["crackit", "--gaps", str(gaps), "--out", str(out), "--patches", "400"]
    result = CliRunner().invoke(compare, [*options, "--json"])
    assert json.loads(result.stdout)["rows"]["crackit"]["test_ber"] < 0.1
    assert "CrackIT-style" in CliRunner().invoke(compare, options).stdout
