import pytest

from annotation.queue import steering
from annotation.queue.claiming import claim
from annotation.queue.models import PoolEntry
from annotation.queue.steering import steer
from fissura.errors import InputError
from tests.support.factories import make_frames, make_scorer, make_section, make_user, predict
from tests.support.labelling import work
from tests.support.learning import run_queued_jobs


@pytest.fixture
def frames(project):
    """One frame in each of two sections. The model prefers the first in both orders."""
    scorer = make_scorer(project)
    pair = [make_frames(project, 1, section=make_section(project, name))[0] for name in "AB"]
    for frame, score in zip(pair, (0.9, 0.1), strict=True):
        predict(scorer, frame, teach=score, distress=score)
    return pair


def test_a_raised_section_comes_first_and_says_so(project, annotator, frames):
    steer(frames[1].section, "raised")
    served = work(project, annotator, 9)
    assert [a.frame for a in served] == frames[::-1]
    assert served[0].reason.startswith("An admin moved this section up.")


def test_raising_leaves_inspection_and_the_blind_sample_alone(project, annotator, frames):
    make_frames(project, 1, section=frames[1].section, blind=True)
    steer(frames[1].section, "raised")
    make_frames(project, 1, section=frames[1].section, blind=True)
    assert not PoolEntry.objects.filter(reserved="blind", raised=True).exists()
    assert claim(project, annotator, frames[0].survey).frame == frames[0]


@pytest.mark.parametrize("inspect", [False, True])
def test_a_paused_section_is_served_again_once_resumed(project, annotator, frames, inspect):
    survey, section = frames[0].survey if inspect else None, frames[0].section
    steer(section, "paused", [annotator])
    later = make_frames(project, 1, section=section, blind=True)
    assert [a.frame for a in work(project, annotator, 9, survey)] == [frames[1]]
    steer(section, "normal")
    assert [a.frame for a in work(project, annotator, 9, survey)] == [frames[0], *later]


def test_jobs_steer_a_huge_section_by_the_latest_wish(project, annotator, frames, monkeypatch):
    monkeypatch.setattr(steering, "AT_ONCE", 2)
    section = frames[0].section
    make_frames(project, 4, section=section)
    steer(section, "raised")
    steer(section, "paused")
    assert project.jobs.filter(kind="steer").count() == 2
    run_queued_jobs()
    assert not PoolEntry.objects.filter(raised=True).exists()
    assert [a.frame for a in work(project, annotator, 9)] == [frames[1]]


def test_an_audit_is_served_from_a_paused_section(project, annotator, frames):
    steer(frames[1].section, "paused")
    PoolEntry.objects.filter(frame=frames[1]).update(reserved="audit")
    assert claim(project, annotator, frames[0].survey).frame == frames[1]


def test_an_assigned_section_goes_first_to_its_people(project, annotator, expert, frames):
    steer(frames[1].section, "normal", [annotator, expert])
    served = work(project, annotator, 9)
    assert [a.frame for a in served] == frames[::-1]
    assert served[0].reason.startswith("This section is assigned to you.")


@pytest.mark.parametrize("inspect", [False, True])
def test_an_assigned_section_goes_to_nobody_else(project, annotator, expert, frames, inspect):
    steer(frames[0].section, "raised", [annotator])
    survey = frames[0].survey if inspect else None
    assert [a.frame for a in work(project, expert, 9, survey)] == [frames[1]]


def test_a_stranger_cannot_be_assigned(frames):
    with pytest.raises(InputError, match="people in this project"):
        steer(frames[0].section, "normal", [make_user()])
