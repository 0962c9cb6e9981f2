import math
import random
from datetime import date

import pytest

from annotation.gallery import search as searching
from annotation.geometry.shapes import box
from annotation.queue.models import PoolEntry
from fissura.accounts.projects import create_project
from tests.support.factories import (
    class_id,
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    noise_jpeg,
    predict,
)
from tests.support.labelling import correct, crack

URL = "/p/default/frames/"


@pytest.fixture(autouse=True)
def counted_however_busy_the_machine_is(monkeypatch):
    monkeypatch.setattr(searching, "SECONDS_TO_CATCH_UP", math.inf)


@pytest.fixture
def look(client_for, annotator):
    client = client_for(annotator)

    def look_at_gallery(**filters):
        context = client.get(URL, filters).context
        return context["found"], [tile.frame for tile in context["tiles"]]

    return look_at_gallery


def test_every_filter_counts_and_pages_through_exactly_its_frames(
    project, annotator, expert, look, monkeypatch
):
    monkeypatch.setattr(searching, "PAGE_SIZE", 7)
    chance, scorer, image = random.Random(1), make_scorer(project), noise_jpeg()
    spring, autumn = make_survey(project), make_survey(project, "Autumn", date=date(2026, 10, 1))
    north, south = make_section(project), make_section(project, "South", road="B 2")
    project.classes.create(name="alligator", colour="#000000", parent_id=class_id(project))
    facts = {}
    for survey, section in [(spring, north), (autumn, north), (spring, south)]:
        for _ in range(14):
            place = {"position": chance.uniform(0, 1500), "lane": chance.choice("12")}
            [frame] = make_frames(project, 1, survey=survey, section=section, image=image, **place)
            score, person = chance.choice([0.1, 0.6, 0.9]), chance.choice([annotator, expert])
            predict(scorer, frame, distress=score)
            kind = chance.choice(["none", "none", "intact", "crack", "alligator", "pothole", "ask"])
            if kind != "none":
                shapes = [] if kind in ("intact", "ask") else crack(project, name=kind)
                label(frame, person, shapes, question="?" if kind == "ask" else "")
            facts[frame] = (kind, score, person if kind != "none" else None)

    def kinds(*wanted):
        return lambda frame: facts[frame][0] in wanted

    def scored(least):
        return lambda frame: facts[frame][0] == "none" and facts[frame][1] >= least

    damaged = kinds("crack", "alligator", "pothole")
    for filters, fits in [
        ({}, lambda frame: True),
        ({"survey": spring.pk, "lane": "2"}, lambda f: (f.survey, f.lane) == (spring, "2")),
        ({"road": south.road_id}, lambda frame: frame.section == south),
        ({"latest": 1}, lambda frame: (frame.survey, frame.section) != (spring, north)),
        ({"section": north.pk, "damaged": 1}, lambda f: f.section == north and damaged(f)),
        ({"state": "unlabelled"}, kinds("none")),
        ({"state": "in_review"}, kinds("ask")),
        ({"state": "labelled"}, lambda frame: facts[frame][0] != "none"),
        ({"intact": 1, "state": "labelled"}, kinds("intact")),
        ({"class": class_id(project)}, kinds("crack", "alligator")),
        ({"annotator": expert.pk}, lambda frame: facts[frame][2] == expert),
        ({"annotator": expert.pk, "class": "any"}, lambda f: facts[f][2] == expert and damaged(f)),
        ({"predicted": class_id(project)}, scored(0.5)),
        ({"predicted": "any"}, scored(0.5)),
        ({"min_score": 0}, scored(0)),
        ({"min_score": 0.8}, scored(0.8)),
    ]:
        expected = set(filter(fits, facts))
        pages = [look(**filters, page=page + 1) for page in range(-(-len(expected) // 7))]
        shown = [frame for _, frames in pages for frame in frames]
        assert (len(shown), set(shown)) == (len(expected), expected), filters
        assert {(found.total, found.is_exact) for found, _ in pages} == {(len(expected), True)}
    assert look(predicted="any", state="confirmed")[0].total == 0
    assert look(predicted="any", intact=1)[0].total == 0


def test_frames_come_in_order_along_the_road(project, look):
    frames = [make_frames(project, 1, position=metres)[0] for metres in (700, -20, 30, 10)]
    assert [frame.position for frame in look(page=99)[1]] == sorted(f.position for f in frames)


def test_a_total_that_was_not_counted_to_the_end_says_so(project, annotator, look, monkeypatch):
    monkeypatch.setattr(searching, "COUNTED_AHEAD", 2)
    for frame in make_frames(project, 3):
        label(frame, annotator)
    found, _ = look(annotator=annotator.pk)
    assert (found.total, found.is_exact) == (2, False)


def test_the_gallery_follows_corrections_and_partial_labels(project, annotator, look):
    corrected, patched = make_frames(project, 2)
    first = label(corrected, annotator, crack(project))
    assert look(damaged=1)[1] == [corrected]
    correct(first, annotator)
    label(patched, annotator, crack(project), region=[box([0, 0, 64, 64], None)])
    assert (look(damaged=1)[1], look(intact=1)[1]) == ([patched], [corrected])


@pytest.mark.parametrize("filters", [{"predicted": "any"}, {"min_score": 0}])
def test_frames_held_blind_are_counted_but_not_shown(project, look, filters):
    ordinary, audited = make_frames(project, 2)
    scorer = make_scorer(project)
    for frame in [ordinary, audited, *make_frames(project, 1, blind=True)]:
        predict(scorer, frame)
    PoolEntry.objects.filter(frame=audited).update(reserved="audit")
    found, shown = look(**filters)
    assert (found.total, shown) == (3, [ordinary])


def test_only_a_look_at_the_models_output_ends_blindness(project, annotator, look):
    seen, unseen = make_frames(project, 2, role="test")
    scorer = make_scorer(project)
    predict(scorer, seen, distress=0.9)
    predict(scorer, unseen, distress=0.1)
    look()
    look(predicted="any")
    assert [label(frame, annotator).blind for frame in (seen, unseen)] == [False, True]


def test_another_projects_frames_stay_hidden(project, look):
    [foreign] = make_frames(create_project("Other"), 1)
    assert look(section=foreign.section_id)[1] == look()[1] == []


@pytest.mark.parametrize(
    "query", ["class=999", "survey=x", "min_score=nan", "section=" + "9" * 30, "lane=%00"]
)
def test_a_bad_filter_gets_a_clear_error(client_for, annotator, query):
    assert client_for(annotator).get(f"{URL}?{query}").status_code == 400


def test_the_api_takes_the_same_filters(project, annotator, client_for):
    cracked, intact = make_frames(project, 2)
    label(cracked, annotator, crack(project))
    label(intact, annotator)
    client = client_for(annotator)
    body = client.get("/api/projects/default/gallery/?class=any").json()
    [found] = body["results"]
    assert (body["total"], body["page"], body["has_next"]) == (1, 1, False)
    assert (found["frame"]["id"], found["shapes"]) == (cracked.pk, crack(project))
    assert client.get("/api/projects/default/gallery/?class=none").status_code == 400
