"""Whatever people do, in whatever order, labels, frames and the pool stay in step."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    initialize,
    invariant,
    multiple,
    rule,
    run_state_machine_as_test,
)

from annotation.geometry.shapes import box
from annotation.labels.blindness import note_model_seen
from annotation.labels.models import WAITING, Revision
from annotation.labels.submitting import Answer, submit
from annotation.labels.withdrawing import reinstate, withdraw
from annotation.queue.claiming import claim
from annotation.queue.leases import skip
from annotation.queue.models import Assignment, PoolEntry
from annotation.review.deciding import DECISIONS, decide
from annotation.review.inbox import inbox_of
from annotation.review.models import Review
from fissura.errors import InputError
from tests.support.factories import make_frames, make_scorer, make_user, predict
from tests.support.labelling import crack, set_policy

PATCH = [box([0, 0, 64, 64], None)]
frames, people = st.sampled_from([0, 1]), st.sampled_from(["ann", "bob", "expert"])
answers = st.fixed_dictionaries(
    {
        "crack_at": st.sampled_from([None, 0, 200]),
        "class_count": st.sampled_from([2, 2, 1]),
        "region": st.sampled_from([None, None, None, None, PATCH]),
        "question": st.sampled_from(["", "", "", "", "?"]),
    }
)


class Team(RuleBasedStateMachine):
    revisions, assignments = Bundle("revisions"), Bundle("assignments")

    def __init__(self, project, frames, people):
        super().__init__()
        self.project, self.frames, self.people = project, frames, people
        self.class_ids = [found.pk for found in project.classes.all()]
        self.savepoint = transaction.savepoint()
        self.said, self.seen_with_model = {}, set()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def submit(self, frame, person, crack_at, class_count, **fields):
        counted = set(frame.revisions.filter(status="confirmed", region__isnull=True))
        shapes = [] if crack_at is None else crack(self.project, crack_at)
        answer = Answer(shapes, self.class_ids[:class_count], **fields)
        revision = submit(frame, person, answer)
        assert submit(frame, person, answer) == revision
        assert not (revision.blind and frame.pk in self.seen_with_model)
        for lost in counted - set(frame.revisions.filter(status="confirmed")):
            assert answer.parent_key, "a label was replaced unseen"
            assert person.username == "expert" or (
                lost.author == person and not lost.reviews.exists()
            )
        self.said[revision.pk] = answer.shapes, answer.class_ids
        return revision

    @initialize(
        confirm=st.sampled_from(["on_submit", "after_review"]), share=st.sampled_from([0, 100])
    )
    def choose_policy(self, confirm, share):
        set_policy(
            self.project, confirm=confirm, spot_check_percent=share, second_opinion_percent=share
        )

    @rule(target=assignments, person=people)
    def claim_a_frame(self, person):
        assignment = claim(self.project, self.people[person])
        if assignment and assignment.scorer_id:
            assert not assignment.frame.blind
            self.seen_with_model.add(assignment.frame_id)
        return assignment or multiple()

    @rule(target=revisions, assignment=assignments, fields=answers)
    def answer_an_assignment(self, assignment, fields):
        return self.submit(assignment.frame, assignment.user, assignment=assignment, **fields)

    @rule(target=revisions, frame=frames, person=people, fields=answers)
    def label_unasked(self, frame, person, fields):
        return self.submit(self.frames[frame], self.people[person], **fields)

    @rule(target=revisions, parent=revisions, person=people, fields=answers)
    def correct(self, parent, person, fields):
        return self.submit(parent.frame, self.people[person], parent_key=parent.key, **fields)

    @rule(assignment=assignments)
    def skip_a_frame(self, assignment):
        skip(assignment, "")

    @rule()
    def let_time_pass(self):
        Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))

    @rule(frame=frames)
    def look_at_the_model(self, frame):
        note_model_seen([self.frames[frame].pk])
        self.seen_with_model.add(self.frames[frame].pk)

    @rule(revision=revisions, verdict=st.sampled_from(list(DECISIONS)))
    def review(self, revision, verdict):
        before = self.statuses(), Review.objects.count()
        try:
            decide(revision, self.people["expert"], verdict, "Because.")
        except InputError:
            assert (self.statuses(), Review.objects.count()) == before
        else:
            assert self.statuses()[revision.pk] == verdict.replace("sent_back", "returned")

    @rule(person=people, for_good=st.booleans())
    def withdraw_a_person(self, person, for_good):
        before = self.statuses()
        own = self.people[person].revisions.exclude(status="withdrawn").values_list("pk", flat=True)
        taken = Revision.objects.filter(pk__in=list(own))
        withdraw(taken)
        assert {revision.status for revision in taken} <= {"withdrawn"}
        if not for_good:
            reinstate(taken)
            assert self.statuses() == before

    @rule(person=people)
    def reinstate_a_person(self, person):
        reinstate(self.people[person].revisions.all())

    def statuses(self):
        return dict(Revision.objects.values_list("pk", "status"))

    @invariant()
    def everything_is_in_step(self):
        stored = list(Revision.objects.all())
        assert {r.pk: (r.shapes, r.class_ids) for r in stored} == self.said
        reserved = dict(PoolEntry.objects.values_list("pk", "reserved"))
        for frame in self.project.frames.all():
            whole = [r for r in stored if r.frame_id == frame.pk and not r.is_partial]
            check_frame(frame, whole, reserved.get(frame.pk))
        if waiting := {r.pk for r in stored if r.status in WAITING}:
            assert waiting <= {
                item.revision for item in inbox_of(self.project, self.people["admin"]).items
            }


def check_frame(frame, whole, reserved):
    confirmed = [revision for revision in whole if revision.status == "confirmed"]
    in_review = any(revision.status in WAITING for revision in whole)
    assert frame.state == ("confirmed" if confirmed else "in_review" if in_review else "unlabelled")
    if frame.state == "unlabelled":
        assert reserved in ("blind" if frame.blind else "", "rework")
    else:
        assert reserved in (None, "rework", "second_opinion")
    if reserved == "rework":
        assert any(revision.status == "returned" for revision in whole)

    # For each class the last accepted label has the word, and only such labels are confirmed.
    accepted = [r for r in whole if r.confirmed_at and r.status in ("confirmed", "superseded")]
    in_order = sorted(accepted, key=lambda revision: revision.confirmed_at)
    last_word = {pk: revision for revision in in_order for pk in revision.class_ids}
    assert set(confirmed) == set(last_word.values())


def test_the_rules_of_labels_hold_after_every_step(project):
    frames = [*make_frames(project, 1), *make_frames(project, 1, blind=True)]
    predict(make_scorer(project), frames[0])
    roles = {"ann": "annotator", "bob": "annotator", "expert": "expert", "admin": "admin"}
    people = {name: make_user(project, role, name) for name, role in roles.items()}
    steps = settings(max_examples=25, stateful_step_count=20)
    run_state_machine_as_test(lambda: Team(project, frames, people), settings=steps)
