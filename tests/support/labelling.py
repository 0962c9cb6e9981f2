"""Short ways to say what happens in tests of labels, the queue and review."""

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from annotation.queue.claiming import claim
from annotation.review.models import ReviewPolicy
from tests.support.factories import class_id, label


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
