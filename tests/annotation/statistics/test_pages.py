import html
import re
from datetime import date

import pytest

from annotation.labels.models import ModelSeen
from annotation.queue.claiming import claim
from annotation.statistics.counting import catching_up
from annotation.statistics.pages import section as section_page
from tests.annotation.statistics.support import TOP_DOWN, mark, top_down_frames
from tests.support.factories import (
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    predict,
)

PAGES = "/p/default/"
IN_LANE = (60, 10, 80, 30)


@pytest.fixture
def client(admin, client_for):
    return client_for(admin)


@pytest.fixture
def surveyed_twice(project, admin):
    """By station: unchanged, grown, new, new but unlabelled before, and predicted."""
    old, new = (make_survey(project, str(y), date=date(y, 5, 1), **TOP_DOWN) for y in (2025, 2026))
    before, now = (top_down_frames(project, [0, 2, 4, 6, 8], survey) for survey in (old, new))
    small, large = mark(project, "pothole", IN_LANE), mark(project, "pothole", (60, 10, 120, 30))
    for frame, shapes in zip(before, [[small], [small], []], strict=False):
        label(frame, admin, shapes)
    for frame, shapes in zip(now, [[small], [large], [small], [small]], strict=False):
        label(frame, admin, shapes, seconds=4)
    predict(make_scorer(project), now[4])
    return old, new


def section_url(project, rest=""):
    return f"{PAGES}sections/{make_section(project).pk}/{rest}"


@pytest.mark.parametrize("page", ["overview/", "sections/", "map/"])
def test_an_empty_project_invites_an_import(client, page):
    assert "No roads yet" in client.get(PAGES + page).text


@pytest.mark.parametrize("query", ["", "view=progress&by=road", "view=predicted&survey=all"])
def test_each_count_opens_as_many_frames(project, admin, client, surveyed_twice, query):
    other = make_frames(
        project, 2, survey=surveyed_twice[0], section=make_section(project, "South")
    )
    label(other[0], admin)
    page = client.get(f"{PAGES}sections/?{query}").text
    links = set(re.findall(r'class="figure" href="([^"]+)">(\d+)<', page))
    assert len(links) >= 3
    for address, count in links:
        assert client.get(html.unescape(address)).context["found"].total == int(count), address


@pytest.mark.parametrize("view", ["summary", "progress", "marks", "area", "predicted", "work"])
def test_every_heading_sorts(client, surveyed_twice, view):
    headings = client.get(f"{PAGES}sections/", {"view": view}).context["headings"]
    page = client.get(f"{PAGES}sections/", {"view": view, "sort": headings[-1][1]})
    assert page.text.count('aria-sort="descending"') == 1


@pytest.mark.parametrize("query", ["road=x", "since=soon", "sort=nothing", "survey=" + "9" * 30])
def test_a_bad_address_is_explained(client, query):
    assert client.get(f"{PAGES}sections/?{query}").status_code == 400


def test_the_overview_keeps_surveys_apart(client, surveyed_twice):
    context = client.get(f"{PAGES}overview/").context
    assert (context["figures"]["frames"].value, context["figures"]["damaged"].value) == (5, 4)
    potholes = next(cells for found, cells in context["balance"] if found.name == "pothole")
    assert [cell.value for cell in potholes] == [4, 2]
    assert (context["days"][-1].labels, context["unlabelled"]) == (7, 3)


@pytest.mark.parametrize("order", [1, -1], ids=["new against old", "old against new"])
def test_a_comparison_finds_where_it_got_worse(project, client, surveyed_twice, order):
    against, survey = surveyed_twice[::order]
    query = {"survey": survey.pk, "against": against.pk, "length": 6}
    context = client.get(section_url(project), query).context

    worse = [(w.now.position, len(w.new), len(w.grown)) for w, _, _ in context["worse"]]
    assert (context["compared"], worse) == (3, [(2, 0, 1), (4, 1, 0)])
    [(_, rows)] = context["grid_tables"]
    break_outs = [(row.entries[3].text, row.entries[3].other, row.entries[3].trend) for row in rows]
    assert break_outs == [("16.7%", "11.1%", "more"), ("≥ 8.3%", "–", "")]


def test_the_grid_lies_over_the_frame(project, client, surveyed_twice):
    [(picture, _), *_] = client.get(section_url(project, "report/")).context["pictures"]
    assert len(picture.cells) == 6
    assert [tuple(cell) for cell in picture.cells if cell.features] == [(50, 0, 100, 100, "AUS")]


def test_the_chart_leaves_gaps_and_hides_the_blind_sample(project, client):
    scorer = make_scorer(project)
    frames = top_down_frames(project, [0, 2]) + top_down_frames(project, [8], blind=True)
    for frame in frames:
        predict(scorer, frame)
    [chart] = client.get(section_url(project)).context["charts"]
    assert [(stop["from"], stop["to"]) for stop in chart.frames] == [(0, 0.2), (0.2, 0.4), (0.8, 1)]
    assert ["predicted" in stop["text"] for stop in chart.frames] == [True, True, False]
    assert {row.pk for row in ModelSeen.objects.all()} == {stop["id"] for stop in chart.frames[:2]}


def test_a_few_photos_do_not_paint_kilometres(project, client):
    for station in (0, 500, 990):
        make_frames(project, 1, position=station, station_m=station)
    [chart] = client.get(section_url(project)).context["charts"]
    assert [(s["from"], s["to"]) for s in chart.frames] == [(0, 0.01), (0.5, 0.51), (0.99, 1)]


def test_a_long_section_comes_in_pages(project, client, monkeypatch):
    monkeypatch.setattr(section_page, "FRAMES_PER_PAGE", 2)
    frames = top_down_frames(project, [0, 2, 4])
    context = client.get(section_url(project), {"page": 2, "length": 2}).context
    assert [stop["id"] for stop in context["charts"][0].frames] == [frames[2].pk]
    assert [row.from_m for row in context["grid_tables"][0][1]] == [4]


def test_plain_photos_get_shares_of_frames(project, admin, client):
    label(make_frames(project, 4, station_m=None)[0], admin, [mark(project, "crack")])
    page = client.get(section_url(project)).text
    assert "The grid needs a top-down view" in page
    assert "At least 25% of all frames" in page


def test_names_stay_text(project, admin, client):
    name = "<img src=x>"
    project.classes.filter(name="crack").update(name=name)
    section = make_section(project, name, road=name)
    [frame] = make_frames(project, 1, survey=make_survey(project, name), section=section, lane=name)
    label(frame, admin, [mark(project, name)])
    own = [f"sections/{section.pk}/{rest}" for rest in ("", "report/", "edit/")]
    for page in ("overview/", "sections/", "map/", *own):
        text = client.get(PAGES + page).text
        assert html.escape(name) in text
        assert name not in text


def test_a_page_never_shows_figures_that_are_behind(project, admin, client, monkeypatch):
    for frame in make_frames(project, 2):
        label(frame, admin)
    monkeypatch.setattr(catching_up, "_PAGE_SECONDS", 0)
    assert "being brought up to date" in client.get(f"{PAGES}sections/").text
    assert client.get(f"{PAGES}sections/").context["total"].by_name["intact"].value == 2


def test_a_page_says_when_it_has_not_waited_for_new_scores(project, admin, client, monkeypatch):
    scored, labelled = (make_frames(project, 1, section=make_section(project, n))[0] for n in "AB")
    client.get(f"{PAGES}sections/")
    predict(make_scorer(project), scored)
    label(labelled, admin)
    monkeypatch.setattr(catching_up, "_FEW_SCORES", 0)

    page = client.get(f"{PAGES}sections/")
    assert "New scores are still being counted" in page.text
    assert page.context["total"].by_name["intact"].value == 1
    assert client.get("/api/projects/default/statistics/").json()["total"]["scored"] == 1
    assert "New scores are still being counted" not in client.get(f"{PAGES}sections/").text


def test_steering_and_correcting_a_section(project, admin, annotator, client):
    make_frames(project, 2)
    form = {
        "name": "Bridge",
        "start_m": 2,
        "end_m": 90,
        "mode": "raised",
        "assignees": annotator.pk,
    }
    settings = f"/api/projects/default/sections/{make_section(project).pk}/settings/"
    page = client.post(section_url(project, "edit/"), form, format="multipart", follow=True)
    assert "1 frame lies outside" in page.text
    assert client.get(settings).json() == form | {"assignees": [annotator.pk]}
    assert claim(project, admin) is None
    assert claim(project, annotator).frame.section.key == "North"

    assert client.patch(settings, {"mode": "paused"}).json()["name"] == "Bridge"
    assert claim(project, annotator) is None


@pytest.mark.parametrize(
    "change",
    [{"start_m": 5}, {"start_m": 5, "end_m": 5}, {"name": "South"}, {"assignees": [999_999]}],
)
def test_an_unsound_correction_changes_nothing(project, client, change):
    make_section(project, "South")
    settings = f"/api/projects/default/sections/{make_section(project).pk}/settings/"
    before = client.get(settings).json()
    assert client.patch(settings, {"name": "New"} | change).status_code == 400
    assert client.get(settings).json() == before


def test_the_grading_profile_colours_the_grid(project, client, surveyed_twice):
    form = {"length_m": 6, "AUS_target": 1, "AUS_warning": 10, "AUS_threshold": 20}
    client.post(f"{PAGES}sections/grading/", form, format="multipart")
    profile = client.get("/api/projects/default/statistics/grading/").json()
    assert profile == {"length_m": 6, "limits": {"AUS": [1, 10, 20]}}
    [(_, rows)] = client.get(section_url(project)).context["grid_tables"]
    assert [(row.grade.text, row.grade.band) for row in rows] == [("4.1", 4), ("≥ 3.1", 3)]
