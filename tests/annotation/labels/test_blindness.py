import pytest

from annotation.geometry.shapes import box
from annotation.labels.blindness import held_blind, note_model_seen
from annotation.labels.models import Revision
from annotation.labels.withdrawing import withdraw
from annotation.queue.claiming import claim
from annotation.queue.leases import skip
from annotation.queue.models import PoolEntry
from tests.support.factories import class_id, label, make_frames, make_scorer, predict
from tests.support.labelling import answer, correct, crack


@pytest.fixture
def frame(project):
    return make_frames(project, 1, role="test")[0]


def test_a_scored_frame_of_the_sample_is_served_and_labelled_blind(project, annotator):
    [frame] = make_frames(project, 1, role="test", blind=True)
    predict(make_scorer(project), frame)
    assignment = claim(project, annotator)
    assert (assignment.is_blind, assignment.scorer) == (True, None)
    first = answer(assignment)
    assert first.blind
    assert correct(first, annotator, crack(project)).blind


def test_any_sign_of_a_models_help_ends_blindness(project, annotator):
    suggested = box([0, 0, 9, 9], class_id(project), "suggested")
    signs = [
        {"scorer_id": make_scorer(project).pk},
        {"suggestions_shown": 1},
        {"shapes": [suggested]},
    ]
    frames = make_frames(project, len(signs))
    assert not any(label(f, annotator, **sign).blind for f, sign in zip(frames, signs, strict=True))


def test_a_frame_that_someone_skipped_with_suggestions_is_spoilt(project, annotator, expert, frame):
    predict(make_scorer(project), frame)
    skip(claim(project, annotator), "Too dark")
    assert not label(frame, expert).blind


def test_a_withdrawn_or_partial_helped_label_still_spoils_it(project, annotator, expert, frame):
    patch = [box([0, 0, 64, 64], None)]
    label(frame, annotator, region=patch, scorer_id=make_scorer(project).pk)
    withdraw(Revision.objects.all())
    assert not label(frame, expert).blind


def test_a_look_at_the_models_output_spoils_later_labels_only(project, annotator, frame):
    first = label(frame, annotator)
    note_model_seen([frame.pk])
    note_model_seen([frame.pk])
    assert not correct(first, annotator, crack(project)).blind
    first.refresh_from_db()
    assert first.blind


def test_the_sample_and_audits_are_held_blind(project, annotator):
    sampled, labelled = make_frames(project, 2, blind=True)
    audited, _ = make_frames(project, 2)
    label(labelled, annotator)
    PoolEntry.objects.filter(frame=audited).update(reserved="audit")
    assert set(project.frames.filter(held_blind())) == {sampled, labelled, audited}
