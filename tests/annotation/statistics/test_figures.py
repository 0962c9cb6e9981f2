from datetime import date

import pytest

from annotation.geometry.shapes import box
from annotation.statistics.counting import measures
from annotation.statistics.counting.catching_up import catch_up, catch_up_everywhere
from annotation.statistics.ledger import load_ledger
from annotation.statistics.models import Change
from annotation.statistics.records import columns_in, records
from annotation.statistics.scope import EVERY, Scope
from tests.annotation.statistics.support import figures, mark, only, top_down_frames
from tests.support.factories import (
    class_id,
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    predict,
)


def test_progress_and_findings(project, expert, annotator):
    damaged, intact, asked, _ = make_frames(project, 4)
    label(damaged, expert, [mark(project, "crack"), mark(project, "crack", (50, 50, 60, 60))])
    label(intact, expert)
    label(asked, annotator, [mark(project, "pothole")], question="Is it one?")

    row = only(project)
    counts = [row[name] for name in ("frames", "labelled", "confirmed", "in_review", "intact")]
    assert counts == [4, 3, 2, 1, 1]
    assert (row["frames_by_class"]["crack"], row["frames_by_class"]["pothole"]) == (1, 0)
    assert (row["marks_by_class"]["crack"], row["pixels_by_class"]["crack"]) == (2, 300)
    assert row["area_m2_by_class"] == {}
    assert row["damaged_share_at_least"] == 1 / 4  # and not one of the two that are confirmed


def test_a_class_that_nobody_looked_for_has_no_figure(project, expert):
    label(make_frames(project, 1)[0], expert, class_ids=[class_id(project)])
    assert only(project)["frames_by_class"] == {"crack": 0}


def test_a_partial_label_shows_damage_but_does_not_finish_its_frame(project, expert):
    first, second = make_frames(project, 2)
    region = [box((0, 0, 20, 100), None)]
    label(first, expert, [mark(project, "crack")], region=region)
    label(second, expert, region=region)

    row = only(project)
    assert (row["confirmed"], row["intact"], row["damaged"]) == (0, 0, 1)
    assert (row["damaged_in_part"], row["pixels_by_class"]["crack"]) == (1, 100)
    label(first, expert, [mark(project, "crack")])
    assert (only(project)["damaged"], only(project)["damaged_in_part"]) == (1, 0)


def test_nothing_counts_under_an_ignored_region(project, expert):
    half, whole = make_frames(project, 2)
    label(half, expert, [mark(project, "crack"), mark(project, None, (0, 0, 100, 100))])
    label(whole, expert, [mark(project, None, (0, 0, 320, 192))])

    row = only(project)
    assert (row["confirmed"], row["intact"], row["damaged"]) == (2, 1, 0)
    assert row["looked_for_by_class"]["crack"] == 1


def test_a_manhole_leaves_a_frame_intact(project, expert):
    manhole = project.classes.create(name="manhole", colour="#000000", is_distress=False)
    checked, unchecked = make_frames(project, 2)
    label(checked, expert, [mark(project, "manhole")])
    label(unchecked, expert, [mark(project, "manhole")], class_ids=[manhole.pk])

    row = only(project)
    assert (row["intact"], row["damaged"], row["frames_by_class"]["manhole"]) == (1, 0, 2)


def test_a_child_counts_once_for_its_parent_even_if_adopted_later(project, expert):
    child = project.classes.create(name="alligator", colour="#000000")
    both, alone = make_frames(project, 2)
    label(both, expert, [mark(project, "crack"), mark(project, "alligator", (20, 10, 40, 20))])
    label(alone, expert, [mark(project, "alligator")])
    assert only(project)["frames_by_class"]["crack"] == 1

    project.classes.filter(pk=child.pk).update(parent=class_id(project))
    row = only(project)
    assert (row["frames_by_class"]["crack"], row["frames_by_class"]["alligator"]) == (2, 2)
    assert row["pixels_by_class"]["crack"] == 300 + 200


def test_an_archived_class_stays_while_labels_show_it(project, expert):
    label(make_frames(project, 1)[0], expert, [mark(project, "pothole")])
    project.classes.filter(name__in=["pothole", "bleeding"]).update(archived=True)

    row = only(project)
    assert (row["damaged"], row["frames_by_class"]["pothole"]) == (1, 1)
    assert "bleeding" not in row["frames_by_class"]


def test_a_new_scale_changes_areas_and_lengths(project, expert):
    [frame] = top_down_frames(project, [0])
    label(frame, expert, [mark(project, "pothole", (100, 0, 200, 50))])
    assert (only(project)["area_m2_by_class"]["pothole"], only(project)["length_m"]) == (0.5, 2)

    project.surveys.update(mm_per_pixel=20)
    assert (only(project)["area_m2_by_class"]["pothole"], only(project)["length_m"]) == (2, 4)


def test_labels_are_measured_once(project, expert, monkeypatch):
    first, second = make_frames(project, 2)
    label(first, expert, [mark(project, "crack")])
    catch_up(project.pk)
    measured, measure = [], measures.measure
    monkeypatch.setattr(
        measures, "measure", lambda f, *rest: measured.append(f) or measure(f, *rest)
    )

    project.classes.create(name="new", colour="#000000")
    project.classes.filter(name="crack").update(name="fissure")
    label(second, expert)
    assert only(project)["frames_by_class"]["fissure"] == 1
    assert measured == [second]


def test_predictions_stay_apart_and_end_with_a_label(project, expert):
    scorer = make_scorer(project)
    frames = make_frames(project, 4)
    for frame, distress, teach in zip(frames, (0.9, 0.9, 0.1), (0.9, 0.2, 0.4), strict=False):
        predict(scorer, frame, distress=distress, teach=teach)
    label(frames[0], expert)

    row = only(project)
    assert (row["scored"], row["predicted_damaged"], row["damaged"]) == (2, 1, 0)
    assert row["predicted_by_class"] == {"crack": 1, "pothole": 0}
    assert row["mean_uncertainty"] == pytest.approx(0.3)


def test_work(project, expert, annotator):
    first, second = make_frames(project, 2)
    shapes = [mark(project, "crack", origin="suggested"), mark(project, "pothole", origin="edited")]
    label(first, expert, shapes, suggestions_shown=3, seconds=20)
    label(second, annotator, suggestions_shown=1, seconds=5)

    row = only(project)
    assert (row["acceptance"], row["annotators"], row["seconds"]) == (1 / 4, 2, 25)


@pytest.fixture
def two_surveys(project):
    old, new = (make_survey(project, str(y), date=date(y, 5, 1)) for y in (2025, 2026))
    make_frames(project, 3, survey=new, section=make_section(project, "S 10"), lane="1")
    make_frames(project, 5, survey=old, section=make_section(project, "S 10"), lane="1")
    make_frames(project, 2, survey=old, section=make_section(project, "S 9"), lane="2")
    make_frames(project, 1, survey=old, section=make_section(project, "X", road="B 2"))
    return old, new


def test_surveys_of_a_section_are_never_added_unasked(project, two_surveys):
    def listed(**scope):
        return [(r["section"], r["survey"], r["frames"]) for r in figures(project, **scope)]

    assert listed() == [("S 9", "2025", 2), ("S 10", "2026", 3), ("X", "2025", 1)]
    assert listed(survey=EVERY, search="s 1") == [("S 10", "2025", 5), ("S 10", "2026", 3)]
    assert listed(until=date(2025, 12, 31), lane="1") == [("S 10", "2025", 5)]
    assert listed(since=date(2026, 1, 1)) == [("S 10", "2026", 3)]


def test_roads_and_the_network_add_up_with_each_length_once(project, two_surveys):
    catch_up(project.pk)
    ledger = load_ledger(Scope(project, EVERY))
    columns = columns_in(project, ledger)
    roads = [(r["road"], r["survey"], r["frames"]) for r in records(ledger.by_road(), columns)]
    assert roads == [("A 1", None, 10), ("B 2", "2025", 1)]
    [network] = records(ledger.total(), columns)
    assert (network["frames"], network["length_m"]) == (11, 20 + 5)


def test_the_worker_counts_in_the_background(project):
    make_frames(project, 1)
    assert Change.objects.exists()
    catch_up_everywhere()
    assert len(load_ledger(Scope(project))) == 1
    assert not Change.objects.exists()
