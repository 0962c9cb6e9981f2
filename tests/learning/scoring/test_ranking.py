import pytest

from annotation.queue.models import PoolEntry
from fissura.accounts.projects import create_project
from fissura.progress import silent
from learning.engine import strategies
from learning.engine.summary import Summary
from learning.scoring import schedule
from learning.scoring.models import Unfamiliar
from learning.scoring.ranking import rank
from learning.scoring.requesting import score_here
from learning.versions.lookup import active_version
from tests.support.factories import label, make_survey
from tests.support.learning import road_frames, run_queued_jobs


@pytest.fixture(autouse=True)
def two_picks(monkeypatch):
    monkeypatch.setattr(strategies, "MOST_PICKS", 2)


def picked():
    return set(PoolEntry.objects.filter(teach__gt=1).values_list("pk", flat=True))


def test_picks_lead_and_the_other_frames_have_the_strategy_s_priority(project):
    trainable = road_frames(project, 5)
    road_frames(project, 2, role="test")
    [blind] = road_frames(project, 1, role="test", blind=True)
    lot = PoolEntry.objects.get(pk=blind.pk).teach
    score_here(project, silent)

    assert len(picked()) == 2
    assert picked() <= {frame.pk for frame in trainable}
    assert PoolEntry.objects.get(pk=blind.pk).teach == lot
    for entry in PoolEntry.objects.filter(teach__lte=1, reserved=""):
        summary = Summary.from_bytes(entry.frame.prediction.embedding)
        assert entry.teach == pytest.approx(strategies.priority(summary, entry.pk))


def test_an_unfamiliar_survey_takes_over_the_head_of_the_queue(project):
    road_frames(project, 4)
    abroad = make_survey(project, "Abroad")
    dull = road_frames(project, 2, survey=abroad, damaged=False)
    score_here(project, silent)
    Unfamiliar.objects.all().delete()
    version = active_version(project)
    rank(version)
    assert picked() != {frame.pk for frame in dull}

    Unfamiliar.objects.create(survey=abroad, version=version)
    rank(version)
    assert picked() == {frame.pk for frame in dull}


def test_new_picks_are_made_as_people_label(project, annotator, monkeypatch):
    monkeypatch.setattr(schedule, "LABELS_PER_RANKING", 2)
    frames = road_frames(project, 5)
    score_here(project, silent)
    for frame in [frame for frame in frames if frame.pk in picked()]:
        schedule.start_due_sweeps()
        assert run_queued_jobs() == []
        label(frame, annotator)
    schedule.start_due_sweeps()
    run_queued_jobs()
    assert len(picked()) == 2


def test_without_a_model_frames_that_stand_out_come_first(project, settings):
    settings.STARTER_MODEL = False
    bare = create_project("Bare")
    road_frames(bare, 4)
    schedule.start_due_sweeps()
    assert [job.state for job in run_queued_jobs()] == ["done"]
    assert len(picked()) == 2
    assert not PoolEntry.objects.exclude(scorer=None).exists()
    schedule.start_due_sweeps()
    assert run_queued_jobs() == []
