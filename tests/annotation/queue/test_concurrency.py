from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from annotation.labels.models import Revision
from annotation.queue.claiming import claim
from annotation.queue.models import Assignment, PoolEntry
from annotation.review.deciding import confirm
from fissura.errors import ConflictError
from tests.support.factories import label, make_frames, make_user, noise_jpeg
from tests.support.labelling import crack, work

pytestmark = pytest.mark.django_db(transaction=True)
CLIENTS = 20


def at_once(action, people):
    start = Barrier(len(people))

    def act(person):
        try:
            connection.ensure_connection()
            start.wait()
            return action(person)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as threads:
        return list(threads.map(act, people))


@pytest.fixture
def team(project):
    return [make_user(project) for _ in range(CLIENTS)]


def test_no_frame_is_handed_out_twice(project, team):
    make_frames(project, 80, image=noise_jpeg())
    make_frames(project, 10, image=noise_jpeg(), blind=True)
    held = at_once(lambda person: claim(project, person), team)
    assert len({assignment.frame_id for assignment in held}) == CLIENTS

    at_once(lambda person: work(project, person, 70), team)
    assert Assignment.objects.count() == project.frames.count() == 90
    assert (Revision.objects.filter(status="confirmed").count(), PoolEntry.objects.count()) == (
        70,
        20,
    )


def test_of_many_answers_to_one_frame_one_counts_and_all_are_kept(project, team):
    [frame] = make_frames(project, 1)
    answers = at_once(lambda person: label(frame, person, crack(project, team.index(person))), team)
    assert sorted(r.status for r in answers) == ["confirmed", *["conflict"] * (CLIENTS - 1)]


def test_simultaneous_repeats_store_one_revision(project, annotator):
    [frame], key = make_frames(project, 1), uuid4()
    assert len(set(at_once(lambda person: label(frame, person, key=key), [annotator] * 8))) == 1


def test_of_two_experts_deciding_at_once_one_is_told(project, annotator, expert, admin):
    asked = label(make_frames(project, 1)[0], annotator, question="?")

    def try_to_confirm(person):
        try:
            return bool(confirm(asked, person))
        except ConflictError:
            return False

    assert sorted(at_once(try_to_confirm, [expert, admin])) == [False, True]
