from datetime import datetime

import openpyxl
import pytest

from annotation.formats.files import File, Pile
from annotation.imports.manifest import Place, read_manifests
from annotation.imports.matching import Matcher
from fissura.errors import InputError
from tests.annotation.imports.folders import photos, problems, run, write

PATHS = ["images/a.jpg", "images/b.jpg"]
CLEAN = "file,road,section,station_m\na.jpg,Hauptstraße,Süd,12.5\nb.jpg,Hauptstraße,Süd,12345\n"
EXPECTED = {
    "images/a.jpg": Place("Hauptstraße", "Süd", station_m=12.5),
    "images/b.jpg": Place("Hauptstraße", "Süd", station_m=12345),
}


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_manifests([File(path.name, path)], Matcher(PATHS), Pile(""))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("12.5", "12,5").replace("12345", "12.345"),
        "Survey of May, file list\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,,,many\n",
        CLEAN.replace("file,road,section,station_m", " Datei, STRASSE ,Abschnitt,Station [m]"),
        CLEAN.replace("a.jpg", "D:\\Bilder\\A.JPG").replace("b.jpg", "./images/b"),
        CLEAN.replace("12.5", "0+012.5").replace("12345", "km 12+345"),
        CLEAN.replace("12.5", "12.5 m").replace("12345", '"12,345"'),
        CLEAN.replace("station_m", "km").replace("12.5", "0.0125").replace("12345", "12.345"),
    ],
)
def test_a_manifest_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path / "manifest.csv", content) == EXPECTED


def test_a_workbook_with_a_title_merged_cells_and_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [
        ["Befahrung 2024"],
        ["Bild", "Straße", "Abschnitt", "Station"],
        ["a.jpg", "Hauptstraße", "Süd", 12.5],
        ["b.jpg", None, "Süd", "12+345"],
    ]:
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    book.save(tmp_path / "liste.xlsx")
    assert read(tmp_path / "liste.xlsx") == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        "file,lat,lon,time\na.jpg,50.5,-11.25,2024-05-31T14:30:00",
        "Datei;Breite;Länge;Datum;Uhrzeit\na.jpg;50,5000;-11,25;31.05.2024;14:30",
        "file,latitude,longitude,timestamp\na.jpg,50°30'N,11.25 W,5/31/2024 2:30 PM",
        "file,lat,lng,time\na.jpg,50.5,-11.25,2024:05:31 14:30:00",
    ],
)
def test_positions_and_times(tmp_path, content):
    [place] = read(tmp_path / "m.csv", content).values()
    assert place == Place(position=(50.5, -11.25), taken_at=datetime.fromisoformat("20240531T1430"))


def test_a_padded_number_beside_a_whole_one_has_thousands(tmp_path):
    places = read(tmp_path / "m.csv", "file;station;lane\na.jpg;121;1.0\nb.jpg;28.920;1.0")
    assert [(place.station_m, place.lane) for place in places.values()] == [
        (121, "1"),
        (28920, "1"),
    ]


def test_network_nodes_name_a_section(tmp_path):
    [place] = read(tmp_path / "m.csv", "Bild;VNK;NNK;VST;FS\na.jpg;5031001;5031002;40;1").values()
    assert place == Place(section="5031001-5031002", station_m=40, lane="1")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("file;station\na.jpg;980\nb.jpg;1.234", "row 3: The station “1.234” could be 1234"),
        ("file,station\n\na.jpg,about 5", "row 3: The station “about 5” is not a number"),
        ("file,station\na.jpg,12+34", "row 2: .* three digits"),
        ("file,station\na.jpg,12,5", "row 2: It has more cells"),
        ("file,time\na.jpg,01/02/2024", "row 2: .* day or the month"),
        ("file,lat,lon\na.jpg,5651234,11", "row 2: .* between -90 and 90"),
        ("file,road\na.jpg,A\na.jpg,B", "row 3: images/a.jpg is listed twice"),
        ("a.jpg,A,1", "needs a header row"),
    ],
)
def test_doubt_stops_the_import_and_names_the_row(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "m.csv", content)


def test_a_manifest_is_found_by_its_columns_and_gaps_in_it_are_listed(project, tmp_path):
    table = "Bild;Straße;Abschnitt;Richtung\n0.jpg;B 4;10;Nord\n1.jpg;B 4;10;Süd\n7.jpg;B 4;10;Süd"
    summary = run(project, write(tmp_path / "May", photos(3) | {"Liste.csv": table}))
    assert sorted(map(str, project.sections.all())) == ["10 (Nord)", "10 (Süd)", "May"]
    assert set(problems(summary, "unmatched")) == {"Liste.csv", "2.jpg"}


def test_a_manifest_that_comes_too_late_is_reported(project, tmp_path):
    run(project, write(tmp_path / "May", photos(1)))
    summary = run(project, write(tmp_path / "May", {"manifest.csv": "file,section\n0.jpg,North"}))
    assert "undo its import" in problems(summary, "conflict")["0.jpg"]


def test_a_bad_manifest_leaves_nothing_behind(project, tmp_path):
    with pytest.raises(InputError, match="Nothing was imported"):
        run(project, write(tmp_path / "May", photos(1) | {"manifest.csv": "file,km\n0.jpg,x"}))
    assert not project.surveys.exists()


def test_a_column_that_may_have_been_meant_as_a_place_is_named(project, tmp_path):
    table = "file,road,section,Station (ft)\n0.jpg,A,1,40"
    summary = run(project, write(tmp_path / "May", photos(1) | {"manifest.csv": table}))
    assert problems(summary, "note") == {
        "manifest.csv": "It has no column for station. These are not used: “Station (ft)”."
    }
