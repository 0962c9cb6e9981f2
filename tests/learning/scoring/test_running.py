import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.predictions.models import Prediction
from annotation.predictions.storing import load_map
from annotation.queue.models import PoolEntry
from fissura.errors import InputError
from fissura.jobs.actions import cancel
from fissura.jobs.heartbeat import CancelledError
from fissura.jobs.models import Job
from fissura.progress import silent
from learning.approval.deciding import approve
from learning.scoring import chunks, running
from learning.scoring.chunks import claim_chunk, plan_chunks
from learning.scoring.models import Chunk, Unreadable
from learning.scoring.requesting import request_scoring, resume_scoring, score_here
from learning.scoring.running import score_pool
from learning.scoring.schedule import start_due_sweeps
from learning.scoring.sweeps import sweep_of
from learning.training.examples import picture_of
from learning.versions.lookup import active_version
from tests.support.factories import label, make_frames, make_survey, predict
from tests.support.learning import (
    lose_both_copies,
    make_active,
    make_report,
    road_frames,
    run_queued_jobs,
)


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_FRAMES", 2)


def beat():
    start_due_sweeps()
    return run_queued_jobs()


def scored_by(version):
    return set(Prediction.objects.filter(scorer=version).values_list("pk", flat=True))


def running_job(project):
    job = request_scoring(project)
    Job.objects.filter(pk=job.pk).update(state="running")
    return job


def test_new_frames_are_scored_unasked_and_only_once(project):
    intact, cracked = road_frames(project, 3, damaged=False), road_frames(project, 2)
    [job] = beat()
    assert job.result == {"scored": 5, "model": 1}
    order = list(PoolEntry.objects.order_by("-inspect").values_list("pk", "scorer__number"))
    assert set(order[:2]) == {(frame.pk, 1) for frame in cracked}
    found = cracked[0].prediction
    assert project.classes.get(name="crack").pk in found.found_class_ids
    assert load_map(found).probabilities.max() > load_map(intact[0].prediction).probabilities.max()
    assert beat() == []

    road_frames(project, 1)
    assert [job.result["scored"] for job in beat()] == [1]


def test_a_survey_is_scored_again_when_its_region_of_interest_or_scale_changes(project):
    [frame] = road_frames(project, 1)
    make_frames(project, 1, survey=make_survey(project, "Untouched"))
    beat()
    survey = project.surveys.filter(pk=frame.survey_id)
    survey.update(roi=[[0, 0.5], [1, 0.5], [1, 1], [0, 1]])
    assert [job.result["scored"] for job in beat()] == [1]
    assert not load_map(Prediction.objects.get(pk=frame.pk)).probabilities[:, :7].any()

    survey.update(mm_per_pixel=2)
    assert beat() == [], "the network sees such pixels as they are"
    survey.update(mm_per_pixel=0.5)
    assert [job.result["scored"] for job in beat()] == [1]
    assert beat() == []


def test_a_region_drawn_while_its_frames_are_being_scored_is_not_missed(project, monkeypatch):
    [frame] = make_frames(project, 1)

    def draw_region(loaded):
        project.surveys.update(roi=[[0, 0.5], [1, 0.5], [1, 1], [0, 1]])
        return picture_of(loaded)

    monkeypatch.setattr(running, "picture_of", draw_region)
    assert score_here(project, silent)["scored"] == 2
    assert not load_map(Prediction.objects.get(pk=frame.pk)).probabilities[:, :7].any()


def test_the_most_promising_frames_come_first_then_new_ones_and_labelled_ones_last(
    project, annotator
):
    labelled, dull, new, doubtful, damaged = make_frames(project, 5)
    starter = active_version(project)
    predict(starter, dull, distress=0.1, teach=0.1)
    predict(starter, doubtful, distress=0.2, teach=0.8)
    predict(starter, damaged, distress=0.9, teach=0.1)
    label(labelled, annotator)
    plan_chunks(make_active(project))
    planned = [pk for chunk in Chunk.objects.order_by("pk") for pk in chunk.frame_ids]
    assert planned == [frame.pk for frame in (damaged, doubtful, new, dull, labelled)]


def test_a_long_sweep_is_planned_piece_by_piece(project, monkeypatch):
    monkeypatch.setattr(chunks, "PLANNED_FRAMES", 3)
    make_frames(project, 11)
    assert score_here(project, silent) == {"model": 1, "scored": 11, "unreadable": 0}
    sweep = sweep_of(project)
    assert (sweep.done, sweep.total, sweep.finished) == (11, 11, True)


def test_a_labelled_frame_keeps_figures_that_name_their_model(project, annotator):
    held_out, waiting = make_frames(project, 2, role="test")
    beat()
    label(held_out, annotator)
    starter, newer = active_version(project), make_active(project)
    beat()
    assert (scored_by(starter), scored_by(newer)) == ({held_out.pk}, {waiting.pk})


def test_two_jobs_never_hold_one_chunk_and_a_dead_job_loses_its_own(project):
    make_frames(project, 4)
    version = active_version(project)
    plan_chunks(version)
    first, second = running_job(project), running_job(project)
    lost, other = claim_chunk(version, first), claim_chunk(version, second)
    assert lost != other
    assert claim_chunk(version, second) is None
    Job.objects.filter(pk=first.pk).update(state="failed")
    assert claim_chunk(version, second) == lost


def test_after_a_crash_it_scores_only_what_is_left(project):
    make_frames(project, 6)

    def crash(done, total, step=""):
        if done == 3:
            raise MemoryError

    job = running_job(project)
    with pytest.raises(MemoryError):
        score_pool(job, crash)
    Chunk.objects.update(job=job)  # a killed process would not have handed them back
    assert score_pool(job, silent)["scored"] == 4
    assert sweep_of(project).finished


def test_it_gives_way_to_a_newer_model(project, expert):
    frames = make_frames(project, 8)
    starter, report = active_version(project), make_report(project)

    def approve_midway(done, total, step=""):
        if done == 3 and report.version.is_undecided:
            approve(report, expert, "")

    assert score_pool(running_job(project), approve_midway)["scored"] == 2
    assert len(scored_by(starter)) == 2
    run_queued_jobs()
    assert scored_by(report.version) == {frame.pk for frame in frames}


def test_it_lets_waiting_training_go_first_and_queues_its_successor(project):
    make_frames(project, 8)
    job = running_job(project)
    training = project.jobs.create(kind="train")
    assert score_pool(job, silent)["scored"] == 2
    assert project.jobs.get(kind="score", state="queued").pk > training.pk
    assert not sweep_of(project).finished


def test_unreadable_images_are_noted_and_passed_over(project, expert):
    missing, corrupt, sound = make_frames(project, 3)
    data = missing.open().read()
    default_storage.delete(missing.file)
    default_storage.delete(corrupt.file)
    default_storage.save(corrupt.file, ContentFile(b"no image"))
    assert [job.state for job in beat()] == ["done"]
    assert set(Unreadable.objects.values_list("pk", flat=True)) == {missing.pk, corrupt.pk}
    assert beat() == []

    default_storage.save(missing.file, ContentFile(data))
    resume_scoring(project, expert)
    run_queued_jobs()
    assert scored_by(active_version(project)) == {missing.pk, sound.pk}


def test_a_model_beyond_mending_stops_scoring_until_another_is_active(project):
    make_frames(project, 1)
    lose_both_copies(active_version(project))
    [job] = beat()
    assert job.state == "failed"
    assert "Model 1 is damaged" in sweep_of(project).problem
    project.jobs.all().delete()
    assert beat() == []
    with pytest.raises(InputError, match="damaged"):
        score_here(project, silent)

    replacement = make_active(project)
    run_queued_jobs()
    assert len(scored_by(replacement)) == 1


def test_an_unexpected_failure_is_followed_by_a_pause(project):
    make_frames(project, 1)
    job = request_scoring(project)
    cancel(job)
    Job.objects.update(state="failed")
    assert beat() == []


def test_cancelling_stops_the_whole_sweep(project):
    make_frames(project, 6)

    def cancelled(done, total, step=""):
        raise CancelledError("The job was cancelled.")

    with pytest.raises(CancelledError):
        score_pool(running_job(project), cancelled)
    assert [job.result for job in run_queued_jobs()] == [{"scored": 0}]
    assert sweep_of(project).problem == "Scoring was cancelled."


def test_the_command_carries_on_where_an_approval_found_no_worker(project):
    make_frames(project, 3)
    version = make_active(project)
    assert project.jobs.filter(kind="score", state="queued").exists()
    assert score_here(project, silent) == {"model": version.number, "scored": 3, "unreadable": 0}
    assert [job.result["scored"] for job in run_queued_jobs()] == [0]
