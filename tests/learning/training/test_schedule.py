from datetime import timedelta

import pytest
from django.utils import timezone

from learning.training.models import Plan, plan_of
from learning.training.schedule import labels_until_training, start_due_rounds
from tests.support.factories import label, make_frames
from tests.support.learning import road_frames, run_queued_jobs


@pytest.fixture
def confirm(project, annotator):
    def confirm_intact(how_many, **fields):
        for frame in make_frames(project, how_many, **fields):
            label(frame, annotator)

    return confirm_intact


def rounds_after_a_beat(project):
    start_due_rounds()
    return project.jobs.filter(kind="train").count()


def test_the_first_round_starts_at_twenty_confirmed_frames(project, confirm):
    confirm(14)
    confirm(5, role="test", blind=True)
    assert (labels_until_training(plan_of(project)), rounds_after_a_beat(project)) == (1, 0)
    confirm(1)
    assert rounds_after_a_beat(project) == rounds_after_a_beat(project) == 1


def test_later_rounds_need_new_labels_on_training_frames(project, annotator, confirm):
    Plan.objects.create(project=project, labels_per_round=3, steps=10)
    road_frames(project, 2, labelled_by=annotator)
    confirm(18, role="gap")
    start_due_rounds()
    assert [job.state for job in run_queued_jobs()] == ["done"]

    assert rounds_after_a_beat(project) == 1
    confirm(2)
    confirm(2, role="test")
    assert (labels_until_training(plan_of(project)), rounds_after_a_beat(project)) == (1, 1)
    confirm(1)
    assert rounds_after_a_beat(project) == 2


def test_a_failed_round_is_not_repeated_on_the_same_labels(project, confirm):
    confirm(20)
    start_due_rounds()
    [job] = run_queued_jobs()
    assert job.state == "failed"
    assert "No distress" in job.error
    assert (labels_until_training(plan_of(project)), rounds_after_a_beat(project)) == (20, 1)


def test_held_out_labels_alone_start_nothing(project, confirm):
    confirm(20, role="test")
    assert rounds_after_a_beat(project) == 0


def test_it_waits_while_switched_off_and_while_an_import_runs(project, confirm):
    confirm(20)
    Plan.objects.create(project=project, automatic=False)
    assert rounds_after_a_beat(project) == 0
    Plan.objects.update(automatic=True)
    project.jobs.create(kind="import", state="running")
    assert rounds_after_a_beat(project) == 0
    project.jobs.update(state="done")
    assert rounds_after_a_beat(project) == 1


def test_scoring_gets_as_long_as_the_last_round_took(project, confirm):
    confirm(20)
    now, minute = timezone.now(), timedelta(minutes=1)
    project.jobs.create(kind="train", state="done", started_at=now - 2 * minute, finished_at=now)
    project.jobs.create(kind="score", state="running")
    assert rounds_after_a_beat(project) == 1
    project.jobs.update(started_at=now - 5 * minute, finished_at=now - 3 * minute)
    assert rounds_after_a_beat(project) == 2


def test_the_first_suggestions_come_before_the_first_round(project, confirm):
    confirm(20)
    project.jobs.create(kind="score", state="running")
    assert rounds_after_a_beat(project) == 0
    project.jobs.update(created_at=timezone.now() - timedelta(minutes=2))
    assert rounds_after_a_beat(project) == 1
