import csv
from collections import Counter, defaultdict

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from benchmarks.support.installation import Installation

VALUES = {"crack": 1, "pothole": 2}


@pytest.fixture(scope="module")
def site(road_data, tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("stats"), env={"FISSURA_STARTER": "off"})
    site.run("import", road_data / "dnit-df", "--link")
    return site


def marks_in(pixels):
    rows, columns = (np.flatnonzero(pixels.any(axis)) for axis in (1, 0))
    if not rows.size:
        return 0
    around = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return ndimage.label(ndimage.maximum_filter(around, 15), np.ones((3, 3)))[1]


def from_masks_and_manifest(folder):
    counts, stations = defaultdict(Counter), defaultdict(list)
    with (folder / "manifest.csv").open() as manifest:
        for row in csv.DictReader(manifest):
            place = row["road"], row["section"]
            mask = np.array(Image.open((folder / "masks" / row["file"]).with_suffix(".png")))
            shown = {name: mask == value for name, value in VALUES.items()}
            stations[place].append(float(row["station_m"]))
            counts[place].update(frames=1, confirmed=1)
            counts[place]["intact"] += not any(pixels.any() for pixels in shown.values())
            for name, pixels in shown.items():
                counts[place]["frames", name] += bool(pixels.any())
                counts[place]["pixels", name] += np.count_nonzero(pixels)
                counts[place]["marks", name] += marks_in(pixels)
    return {place: {**counts[place], "length_m": np.ptp(stations[place])} for place in counts}


def test_real_roads_give_the_figures_of_their_masks(site, road_data):
    reported = {
        (row["road"], row["section"]): {
            **{name: row[name] for name in ("frames", "confirmed", "intact", "length_m")},
            **{
                (figure, name): value
                for figure in ("frames", "pixels", "marks")
                for name, value in row[f"{figure}_by_class"].items()
            },
        }
        for row in site.json("stats", "--survey", "dnit-df")["sections"]
    }
    assert len(reported) == 18
    assert reported == from_masks_and_manifest(road_data / "dnit-df")


def test_the_table_for_people(site):
    rows = [line.split() for line in site.run("stats").stdout.splitlines()]
    assert ["All", "1,008", "1,008", "0", "2", "905", "192"] in rows


def test_an_unknown_survey_lists_the_known_ones(site):
    done = site.run("stats", "--survey", "spring", check=False)
    assert done.returncode == 1
    assert "Choose from: dnit-df" in done.stderr
