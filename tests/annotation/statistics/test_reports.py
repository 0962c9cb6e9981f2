import csv
import json
from io import BytesIO, StringIO

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fissura.accounts.projects import create_project
from tests.annotation.statistics.support import mark, top_down_frames
from tests.support.factories import label, make_frames, make_section

API = "/api/projects/default/"
FORMULAS = ["=1+1", "{=1+1}", "@SUM(A1)", "-2+3"]
LINE = {"type": "LineString", "coordinates": [[10, 50, 300], [10.01, 50.02, 310]]}


@pytest.fixture
def client(admin, client_for):
    return client_for(admin)


def download(client, name):
    return client.get(f"{API}statistics/reports/{name}").getvalue()


def collection(*properties, geometry=LINE):
    features = [{"type": "Feature", "geometry": geometry, "properties": p} for p in properties]
    return {"type": "FeatureCollection", "features": features}


def test_every_format_gives_the_same_figures(project, admin, client):
    frames = top_down_frames(project, [0, 2], latitude=50.0, longitude=10.0)
    label(frames[0], admin, [mark(project, "pothole", (60, 0, 110, 50))])

    [record] = client.get(f"{API}statistics/").json()["results"]
    [row] = csv.DictReader(StringIO(download(client, "sections.csv").decode("utf-8-sig")))
    [cells] = csv.DictReader(StringIO(download(client, "grid.csv").decode("utf-8-sig")))
    [feature] = json.loads(download(client, "sections.geojson"))["features"]
    book = openpyxl.load_workbook(BytesIO(download(client, "sections.xlsx")))
    sheets = {sheet.title: dict(zip(*list(sheet.values)[:2], strict=True)) for sheet in book}

    title = "Confirmed: pothole, area (m²)"
    assert record["area_m2_by_class"]["pothole"] == float(row[title]) == 0.25
    assert [sheets[name][title] for name in ("Sections", "Roads", "Network")] == [0.25] * 3
    assert feature["properties"]["area_m2: pothole"] == 0.25
    assert feature["geometry"]["coordinates"] == [[10, 50], [10, 50]]
    assert float(cells["AUS (0 to 1)"]) == sheets["FGSV grid"]["AUS (0 to 1)"] == 0.0833333
    assert "AUS" in cells["Lower bounds only"]


def test_names_stay_text_in_spreadsheets(project, client):
    for name in FORMULAS:
        make_frames(project, 1, section=make_section(project, name))

    rows = csv.DictReader(StringIO(download(client, "sections.csv").decode("utf-8-sig")))
    assert not [row for row in rows if row["Section"][0] in "=@-"]
    sheet = openpyxl.load_workbook(BytesIO(download(client, "sections.xlsx")))["Sections"]
    assert {(cell.value, cell.data_type) for cell in sheet["B"][1:]} == {(f, "s") for f in FORMULAS}


@pytest.mark.parametrize("name", ["sections.csv", "grid.csv", "sections.xlsx", "sections.geojson"])
def test_an_empty_project_has_reports(client, name):
    assert client.get(f"{API}statistics/reports/{name}").status_code == 200


def test_the_api_sorts_and_pages_within_its_project(project, client):
    for name, frames in {"a": 2, "b": 3, "c": 1}.items():
        make_frames(project, frames, section=make_section(project, name))
    make_frames(create_project("Other"), 9)

    page = client.get(f"{API}statistics/", {"sort": "-frames", "offset": 1, "limit": 1}).json()
    assert (page["count"], page["total"]["frames"]) == (3, 6)
    assert [row["section"] for row in page["results"]] == ["a"]
    assert client.get(f"{API}statistics/", {"sort": "colour"}).status_code == 400


def test_a_centre_line_replaces_the_gps_track(project, client):
    for index, latitude in enumerate([50, 50.001, 50.002]):
        make_frames(project, 1, latitude=latitude, longitude=8, position=index * 400)
    make_frames(project, 1, section=make_section(project, "No GPS"))

    def drawn():
        answer = client.get(f"{API}statistics/map/", {"figure": "frames"}).json()
        return answer["unplaced"], [section[-3:] for section in answer["sections"]]

    assert drawn() == (1, [[3, "3", [[8, 50], [8, 50.001], [8, 50.002], [8, 50.002]]]])
    text = json.dumps(collection({"SECTION": " north", "road": "A 1"}, {"section": "Elsewhere"}))
    file = SimpleUploadedFile("lines.geojson", text.encode("utf-8-sig"))
    page = client.post("/p/default/map/lines/", {"file": file}, format="multipart", follow=True)
    assert "No section was found for Elsewhere" in page.text
    assert drawn() == (1, [[3, "3", [[10, 50], [10.01, 50.02]]]])


@pytest.mark.parametrize(
    ("document", "problem"),
    [
        ([1], "not a GeoJSON"),
        (collection({"name": "North"}), "no `section` property"),
        (collection({"section": "West"}), "No line in the file"),
        (collection({"section": "North"}, {"section": "Twice"}), "Several roads"),
        (
            collection({"section": "North"}, geometry={"type": "Point", "coordinates": [1, 2]}),
            "LineS",
        ),
        (
            collection({"section": "North"}, geometry=LINE | {"coordinates": [[5e5, 5e6]] * 2}),
            "WGS",
        ),
        (collection({"section": "North"}, geometry=LINE | {"coordinates": [[1, 2]]}), "two points"),
    ],
)
def test_bad_geojson_changes_nothing(project, client, document, problem):
    for name, road in [("North", "A"), ("Twice", "A"), ("Twice", "B")]:
        make_section(project, name, road)
    answer = client.post(f"{API}sections/lines/", document)
    assert answer.status_code == 400
    assert problem in answer.json()["error"]["message"]
    assert not project.sections.filter(line__isnull=False).exists()
