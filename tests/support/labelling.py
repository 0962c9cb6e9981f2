"""Short ways to say what happens in tests of labels, the queue and review."""

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from annotation.queue.claiming import claim
from annotation.queue.leases import skip
from annotation.review.doubts import note_doubts
from annotation.review.models import ReviewPolicy
from tests.support.factories import class_id, label, make_frames, make_scorer, make_user, predict


def crack(project, left=10, name="crack"):
    return [box([left, 10, left + 40, 50], class_id(project, name))]


def correct(revision, user, shapes=(), **answer):
    return label(revision.frame, user, shapes, parent_key=revision.key, **answer)


def answer(assignment, shapes=(), **fields):
    return label(assignment.frame, assignment.user, shapes, assignment=assignment, **fields)


def work(project, user, how_many, inspecting=None):
    """Claim and label so many frames, and return their assignments."""
    done = []
    while len(done) < how_many and (assignment := claim(project, user, inspecting)):
        answer(assignment)
        done.append(assignment)
    return done


def set_policy(project, **fields):
    ReviewPolicy.objects.update_or_create(project=project, defaults=fields)


def statuses(*revisions):
    return [Revision.objects.get(pk=revision.pk).status for revision in revisions]


def state(frame):
    frame.refresh_from_db()
    return frame.state


def fill_inbox(project, annotator, **frame_fields):
    """One item of each kind, made in reverse order of importance."""

    def new_frame():
        return make_frames(project, 1, **frame_fields)[0]

    colleague, scorer = make_user(project), make_scorer(project)
    set_policy(project, spot_check_percent=0)
    doubted = label(new_frame(), annotator).frame
    predict(scorer, doubted)
    note_doubts(scorer, [doubted.pk])
    set_policy(project, spot_check_percent=100)
    label(new_frame(), annotator, crack(project))
    set_policy(project, spot_check_percent=0, confirm="after_review")
    label(new_frame(), annotator)
    set_policy(project, confirm="on_submit")
    correct(label(new_frame(), colleague), annotator, crack(project))
    new_frame()
    for person in (annotator, colleague):
        skip(claim(project, person), "Too dark")
    set_policy(project, second_opinion_percent=100)
    label(new_frame(), colleague)
    answer(claim(project, annotator), crack(project))
    set_policy(project, second_opinion_percent=0)
    label(label(new_frame(), colleague).frame, annotator, crack(project))
    label(new_frame(), annotator, question="Is this a joint?")
