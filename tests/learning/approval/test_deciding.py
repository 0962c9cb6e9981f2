from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from annotation.queue.models import PoolEntry
from fissura.errors import ConflictError, InputError
from fissura.progress import silent
from learning.approval.deciding import approve, reject, roll_back
from learning.approval.reports import current_report
from learning.scoring.requesting import score_here
from learning.scoring.schedule import start_due_sweeps
from learning.versions.lookup import active_version, waiting_version
from tests.support.factories import make_user
from tests.support.learning import (
    lose_both_copies,
    make_active,
    make_report,
    road_frames,
    run_queued_jobs,
)


def pool():
    return list(PoolEntry.objects.order_by("pk").values_list("teach", "inspect", "scorer"))


def test_approval_rescores_and_rolling_back_restores_the_order(project, expert):
    road_frames(project, 3)
    score_here(project, silent)
    starter, before = active_version(project), pool()
    report = make_report(project, sightless=True)
    assert pool() == before

    approve(report, expert, "Worth a try.")
    run_queued_jobs()
    assert all(inspect < 0.01 and by == report.version.pk for _, inspect, by in pool())

    roll_back(starter, expert, "It finds nothing.")
    run_queued_jobs()
    assert pool() == before
    log = project.decisions.order_by("pk")
    assert list(log.values_list("action", "version__number", "replaced__number", "comment")) == [
        ("approve", 2, 1, "Worth a try."),
        ("roll_back", 1, 2, "It finds nothing."),
    ]


def test_a_rejected_candidate_changes_nothing_and_stays_rejected(project, expert):
    road_frames(project, 2)
    score_here(project, silent)
    before, report = pool(), make_report(project, sightless=True)
    assert reject(report.version, expert, "No.").report == report
    start_due_sweeps()
    assert (run_queued_jobs(), pool(), active_version(project).number) == ([], before, 1)
    assert waiting_version(project) is None
    with pytest.raises(ConflictError, match="already been rejected by expert"):
        approve(report, expert, "")
    with pytest.raises(ConflictError, match="never active"):
        roll_back(report.version, expert, "")


def test_the_candidate_that_was_read_is_the_one_approved_and_the_newer_is_compared_again(
    project, expert
):
    read, newer = make_report(project), make_report(project)
    approve(read, expert, "")
    assert (active_version(project), waiting_version(project)) == (read.version, newer.version)
    assert current_report(newer.version) is None
    with pytest.raises(ConflictError, match="Model 2 has become active"):
        approve(newer, expert, "")

    run_queued_jobs()
    recomputed = current_report(newer.version)
    assert recomputed.baseline_id == read.version.pk
    approve(recomputed, expert, "")


def test_a_model_whose_file_is_gone_is_not_made_active(project, expert):
    starter, active = active_version(project), make_active(project)
    lose_both_copies(starter)
    with pytest.raises(InputError, match="Model 1 is damaged or missing"):
        roll_back(starter, expert, "")
    assert active_version(project) == active


@pytest.mark.django_db(transaction=True)
def test_two_experts_deciding_at_once_leave_one_active_model(project):
    reports = [make_report(project), make_report(project)]
    together = Barrier(2)

    def decide(report, user):
        together.wait()
        try:
            return approve(report, user, "").version
        except ConflictError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        experts = [make_user(project, "expert") for _ in reports]
        [winner] = filter(None, threads.map(decide, reports, experts))
    assert (active_version(project), project.decisions.count()) == (winner, 1)
