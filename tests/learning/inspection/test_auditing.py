import pytest

from annotation.labels.withdrawing import withdraw
from annotation.queue.claiming import claim
from annotation.queue.models import PoolEntry, Purpose
from annotation.roads.models import Frame
from annotation.statistics.models import Basis, Tally
from fissura.errors import ConflictError
from learning.inspection.auditing import look_at, start_audit
from learning.inspection.closing import finish_audit
from learning.inspection.estimate import DAMAGED, INTACT, UNSEEN
from learning.inspection.snapshot import take_snapshot
from tests.learning.inspection.surveys import confirm, crack, inspected_survey
from tests.support.factories import label, make_frames, make_scorer, predict


def reserved(purpose):
    return set(PoolEntry.objects.filter(reserved=purpose).values_list("pk", flat=True))


def unseen(survey):
    return survey.frames.filter(state="unlabelled")


def test_the_audit_is_drawn_from_all_unseen_frames_and_served_first_and_blind(
    survey, expert, annotator
):
    planned = look_at(survey, 0.9).plan
    audit = start_audit(survey, 0.9, expert)
    assert (planned.advice, planned.found, planned.unseen) == ("audit", 60, 150)
    assert audit.size == planned.audit_now == len(reserved(Purpose.AUDIT))
    assert set(audit.population) == {frame.pk for frame in unseen(survey)}
    assert list(audit.sample) != sorted(audit.sample)
    served = claim(survey.project, annotator, inspecting=survey)
    assert (served.purpose, served.scorer) == (Purpose.AUDIT, None)
    assert served.frame_id in audit.sample


def test_a_frame_whose_label_is_withdrawn_returns_to_the_audit(survey, expert):
    frame = Frame.objects.get(pk=start_audit(survey, 0.9, expert).sample[0])
    label(frame, expert)
    assert look_at(survey, 0.9).verdict_so_far.answered == 1
    withdraw(frame.revisions.all())
    assert look_at(survey, 0.9).verdict_so_far.answered == 0
    assert frame.pk in reserved(Purpose.AUDIT)


def test_a_failed_audit_gives_its_frames_back_and_the_next_one_is_larger(survey, expert):
    blind = {frame.pk for frame in unseen(survey)[:100]}
    Frame.objects.filter(pk__in=blind).update(blind=True)
    PoolEntry.objects.filter(pk__in=blind).update(reserved=Purpose.BLIND)
    first = finish_audit(start_audit(survey, 0.8, expert), expert)
    assert first.state == "failed"
    assert (reserved(Purpose.AUDIT), reserved(Purpose.BLIND)) == (set(), blind)
    second = start_audit(survey, 0.8, expert)
    assert second.size > first.size
    assert first.level + second.level < 0.05


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda survey, user: start_audit(survey, 0.9, user), "already under way"),
        (lambda survey, user: make_scorer(survey.project), "has not scored"),
        (lambda survey, user: label(unseen(survey)[0], user, question="Is it?"), "in review"),
    ],
)
def test_obstacles_to_an_audit_are_named(survey, expert, annotator, change, message):
    change(survey, annotator)
    with pytest.raises(ConflictError, match=message):
        start_audit(survey, 0.9, expert)


def test_no_audit_is_drawn_while_the_finds_still_come_thick(project, expert):
    survey = inspected_survey(project, frames=100, damaged=30, intact=0)
    assert look_at(survey, 0.9).plan.estimate is None
    with pytest.raises(ConflictError, match="Inspect more"):
        start_audit(survey, 0.9, expert)


def test_only_standing_distress_makes_a_frame_damaged(project, expert):
    manhole = project.classes.create(name="manhole", colour="#888888", is_distress=False)
    covered, corrected, partial, added = make_frames(project, 4)
    label(covered, expert, [crack(project) | {"class_id": manhole.pk}])
    label(corrected, expert, parent_key=label(corrected, expert, [crack(project)]).key)
    confirm(project, [added.pk], damaged=False)
    for frame in (partial, added):
        label(frame, expert, [crack(project)], region=[crack(project) | {"class_id": None}])
    for now in (look_at(covered.survey, 0.9).now, take_snapshot(covered.survey).census):
        assert now.damaged.tolist() == [False, False, False, True]
        assert now.unseen.tolist() == [False, False, True, False]


def test_a_kind_of_distress_is_distress(project, expert):
    parent = project.classes.get(name="crack")
    kind = project.classes.create(name="edge", colour="#888888", parent=parent, is_distress=False)
    [frame] = make_frames(project, 1)
    label(frame, expert, [crack(project) | {"class_id": kind.pk}])
    assert look_at(frame.survey, 0.9).plan.found == 1
    assert take_snapshot(frame.survey).distress == {frame.pk: {kind.pk}}


def test_the_order_is_by_score_with_ties_by_id_and_the_unscored_last(project, expert):
    frames, scorer = make_frames(project, 6), make_scorer(project)
    for frame, score in zip(frames[1:], [0.0, 0.5, 0.5, 1.0, 0.5], strict=True):
        predict(scorer, frame, distress=score)
    confirm(project, [frames[1].pk, frames[3].pk], damaged=False)
    confirm(project, [frames[2].pk], damaged=True)
    standing = look_at(frames[0].survey, 0.9)
    assert standing.states.tolist() == [UNSEEN, DAMAGED, INTACT, UNSEEN, INTACT, UNSEEN]
    assert (standing.unscored, standing.candidates_left) == (1, 2)


def test_tallies_from_before_the_census_are_counted_again(survey):
    look_at(survey, 0.9)
    Tally.objects.update(frame_ids=b"", frames=b"")
    basis = Basis.objects.get()
    Basis.objects.update(settings=basis.settings | {"method": 1})
    assert look_at(survey, 0.9).plan[1:3] == (60, 150)
