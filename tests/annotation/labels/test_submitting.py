from uuid import uuid4

import pytest

from annotation.geometry.shapes import box
from annotation.imports.models import ImportBatch
from annotation.labels.models import Revision
from annotation.labels.reading import confirmed_labels, standing_shapes
from annotation.queue.claiming import claim
from annotation.queue.leases import renew
from annotation.queue.models import PoolEntry
from annotation.review.deciding import confirm
from fissura.accounts.projects import create_project
from fissura.errors import ConflictError, InputError
from tests.support.factories import class_id, label, make_frames, make_user
from tests.support.labelling import answer, correct, crack, set_policy, state, statuses

PATCH = [box([0, 0, 64, 64], None)]


@pytest.fixture
def frame(project):
    return make_frames(project, 1)[0]


def test_a_label_confirms_its_frame_and_takes_it_from_the_pool(project, annotator, frame):
    assignment = claim(project, annotator)
    revision = answer(assignment, [box([400, 50, 10, -5], class_id(project))])
    assignment.refresh_from_db()
    assert (revision.status, state(frame), assignment.outcome) == ("confirmed", "confirmed", "done")
    assert revision.shapes[0]["points"] == [[10, 0], [320, 50]]
    assert not PoolEntry.objects.exists()


def test_a_repeat_returns_the_first_revision(project, annotator, frame):
    key = uuid4()
    first = label(frame, annotator, crack(project), key=key)
    assert label(frame, annotator, crack(project), key=key) == first
    assert Revision.objects.count() == 1


def test_a_key_cannot_be_used_for_anything_else(project, annotator, expert, frame):
    key = label(frame, annotator).key
    [other] = make_frames(project, 1)
    for reuse in [(other, annotator), (frame, expert), (frame, annotator, crack(project))]:
        with pytest.raises(ConflictError, match="already used"):
            label(*reuse, key=key)
    assert (Revision.objects.count(), state(other)) == (1, "unlabelled")


def test_bad_answers_are_refused(project, annotator, expert, frame):
    foreign = class_id(create_project("Other"))
    for bad in [
        {"class_ids": []},
        {"class_ids": [foreign]},
        {"class_ids": [class_id(project, "pothole")], "shapes": crack(project)},
        {"region": []},
        {"assignment": claim(project, expert)},
    ]:
        with pytest.raises(InputError):
            label(frame, annotator, **bad)
    assert not Revision.objects.exists()


def test_going_back_replaces_ones_own_label(project, annotator, frame):
    first = label(frame, annotator)
    second = correct(first, annotator, crack(project))
    assert statuses(first, second) == ["superseded", "confirmed"]
    assert confirmed_labels([frame.pk]) == {frame.pk: [second]}


@pytest.mark.parametrize("second_person", ["annotator", "expert", "same"])
def test_a_label_made_in_ignorance_of_another_is_kept_as_a_conflict(
    project, annotator, frame, second_person
):
    other = annotator if second_person == "same" else make_user(project, second_person)
    first, second = label(frame, annotator), label(frame, other, crack(project))
    assert statuses(first, second) == ["confirmed", "conflict"]
    assert second.shapes == crack(project)


def test_the_same_answer_twice_is_no_conflict(project, annotator, frame):
    first, second = label(frame, annotator), label(frame, make_user(project))
    assert statuses(first, second) == ["confirmed", "set_aside"]


def test_a_correction_of_an_outdated_label_conflicts(project, annotator, expert, frame):
    first = label(frame, annotator)
    by_expert = correct(first, expert, crack(project))
    late = correct(first, annotator, crack(project, 100))
    assert statuses(first, by_expert, late) == ["superseded", "confirmed", "conflict"]


def test_an_older_label_that_was_confirmed_late_is_not_overwritten(
    project, annotator, expert, frame
):
    first = label(frame, annotator)
    rival = label(frame, make_user(project), crack(project))
    on_screen = correct(first, annotator, crack(project, 100))
    confirm(rival, expert)
    late = correct(on_screen, expert, crack(project, 200))
    assert statuses(rival, on_screen, late) == ["confirmed", "superseded", "conflict"]


def test_going_back_does_not_get_round_a_conflict_or_a_question(project, annotator, frame):
    label(frame, make_user(project))
    rival = label(frame, annotator, crack(project))
    again = correct(rival, annotator, crack(project, 100))
    assert statuses(rival, again) == ["superseded", "conflict"]

    asked = label(make_frames(project, 1)[0], annotator, question="Is this a joint?")
    again = correct(asked, annotator, crack(project))
    assert (again.status, again.question) == ("pending", "Is this a joint?")


def test_an_annotator_cannot_overrule_someone_else(project, annotator, frame):
    first = label(frame, make_user(project))
    change = correct(first, annotator, crack(project))
    patch = label(frame, annotator, crack(project), region=PATCH)
    assert statuses(first, change, patch) == ["confirmed", "pending", "pending"]
    assert change.concern == "change"


def test_an_annotator_cannot_overrule_an_import_or_a_review(project, annotator, expert):
    imported, reviewed = (label(frame, annotator) for frame in make_frames(project, 2))
    imported.batch = ImportBatch.objects.create(project=project, survey=imported.frame.survey)
    imported.save()
    confirm(reviewed, expert)
    changes = [correct(first, annotator, crack(project)) for first in (imported, reviewed)]
    assert statuses(*changes) == ["pending", "pending"]


def test_resubmitting_someone_elses_label_unchanged_troubles_nobody(project, annotator, frame):
    first = label(frame, make_user(project), crack(project))
    assert statuses(first, correct(first, annotator, crack(project))) == ["confirmed", "set_aside"]


def test_an_expert_overrules_at_once(project, annotator, expert, frame):
    first = label(frame, annotator)
    assert statuses(first, correct(first, expert, crack(project))) == ["superseded", "confirmed"]


def test_under_the_strict_policy_only_experts_labels_count_at_once(project, annotator, expert):
    set_policy(project, confirm="after_review")
    one, two = make_frames(project, 2)
    assert statuses(label(one, annotator), label(two, expert)) == ["pending", "confirmed"]
    assert (state(one), state(two)) == ("in_review", "confirmed")
    assert claim(project, annotator) is None


def test_partial_labels_coexist_and_do_not_finish_the_frame(project, annotator, frame):
    patches = [label(frame, user, region=PATCH) for user in (annotator, make_user(project))]
    assert (statuses(*patches), state(frame)) == (["confirmed"] * 2, "unlabelled")
    whole = answer(claim(project, annotator))
    assert statuses(*patches, whole) == ["superseded", "superseded", "confirmed"]


def test_labels_for_different_classes_stand_side_by_side(project, annotator, expert, frame):
    ignored = box([0, 0, 5, 5], None)
    cracks = label(frame, annotator, [*crack(project), ignored], class_ids=[class_id(project)])
    pothole = crack(project, name="pothole")
    potholes = label(frame, expert, pothole, class_ids=[class_id(project, "pothole")])
    assert statuses(cracks, potholes) == ["confirmed", "confirmed"]
    assert standing_shapes([cracks, potholes]) == [*crack(project), *pothole]


def test_whoever_holds_a_frame_learns_that_it_was_finished(project, annotator, expert, frame):
    held = claim(project, annotator)
    label(frame, expert)
    assert renew(project, annotator, [held.pk]) == []
