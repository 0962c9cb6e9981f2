from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.queue import cadence
from annotation.queue.claiming import claim, claim_for_grid
from annotation.queue.leases import release, skip
from annotation.queue.models import PoolEntry
from fissura.accounts.projects import create_project
from tests.support.factories import (
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    predict,
)
from tests.support.labelling import answer, work


def scored(project, *scores, **fields):
    """Frames with these pairs of teach and distress scores."""
    scorer = project.scorers.filter(number__gt=1000).first() or make_scorer(project)
    frames = make_frames(project, len(scores), **fields)
    for frame, (teach, distress) in zip(frames, scores, strict=True):
        predict(scorer, frame, teach=teach, distress=distress)
    return frames


def blind_turns(assignments):
    return [turn for turn, a in enumerate(assignments, 1) if a.purpose == "blind"]


def test_the_teach_order_serves_the_most_informative_training_frame_first(project, annotator):
    [held_out] = scored(project, (0.99, 0.5), role="test")
    low, high = scored(project, (0.2, 0.9), (0.8, 0.1))
    [unscored] = make_frames(project, 1)
    served = work(project, annotator, 9)
    assert [a.frame for a in served] == [high, low, unscored, held_out]
    assert served[0].scorer.is_active
    assert "most to learn" in served[0].reason
    assert "Not scored yet" in served[2].reason


def test_the_inspect_order_serves_one_surveys_likeliest_distress_first(project, annotator):
    low, high = scored(project, (0.8, 0.1), (0.2, 0.9))
    scored(project, (0.5, 0.99), survey=make_survey(project, "Autumn"))
    served = work(project, annotator, 9, inspecting=low.survey)
    assert [(a.frame, a.purpose) for a in served] == [(high, "inspect"), (low, "inspect")]
    assert "90%" in served[0].reason


def test_without_a_model_the_sections_take_turns(project, annotator):
    for name, size in [("A", 12), ("B", 3), ("C", 3)]:
        make_frames(project, size, section=make_section(project, name))
    sections = Counter(a.frame.section.name for a in work(project, annotator, 6))
    assert sections == {"A": 2, "B": 2, "C": 2}


def test_nothing_is_served_from_another_project(project, annotator):
    make_frames(create_project("Other"), 1)
    assert claim(project, annotator) is None


@pytest.mark.parametrize("ahead", [0, 3])
def test_blind_frames_come_often_at_first_and_then_rarely(project, annotator, monkeypatch, ahead):
    monkeypatch.setattr(cadence, "EARLY_BLIND_LABELS", 2)
    make_frames(project, 30)
    make_frames(project, 8, role="test", blind=True)
    served = []
    for turn in range(30):
        served.append(claim(project, annotator))
        if turn >= ahead:
            answer(served[turn - ahead])
    assert blind_turns(served) == ([3, 6, 9, 19, 29] if ahead else [3, 6, 16, 26])
    assert cadence.blind_labels_to_go(project) == 0


def test_a_blind_frame_that_was_handed_back_unseen_comes_again(project, annotator):
    make_frames(project, 5)
    make_frames(project, 2, blind=True)
    work(project, annotator, 2)
    ahead = [claim(project, annotator) for _ in range(3)]
    release(project, annotator, [assignment.pk for assignment in ahead])
    assert (ahead[0].purpose, claim(project, annotator).purpose) == ("blind", "blind")


@pytest.mark.parametrize("inspect", [False, True])
def test_the_whole_blind_sample_is_reached_and_only_blind(project, annotator, inspect):
    frames = scored(project, *[(0.1, 0.1)] * 3)
    sample = scored(project, *[(0.9, 0.9)] * 3, blind=True)
    served = work(project, annotator, 9, frames[0].survey if inspect else None)
    assert blind_turns(served) == [3, 5, 6]
    assert {a.frame for a in served if a.is_blind and not a.scorer} == set(sample)


def test_an_audit_comes_first_when_inspecting_and_hides_the_scores(project, annotator, expert):
    first, second, candidate = scored(project, (0.9, 0.1), (0.9, 0.3), (0.1, 0.9))
    PoolEntry.objects.filter(frame__in=[first, second]).update(reserved="audit")
    assert [a.frame for a in work(project, expert, 9)] == [candidate]
    served = work(project, annotator, 9, inspecting=first.survey)
    assert [(a.frame, a.purpose, a.scorer) for a in served] == [
        (first, "audit", None),
        (second, "audit", None),
    ]
    assert all(revision.blind for revision in annotator.revisions.all())


@pytest.mark.parametrize("few", [2_000, 1])
def test_the_grid_gets_each_suspected_training_frame_once(project, annotator, monkeypatch, few):
    monkeypatch.setattr("annotation.queue.orders.FEW_CANDIDATES", few)
    low, high, _ = scored(project, (0.2, 0.9), (0.8, 0.6), (0.9, 0.1))
    scored(project, (0.9, 0.9), role="test")
    scored(project, (0.9, 0.9), blind=True)
    served = claim_for_grid(project, annotator, 5)
    assert [assignment.frame for assignment in served] == [high, low]

    patch = [{"kind": "box", "class_id": None, "points": [[0, 0], [9, 9]], "origin": "drawn"}]
    label(high, annotator, region=patch, assignment=served[0])
    skip(served[1], "No usable patch")
    assert claim_for_grid(project, annotator, 5) == []
    assert {high, low} < {assignment.frame for assignment in work(project, annotator, 9)}


def test_claim_and_submit_take_few_queries(project, annotator, django_assert_num_queries):
    scored(project, (0.5, 0.5))
    class_ids = [found.pk for found in project.classes.all()]
    with django_assert_num_queries(8):  # two of these are the transaction's
        assignment = claim(project, annotator)
    frame = project.frames.select_related("project").get()
    with django_assert_num_queries(13):  # and one is this test's
        label(frame, annotator, class_ids=class_ids, assignment=assignment, suggestions_shown=1)


@pytest.mark.parametrize(("inspect", "index"), [(False, "teach_order"), (True, "inspect_order")])
def test_an_order_is_read_off_its_index_without_sorting(project, annotator, inspect, index):
    [frame] = scored(project, (0.5, 0.5))
    with CaptureQueriesContext(connection) as queries:
        claim(project, annotator, frame.survey if inspect else None)
    found_by = [query["sql"] for query in queries if PoolEntry._meta.db_table in query["sql"]][-1]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # which would rightly scan and sort one row
            cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {found_by}")
        plan = str(cursor.fetchall())
    assert index in plan
    assert "TEMP B-TREE" not in plan
    assert "Sort" not in plan
